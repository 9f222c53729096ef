#include "support/client_driver.h"
#include "support/suite.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (QCoreApplication::arguments().value(1) == unread::test::driverArgument) {
        return unread::test::answerStandardInput();
    }
    return unread::test::runSuite(QCoreApplication::arguments());
}

#include "support/suite.h"

#include "ops/support/async.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <iostream>
#include <map>

namespace unread::test {
namespace {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> all;
    return all;
}

} // namespace

bool registerSuite(const char* file, SuiteFactory factory) noexcept {
    return suites().emplace(QFileInfo(file).baseName(), std::move(factory)).second;
}

int runSuite(const QStringList& arguments) {
    const auto suite = suites().find(arguments.value(1));
    if (suite == suites().end()) {
        std::cerr << "Name one of these suites, and then any QtTest options:\n";
        for (const auto& entry : suites()) {
            std::cerr << "  " << entry.first.toStdString() << '\n';
        }
        return 2;
    }
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"}) {
        qputenv(variable, QFile::encodeName(home.filePath(QString(variable).section('_', 1, 1).toLower())));
    }
    // The pool's threads must end before OpenSSL tidies up at exit.
    const auto settle = qScopeGuard(ops::waitForBackground);
    try {
        return QTest::qExec(suite->second().get(), arguments.mid(0, 1) + arguments.mid(2));
    } catch (const std::exception& error) {
        std::cerr << "The suite ended on an exception: " << error.what() << '\n';
        return 1;
    }
}

} // namespace unread::test

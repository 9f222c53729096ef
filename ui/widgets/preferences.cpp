#include "ui/widgets/preferences.h"

#include "ops/support/paths.h"

#include <QCoreApplication>

namespace unread::ui {

QSettings& preferences() {
    static QSettings* const settings = [] {
        auto* file =
            new QSettings(ops::configFolder() + "/console.ini", QSettings::IniFormat, QCoreApplication::instance());
        if (!file->contains("version")) {
            file->setValue("version", 1);
        }
        return file;
    }();
    return *settings;
}

} // namespace unread::ui

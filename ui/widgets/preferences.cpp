#include "ui/widgets/preferences.h"

#include "ops/support/async.h"
#include "ops/support/paths.h"

#include <QSettings>

#include <mutex>

namespace unread::ui {
namespace {

constexpr int preferencesVersion = 1;

struct Preferences {
    Preferences() {
        const QSettings file(path, QSettings::IniFormat);
        if (file.value("version").toInt() == preferencesVersion) {
            for (const QString& key : file.allKeys()) {
                values[key] = file.value(key);
            }
        }
    }

    QString path = ops::configFolder() + "/console.ini";
    QVariantMap values;  ///< The GUI thread's.
    QVariantMap unsaved; ///< Under `unsavedMutex`.
    std::mutex unsavedMutex;
    std::mutex fileMutex;
};

Preferences& preferences() {
    static Preferences all;
    return all;
}

void savePreferences() {
    Preferences& all = preferences();
    const std::lock_guard writing(all.fileMutex);
    QVariantMap batch;
    {
        const std::lock_guard taking(all.unsavedMutex);
        batch.swap(all.unsaved);
    }
    QSettings file(all.path, QSettings::IniFormat);
    file.setValue("version", preferencesVersion);
    for (const auto& [key, value] : batch.asKeyValueRange()) {
        file.setValue(key, value);
    }
}

} // namespace

QVariant preference(const QString& key, const QVariant& otherwise) {
    return preferences().values.value(key, otherwise);
}

void setPreference(const QString& key, const QVariant& value) {
    Preferences& all = preferences();
    if (std::exchange(all.values[key], value) == value) {
        return;
    }
    const std::lock_guard adding(all.unsavedMutex);
    if (all.unsaved.isEmpty()) {
        ops::runInBackground(savePreferences);
    }
    all.unsaved[key] = value;
}

} // namespace unread::ui

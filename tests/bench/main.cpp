#include "bench/bench.h"
#include "ops/support/async.h"

#include <QApplication>

#include <iostream>

int main(int argc, char** argv) {
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);

    const auto& cases = unread::bench::cases();
    const QStringList chosen = QApplication::arguments().mid(1);
    if (!std::ranges::all_of(chosen, [&](const QString& name) { return cases.contains(name.toStdString()); })) {
        std::cerr << "the cases are:";
        std::ranges::for_each(cases, [](const auto& entry) { std::cerr << ' ' << entry.first; });
        std::cerr << '\n';
        return 2;
    }
    std::cout << "| Case | Measured | Target |\n|---|---|---|\n";
    int status = 0;
    for (const auto& [name, run] : cases) {
        try {
            if (chosen.isEmpty() || chosen.contains(QString::fromStdString(name))) {
                run();
            }
        } catch (const unread::Error& error) {
            std::cerr << name << ": " << error.what() << '\n';
            status = 1;
        }
    }
    unread::ops::waitForBackground();
    return status;
}

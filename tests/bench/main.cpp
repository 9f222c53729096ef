#include "bench/bench.h"
#include "ops/support/async.h"

#include <QApplication>
#include <QProcess>

#include <iostream>

namespace {

using namespace unread;

int runCase(const std::string& name) {
    const auto outcome = attempt([&] { return bench::cases().at(name)(), true; });
    ops::waitForBackground();
    if (!outcome.ok()) {
        std::cerr << name << ": " << outcome.error().what() << '\n';
    }
    return outcome.ok() ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(folder, home.path().toUtf8());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);

    QStringList known;
    for (const auto& [name, run] : bench::cases()) {
        known << QString::fromStdString(name);
    }
    QStringList chosen = QApplication::arguments().mid(1);
    if (!std::ranges::all_of(chosen, [&](const QString& name) { return known.contains(name); })) {
        std::cerr << "the cases are: " << known.join(' ').toStdString() << '\n';
        return 2;
    }
    if (chosen.size() == 1) {
        return runCase(chosen.front().toStdString());
    }
    if (chosen.isEmpty()) {
        chosen = known;
        chosen.removeOne("soak"); // It takes half an hour.
    }
    // Each case has a process of its own, so that none is charged for another's memory.
    std::cout << "| Case | Measured | Target |\n|---|---|---|\n" << std::flush;
    const auto fails = [](const QString& name) {
        return QProcess::execute(QApplication::applicationFilePath(), {name}) != 0;
    };
    return std::ranges::count_if(chosen, fails) == 0 ? 0 : 1;
}

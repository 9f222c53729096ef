#include "demo/demo.h"
#include "fleetfile/fleet_file.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <iostream>

namespace {

using namespace unread;

constexpr int badUsage = 2;

struct Arguments {
    QString fleetFile{};
    std::optional<FleetSpec> fleet{};
    QStringList snapshots{};
    bool demo = false;
    demo::Story story = demo::Story::FillingFleet;
};

/// Runs before the QApplication exists, so that help and mistakes need no display. Throws InvalidInput.
Arguments readArguments(int argc, char** argv) {
    const QCoreApplication withoutDisplay(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Watch and repair de-duplicated unread counters on Redis.");
    parser.addOptions({{{"h", "help"}, "Show this help."},
                       {"version", "Show the version."},
                       {"fleet", "Open the fleet that a TOML file describes.", "FILE"},
                       {"url", "Open a server. Repeat it for shards, in ring order.", "URL"},
                       {"snapshot", "Open an RDB file read-only, alone or with --fleet. Repeat it for shards.", "FILE"},
                       {"demo", "Start a local fleet with synthetic traffic, and open it."},
                       {"old-service", "Make the demo a service with its own keys, ready to be moved to timed."}});
    const auto refuse = [](const QString& cause) { return Error(ErrorKind::InvalidInput, cause.toStdString()); };
    if (!parser.parse(QCoreApplication::arguments())) {
        throw refuse(parser.errorText());
    }
    if (parser.isSet("help")) {
        parser.showHelp();
    }
    if (parser.isSet("version")) {
        parser.showVersion();
    }
    if (!parser.positionalArguments().isEmpty()) {
        throw refuse("put --fleet before a file, or --url before an address");
    }
    if (parser.values("fleet").size() + (parser.isSet("url") ? 1 : 0) + (parser.isSet("demo") ? 1 : 0) > 1) {
        throw refuse("give only one of --fleet, --url and --demo");
    }
    if (parser.isSet("snapshot") && (parser.isSet("url") || parser.isSet("demo"))) {
        throw refuse("--snapshot goes alone, or with --fleet");
    }
    Arguments arguments{.fleetFile = parser.value("fleet"),
                        .snapshots = parser.values("snapshot"),
                        .demo = parser.isSet("demo"),
                        .story = parser.isSet("old-service") ? demo::Story::OldService : demo::Story::FillingFleet};
    if (parser.isSet("url")) {
        std::vector<std::string> urls;
        for (const QString& url : parser.values("url")) {
            urls.push_back(url.toStdString());
        }
        arguments.fleet = fleetFromUrls(urls);
    } else if (parser.isSet("snapshot") && parser.isSet("fleet")) {
        arguments.fleet = peekFleetFile(arguments.fleetFile.toStdString());
    }
    return arguments;
}

ui::FleetSource startDemo(demo::Story story) {
    const auto demo = std::make_shared<demo::Demo>(story);
    return {demo->spec(), demo->fleetFile(), demo};
}

/// Replaces the window whenever another language is chosen.
void followLanguage(std::unique_ptr<ui::MainWindow>& window) {
    const auto replace = [&window] {
        window = window->successor();
        followLanguage(window);
    };
    QObject::connect(window.get(), &ui::MainWindow::languageChosen, qApp, replace, Qt::QueuedConnection);
}

int showWindow(const Arguments& arguments) {
    auto window = std::make_unique<ui::MainWindow>([story = arguments.story] { return startDemo(story); });
    followLanguage(window);
    if (arguments.demo) {
        window->openDemo();
    } else if (!arguments.snapshots.isEmpty()) {
        window->openSnapshots(arguments.snapshots, arguments.fleet);
    } else if (arguments.fleet) {
        window->openFleet(*arguments.fleet);
    } else if (!arguments.fleetFile.isEmpty()) {
        window->openFleetFile(arguments.fleetFile);
    }
    window->show();
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setApplicationName("unread-console");
    QCoreApplication::setApplicationVersion(UNREAD_VERSION);
    Arguments arguments;
    try {
        arguments = readArguments(argc, argv);
    } catch (const Error& error) {
        std::cerr << "unread-console: " << error.what() << "\nSee unread-console --help.\n";
        return badUsage;
    }
    const QApplication application(argc, argv);
    QGuiApplication::setDesktopFileName("unread-console");
    const int status = showWindow(arguments);
    ops::waitForBackground();
    return status;
}

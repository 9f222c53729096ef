#include "demo/demo.h"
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
                       {"demo", "Start a local fleet with synthetic traffic, and open it."},
                       {"old-service", "Make the demo a service with its own keys, ready to be moved to packed."}});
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
    Arguments arguments{.fleetFile = parser.value("fleet"),
                        .demo = parser.isSet("demo"),
                        .story = parser.isSet("old-service") ? demo::Story::OldService : demo::Story::FillingFleet};
    if (parser.isSet("url")) {
        std::vector<std::string> urls;
        for (const QString& url : parser.values("url")) {
            urls.push_back(url.toStdString());
        }
        arguments.fleet = fleetFromUrls(urls);
    }
    return arguments;
}

ui::FleetSource startDemo(demo::Story story) {
    const auto demo = std::make_shared<demo::Demo>(story);
    return {demo->spec(), demo->fleetFile(), demo};
}

int showWindow(const Arguments& arguments) {
    ui::MainWindow window([story = arguments.story] { return startDemo(story); });
    if (arguments.demo) {
        window.openDemo();
    } else if (arguments.fleet) {
        window.openFleet(*arguments.fleet);
    } else if (!arguments.fleetFile.isEmpty()) {
        window.openFleetFile(arguments.fleetFile);
    }
    window.show();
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

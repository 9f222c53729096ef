#include "cli/commands/groups.h"
#include "cli/frame/interrupt.h"
#include "demo/demo.h"

#include <iostream>

namespace unread::cli {
namespace {

Exit runDemo(Session& session, const Arguments& arguments) {
    if (session.namesFleet()) {
        throw Error(ErrorKind::InvalidInput, "the demo starts its own servers, so it takes neither --fleet nor --url");
    }
    const InterruptGuard guard;
    const demo::Demo demo(arguments.has("--old-service") ? demo::Story::OldService : demo::Story::FillingFleet);
    session.print({{"fleet", demo.fleetFile()}}, demo.fleetFile().toStdString() + "\n");
    std::cerr << "The demo fleet is running, with synthetic data. Give that file to --fleet. Ctrl+C stops it.\n";
    InterruptGuard::runEventLoop();
    return Exit::Success;
}

} // namespace

CommandGroup demoCommands() {
    return {
        "Trying it out",
        {{"demo",
          "Run a local fleet with synthetic traffic, and print its fleet file's path",
          {{"--old-service", "Run a service with its own keys instead, to move to new-fleet.toml beside that file"}},
          runDemo}}};
}

} // namespace unread::cli

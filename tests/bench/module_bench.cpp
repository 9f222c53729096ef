#include "bench/messages.h"
#include "bench/script_cost.h"
#include "support/module_servers.h"

namespace unread::bench {
namespace {

void costOfOneRecord(test::TestFleet& servers) {
    const std::vector<Message> messages = randomMessages(scaled(20'000));
    std::vector<redis::Command> plain;
    for (const Message& message : messages) {
        std::ranges::move(plainCommands(message), std::back_inserter(plain));
    }
    ScriptCost cost(servers, Scheme::Timed);
    const auto ofModule = [&] {
        servers.flush();
        return cost.of(scripts().record, callsOf(dated(messages)));
    };
    const auto ofPlain = [&] {
        servers.flush();
        return cost.during(messages.size(), [&] { servers.server().node().pipeline(plain); });
    };
    const auto costs = alternate(25, {ofModule, ofPlain});
    reportCost("Server CPU for one `record`, with the module", costs[0], costs[1], "SADD+SCARD+EXPIRE", 1.3);
}

void moduleAgainstPlainCommands() {
    test::TestFleet servers(1, test::loadingModule());
    servers.spec.config.settings.types = {};
    costOfOneRecord(servers);
    reportFanOut(servers, "with the module", 0.8);
    if (test::callsOf(servers.server().node(), "hset") > 0) {
        throw Error(ErrorKind::Server, "the scripts did some of the module's work");
    }
}

} // namespace

UNREAD_BENCH(moduleAgainstPlainCommands)

} // namespace unread::bench

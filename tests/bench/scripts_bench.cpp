#include "bench/messages.h"
#include "bench/script_cost.h"

namespace unread::bench {
namespace {

void scriptsAgainstPlainCommands() {
    constexpr int rounds = 25;
    const auto& types = demo::Population::types();
    std::vector<ListCall> records;
    std::vector<ListCall> lists;
    std::vector<ListCall> users;
    std::vector<redis::Command> plain;
    std::vector<redis::Command> sizes;
    for (const Message& message : randomMessages(scaled(4'000))) {
        records.push_back(recordCall(message));
        lists.push_back({{message.user, message.type}});
        std::ranges::copy(plainCommands(message), std::back_inserter(plain));
        sizes.push_back({"SCARD", "ur:{" + message.user + "}:s:" + message.type});
        for (std::size_t i = 0; i < types.size() && lists.size() % 5 == 1; ++i) {
            users.push_back({{message.user, types[i]}});
        }
    }

    for (const Scheme scheme : allSchemes) {
        test::TestFleet servers;
        servers.spec.config.settings.types = types;
        ScriptCost cost(servers, scheme);
        const auto afresh = [&](const std::function<double()>& work) {
            return [&servers, work] { return servers.flush(), work(); };
        };
        const std::string name = "`" + std::string(schemeNames(scheme)) + "`";
        const auto commands = [&](const std::vector<redis::Command>& all) {
            return cost.during(records.size(), [&] { servers.server().node().pipeline(all); });
        };

        const auto record = alternate(rounds, {afresh([&] { return commands(plain); }),
                                               afresh([&] { return cost.of(scripts().record, records); })});
        reportCost("Server CPU for one `record`, " + name, record[1], record[0], "SADD+SCARD+EXPIRE", {});

        // Every list has a count, so the reply of counts.lua has at least an element for each.
        servers.flush();
        cost.of(scripts().record, records);
        const auto count =
            alternate(rounds, {[&] { return cost.of(scripts().count, lists); }, [&] { return commands(sizes); },
                               [&] { return cost.of(scripts().counts, users, types.size()); }});
        reportCost("One `count`, " + name, count[0], count[1], "SCARD", {});
        reportCost("`counts` of ten types, " + name, count[2], count[0], "one `count`", 2);
    }
}

} // namespace

UNREAD_BENCH(scriptsAgainstPlainCommands)

} // namespace unread::bench

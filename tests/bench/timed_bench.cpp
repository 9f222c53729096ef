#include "bench/messages.h"
#include "bench/script_cost.h"

namespace unread::bench {
namespace {

void costOfRecord(test::TestFleet& servers) {
    const std::vector<Message> messages = randomMessages(scaled(4'000));
    std::vector<Message> otherTypes;
    for (std::int64_t user = 0; user < std::ssize(messages) / 200; ++user) {
        for (int chat = 10; chat < 2000; ++chat) {
            otherTypes.push_back({demo::Population::nameOf(user), "chat-" + std::to_string(chat), test::idOf(chat)});
        }
    }
    const auto fleet = servers.open(Scheme::Timed);
    ScriptCost timed(servers, Scheme::Timed);
    ScriptCost packed(servers, Scheme::Packed);
    const auto costOf = [&](ScriptCost& cost, const std::vector<Message>& first, const std::vector<Message>& then) {
        servers.flush();
        recordAll(fleet->store(), dated(first));
        return cost.of(scripts().record, callsOf(then));
    };
    const auto costs =
        alternate(15, {[&] { return costOf(packed, {}, messages); }, [&] { return costOf(timed, {}, dated(messages)); },
                       [&] { return costOf(timed, otherTypes, dated(messages)); }});
    reportCost("Server CPU for one `record`, `timed`", costs[1], costs[0], "`packed`", 0.65);
    reportCost("The same with 2,000 types for each user", costs[2], costs[1], "that with 10", 1.2);
}

void countsOfManyUsers(test::TestFleet& servers) {
    servers.flush();
    const auto fleet = servers.open(Scheme::Timed);
    demo::loadPopulation(fleet->store(), {.longestList = 200}, 50);
    std::vector<std::string> users;
    while (users.size() < 50) {
        users.push_back(demo::Population::nameOf(std::ssize(users)));
    }
    const auto together = [&] { (void)fleet->store().countsMany(users).back().value(); };
    const auto oneByOne = [&] { std::ranges::for_each(users, [&](const auto& user) { fleet->store().counts(user); }); };
    const auto times = alternate(
        201, {[&] { return timeOf(together).count() * 1e6; }, [&] { return timeOf(oneByOne).count() * 1e6; }});
    reportCost("`counts_many` for 50 reference users", times[0], times[1], "50 calls", 0.2);
}

void timedAgainstItsBaselines() {
    test::TestFleet servers;
    servers.spec.config.settings.types = {};
    costOfRecord(servers);
    reportFanOut(servers, "`timed`", 0.3);
    countsOfManyUsers(servers);
}

} // namespace

UNREAD_BENCH(timedAgainstItsBaselines)

} // namespace unread::bench

#include "bench/messages.h"
#include "bench/script_cost.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

/// A millisecond apart, and the last of them now.
std::vector<Message> dated(std::vector<Message> messages) {
    Timestamp time = systemTime() - Millis(messages.size());
    std::ranges::for_each(messages, [&](Message& message) { message.time = time += Millis(1); });
    return messages;
}

std::vector<ListCall> callsOf(const std::vector<Message>& messages) {
    std::vector<ListCall> calls;
    std::ranges::transform(messages, std::back_inserter(calls), [](const Message& one) { return recordCall(one); });
    return calls;
}

void recordAll(Store& store, const std::vector<Message>& messages) {
    std::ranges::for_each(store.record(messages), [](const auto& result) { (void)result.value(); });
}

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

/// Both ways have recorded a message to each user before, and start from the message, as a service would.
void fanOut(test::TestFleet& servers) {
    servers.flush();
    const auto fleet = servers.open(Scheme::Timed);
    std::vector<Message> messages;
    for (std::int64_t user = 0; user < scaled(100'000); ++user) {
        messages.push_back({demo::Population::nameOf(user), "trade"});
    }
    std::int64_t number = 0;
    const auto rateOf = [&](const std::function<void()>& send) {
        const Message next{.id = test::idOf(++number), .time = systemTime()};
        std::ranges::for_each(messages, [&](Message& one) { one = {one.user, one.type, next.id, next.time}; });
        return static_cast<double>(messages.size()) / timeOf(send).count();
    };
    const auto plain = [&] {
        std::vector<redis::Command> commands;
        for (const Message& message : messages) {
            std::ranges::move(plainCommands(message), std::back_inserter(commands));
        }
        servers.server().node().pipeline(commands);
    };
    const auto ours = [&] { recordAll(fleet->store(), messages); };
    const auto rates = alternate(7, {[&] { return rateOf(ours); }, [&] { return rateOf(plain); }});
    report("One message to " + ops::formatCount(std::ssize(messages)) + " users, `timed`",
           fixed(rates[0] / rates[1]) + "× the rate of pipelined SADD+SCARD+EXPIRE (" +
               ops::formatCount(std::llround(rates[0])) + " against " + ops::formatCount(std::llround(rates[1])) +
               " a second)",
           "0.30×", rates[0] / rates[1] >= 0.3);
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
    fanOut(servers);
    countsOfManyUsers(servers);
}

} // namespace

UNREAD_BENCH(timedAgainstItsBaselines)

} // namespace unread::bench

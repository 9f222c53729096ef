#include "bench/messages.h"

#include "ops/support/format.h"
#include "unread/service/record_call.h"

namespace unread::bench {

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

/// Both ways have recorded a message to each user before, and start from the message, as a service would.
void reportFanOut(test::TestFleet& servers, const std::string& how, double target) {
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
    report("One message to " + ops::formatCount(std::ssize(messages)) + " users, " + how,
           fixed(rates[0] / rates[1]) + "× the rate of pipelined SADD+SCARD+EXPIRE (" +
               ops::formatCount(std::llround(rates[0])) + " against " + ops::formatCount(std::llround(rates[1])) +
               " a second)",
           fixed(target) + "×", rates[0] / rates[1] >= target);
}

} // namespace unread::bench

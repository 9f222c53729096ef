#pragma once

#include "bench/bench.h"
#include "demo/population.h"
#include "unread/servers/list_call.h"

#include <random>

namespace unread::bench {

/// Fresh ids in random order, about 20 for each of a user's ten lists.
[[nodiscard]] inline std::vector<Message> randomMessages(std::int64_t count) {
    std::mt19937_64 random(1);
    const auto& types = demo::Population::types();
    const auto users = static_cast<std::uint64_t>(std::max<std::int64_t>(1, count / 200));
    std::vector<Message> messages;
    while (std::ssize(messages) < count) {
        messages.push_back({demo::Population::nameOf(static_cast<std::int64_t>(random() % users)),
                            types[random() % types.size()], demo::Population::idFrom(random())});
    }
    return messages;
}

/// What a service sends for a message if it keeps plain sets.
[[nodiscard]] inline std::array<redis::Command, 3> plainCommands(const Message& message) {
    const std::string key = "unread:" + message.user + ":" + message.type;
    return {{{"SADD", key, message.id}, {"SCARD", key}, {"EXPIRE", key, "604800"}}};
}

/// A millisecond apart, and the last of them now.
[[nodiscard]] std::vector<Message> dated(std::vector<Message> messages);
[[nodiscard]] std::vector<ListCall> callsOf(const std::vector<Message>& messages);
void recordAll(Store& store, const std::vector<Message>& messages);

/// Reports the rate at which one message goes to many users under `timed`, against that of the plain commands.
void reportFanOut(test::TestFleet& servers, const std::string& how, double target);

} // namespace unread::bench

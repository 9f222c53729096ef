#pragma once

#include "unread/servers/list_call.h"
#include "unread/store.h"

namespace unread {

/// About half a millisecond of a server's time.
inline constexpr std::size_t messagesPerCall = 48;

[[nodiscard]] inline std::optional<Timestamp> timestampOf(EventTime time) {
    return time ? std::optional(std::chrono::floor<Millis>(*time)) : std::nullopt;
}

[[nodiscard]] inline std::string timeArgument(std::optional<Timestamp> time) {
    return time ? std::to_string(unixMillis(*time)) : "";
}

[[nodiscard]] inline ListCall recordCall(const Message& message) {
    return {.list = {message.user, message.type},
            .arguments = {message.id, timeArgument(message.time)},
            .creates = true,
            .dated = message.time.has_value()};
}

/// The same for a fleet that may encode its ids. `scheme` matters only for another service's keys.
[[nodiscard]] inline ListCall recordCall(const Message& message, const Config& config, Scheme scheme = Scheme::Set) {
    ListCall call = recordCall(message);
    call.arguments.front() = storedId(config, scheme, message.id);
    call.externalScheme = scheme;
    return call;
}

[[nodiscard]] inline ListCall retractCall(const Message& message, const Config& config, Scheme scheme = Scheme::Set) {
    ListCall call = recordCall(message, config, scheme);
    call.creates = false;
    return call;
}

[[nodiscard]] inline Recorded recordedFrom(const redis::Reply& reply) {
    const std::int64_t state = reply.at(0).integer();
    return {state == 1, reply.at(1).integer(), state == -1, state < 0};
}

[[nodiscard]] inline Retracted retractedFrom(const redis::Reply& reply) {
    return {reply.at(0).integer() == 1, reply.at(1).integer()};
}

} // namespace unread

#pragma once

#include "unread/servers/list_call.h"
#include "unread/store.h"

namespace unread {

/// About half a millisecond of a server's time.
inline constexpr std::size_t messagesPerCall = 48;

[[nodiscard]] inline ListCall recordCall(const Message& message) {
    return {.list = {message.user, message.type},
            .arguments = {message.id, message.time ? std::to_string(unixMillis(*message.time)) : ""},
            .creates = true};
}

/// The same for a fleet that may encode its ids. `scheme` matters only for another service's keys.
[[nodiscard]] inline ListCall recordCall(const Message& message, const Config& config, Scheme scheme = Scheme::Set) {
    ListCall call = recordCall(message);
    call.arguments.front() = storedId(config, scheme, message.id);
    call.externalScheme = scheme;
    return call;
}

[[nodiscard]] inline Recorded recordedFrom(const redis::Reply& reply) {
    const std::int64_t state = reply.at(0).integer();
    return {state == 1, reply.at(1).integer(), state == -1};
}

[[nodiscard]] inline Retracted retractedFrom(const redis::Reply& reply) {
    return {reply.at(0).integer() == 1, reply.at(1).integer()};
}

} // namespace unread

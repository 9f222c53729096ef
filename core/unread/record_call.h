#pragma once

#include "unread/list_call.h"
#include "unread/store.h"

namespace unread {

/// About half a millisecond of a server's time.
inline constexpr std::size_t messagesPerCall = 48;

[[nodiscard]] inline ListCall recordCall(const Message& message) {
    return {{message.user, message.type}, {message.id, message.time ? std::to_string(unixMillis(*message.time)) : ""}};
}

[[nodiscard]] inline Recorded recordedFrom(const redis::Reply& reply) {
    const std::int64_t state = reply.at(0).integer();
    return {state == 1, reply.at(1).integer(), state == -1};
}

} // namespace unread

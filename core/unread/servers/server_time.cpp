#include "unread/servers/server_time.h"

#include "redis/info.h"

#include <algorithm>

namespace unread {
namespace {

/// The rights to watch a fleet do not include TIME, and some users are denied INFO.
Timestamp timeOf(redis::Node& node) {
    const auto info = attempt([&] { return redis::Info(node.call({"INFO", "server"}).text()); });
    if (info.ok() || info.error().kind() == ErrorKind::Unreachable) {
        if (const auto micros = info.value().number("server_time_usec")) {
            return Timestamp(Millis(*micros / 1000));
        }
    }
    const redis::Reply time = node.call({"TIME"});
    const auto part = [&](std::size_t i) { return parseNumber<std::int64_t>(time.at(i).text()).value_or(0); };
    return Timestamp(Millis(part(0) * 1000 + part(1) / 1000));
}

} // namespace

Timestamp ServerTime::now() {
    const std::lock_guard lock(mutex_);
    if (SteadyClock::now() >= due_) {
        const auto nodes = attempt([&] { return client_.primaries(); });
        for (std::size_t i = 0; nodes.ok() && i < std::min<std::size_t>(2, nodes.value().size()); ++i) {
            const Timestamp before = own_();
            if (const auto theirs = attempt([&] { return timeOf(*nodes.value()[i]); }); theirs.ok()) {
                // As much of the difference as the way there and back cannot explain.
                lead_ = theirs.value() - std::clamp(theirs.value(), before, std::max(before, own_()));
                break;
            }
        }
        due_ = SteadyClock::now() + std::chrono::minutes(1);
    }
    return own_() + lead_;
}

} // namespace unread

#include "unread/service/meter.h"

#include <algorithm>

namespace unread {
namespace {

FailureKind failureKindOf(const Error& error) {
    if (error.cause() == Cause::Timeout) {
        return FailureKind::Timeout;
    }
    switch (error.kind()) {
    case ErrorKind::OutcomeUnknown:
        return FailureKind::ConnectionLost;
    case ErrorKind::Unreachable:
        return error.cause() == Cause::Closed ? FailureKind::ConnectionLost : FailureKind::Unreachable;
    case ErrorKind::OutOfMemory:
        return FailureKind::OutOfMemory;
    case ErrorKind::Auth:
    case ErrorKind::Denied:
        return FailureKind::Denied;
    default:
        return FailureKind::Other;
    }
}

bool wasNeverSent(const Error* error) {
    return error != nullptr && error->server().empty() &&
           (error->kind() == ErrorKind::InvalidInput || error->kind() == ErrorKind::ReadOnly);
}

} // namespace

void Meter::note(SteadyClock::time_point began, std::span<const Outcome> outcomes) {
    const std::chrono::duration<double, std::milli> took = SteadyClock::now() - began;
    const auto& bounds = Stats::latencyBoundsMillis;
    const std::lock_guard lock(mutex_);
    bool sent = false;
    for (const auto& [type, figure, error] : outcomes) {
        if (wasNeverSent(error)) {
            continue;
        }
        sent = true;
        if (error != nullptr) {
            noteFailure(*error);
        }
        if (error != nullptr || figure != nullptr) {
            const std::string name(type);
            const bool named = stats_.types.size() < Stats::mostTypes || stats_.types.contains(name);
            ++(stats_.types[named ? name : ""].*(error != nullptr ? &CallCounts::failures : figure));
        }
    }
    if (sent) {
        ++stats_.latency.at(static_cast<std::size_t>(std::ranges::lower_bound(bounds, took.count()) - bounds.begin()));
    }
}

void Meter::noteFailure(const Error& error) {
    const std::vector<redis::Endpoint>& shards = config_.servers.endpoints;
    const auto shard = std::ranges::find(shards, error.server(), &redis::Endpoint::label);
    const Failure failure{failureKindOf(error),
                          shard != shards.end() ? static_cast<std::size_t>(shard - shards.begin()) + 1 : 0,
                          error.server()};
    const bool placed = stats_.failures.size() < Stats::mostFailures || stats_.failures.contains(failure);
    ++stats_.failures[placed ? failure : Failure{failure.kind}];
}

Stats Meter::stats() const {
    const std::lock_guard lock(mutex_);
    Stats stats = stats_;
    stats.age = std::chrono::ceil<Millis>(SteadyClock::now() - started_);
    return stats;
}

} // namespace unread

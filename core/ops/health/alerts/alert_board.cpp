#include "ops/health/alerts/alert_board.h"

#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr std::size_t pingsJudged = 15;

/// How long `holds` has been true without a break, or nothing if it is not.
std::optional<Millis> lasted(std::optional<Timestamp>& since, bool holds, Timestamp now) {
    since = holds ? std::optional(std::min(since.value_or(now), now)) : std::nullopt;
    return since ? std::optional(now - *since) : std::nullopt;
}

} // namespace

Held AlertBoard::Latch::held() const {
    return standing ? Held(standing->concern.severity) : std::nullopt;
}

std::optional<EventKind> AlertBoard::Latch::update(AlertKind kind, std::optional<Concern> concern, Timestamp now,
                                                   const Thresholds& thresholds) {
    const Held seen = concern ? Held(concern->severity) : std::nullopt;
    const auto wait = [&](Millis usual) { return traitsOf(kind).atOnce ? Millis(0) : usual; };
    const bool worse = lasted(worseSince, seen > held(), now) >= wait(thresholds.raiseAfter);
    const bool better = lasted(betterSince, seen < held() || (inherited && !seen), now) >= wait(thresholds.clearAfter);
    if (!worse && !better) {
        if (standing && concern) {
            concern->severity = standing->concern.severity;
            standing->concern = std::move(*concern);
        }
        return std::nullopt;
    }
    const EventKind change = !concern ? EventKind::Cleared : standing ? EventKind::Changed : EventKind::Raised;
    const Timestamp since = standing ? standing->since : worseSince.value_or(now);
    *this = {concern ? std::optional(Alert{kind, since, std::move(*concern)}) : std::nullopt};
    return change;
}

std::int64_t AlertBoard::Watched::noteEvictions(Timestamp time, std::int64_t total) {
    if (!evicted.empty() && (total < evicted.back().second || time < evicted.back().first)) {
        evicted.clear();
    }
    evicted.emplace_back(time, total);
    while (time - evicted.front().first > std::chrono::minutes(1)) {
        evicted.pop_front();
    }
    return total - evicted.front().second;
}

Responsiveness AlertBoard::Watched::notePing(std::optional<std::chrono::microseconds> latency, Millis timeout) {
    pings.push_back(latency);
    if (pings.size() > pingsJudged) {
        pings.pop_front();
    }
    std::vector<std::chrono::microseconds> times;
    for (const auto& ping : pings) {
        times.push_back(ping.value_or(timeout));
    }
    std::ranges::sort(times);
    return {times[(times.size() - 1) / 2],
            static_cast<int>(std::ranges::count(pings, false, [](const auto& ping) { return ping.has_value(); })),
            static_cast<int>(pings.size())};
}

void AlertBoard::inherit(const std::string& instance, AlertKind kind) {
    Latch& latch = watched_[instance].latches[kind];
    latch.inherited = !latch.standing;
}

std::vector<WatchEvent> AlertBoard::observe(const InstanceStatus& look, const FillForecast& forecast,
                                            const Thresholds& thresholds, std::span<const DataLoss> losses) {
    std::vector<WatchEvent> events;
    if (look.state == InstanceState::Connecting) {
        return events;
    }
    Watched& watched = watched_[look.address];
    const bool counters = look.store == StoreKind::Counters && config_.counters;
    Observation now{.instance = look,
                    .thresholds = thresholds,
                    .forecast = forecast,
                    .timeout = counters ? config_.counters->timeout : config_.servers.timeout,
                    .losses = losses};
    if (watched.latches[AlertKind::Down].held()) {
        watched.pings.clear(); // The timeouts of an outage are not a second kind of trouble.
    }
    if (look.latency || look.timedOut) {
        now.pings = watched.notePing(look.latency, now.timeout);
    }
    if (look.evictedKeys) {
        now.evictedLastMinute = watched.noteEvictions(look.time, *look.evictedKeys);
    }
    for (const std::string_view name : alertKindNames.words) {
        const AlertKind kind = alertKindNames.parse(name);
        const AlertTraits traits = traitsOf(kind);
        Latch& latch = watched.latches[kind];
        now.held = latch.held();
        if (const auto change = traits.known != nullptr && traits.known(look)
                                    ? latch.update(kind, traits.condition(now), look.time, thresholds)
                                    : std::nullopt) {
            events.push_back({look.time, *change, latch.held().value_or(Severity::Info),
                              latch.standing ? latch.standing->concern.message : traits.recovery(look.address), kind,
                              look.address});
        }
    }
    return events;
}

std::vector<WatchEvent> AlertBoard::observe(const ServiceObservation& service, const std::string& fleet,
                                            const Thresholds& thresholds) {
    std::vector<WatchEvent> events;
    for (const AlertKind kind : {AlertKind::WriterErrors, AlertKind::TrafficStopped, AlertKind::WrongBadges}) {
        Latch& latch = watched_[""].latches[kind];
        // Only a write ends a lull, also one that an earlier run has reported.
        const Held held = latch.inherited && kind == AlertKind::TrafficStopped ? Severity::Critical : latch.held();
        const auto found = serviceCondition(kind, service, thresholds, held);
        if (const auto change = found ? latch.update(kind, *found, service.time, thresholds) : std::nullopt) {
            events.push_back(
                {service.time, *change, latch.held().value_or(Severity::Info),
                 latch.standing ? latch.standing->concern.message : traitsOf(kind).recovery(printable(fleet)), kind});
        }
    }
    return events;
}

std::vector<WatchEvent> AlertBoard::keepOnly(const std::set<std::string>& instances, Timestamp now,
                                             std::span<const DataLoss> losses) {
    constexpr AlertKind dataLost = AlertKind::DataLost;
    std::vector<WatchEvent> events;
    std::map<std::string, Latch> lost;
    for (const DataLoss& loss : losses) {
        if (!instances.contains(loss.instance) && !lost.contains(loss.instance)) {
            Latch& latch = lost[loss.instance] = std::exchange(watched_[loss.instance].latches[dataLost], {});
            const Concern concern = concernOfLosses(loss.instance, losses).value();
            if (const auto change = latch.update(dataLost, concern, now, {})) {
                events.push_back({now, *change, concern.severity, concern.message, dataLost, loss.instance});
            }
        }
    }
    const auto hasLeft = [&](const std::string& address) { return !address.empty() && !instances.contains(address); };
    for (const auto& [address, watched] : watched_) {
        for (const auto& [kind, latch] : watched.latches) {
            if (hasLeft(address) && (latch.standing || latch.inherited)) {
                events.push_back({now, EventKind::Cleared, Severity::Info,
                                  WORDING("leftFleet", "%1 has left the fleet")(address), kind, address});
            }
        }
    }
    std::erase_if(watched_, [&](const auto& entry) { return hasLeft(entry.first); });
    for (auto& [address, latch] : lost) {
        watched_[address].latches[dataLost] = std::move(latch);
    }
    return events;
}

std::vector<Alert> AlertBoard::alerts() const {
    std::vector<Alert> found;
    for (const auto& [address, watched] : watched_) {
        for (const auto& [kind, latch] : watched.latches) {
            if (latch.standing) {
                found.push_back(*latch.standing);
            }
        }
    }
    std::ranges::stable_sort(found, [](const Alert& a, const Alert& b) {
        return std::pair(b.concern.severity, a.since) < std::pair(a.concern.severity, b.since);
    });
    return found;
}

} // namespace unread::ops

#include "ops/health/alerts/conditions.h"

#include "ops/support/format.h"
#include "words/alerts.h"

#include <cmath>

namespace unread::ops {
namespace {

/// The worst severity whose test passes. A test is told whether that severity, or a worse one, is held.
template <class Critical, class Warning>
std::optional<Severity> graded(Held held, const Critical& critical, const Warning& warning) {
    if (critical(held == Severity::Critical)) {
        return Severity::Critical;
    }
    return warning(held.has_value()) ? std::optional(Severity::Warning) : std::nullopt;
}

Phrase usage(const InstanceStatus& instance) {
    const std::string used = formatBytes(instance.usedBytes.value_or(0));
    return instance.maxBytes ? words::usesOfLimit(used, formatBytes(*instance.maxBytes)) : words::uses(used);
}

Phrase atTheLimit(const InstanceStatus& instance) {
    const std::string policy = instance.evictionPolicy.value_or("");
    return policy == "noeviction" ? words::refusesAtLimit
           : policy.empty()       ? words::unknownAtLimit
                                  : words::evictsAtLimit(printable(policy));
}

/// Adds the remedy for a lack of memory.
Concern withMemoryRemedy(Concern concern, const InstanceStatus& instance, const Thresholds& thresholds) {
    concern.instance = instance.address;
    if (instance.otherFleet) {
        concern.remedy = words::growOtherFleet;
        return concern;
    }
    if (instance.store == StoreKind::Counters) {
        concern.remedy = words::growCounterStore;
        return concern;
    }
    const double below = reliefMark(instance, thresholds);
    const Selection there{.instances = {instance.role == redis::Role::Replica ? instance.primary : instance.address}};
    concern.remedy = words::cleanUpOrMigrate(formatPercent(below, 0));
    concern.lists = there;
    concern.moves = true;
    concern.needsRoom = true;
    concern.fix =
        JobSpec{.kind = JobKind::Cleanup, .selection = there, .below = below, .reason = concern.message.english()};
    return concern;
}

std::optional<Concern> downConcern(const Observation& now) {
    const InstanceStatus& instance = now.instance;
    if (instance.answers() || instance.state == InstanceState::Connecting) {
        return std::nullopt;
    }
    const bool primary = instance.role == redis::Role::Primary;
    Concern concern{.severity = primary ? Severity::Critical : Severity::Warning,
                    .message = words::isDown(instance.address),
                    .remedy = words::checkServer,
                    .instance = instance.address};
    if (instance.state == InstanceState::Loading) {
        concern.message = words::isLoading(instance.address);
        concern.remedy = words::waitForLoading;
    } else if (instance.state == InstanceState::Refused) {
        concern.message = words::refusesCredentials(instance.address);
        concern.remedy = words::checkCredentials;
    }
    if (instance.problem) {
        concern.evidence.emplace_back(instance.problem->phrase());
    }
    if (!primary) {
        concern.evidence.push_back(words::isReplicaOf(instance.primary));
    }
    return concern;
}

std::optional<Concern> writesRefusedConcern(const Observation& now) {
    const InstanceStatus& instance = now.instance;
    if (instance.state != InstanceState::WritesRefused || !instance.problem) {
        return std::nullopt;
    }
    const bool primary = instance.role == redis::Role::Primary;
    return Concern{primary ? Severity::Critical : Severity::Warning,
                   words::refusingWrites(instance.address),
                   {instance.problem->phrase(), primary ? words::nothingCounted : words::isReplica},
                   words::checkDiskAndReplicas,
                   instance.address};
}

std::optional<Concern> memoryConcern(const Observation& now) {
    const auto& [instance, thresholds] = std::tie(now.instance, now.thresholds);
    const double ratio = instance.usedRatio().value_or(0);
    const auto past = [ratio](double mark) { return [=](bool kept) { return ratio >= mark * (kept ? 0.96 : 1); }; };
    const auto severity = graded(now.held, past(thresholds.memoryCritical), past(thresholds.memoryWarning));
    // A replica fills as its primary does, so it would only say everything twice.
    if (!severity || instance.role != redis::Role::Primary) {
        return std::nullopt;
    }
    return withMemoryRemedy({*severity,
                             words::nearLimit(instance.address, formatPercent(ratio, 0)),
                             {usage(instance), atTheLimit(instance)}},
                            instance, thresholds);
}

std::optional<Concern> fillingConcern(const Observation& now) {
    const InstanceStatus& instance = now.instance;
    const Thresholds& thresholds = now.thresholds;
    const FillForecast& forecast = now.forecast;
    if (instance.role != redis::Role::Primary) {
        return std::nullopt;
    }
    if (forecast.prospect == Prospect::Full && now.held) {
        return withMemoryRemedy({Severity::Critical, words::isFull(instance.address), {atTheLimit(instance)}}, instance,
                                thresholds);
    }
    // To begin with, a forecast must be sure enough to have a far end.
    const auto within = [&](Millis mark) {
        return [&forecast, mark](bool kept) {
            return forecast.prospect == Prospect::Filling &&
                   (kept ? forecast.likely <= mark * 3 / 2 : forecast.likely <= mark && forecast.latest);
        };
    };
    const auto severity = graded(now.held, within(thresholds.fullCritical), within(thresholds.fullWarning));
    if (!severity) {
        return std::nullopt;
    }
    const Phrase pace =
        forecast.bytesPerSecond > 0
            ? words::grewBy(formatBytes(std::llround(forecast.bytesPerSecond * 60)), describeSpan(forecast.basis))
            : words::dailyPeak;
    return withMemoryRemedy({*severity,
                             words::willBe(instance.address, forecast.describe()),
                             {usage(instance), pace, atTheLimit(instance)}},
                            instance, thresholds);
}

std::optional<Concern> evictingConcern(const Observation& now) {
    const std::int64_t evicted = now.evictedLastMinute;
    if (evicted == 0 || evicted < now.thresholds.evictionsPerMinute / (now.held ? 2 : 1)) {
        return std::nullopt;
    }
    return evictionConcern(now.instance, now.thresholds, words::evictedLately(evicted, now.instance.address));
}

std::optional<Concern> latencyConcern(const Observation& now) {
    const InstanceStatus& instance = now.instance;
    const Responsiveness& recent = now.pings;
    const double share = std::chrono::duration<double>(recent.typical) / now.timeout;
    const auto severity = graded(
        now.held, [&](bool kept) { return recent.timeouts >= (kept ? 1 : 3); },
        [&](bool kept) { return share >= now.thresholds.latencyShare * (kept ? 0.7 : 1); });
    if (!severity) {
        return std::nullopt;
    }
    const Phrase typical = describeSpan(std::chrono::ceil<Millis>(recent.typical));
    return Concern{*severity,
                   severity == Severity::Critical ? words::timingOut(instance.address)
                                                  : words::answersSlowly(instance.address, typical),
                   {words::clientsGiveUp(describeSpan(now.timeout)),
                    words::recentPings(recent.looks, formatCount(recent.timeouts), typical)},
                   words::checkSlowLog,
                   instance.address};
}

std::optional<Concern> dataLostConcern(const Observation& now) {
    return concernOfLosses(now.instance.address, now.losses);
}

} // namespace

std::optional<Concern> concernOfLosses(const std::string& instance, std::span<const DataLoss> losses) {
    constexpr std::size_t mostLines = 5;
    Concern concern{.severity = Severity::Critical,
                    .remedy = words::restoreAndAcknowledge,
                    .instance = instance,
                    .standsUntilAcknowledged = true};
    std::optional<std::int64_t> lists;
    bool emptied = false;
    for (auto loss = losses.rbegin(); loss != losses.rend(); ++loss) {
        if (loss->instance == instance) {
            lists = loss->lists ? lists.value_or(0) + *loss->lists : lists;
            emptied = emptied || loss->cause != DataLoss::Cause::FailedOver;
            concern.evidence.push_back(describe(*loss));
        }
    }
    if (concern.evidence.empty()) {
        return std::nullopt;
    }
    concern.evidence.resize(std::min(mostLines, concern.evidence.size()));
    concern.message = lists     ? words::lostLists(*lists, instance)
                      : emptied ? words::lostAllLists(instance)
                                : words::lostLatestWrites(instance);
    return concern;
}

AlertTraits traitsOf(AlertKind kind) {
    using Status = const InstanceStatus&;
    const auto tellsMemory = [](Status instance) { return instance.usedBytes.has_value(); };
    switch (kind) {
    case AlertKind::Down:
        return {[](Status) { return true; }, downConcern, words::upAgain, "instance-down"};
    case AlertKind::Memory:
        return {tellsMemory, memoryConcern, words::memoryToSpare, "memory-pressure"};
    case AlertKind::TimeToFull:
        return {tellsMemory, fillingConcern, words::notFilling};
    case AlertKind::Evictions:
        return {[](Status instance) { return instance.usedBytes && instance.evictedKeys; }, evictingConcern,
                words::stoppedEvicting, "evicting"};
    case AlertKind::Latency:
        return {[](Status instance) { return instance.latency.has_value(); }, latencyConcern, words::answersInTime};
    case AlertKind::DataLost:
        return {[](Status) { return true; }, dataLostConcern, words::lossAcknowledged, "data-lost", true};
    case AlertKind::WritesRefused:
        break;
    }
    return {[](Status instance) { return instance.answers(); }, writesRefusedConcern, words::takesWrites,
            "writes-refused"};
}

double reliefMark(const InstanceStatus& instance, const Thresholds& thresholds) {
    const double mark = std::min(thresholds.memoryWarning, instance.usedRatio().value_or(1)) * 0.8;
    return std::max(1.0, std::floor(mark * 20)) / 20;
}

Concern evictionConcern(const InstanceStatus& instance, const Thresholds& thresholds, Phrase message) {
    return withMemoryRemedy({Severity::Critical, std::move(message), {usage(instance), words::evictionHarm}}, instance,
                            thresholds);
}

} // namespace unread::ops

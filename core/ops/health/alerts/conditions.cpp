#include "ops/health/alerts/conditions.h"

#include "ops/support/format.h"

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

std::string usage(const InstanceStatus& instance) {
    return "It uses " + formatBytes(instance.usedBytes.value_or(0)) +
           (instance.maxBytes ? " of " + formatBytes(*instance.maxBytes) : "") + ".";
}

std::string atTheLimit(const InstanceStatus& instance) {
    const std::string policy = instance.evictionPolicy.value_or("");
    return policy == "noeviction" ? "At the limit it refuses new messages (noeviction)."
           : policy.empty()       ? "At the limit it evicts keys or refuses new messages."
                                  : "At the limit it evicts keys (" + printable(policy) + ").";
}

/// Adds the remedy for a lack of memory.
Concern withMemoryRemedy(Concern concern, const InstanceStatus& instance, const Thresholds& thresholds) {
    concern.instance = instance.address;
    if (instance.store == StoreKind::Counters) {
        concern.remedy = "It holds the counts, which no cleanup drops. Raise its maxmemory, or add instances.";
        return concern;
    }
    const double below = reliefMark(instance, thresholds);
    const Selection there{.instances = {instance.role == redis::Role::Replica ? instance.primary : instance.address}};
    concern.remedy = "A cleanup to under " + formatPercent(below, 0) +
                     " forgets the ids of the biggest idle lists, and keeps every badge. For a lasting fix, migrate "
                     "to a smaller scheme or raise maxmemory.";
    concern.lists = there;
    concern.fix = JobSpec{.kind = JobKind::Cleanup, .selection = there, .below = below, .reason = concern.message};
    return concern;
}

} // namespace

double reliefMark(const InstanceStatus& instance, const Thresholds& thresholds) {
    const double mark = std::min(thresholds.memoryWarning, instance.usedRatio().value_or(1)) * 0.8;
    return std::max(1.0, std::floor(mark * 20)) / 20;
}

std::optional<Concern> downConcern(const InstanceStatus& instance) {
    if (instance.answers() || instance.state == InstanceState::Connecting) {
        return std::nullopt;
    }
    const bool primary = instance.role == redis::Role::Primary;
    Concern concern{.severity = primary ? Severity::Critical : Severity::Warning,
                    .message = instance.address + " is down",
                    .remedy = "Check that its server is running, and that this machine can reach it.",
                    .instance = instance.address};
    if (instance.state == InstanceState::Loading) {
        concern.message = instance.address + " is still loading its data";
        concern.remedy = "Wait for it to finish.";
    } else if (instance.state == InstanceState::Refused) {
        concern.message = instance.address + " refuses our credentials";
        concern.remedy = "Check the user and password of this fleet against that server's.";
    }
    if (instance.problem) {
        concern.evidence.emplace_back(instance.problem->what());
    }
    if (!primary) {
        concern.evidence.push_back("It is a replica of " + instance.primary + ", so no badge is affected yet.");
    }
    return concern;
}

std::optional<Concern> writesRefusedConcern(const InstanceStatus& instance) {
    if (instance.state != InstanceState::WritesRefused || !instance.problem) {
        return std::nullopt;
    }
    const bool primary = instance.role == redis::Role::Primary;
    return Concern{primary ? Severity::Critical : Severity::Warning,
                   instance.address + " is up, and refusing writes",
                   {instance.problem->what(),
                    primary ? "Badges can be looked up, but no message is counted and no list is marked read."
                            : "It is a replica, so no badge is affected yet."},
                   "If it cannot save, see its log and the space and permissions of its disk. If it lacks replicas, "
                   "bring one back or lower min-replicas-to-write.",
                   instance.address};
}

std::optional<Concern> memoryConcern(const InstanceStatus& instance, const Thresholds& thresholds, Held held) {
    const double ratio = instance.usedRatio().value_or(0);
    const auto past = [ratio](double mark) { return [=](bool kept) { return ratio >= mark * (kept ? 0.96 : 1); }; };
    const auto severity = graded(held, past(thresholds.memoryCritical), past(thresholds.memoryWarning));
    if (!severity) {
        return std::nullopt;
    }
    return withMemoryRemedy({*severity,
                             instance.address + " is at " + formatPercent(ratio, 0) + " of its memory limit",
                             {usage(instance), atTheLimit(instance)}},
                            instance, thresholds);
}

std::optional<Concern> fillingConcern(const InstanceStatus& instance, const FillForecast& forecast,
                                      const Thresholds& thresholds, Held held) {
    if (forecast.prospect == Prospect::Full && held) {
        return withMemoryRemedy({Severity::Critical, instance.address + " is full", {atTheLimit(instance)}}, instance,
                                thresholds);
    }
    // To begin with, a forecast must be sure enough to have a far end.
    const auto within = [&](Millis mark) {
        return [&forecast, mark](bool kept) {
            return forecast.prospect == Prospect::Filling &&
                   (kept ? forecast.likely <= mark * 3 / 2 : forecast.likely <= mark && forecast.latest);
        };
    };
    const auto severity = graded(held, within(thresholds.fullCritical), within(thresholds.fullWarning));
    if (!severity) {
        return std::nullopt;
    }
    const std::string pace = forecast.bytesPerSecond > 0
                                 ? "It grew by " + formatBytes(std::llround(forecast.bytesPerSecond * 60)) +
                                       " a minute over the last " + formatSpan(forecast.basis) + "."
                                 : "Its daily peak reaches the limit.";
    return withMemoryRemedy({*severity,
                             instance.address + " will be " + forecast.describe(),
                             {usage(instance), pace, atTheLimit(instance)}},
                            instance, thresholds);
}

Concern evictionConcern(const InstanceStatus& instance, const Thresholds& thresholds, std::int64_t evicted,
                        std::string_view period) {
    return withMemoryRemedy(
        {Severity::Critical,
         instance.address + " evicted " + formatCount(evicted, "key") + " " + std::string(period),
         {usage(instance), "An evicted count is a badge lost; evicted ids let repeats count again."}},
        instance, thresholds);
}

std::optional<Concern> latencyConcern(const InstanceStatus& instance, const Responsiveness& recent, Millis timeout,
                                      const Thresholds& thresholds, Held held) {
    const double share = std::chrono::duration<double>(recent.typical) / timeout;
    const auto severity = graded(
        held, [&](bool kept) { return recent.timeouts >= (kept ? 1 : 3); },
        [&](bool kept) { return share >= thresholds.latencyShare * (kept ? 0.7 : 1); });
    if (!severity) {
        return std::nullopt;
    }
    const std::string typical = formatSpan(std::chrono::ceil<Millis>(recent.typical));
    return Concern{
        *severity,
        instance.address + (severity == Severity::Critical ? " is timing out" : " takes " + typical + " to answer"),
        {"Clients give up after " + formatSpan(timeout) + ".", "Of the last " + formatCount(recent.looks, "ping") +
                                                                   ", " + formatCount(recent.timeouts) +
                                                                   " timed out, and the median took " + typical + "."},
        "Look in its slow log for commands on big sets, and see whether it is evicting or its host is overloaded.",
        instance.address};
}

} // namespace unread::ops

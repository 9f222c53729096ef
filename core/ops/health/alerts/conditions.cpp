#include "ops/health/alerts/conditions.h"

#include "ops/support/format.h"
#include "words/common.h"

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
    return instance.maxBytes ? WORDING("usesOfLimit", "It uses %1 of %2.")(used, formatBytes(*instance.maxBytes))
                             : WORDING("uses", "It uses %1.")(used);
}

Phrase atTheLimit(const InstanceStatus& instance) {
    const std::string policy = instance.evictionPolicy.value_or("");
    return policy == "noeviction" ? WORDING("refusesAtLimit", "At the limit it refuses new messages (noeviction).")
           : policy.empty()       ? WORDING("unknownAtLimit", "At the limit it evicts keys or refuses new messages.")
                                  : WORDING("evictsAtLimit", "At the limit it evicts keys (%1).")(printable(policy));
}

/// Adds the remedy for a lack of memory.
Concern withMemoryRemedy(Concern concern, const InstanceStatus& instance, const Thresholds& thresholds) {
    concern.instance = instance.address;
    if (instance.otherFleet) {
        concern.remedy =
            WORDING("growOtherFleet",
                    "It belongs to the other fleet of the move. Raise its maxmemory, or open that fleet and clean up.");
        return concern;
    }
    if (instance.store == StoreKind::Counters) {
        concern.remedy = WORDING("growCounterStore",
                                 "It holds the counts, which no cleanup drops. Raise its maxmemory, or add instances.");
        return concern;
    }
    const Selection there{.instances = {instance.role == redis::Role::Replica ? instance.primary : instance.address}};
    concern.remedy = WORDING("migrateOrGrow", "Migrate to a smaller scheme, add a shard or raise maxmemory.");
    concern.lists = there;
    concern.moves = true;
    concern.needsRoom = true;
    // A cleanup forgets ids, which an instance that is mostly empty has no need to do.
    if (instance.usedRatio().value_or(1) >= thresholds.memoryWarning / 2) {
        const double below = cleanupMarkFor(instance, thresholds);
        concern.remedy =
            words::then(concern.remedy,
                        WORDING("cleanUpMeanwhile", "Meanwhile, a cleanup to under %1 forgets the ids of the biggest "
                                                    "idle lists, and keeps every badge.")(formatPercent(below, 0)));
        concern.fix =
            JobSpec{.kind = JobKind::Cleanup, .selection = there, .below = below, .reason = concern.message.english()};
    }
    return concern;
}

std::optional<Concern> downConcern(const Observation& now) {
    const InstanceStatus& instance = now.instance;
    if (instance.answers() || instance.state == InstanceState::Connecting) {
        return std::nullopt;
    }
    const bool primary = instance.role == redis::Role::Primary;
    Concern concern{.severity = primary ? Severity::Critical : Severity::Warning,
                    .message = WORDING("isDown", "%1 is down")(instance.address),
                    .remedy =
                        WORDING("checkServer", "Check that its server is running, and that this machine can reach it."),
                    .instance = instance.address};
    if (instance.state == InstanceState::Loading) {
        concern.message = WORDING("isLoading", "%1 is still loading its data")(instance.address);
        concern.remedy = WORDING("waitForLoading", "Wait for it to finish.");
    } else if (instance.state == InstanceState::Refused) {
        concern.message = WORDING("refusesCredentials", "%1 refuses our credentials")(instance.address);
        concern.remedy =
            WORDING("checkCredentials", "Check the user and password of this fleet against that server's.");
    }
    if (instance.problem) {
        concern.evidence.emplace_back(instance.problem->phrase());
    }
    if (!primary) {
        concern.evidence.push_back(
            WORDING("isReplicaOf", "It is a replica of %1, so no badge is affected yet.")(instance.primary));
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
                   WORDING("refusingWrites", "%1 is up, and refusing writes")(instance.address),
                   {instance.problem->phrase(),
                    primary ? WORDING("nothingCounted",
                                      "Badges can be looked up, but no message is counted and no list is marked read.")
                            : WORDING("isReplica", "It is a replica, so no badge is affected yet.")},
                   WORDING("checkDiskAndReplicas",
                           "If it cannot save, see its log and the space and permissions of its disk. If "
                           "it lacks replicas, bring one back or lower min-replicas-to-write."),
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
    return withMemoryRemedy(
        {*severity,
         WORDING("nearLimit", "%1 is at %2 of its memory limit")(instance.address, formatPercent(ratio, 0)),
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
        return withMemoryRemedy(
            {Severity::Critical, WORDING("isFull", "%1 is full")(instance.address), {atTheLimit(instance)}}, instance,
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
    const Phrase pace = forecast.bytesPerSecond > 0
                            ? WORDING("grewBy", "It grew by %1 a minute over the last %2.")(
                                  formatBytes(std::llround(forecast.bytesPerSecond * 60)), describeSpan(forecast.basis))
                            : WORDING("dailyPeak", "Its daily peak reaches the limit.");
    return withMemoryRemedy({*severity,
                             WORDING("willBe", "%1 will be %2")(instance.address, forecast.describe()),
                             {usage(instance), pace, atTheLimit(instance)}},
                            instance, thresholds);
}

std::optional<Concern> evictingConcern(const Observation& now) {
    const std::int64_t evicted = now.evictedLastMinute;
    if (evicted == 0 || evicted < now.thresholds.evictionsPerMinute / (now.held ? 2 : 1)) {
        return std::nullopt;
    }
    return evictionConcern(now.instance, now.thresholds,
                           PLURAL("evictedLately", "%1 evicted %n key in the last minute",
                                  "%1 evicted %n keys in the last minute")(evicted, now.instance.address));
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
    return Concern{
        *severity,
        severity == Severity::Critical ? WORDING("timingOut", "%1 is timing out")(instance.address)
                                       : WORDING("answersSlowly", "%1 takes %2 to answer")(instance.address, typical),
        {WORDING("clientsGiveUp", "Clients give up after %1.")(describeSpan(now.timeout)),
         PLURAL("recentPings", "Of the last %n ping, %1 timed out, and the median took %2.",
                "Of the last %n pings, %1 timed out, and the median took %2.")(recent.looks,
                                                                               formatCount(recent.timeouts), typical)},
        WORDING(
            "checkSlowLog",
            "Look in its slow log for commands on big sets, and see whether it is evicting or its host is overloaded."),
        instance.address};
}

std::optional<Concern> dataLostConcern(const Observation& now) {
    return concernOfLosses(now.instance.address, now.losses, &now.instance);
}

} // namespace

std::optional<Concern> concernOfLosses(const std::string& instance, std::span<const DataLoss> losses,
                                       const InstanceStatus* status) {
    constexpr std::size_t mostLines = 5;
    Concern concern{.severity = Severity::Critical,
                    .remedy = WORDING("restoreAndAcknowledge",
                                      "Those users' badges are wrong until they next read. Repair them from the "
                                      "service's database, or during a move from the other fleet. This stands until "
                                      "the fleet's losses are acknowledged, here or with 'unreadctl acknowledge'."),
                    .instance = instance,
                    .standsUntilAcknowledged = true};
    if (status == nullptr || !status->otherFleet) {
        // The lists of any other instance are filed under the primaries that have them now.
        const bool hasLists =
            status != nullptr && status->role == redis::Role::Primary && status->store == StoreKind::Main;
        concern.fix = JobSpec{.kind = JobKind::Audit,
                              .selection = {.instances = std::vector(hasLists ? 1 : 0, instance)},
                              .repair = true};
    }
    std::optional<std::int64_t> lists;
    bool emptied = false;
    for (const DataLoss& loss : losses) {
        if (loss.instance == instance) {
            lists = loss.lists ? lists.value_or(0) + *loss.lists : lists;
            emptied = emptied || loss.cause != DataLoss::Cause::FailedOver;
            concern.evidence.insert(concern.evidence.begin(), describe(loss));
        }
    }
    if (concern.evidence.empty()) {
        return std::nullopt;
    }
    concern.evidence.resize(std::min(mostLines, concern.evidence.size()));
    concern.message =
        lists     ? PLURAL("lostLists", "%1 has lost about %n list", "%1 has lost about %n lists")(*lists, instance)
        : emptied ? WORDING("lostAllLists", "%1 has lost all its lists")(instance)
                  : WORDING("lostLatestWrites", "%1 has lost its latest writes")(instance);
    return concern;
}

AlertTraits traitsOf(AlertKind kind) {
    using Status = const InstanceStatus&;
    const auto tellsMemory = [](Status instance) { return instance.usedBytes.has_value(); };
    switch (kind) {
    case AlertKind::Down:
        return {[](Status) { return true; }, downConcern, WORDING("upAgain", "%1 is up again"), "instance-down"};
    case AlertKind::Memory:
        return {tellsMemory, memoryConcern, WORDING("memoryToSpare", "%1 has memory to spare again"),
                "memory-pressure"};
    case AlertKind::TimeToFull:
        return {tellsMemory, fillingConcern, WORDING("notFilling", "%1 is no longer about to fill")};
    case AlertKind::Evictions:
        return {[](Status instance) { return instance.usedBytes && instance.evictedKeys; }, evictingConcern,
                WORDING("stoppedEvicting", "%1 has stopped evicting"), "evicting"};
    case AlertKind::Latency:
        return {[](Status instance) { return instance.latency.has_value(); }, latencyConcern,
                WORDING("answersInTime", "%1 answers in good time again")};
    case AlertKind::DataLost:
        return {[](Status) { return true; }, dataLostConcern,
                WORDING("lossAcknowledged", "the data loss of %1 is acknowledged"), "data-lost", true};
    case AlertKind::WriterErrors:
        return {nullptr, nullptr, WORDING("callsSucceed", "the calls to %1 succeed again")};
    case AlertKind::TrafficStopped:
        return {nullptr, nullptr, WORDING("trafficResumed", "the service writes to %1 again"), {}, true};
    case AlertKind::WrongBadges:
        return {nullptr, nullptr, WORDING("badgesNotWrong", "the badges of %1 are no longer known to be wrong"),
                "wrong-badges", true};
    case AlertKind::WritesRefused:
        break;
    }
    return {[](Status instance) { return instance.answers(); }, writesRefusedConcern,
            WORDING("takesWrites", "%1 takes writes again"), "writes-refused"};
}

std::string_view subjectOf(AlertKind kind) {
    return traitsOf(kind).check.empty() ? alertKindNames(kind) : traitsOf(kind).check;
}

double cleanupMarkFor(const InstanceStatus& instance, const Thresholds& thresholds) {
    const double mark = std::min(thresholds.memoryWarning, instance.usedRatio().value_or(1)) * 0.8;
    return std::max(1.0, std::floor(mark * 20)) / 20;
}

Concern evictionConcern(const InstanceStatus& instance, const Thresholds& thresholds, Phrase message) {
    return withMemoryRemedy(
        {Severity::Critical,
         std::move(message),
         {usage(instance),
          WORDING("evictionHarm", "An evicted count is a badge lost; evicted ids let repeats count again.")}},
        instance, thresholds);
}

} // namespace unread::ops

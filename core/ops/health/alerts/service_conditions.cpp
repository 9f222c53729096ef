#include "ops/health/alerts/service_conditions.h"

#include "ops/support/format.h"

#include <numeric>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

double shareFailing(const Stats& stats) {
    const CallCounts total = stats.total();
    const std::int64_t timed = std::reduce(stats.latency.begin(), stats.latency.end());
    return static_cast<double>(total.failures) /
           static_cast<double>(std::max({std::int64_t{1}, timed, total.writes() + total.failures}));
}

std::optional<Concern> writerErrorsConcern(const Traffic& lastMinute, const Thresholds& thresholds, Held held) {
    constexpr std::int64_t fewestFailures = 3;
    constexpr std::size_t mostLines = 6;
    std::multimap<double, std::pair<std::string, Stats>, std::greater<>> failing;
    for (const HostTraffic& host : lastMinute.hosts) {
        if (host.stats && !host.stats->failures.empty() &&
            host.stats->total().failures >= (held ? 1 : fewestFailures) &&
            shareFailing(*host.stats) >= thresholds.writerErrors / (held ? 2 : 1)) {
            failing.emplace(shareFailing(*host.stats), std::pair(printable(host.host), *host.stats));
        }
    }
    if (failing.empty()) {
        return std::nullopt;
    }
    const bool critical = failing.begin()->first >= thresholds.writerErrors * (held == Severity::Critical ? 5 : 10);
    Concern concern{.severity = critical ? Severity::Critical : Severity::Warning,
                    .remedy =
                        WORDING("mendWriters",
                                "If one host fails, look at it and its network. If all fail on one shard, look "
                                "at that server. A failed call may leave a badge wrong, so audit them afterwards."),
                    .fix = JobSpec{.kind = JobKind::Audit, .repair = true}};
    std::vector<std::string> hosts;
    Stats all;
    for (const auto& [share, host] : failing) {
        hosts.push_back(host.first);
        all.add(host.second);
        std::vector<Phrase> ways = describeFailures(host.second);
        ways.resize(std::min<std::size_t>(ways.size(), 3));
        concern.evidence.push_back(WORDING("hostFails", "On %1, %2 of the last minute's calls failed: %3.")(
            host.first, formatPercent(share), words::joined(ways, words::comma)));
    }
    concern.evidence.resize(std::min(mostLines, concern.evidence.size()));
    concern.message =
        WORDING("writersFail", "Calls are failing on %1: %2")(someOf(hosts), describeFailures(all).front());
    return concern;
}

std::optional<Concern> trafficStoppedConcern(const Traffic& lastMinute, const std::optional<Lull>& lull, Held held) {
    constexpr std::int64_t fewestWrites = 100;
    constexpr Millis shortest = 30s;
    // The pause must be far longer than those between the writes before it.
    const bool stopped =
        lull ? lull->watched >= shortest && (held || (lull->writesBefore >= fewestWrites &&
                                                      lull->watched >= 20 * lull->watchedBefore / lull->writesBefore))
             : held.has_value();
    if (!stopped) {
        return std::nullopt;
    }
    std::int64_t running = 0;
    std::ranges::for_each(lastMinute.hosts, [&](const HostTraffic& host) { running += host.running; });
    Concern concern{
        Severity::Critical,
        WORDING("trafficStopped", "The service has stopped writing"),
        {running == 0 ? WORDING("noWriterRuns", "No writer is running.")
                      : PLURAL("writersIdle", "%n writer is running, and records nothing.",
                               "%n writers are running, and record nothing.")(running)},
        WORDING("checkService", "No badge changes meanwhile. Check the service and the queue that feeds it.")};
    if (lull) {
        concern.evidence.push_back(WORDING("lastWriteAt", "The last write was before %1, after %2 in %3.")(
            formatTime(lull->since), formatCount(lull->writesBefore), describeSpan(lull->watchedBefore)));
    }
    return concern;
}

} // namespace

std::optional<Concern> concernOfAudit(const AuditSummary& audit, const Thresholds& thresholds, Timestamp now) {
    if (audit.lists.wrong() == 0 || audit.wrongShare < thresholds.wrongBadges || now - audit.time > auditHolds) {
        return std::nullopt;
    }
    const std::string share = formatPercent(audit.wrongShare);
    Concern concern{
        .severity = audit.wrongShare >= 10 * thresholds.wrongBadges ? Severity::Critical : Severity::Warning,
        .message = audit.margin ? WORDING("aboutShareWrong", "About %1 of the badges are wrong")(share)
                                : WORDING("shareWrong", "%1 of the badges are wrong")(share),
        .evidence = {(audit.margin ? WORDING("sampleFound", "At %1, %2 of a sample of %3 had a wrong one.")
                                   : WORDING("auditFound", "At %1, %2 of %3 had a wrong one."))(
                         formatTime(audit.time), formatCount(audit.wrongUsers), words::userCount(audit.users)),
                     WORDING("highAndLow", "Too high: %1. Too low: %2.")(words::listCount(audit.lists.tooHigh),
                                                                         words::listCount(audit.lists.tooLow))},
        .remedy =
            WORDING("repairBadges", "Remove the cause, which the service's traffic may show. Then repair the badges "
                                    "from the database, or from an export."),
        .fix = JobSpec{.kind = JobKind::Audit, .repair = true}};
    std::ranges::move(audit.causes(), std::back_inserter(concern.evidence));
    return concern;
}

std::optional<std::optional<Concern>> serviceCondition(AlertKind kind, const ServiceObservation& now,
                                                       const Thresholds& thresholds, Held held) {
    if (kind == AlertKind::WrongBadges) {
        return std::make_optional(now.audit ? concernOfAudit(*now.audit, thresholds, now.time) : std::nullopt);
    }
    if (!now.lastMinute) {
        return std::nullopt;
    }
    if (kind == AlertKind::WriterErrors) {
        return std::make_optional(writerErrorsConcern(*now.lastMinute, thresholds, held));
    }
    // A writer that announces no counters may be doing all the work.
    const bool allCount = std::ranges::none_of(now.lastMinute->hosts, [](const HostTraffic& host) {
        return host.uncounted > 0 || (host.running > 0 && !host.stats);
    });
    return std::make_optional(allCount && !now.retired ? trafficStoppedConcern(*now.lastMinute, now.lull, held)
                                                       : std::nullopt);
}

} // namespace unread::ops

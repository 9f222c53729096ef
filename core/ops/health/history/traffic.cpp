#include "ops/health/history/traffic.h"

#include "ops/support/csv/csv_writer.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <cmath>

namespace unread::ops {
namespace {

std::optional<Surge> lastSurgeIn(const Traffic& traffic, std::int64_t CallCounts::*figure) {
    constexpr std::int64_t fewest = 20;
    const auto ratio = [&](const TrafficPoint& point) {
        return static_cast<double>(point.calls.*figure) / static_cast<double>(point.calls.fresh + 1);
    };
    std::vector<double> ratios;
    for (const TrafficPoint& point : traffic.points) {
        if (point.calls.records() > 0) {
            ratios.push_back(ratio(point));
        }
    }
    std::ranges::sort(ratios);
    const double usual = ratios.empty() ? 0 : ratios[(ratios.size() - 1) / 4];
    const auto surges = [&](const TrafficPoint& point) {
        return point.calls.*figure >= fewest && ratio(point) > 4 * usual + 0.1;
    };
    const auto last = std::find_if(traffic.points.rbegin(), traffic.points.rend(), surges);
    if (last == traffic.points.rend()) {
        return std::nullopt;
    }
    Surge surge{.figure = figure, .to = last->time};
    std::map<std::string, std::int64_t> byHost;
    for (auto point = last; point != traffic.points.rend() && surges(*point); ++point) {
        surge.from = point->time - traffic.step;
        surge.count += point->calls.*figure;
        std::ranges::for_each(point->byHost, [&](const auto& host) { byHost[host.first] += host.second.*figure; });
    }
    surge.host = std::ranges::max_element(byHost, {}, [](const auto& host) { return host.second; })->first;
    return surge;
}

} // namespace

Phrase Surge::describe() const {
    constexpr auto staleSurge = WORDING("staleSurge", "A surge of stale messages: %1 in %2, most from %3.");
    constexpr auto repeatSurge = WORDING("repeatSurge", "A surge of repeated messages: %1 in %2, most from %3.");
    return (figure == &CallCounts::stale ? staleSurge : repeatSurge)(formatCount(count), describeSpan(to - from),
                                                                     printable(host));
}

Traffic Traffic::sinceStart(std::span<const Announcement> writers, Timestamp now) {
    Traffic traffic{now, now};
    std::map<std::string, HostTraffic> hosts;
    for (const Announcement& writer : writers) {
        HostTraffic& host = hosts.try_emplace(writer.host, HostTraffic{writer.host, writer.client}).first->second;
        ++host.running;
        host.uncounted += writer.stats ? 0 : 1;
        if (writer.stats) {
            host.stats = host.stats.value_or(Stats()).add(*writer.stats);
            traffic.from = std::min(traffic.from, now - writer.stats->age);
        }
    }
    traffic.watched = now - traffic.from;
    std::ranges::for_each(hosts, [&](const auto& host) { traffic.hosts.push_back(host.second); });
    return traffic;
}

std::optional<Stats> Traffic::total() const {
    std::optional<Stats> sum;
    for (const HostTraffic& host : hosts) {
        sum = host.stats ? sum.value_or(Stats()).add(*host.stats) : sum;
    }
    return sum;
}

std::vector<Surge> Traffic::surges() const {
    std::vector<Surge> found;
    for (const auto figure : {&CallCounts::stale, &CallCounts::repeats}) {
        if (auto surge = lastSurgeIn(*this, figure)) {
            found.push_back(std::move(*surge));
        }
    }
    return found;
}

std::vector<Phrase> Traffic::gaps() const {
    std::vector<Phrase> found;
    if (watched < (to - from) * 9 / 10) {
        found.push_back(
            WORDING("trafficUnwatched",
                    "This computer watched for %1 of this time, so calls may be missing.")(describeSpan(watched)));
    }
    std::vector<std::string> unknown;
    for (const HostTraffic& host : hosts) {
        if (!host.stats || host.uncounted > 0) {
            unknown.push_back(printable(host.host));
        }
    }
    if (!unknown.empty()) {
        found.push_back(WORDING("hostsUnknown", "The calls of some writers are unknown, on %1.")(someOf(unknown)));
    }
    return found;
}

void Traffic::writeCsv(const QString& path) const {
    CsvWriter csv(path);
    csv.text("host").text("type").text("records");
    std::ranges::for_each(callFigureNames, [&](std::string_view name) { csv.text(name); });
    csv.endRow();
    const auto add = [&](std::string_view host, std::string_view type, const std::optional<CallCounts>& calls) {
        csv.text(host).text(type).number(calls ? std::to_string(calls->records()) : "");
        std::ranges::for_each(callFigures,
                              [&](auto figure) { csv.number(calls ? std::to_string((*calls).*figure) : ""); });
        csv.endRow();
    };
    for (const HostTraffic& host : hosts) {
        if (!host.stats || host.stats->types.empty()) {
            add(host.host, "", host.stats ? std::optional(CallCounts()) : std::nullopt);
        }
        for (const auto& [type, calls] : host.stats.value_or(Stats()).types) {
            add(host.host, type, calls);
        }
    }
    csv.commit();
}

std::vector<Phrase> describeFailures(const Stats& stats) {
    constexpr std::array kinds{
        PLURAL("timeoutCount", "%n timeout", "%n timeouts"),
        PLURAL("lostConnectionCount", "%n broken connection", "%n broken connections"),
        PLURAL("unreachableCount", "%n failure to connect", "%n failures to connect"),
        PLURAL("outOfMemoryCount", "%n refusal for lack of memory", "%n refusals for lack of memory"),
        PLURAL("deniedCount", "%n denied call", "%n denied calls"),
        PLURAL("otherFailureCount", "%n other error", "%n other errors")};
    std::vector<std::pair<Failure, std::int64_t>> ways(stats.failures.begin(), stats.failures.end());
    std::ranges::stable_sort(ways, std::greater(), [](const auto& way) { return way.second; });
    std::vector<Phrase> lines;
    for (const auto& [failure, count] : ways) {
        const Phrase what = kinds.at(static_cast<std::size_t>(failure.kind))(count);
        const std::string server = printable(failure.server);
        lines.push_back(server.empty() ? what
                        : failure.shard == 0
                            ? WORDING("failuresOn", "%1 on %2")(what, server)
                            : WORDING("failuresOnShard", "%1 on shard %2 (%3)")(what, failure.shard, server));
    }
    return lines;
}

std::string formatLatency(const Stats& stats, double share) {
    const auto millis = stats.latencyMillis(share);
    if (!millis) {
        return {};
    }
    const double bound = std::min(*millis, Stats::latencyBoundsMillis.back());
    return (std::isinf(*millis) ? "> " : "≤ ") + QString::number(bound).toStdString() + " ms";
}

} // namespace unread::ops

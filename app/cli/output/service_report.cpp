#include "cli/output/service_report.h"

#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

#include <cmath>

namespace unread::cli {
namespace {

using AuditGroups = std::map<std::string, ops::AuditFigures>;

std::optional<CallCounts> totalOf(const std::optional<Stats>& stats) {
    return stats ? std::optional(stats->total()) : std::nullopt;
}

QJsonObject callsJson(const std::optional<CallCounts>& calls) {
    QJsonObject json{{"records", calls ? toJson(calls->records()) : QJsonValue()}};
    for (std::size_t i = 0; i < callFigures.size(); ++i) {
        json[QString::fromUtf8(callFigureNames.at(i))] = calls ? toJson((*calls).*callFigures.at(i)) : QJsonValue();
    }
    return json;
}

QJsonObject hostJson(const ops::HostTraffic& host) {
    const Stats stats = host.stats.value_or(Stats());
    QJsonObject json = callsJson(totalOf(host.stats));
    putBytes(json, "host", host.host);
    json["client"] = textOrNull(printable(host.client));
    json["running"] = toJson(host.running);
    QJsonArray ways;
    for (const auto& [failure, count] : stats.failures) {
        ways.append(QJsonObject{{"kind", toJson(failureKindNames(failure.kind))},
                                {"shard", failure.shard > 0 ? toJson(failure.shard) : QJsonValue()},
                                {"instance", textOrNull(printable(failure.server))},
                                {"count", toJson(count)}});
    }
    json["failed"] = ways;
    for (const auto& [name, share] : {std::pair("p50_ms", 0.5), std::pair("p99_ms", 0.99)}) {
        const auto millis = stats.latencyMillis(share);
        json[name] = millis ? toJson(std::min(*millis, Stats::latencyBoundsMillis.back())) : QJsonValue();
    }
    return json;
}

Table callsTable(std::vector<Table::Column> first, const std::vector<Table::Column>& last = {}) {
    for (const char* heading : {"NEW", "REPEATS", "STALE", "READS", "RETRACTS", "FAILURES"}) {
        first.push_back({heading, Align::Right});
    }
    first.insert(first.end(), last.begin(), last.end());
    return Table(std::move(first));
}

std::vector<std::string> withCalls(std::vector<std::string> cells, const std::optional<CallCounts>& calls) {
    for (const auto figure : callFigures) {
        cells.push_back(countCell(calls ? std::optional((*calls).*figure) : std::nullopt));
    }
    return cells;
}

QJsonObject figuresJson(const ops::AuditFigures& lists) {
    return {{"compared", toJson(lists.compared)},
            {"wrong", toJson(lists.wrong())},
            {"too_high", toJson(lists.tooHigh)},
            {"too_low", toJson(lists.tooLow)},
            {"unsure", toJson(lists.unsure)}};
}

QJsonArray groupsJson(const AuditGroups& groups, const QString& noun) {
    QJsonArray array;
    for (const auto& [name, lists] : groups) {
        QJsonObject json = figuresJson(lists);
        putBytes(json, noun, name);
        array.append(json);
    }
    return array;
}

std::string groupsTable(const AuditGroups& groups, const char* heading) {
    Table table({{heading},
                 {"LISTS", Align::Right},
                 {"TOO HIGH", Align::Right},
                 {"TOO LOW", Align::Right},
                 {"UNSURE", Align::Right}});
    for (const auto& [name, lists] : groups) {
        table.add({name, countCell(lists.compared), countCell(lists.tooHigh), countCell(lists.tooLow),
                   countCell(lists.unsure)});
    }
    return "\n" + table.text();
}

} // namespace

QJsonObject trafficJson(const ops::Traffic& traffic) {
    QJsonArray writers;
    std::ranges::for_each(traffic.hosts, [&](const ops::HostTraffic& host) { writers.append(hostJson(host)); });
    QJsonArray types;
    for (const auto& [type, calls] : traffic.total().value_or(Stats()).types) {
        QJsonObject json = callsJson(calls);
        putBytes(json, "type", type);
        types.append(json);
    }
    std::vector<Phrase> surges;
    std::ranges::transform(traffic.surges(), std::back_inserter(surges), &ops::Surge::describe);
    return {{"from", toJson(ops::formatTime(traffic.from))},
            {"to", toJson(ops::formatTime(traffic.to))},
            {"watched_s", jsonSeconds(traffic.watched)},
            {"total", callsJson(totalOf(traffic.total()))},
            {"writers", writers},
            {"types", types},
            {"surges", toJson(surges)},
            {"warnings", toJson(traffic.gaps())}};
}

std::string trafficText(const ops::Traffic& traffic, bool ofPeriod) {
    if (traffic.hosts.empty()) {
        return ofPeriod ? "No writer was seen in that time.\n" : "No writer has announced itself.\n";
    }
    Table hosts = callsTable({{"HOST"}, {"CLIENT"}, {"RUNNING", Align::Right}}, {{"P99", Align::Right}});
    std::string remarks;
    for (const ops::HostTraffic& host : traffic.hosts) {
        const Stats stats = host.stats.value_or(Stats());
        std::vector<std::string> cells =
            withCalls({host.host, host.client, countCell(host.running)}, totalOf(host.stats));
        cells.push_back(ops::formatLatency(stats, 0.99));
        hosts.add(std::move(cells));
        for (const Phrase& way : ops::describeFailures(stats)) {
            remarks += printable(host.host) + ": " + way.english() + "\n";
        }
    }
    std::ranges::for_each(traffic.surges(),
                          [&](const ops::Surge& surge) { remarks += surge.describe().english() + "\n"; });
    Table types = callsTable({{"TYPE"}});
    for (const auto& [type, calls] : traffic.total().value_or(Stats()).types) {
        types.add(withCalls({type.empty() ? "(all or other)" : type}, calls));
    }
    return (ofPeriod ? "In the last " + ops::formatSpan(traffic.to - traffic.from) : "Since each writer started") +
           ":\n\n" + hosts.text() + (types.text().empty() ? "" : "\n" + types.text()) +
           (remarks.empty() ? "" : "\n" + remarks);
}

QJsonObject auditJson(const ops::AuditReport& audit) {
    const ops::AuditSummary& summary = audit.summary;
    QJsonArray examples;
    for (const auto& [list, instance, counts] : audit.examples) {
        QJsonObject json{{"instance", textOrNull(instance)},
                         {"verdict", toJson(ops::auditVerdictNames(counts.verdict))},
                         {"count", toJson(counts.count)},
                         {"should_be", toJson(counts.wanted)}};
        putBytes(json, "user", list.user);
        putBytes(json, "type", list.type);
        examples.append(json);
    }
    QJsonObject json = figuresJson(summary.lists);
    json["users"] = toJson(summary.users);
    json["wrong_users"] = toJson(summary.wrongUsers);
    json["sampled"] = summary.margin.has_value();
    json["wrong_share"] = summary.wrongShare;
    json["margin"] = toJson(summary.margin);
    json["as_of"] = audit.asOf ? toJson(ops::formatTime(*audit.asOf)) : QJsonValue();
    json["by_type"] = groupsJson(summary.byType, "type");
    json["by_instance"] = groupsJson(summary.byInstance, "instance");
    json["examples"] = examples;
    json["objections"] = toJson(audit.objections);
    json["warnings"] = toJson(audit.warnings);
    json["errors"] = toJson(audit.errors);
    return json;
}

std::string auditText(const ops::AuditReport& audit) {
    constexpr std::size_t examplesShown = 10;
    const ops::AuditSummary& summary = audit.summary;
    const ops::AuditFigures& lists = summary.lists;
    std::string text = "Compared " + counted(lists.compared, "list") + " of " + counted(summary.users, "user") +
                       (audit.asOf ? " with the export of " + ops::formatTime(*audit.asOf) : " with the database") +
                       ".\n";
    text += lists.wrong() == 0 ? "No badge was found wrong"
                               : counted(summary.wrongUsers, "user") + (summary.wrongUsers == 1 ? " has" : " have") +
                                     " a wrong badge: " + counted(lists.tooHigh, "list") + " too high, and " +
                                     ops::formatCount(lists.tooLow) + " too low";
    text += lists.unsure > 0 ? ". Unsure: " + counted(lists.unsure, "list") + ".\n" : ".\n";
    if (summary.margin) {
        text += "By this sample, " + ops::formatPercent(1 - summary.wrongShare) +
                " of all badges are right, give or take " + ops::formatPercent(*summary.margin) + ".\n";
    }
    std::ranges::for_each(summary.causes(), [&](const Phrase& cause) { text += cause.english() + "\n"; });
    if (lists.wrong() + lists.unsure == 0) {
        return text;
    }
    Table examples({{"USER"}, {"TYPE"}, {"COUNT", Align::Right}, {"SHOULD BE", Align::Right}, {"INSTANCE"}});
    for (const auto& [list, instance, counts] :
         std::span(audit.examples).first(std::min(examplesShown, audit.examples.size()))) {
        examples.add({list.user, list.type, countCell(counts.count), countCell(counts.wanted), instance});
    }
    return text + groupsTable(summary.byInstance, "INSTANCE") + groupsTable(summary.byType, "TYPE") +
           (audit.examples.empty() ? "" : "\n" + examples.text());
}

} // namespace unread::cli

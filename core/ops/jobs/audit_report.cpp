#include "ops/jobs/audit_report.h"

#include "ops/support/csv/csv_writer.h"
#include "ops/support/format.h"
#include "ops/support/json.h"
#include "words/common.h"

namespace unread::ops {
namespace {

using FiguresByName = std::map<std::string, AuditFigures>;

QJsonArray storedFigures(const AuditFigures& lists) {
    return {qint64{lists.compared}, qint64{lists.tooHigh}, qint64{lists.tooLow}, qint64{lists.unsure}};
}

AuditFigures figuresFrom(const QJsonValue& json) {
    return {json[0].toInteger(), json[1].toInteger(), json[2].toInteger(), json[3].toInteger()};
}

QJsonObject storedFigures(const FiguresByName& groups) {
    QJsonObject json;
    for (const auto& [name, lists] : groups) {
        json[storedText(name).toString()] = storedFigures(lists);
    }
    return json;
}

FiguresByName groupsFrom(const QJsonObject& json) {
    FiguresByName groups;
    for (auto group = json.begin(); group != json.end(); ++group) {
        groups[textFrom(group.key())] = figuresFrom(*group);
    }
    return groups;
}

/// The group that has most of the lists that `count` counts, and far more than its share of them, with its percentage.
std::optional<std::pair<std::string, std::string>>
standingOut(const FiguresByName& groups, const AuditFigures& all,
            const std::function<std::int64_t(const AuditFigures&)>& count) {
    const auto worst = std::ranges::max_element(groups, {}, [&](const auto& group) { return count(group.second); });
    if (groups.size() < 2 || count(all) < 3) {
        return std::nullopt;
    }
    const auto rate = [](std::int64_t part, std::int64_t whole) {
        return static_cast<double>(part) / static_cast<double>(whole);
    };
    const auto& [name, own] = *worst;
    const double share = rate(count(own), count(all));
    const bool far = rate(count(own), own.compared) > 3 * rate(count(all) - count(own), all.compared - own.compared);
    return far && share > 0.5 ? std::optional(std::pair(name, formatPercent(share, 0))) : std::nullopt;
}

} // namespace

void AuditFigures::add(AuditVerdict verdict) {
    ++compared;
    tooHigh += verdict == AuditVerdict::TooHigh ? 1 : 0;
    tooLow += verdict == AuditVerdict::TooLow ? 1 : 0;
    unsure += verdict == AuditVerdict::Unsure ? 1 : 0;
}

std::vector<Phrase> AuditSummary::causes() const {
    std::vector<Phrase> lines;
    if (const auto instance = standingOut(byInstance, lists, &AuditFigures::wrong)) {
        lines.push_back(
            WORDING("wrongOnInstance", "%1 of the wrong lists are on %2.")(instance->second, instance->first));
    }
    if (const auto type = standingOut(byType, lists, &AuditFigures::wrong)) {
        lines.push_back(
            WORDING("wrongOfType", "%1 of the wrong lists are of the type %2.")(type->second, inQuotes(type->first)));
    }
    if (const auto instance = standingOut(byInstance, lists, &AuditFigures::unsure)) {
        lines.push_back(
            WORDING("unsureOnInstance", "%1 of the unsure lists are on %2.")(instance->second, instance->first));
    }
    return lines;
}

QJsonObject AuditSummary::toJson() const {
    QJsonObject json{{"time_ms", qint64{unixMillis(time)}},
                     {"lists", storedFigures(lists)},
                     {"users", qint64{users}},
                     {"wrong_users", qint64{wrongUsers}},
                     {"types", storedFigures(byType)},
                     {"instances", storedFigures(byInstance)},
                     {"wrong_share", wrongShare}};
    putOptional(json, "margin", margin);
    return json;
}

AuditSummary AuditSummary::fromJson(const QJsonObject& json) {
    return {Timestamp(Millis(json["time_ms"].toInteger())),
            figuresFrom(json["lists"]),
            json["users"].toInteger(),
            json["wrong_users"].toInteger(),
            groupsFrom(json["types"].toObject()),
            groupsFrom(json["instances"].toObject()),
            json["wrong_share"].toDouble(),
            optionalFrom<double>(json["margin"])};
}

void AuditReport::writeCsv(const QString& path) const {
    CsvWriter csv(path);
    csv.row({"user", "type", "instance", "verdict", "count", "should_be"});
    for (std::size_t part = 0; part < SpillFile::parts; ++part) {
        const std::string bytes = wrongLists->read(part);
        for (const auto& [user, type, instance, counts] : wrongLists->recordsIn(bytes)) {
            csv.text(user).text(type).text(instance).text(auditVerdictNames(counts.verdict));
            csv.number(std::to_string(counts.count)).number(std::to_string(counts.wanted)).endRow();
        }
    }
    csv.commit();
}

} // namespace unread::ops

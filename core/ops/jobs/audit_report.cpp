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

/// The group that has most of the wrong lists, and far more than its share of them.
const FiguresByName::value_type* standingOut(const FiguresByName& groups, const AuditFigures& all) {
    const auto worst = std::ranges::max_element(groups, {}, [](const auto& group) { return group.second.wrong(); });
    if (groups.size() < 2 || all.wrong() < 3) {
        return nullptr;
    }
    const AuditFigures& own = worst->second;
    const auto rate = [](std::int64_t wrong, std::int64_t compared) {
        return static_cast<double>(wrong) / static_cast<double>(compared);
    };
    const bool far = rate(own.wrong(), own.compared) > 3 * rate(all.wrong() - own.wrong(), all.compared - own.compared);
    return far && 2 * own.wrong() > all.wrong() ? &*worst : nullptr;
}

} // namespace

void AuditFigures::add(AuditVerdict verdict) {
    ++compared;
    tooHigh += verdict == AuditVerdict::TooHigh ? 1 : 0;
    tooLow += verdict == AuditVerdict::TooLow ? 1 : 0;
    unsure += verdict == AuditVerdict::Unsure ? 1 : 0;
}

std::vector<Phrase> AuditSummary::causes() const {
    const auto shareOf = [&](const AuditFigures& own) {
        return formatPercent(static_cast<double>(own.wrong()) / static_cast<double>(lists.wrong()), 0);
    };
    std::vector<Phrase> lines;
    if (const auto* instance = standingOut(byInstance, lists)) {
        lines.push_back(
            WORDING("wrongOnInstance", "%1 of the wrong lists are on %2.")(shareOf(instance->second), instance->first));
    }
    if (const auto* type = standingOut(byType, lists)) {
        lines.push_back(WORDING("wrongOfType", "%1 of the wrong lists are of the type %2.")(shareOf(type->second),
                                                                                            inQuotes(type->first)));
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

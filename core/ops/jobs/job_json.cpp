#include "ops/jobs/job_json.h"

#include "ops/support/json.h"

namespace unread::ops {
namespace {

const std::array<std::pair<const char*, std::int64_t JobTotals::*>, 6> totalFields{{
    {"matched", &JobTotals::matched},
    {"changed", &JobTotals::changed},
    {"skipped", &JobTotals::skipped},
    {"waiting", &JobTotals::waiting},
    {"failed", &JobTotals::failed},
    {"bytes_freed", &JobTotals::bytesFreed},
}};

QJsonObject storedMemory(const MemoryChange& change) {
    QJsonObject json{{"instance", storedText(change.instance)}, {"run_id", storedText(change.runId)}};
    putOptional(json, "before", change.before);
    putOptional(json, "after", change.after);
    putOptional(json, "limit", change.limit);
    return json;
}

MemoryChange memoryFrom(const QJsonValue& json) {
    return {textFrom(json["instance"]), optionalFrom<std::int64_t>(json["before"]),
            optionalFrom<std::int64_t>(json["after"]), optionalFrom<std::int64_t>(json["limit"]),
            textFrom(json["run_id"])};
}

QJsonArray storedRemark(const ListRemark& remark) {
    return {storedText(remark.list.user), storedText(remark.list.type), storedText(remark.instance),
            storedPhrase(remark.text), remark.failed};
}

ListRemark remarkFrom(const QJsonValue& json) {
    return {{textFrom(json[0]), textFrom(json[1])}, textFrom(json[2]), phraseFrom(json[3]), json[4].toBool()};
}

} // namespace

void putTotals(QJsonObject& json, const JobTotals& totals) {
    for (const auto& [name, figure] : totalFields) {
        json[name] = qint64{totals.*figure};
    }
}

JobTotals totalsFrom(const QJsonObject& json) {
    JobTotals totals;
    for (const auto& [name, figure] : totalFields) {
        totals.*figure = json[name].toInteger();
    }
    return totals;
}

QJsonObject JobSpec::toJson() const {
    QJsonObject json{{"kind", storedText(jobKindNames(kind))},
                     {"selection", selection.toJson()},
                     {"target", storedText(schemeNames(target))},
                     {"forget_ids", forgetIds},
                     {"repair", repair},
                     {"source", storedText(source)},
                     {"reason", storedText(reason)},
                     {"full_speed", fullSpeed}};
    putOptional(json, "below", below);
    putOptional(json, "undoes", undoes);
    if (!keyEdit.keys.empty()) {
        json["key_edit"] = keyEdit.toJson();
    }
    if (kind == JobKind::Audit) {
        json["truth"] = truth.toJson();
        json["force"] = force;
        putOptional(json, "sample", sample);
    }
    return json;
}

JobSpec JobSpec::fromJson(const QJsonObject& json) {
    return {.kind = jobKindNames.parse(textFrom(json["kind"])),
            .selection = Selection::fromJson(json["selection"].toObject()),
            .target = schemeNames.parse(textFrom(json["target"])),
            .forgetIds = json["forget_ids"].toBool(),
            .below = optionalFrom<double>(json["below"]),
            .repair = json["repair"].toBool(),
            .undoes = optionalFrom<JobId>(json["undoes"]),
            .source = textFrom(json["source"]),
            .keyEdit = json.contains("key_edit") ? KeyEdit::fromJson(json["key_edit"].toObject()) : KeyEdit(),
            .reason = textFrom(json["reason"]),
            .fullSpeed = json["full_speed"].toBool(),
            .force = json["force"].toBool(),
            .truth = TruthSource::fromJson(json["truth"].toObject()),
            .sample = optionalFrom<std::int64_t>(json["sample"])};
}

QJsonObject storedOutcome(const JobReport& report) {
    QJsonObject json{{"who", storedText(report.who)},
                     {"fleet", storedText(report.fleetName)},
                     {"subject", storedText(jobSubjectNames(report.subject))},
                     {"started_ms", qint64{unixMillis(report.started)}},
                     {"duration_ms", qint64{report.duration.count()}},
                     {"journal_bytes", qint64{report.journalBytes}}};
    putTotals(json, report.totals);
    if (!report.name.empty()) {
        json["name"] = storedText(report.name);
    }
    if (report.reached) {
        json["reached"] = *report.reached;
    }
    putArray(json, "notes", report.notes, storedPhrase);
    putArray(json, "warnings", report.warnings, storedPhrase);
    putArray(json, "errors", report.errors, storedPhrase);
    putArray(json, "memory", report.memory, storedMemory);
    putArray(json, "remarks", report.remarks, storedRemark);
    return json;
}

void readOutcome(const QJsonObject& json, JobReport& report) {
    report.who = textFrom(json["who"]);
    report.fleetName = textFrom(json["fleet"]);
    report.subject = report.spec.undoes ? jobSubjectNames.find(textFrom(json["subject"])).value_or(JobSubject::Lists)
                                        : traitsOf(report.spec).subject;
    report.started = Timestamp(Millis(json["started_ms"].toInteger()));
    report.duration = Millis(json["duration_ms"].toInteger());
    report.journalBytes = json["journal_bytes"].toInteger();
    report.totals = totalsFrom(json);
    report.name = json.contains("name") ? textFrom(json["name"]) : report.name;
    report.reached = json.contains("reached") ? std::optional(json["reached"].toBool()) : std::nullopt;
    report.notes = arrayFrom(json["notes"], phraseFrom);
    report.warnings = arrayFrom(json["warnings"], phraseFrom);
    report.errors = arrayFrom(json["errors"], phraseFrom);
    report.memory = arrayFrom(json["memory"], memoryFrom);
    report.remarks = arrayFrom(json["remarks"], remarkFrom);
}

} // namespace unread::ops

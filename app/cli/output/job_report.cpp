#include "cli/output/job_report.h"

#include "cli/output/json.h"
#include "cli/output/streams.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

constexpr std::size_t mostRemarksShown = 20;

std::string describeRemark(const ops::ListRemark& remark, ops::JobSubject subject) {
    const bool list = isAboutLists(subject);
    std::string text = (list ? "user " : "key ") + inQuotes(remark.list.user);
    if (!remark.list.type.empty() || subject == ops::JobSubject::Members) {
        text += (list ? ", type " : ", member ") + inQuotes(remark.list.type);
    }
    return text + ": " + remark.text.english();
}

std::string totalsTable(const ops::JobReport& report) {
    const ops::JobTotals& totals = report.totals;
    const bool applied = report.applied();
    const std::string about = applied ? "" : "about ";
    Table table({Table::Column{}, Table::messages("")});
    table.add({"Matched", counted(totals.matched, ops::jobSubjectNames(report.subject))});
    table.add({applied ? "Changed" : "To change", ops::formatCount(totals.changed)});
    table.add({applied ? "Skipped" : "To skip",
               ops::formatCount(totals.skipped) +
                   (totals.waiting > 0 ? " (" + ops::formatCount(totals.waiting) + " until read or expired)" : "")});
    table.add({"Failed", ops::formatCount(totals.failed)});
    table.add({totals.bytesFreed < 0 ? "Memory added" : "Memory freed",
               about + ops::formatBytes(std::abs(totals.bytesFreed))});
    table.add({"Duration", about + ops::formatSpan(report.duration)});
    if (report.journalBytes > 0) {
        table.add({"Journal", about + ops::formatBytes(report.journalBytes)});
    }
    if (applied) {
        table.add({"Started", ops::formatTime(report.started) + (report.who.empty() ? "" : " by " + report.who)});
    } else {
        table.add({"Keeps", traitsOf(report.spec).keeps.english()});
        table.add({"Loses", traitsOf(report.spec).loses.english()});
    }
    if (!report.spec.reason.empty()) {
        table.add({"Reason", printable(report.spec.reason)});
    }
    return table.text();
}

std::string memoryTable(const ops::JobReport& report) {
    Table table({{"INSTANCE"},
                 {report.applied() ? "BEFORE" : "NOW", Align::Right},
                 {report.applied() ? "AFTER" : "AFTER (EST.)", Align::Right},
                 {"LIMIT", Align::Right}});
    for (const ops::MemoryChange& change : report.memory) {
        table.add({change.instance, orDash(change.before, ops::formatBytes), orDash(change.after, ops::formatBytes),
                   orDash(change.limit, ops::formatBytes)});
    }
    return report.memory.empty() ? "" : "\n" + table.text();
}

std::string nextSteps(const ops::JobReport& report) {
    if (!report.applied()) {
        return report.fits() ? "Nothing was changed. Add --apply to run it.\n"
                             : "Nothing was changed, and it would be refused.\n";
    }
    const std::string id = std::to_string(report.id.value_or(0));
    return (report.canResume() ? "'resume " + id + "' goes on with it.\n" : "") +
           (report.canUndo() && (report.totals.changed > 0 || !report.notes.empty())
                ? "'undo " + id + "' takes it back.\n"
                : "");
}

std::string closingLines(const ops::JobReport& report) {
    std::string text;
    std::size_t shown = 0;
    for (const ops::ListRemark& remark : report.remarks) {
        if (!remark.failed && ++shown <= mostRemarksShown) {
            text += "Skipped " + describeRemark(remark, report.subject) + "\n";
        }
    }
    for (const Phrase& note : report.notes) {
        text += note.english() + "\n";
    }
    return text + nextSteps(report);
}

} // namespace

QJsonObject jobJson(const ops::JobReport& report) {
    QJsonArray remarks;
    for (const ops::ListRemark& remark : report.remarks) {
        QJsonObject json{
            {"instance", textOrNull(remark.instance)}, {"message", toJson(remark.text)}, {"failed", remark.failed}};
        const bool list = isAboutLists(report.subject);
        putBytes(json, list ? "user" : "key", remark.list.user);
        putBytes(json, list ? "type" : "member", remark.list.type);
        remarks.append(json);
    }
    QJsonArray memory;
    for (const ops::MemoryChange& change : report.memory) {
        memory.append(QJsonObject{{"instance", toJson(change.instance)},
                                  {"before_bytes", toJson(change.before)},
                                  {"after_bytes", toJson(change.after)},
                                  {"max_bytes", toJson(change.limit)}});
    }
    return {{"job", toJson(report.id)},
            {"applied", report.applied()},
            {"kind", toJson(ops::jobKindNames(report.spec.kind))},
            {"title", toJson(traitsOf(report.spec).title.english())},
            {"state", toJson(ops::jobStateNames(report.state))},
            {"matched", toJson(report.totals.matched)},
            {"changed", toJson(report.totals.changed)},
            {"skipped", toJson(report.totals.skipped)},
            {"waiting", toJson(report.totals.waiting)},
            {"failed", toJson(report.totals.failed)},
            {"bytes_freed", toJson(report.totals.bytesFreed)},
            {"duration_s", jsonSeconds(report.duration)},
            {"journal_bytes", toJson(report.journalBytes)},
            {"reached", report.reached ? QJsonValue(*report.reached) : QJsonValue()},
            {"can_undo", report.canUndo()},
            {"can_resume", report.canResume()},
            {"who", textOrNull(report.who)},
            {"operator", textOrNull(report.who)},
            {"name", textOrNull(report.name)},
            {"started", report.applied() ? toJson(ops::formatTime(report.started)) : QJsonValue()},
            {"reason", textOrNull(report.spec.reason)},
            {"notes", toJson(report.notes)},
            {"warnings", toJson(report.warnings)},
            {"errors", toJson(report.errors)},
            {"remarks", remarks},
            {"memory", memory}};
}

QJsonObject jobJson(const ops::JobSummary& job) {
    QJsonObject json = jobJson(job.report.value_or(
        ops::JobReport{.spec = {.reason = job.reason},
                       .state = job.state,
                       .totals = job.totals(),
                       .notes = job.remark.empty() ? std::vector<Phrase>() : std::vector{job.remark},
                       .duration = job.duration,
                       .who = job.who,
                       .started = job.started,
                       .name = job.name}));
    json["kind"] = toJson(job.kind);
    json["title"] = toJson(job.title);
    json["local"] = job.report.has_value();
    json["progress"] = job.state == ops::JobState::Running
                           ? QJsonObject{{"changing", job.progress.phase == ops::JobPhase::Changing},
                                         {"done", toJson(job.progress.done)},
                                         {"total", toJson(job.progress.total)},
                                         {"paused", job.progress.paused}}
                           : QJsonValue();
    return json;
}

std::string stateText(const ops::JobSummary& job) {
    const ops::JobProgress& progress = job.progress;
    if (job.state != ops::JobState::Running) {
        return std::string(ops::jobStateNames(job.state));
    }
    const bool counted = progress.phase == ops::JobPhase::Changing && progress.total > 0;
    return (progress.paused ? "paused" : "running") +
           (counted
                ? ", " + ops::formatPercent(static_cast<double>(progress.done) / static_cast<double>(progress.total), 0)
                : "");
}

std::string jobHeading(const ops::JobReport& report) {
    const std::string state(ops::jobStateNames(report.state));
    const std::string text = !report.applied() ? "Preview"
                             : report.id       ? "Job " + std::to_string(*report.id) + ", " + state
                                               : "Job without a journal, " + state;
    return text + ": " + traitsOf(report.spec).title.english() + " (fleet " + inQuotes(report.fleetName) + ")\n\n";
}

std::string jobText(const ops::JobReport& report) {
    const std::string text = jobHeading(report) + totalsTable(report) + memoryTable(report);
    const std::string ending = closingLines(report);
    return ending.empty() ? text : text + "\n" + ending;
}

std::string jobSummary(const ops::JobReport& report) {
    return traitsOf(report.spec).title.english() + ": " +
           counted(report.totals.changed, ops::jobSubjectNames(report.subject)) + " changed.\n" + closingLines(report);
}

std::string jobsTable(std::span<const ops::JobSummary> jobs) {
    Table table({{"JOB", Align::Right},
                 {"STARTED"},
                 {"STATE"},
                 {"CHANGED", Align::Right},
                 {"FAILED", Align::Right},
                 {"FREED", Align::Right},
                 {"BY"},
                 Table::messages("WHAT"),
                 {"REASON"}});
    for (const ops::JobSummary& job : jobs) {
        table.add({job.label(), ops::formatTime(job.started), stateText(job), countCell(job.totals().changed),
                   countCell(job.totals().failed), ops::formatBytes(job.totals().bytesFreed), job.who,
                   job.title.english(), job.reason});
    }
    return table.text();
}

void reportTrouble(const ops::JobReport& report) {
    std::ranges::for_each(report.warnings, warn);
    std::int64_t named = 0;
    for (const ops::ListRemark& remark : report.remarks) {
        if (remark.failed && std::cmp_less(named, mostRemarksShown)) {
            complain(describeRemark(remark, report.subject));
            ++named;
        }
    }
    if (report.totals.failed > named) {
        complain(ops::formatCount(report.totals.failed) + " failed in all" +
                 (report.id ? "; 'jobs " + std::to_string(*report.id) + "' names them" : ""));
    }
    std::ranges::for_each(report.errors, complain);
}

} // namespace unread::cli

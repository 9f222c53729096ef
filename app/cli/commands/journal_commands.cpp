#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/output/job_report.h"
#include "cli/output/table.h"

#include <QJsonArray>

namespace unread::cli {
namespace {

constexpr std::int64_t usualJobCount = 50;

ops::JobId jobNumber(const Arguments& arguments) {
    return arguments.integer("JOB", 1).value_or(0);
}

Exit showJob(Session& session, ops::JobId id) {
    ops::JobReport report = session.filedOperations().job(id, INT32_MAX);
    const auto all = std::exchange(report.remarks, {});
    std::string text = jobText(report);
    for (const auto& lines : {report.warnings, report.errors}) {
        for (const Phrase& line : lines) {
            text += line.english() + "\n";
        }
    }
    const bool lists = report.subject == ops::JobSubject::Lists;
    Table table({{lists ? "USER" : "KEY"}, {lists ? "TYPE" : "MEMBER"}, {"OUTCOME"}, Table::messages("WHY")});
    for (const ops::ListRemark& remark : all) {
        table.add({remark.list.user, remark.list.type, remark.failed ? "failed" : "skipped", remark.text.english()});
    }
    report.remarks = all;
    session.print(jobJson(report), text + (all.empty() ? "" : "\n" + table.text()));
    return Exit::Success;
}

Exit jobs(Session& session, const Arguments& arguments) {
    if (arguments.has("JOB")) {
        return showJob(session, jobNumber(arguments));
    }
    const auto most = static_cast<std::size_t>(arguments.integer("--limit", 1).value_or(usualJobCount));
    const auto reports = session.filedOperations().jobs(most).jobs;
    QJsonArray array;
    for (const ops::JobReport& report : reports) {
        array.append(jobJson(report));
    }
    session.print({{"jobs", array}}, reports.empty() ? "The journal has no jobs of this fleet.\n" : jobsTable(reports));
    return Exit::Success;
}

Exit resume(Session& session, const Arguments& arguments) {
    const ops::JobId id = jobNumber(arguments);
    const ops::Operations operations = session.operations();
    ops::JobReport report;
    superviseJob([&](ops::JobControl& control) { report = operations.run({.resumes = id}, control); });
    return presentJob(session, report);
}

Exit undo(Session& session, const Arguments& arguments) {
    return previewOrRun(session, arguments, {.kind = ops::JobKind::Undo, .undoes = jobNumber(arguments)});
}

} // namespace

CommandGroup journalCommands() {
    const Parameter job{"JOB", "A job's number", Times::Once};
    Parameters undoing = Parameters{job} + jobParameters();
    std::erase_if(undoing, [](const Parameter& parameter) { return parameter.usage == "--no-journal"; });
    return {"The journal",
            {{"jobs",
              "List this fleet's jobs, or show one with every list that it failed on",
              {{job.usage, job.help}, {"--limit N", "How many of the newest to list (50)"}},
              jobs},
             {"resume",
              "Go on with a job that was interrupted, or retry what it failed on",
              {job, {"--apply", "Accepted, and not needed: the job was confirmed when it began"}},
              resume},
             {"undo", "Put back what a job changed, except lists that have moved on since", undoing, undo}}};
}

} // namespace unread::cli

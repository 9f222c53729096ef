#include "cli/commands/auditing.h"
#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/output/job_report.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "words/common.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace unread::cli {
namespace {

constexpr std::int64_t usualJobCount = 50;

/// A job's name in the fleet's log, such as 5f3a9c01-7.
bool namesLoggedJob(const Arguments& arguments) {
    static const QRegularExpression name(R"(^[0-9a-f]{8}-\d+$)");
    return name.match(QString::fromStdString(arguments.text("JOB"))).hasMatch();
}

ops::JobSummary namedJob(const ops::Operations& operations, const Arguments& arguments) {
    return operations.findJob(namesLoggedJob(arguments) ? arguments.text("JOB")
                                                        : std::to_string(arguments.integer("JOB", 1).value_or(0)));
}

/// For what needs the job's saved lists.
ops::JobId jobNumber(Session& session, const Arguments& arguments) {
    if (!namesLoggedJob(arguments)) {
        return arguments.integer("JOB", 1).value_or(0);
    }
    const ops::JobSummary job = namedJob(session.operations(), arguments);
    requireInput(job.report.has_value(),
                 WORDING("jobElsewhere",
                         "job %1 is in the journal of %2; ask for its export-job file, and give that to import-job")(
                     job.name, printable(job.who)));
    return job.report ? job.report->id.value_or(0) : 0;
}

Exit showJob(Session& session, ops::JobSummary job) {
    if (!job.report) {
        session.print(jobJson(job), jobsTable({&job, 1}) + (job.remark.empty() ? "" : job.remark.english() + "\n"));
        return Exit::Success;
    }
    ops::JobReport& report = *job.report;
    report.remarks = session.filedOperations().job(report.id.value_or(0), INT32_MAX).remarks;
    const auto all = std::exchange(report.remarks, {});
    std::string text = jobText(report);
    for (const auto& lines : {report.warnings, report.errors}) {
        for (const Phrase& line : lines) {
            text += line.english() + "\n";
        }
    }
    const bool lists = isAboutLists(report.subject);
    Table table({{lists ? "USER" : "KEY"}, {lists ? "TYPE" : "MEMBER"}, {"OUTCOME"}, Table::messages("WHY")});
    for (const ops::ListRemark& remark : all) {
        table.add({remark.list.user, remark.list.type, remark.failed ? "failed" : "skipped", remark.text.english()});
    }
    report.remarks = all;
    session.print(jobJson(job), text + (all.empty() ? "" : "\n" + table.text()));
    return Exit::Success;
}

Exit jobs(Session& session, const Arguments& arguments) {
    if (arguments.has("JOB")) {
        return showJob(session, namedJob(session.filedOperations(), arguments));
    }
    const auto most = static_cast<std::size_t>(arguments.integer("--limit", 1).value_or(usualJobCount));
    const ops::JobList list = session.filedOperations().jobs(most);
    QJsonArray array;
    for (const ops::JobSummary& job : list.jobs) {
        array.append(jobJson(job));
    }
    session.print({{"jobs", array}},
                  list.jobs.empty() ? "The journal has no jobs of this fleet.\n" : jobsTable(list.jobs));
    if (list.gap) {
        warn(*list.gap);
    }
    return Exit::Success;
}

template <ops::Steering Request>
Exit steer(Session& session, const Arguments& arguments) {
    const ops::Operations operations = session.operations();
    const std::string name = operations.steer(namedJob(operations, arguments).name, Request).name;
    const ops::JobSummary job = operations.findJob(name);
    session.print(jobJson(job), "Job " + job.label() + " is " + stateText(job) + ".\n");
    return Exit::Success;
}

Exit exportJob(Session& session, const Arguments& arguments) {
    const ops::JobReport job =
        session.filedOperations().exportJob(jobNumber(session, arguments), arguments.path("FILE"));
    session.print({{"job", toJson(job.id)}, {"name", toJson(job.name)}, {"file", arguments.path("FILE")}},
                  "Wrote job " + std::to_string(job.id.value_or(0)) + " to " + printable(arguments.text("FILE")) +
                      ". With import-job, a colleague can undo it.\n");
    warn(words::exportIsPrivate());
    return Exit::Success;
}

Exit importJob(Session& session, const Arguments& arguments) {
    const ops::JobReport job = session.filedOperations().importJob(arguments.path("FILE"));
    session.print(jobJson(ops::summaryOf(job)), jobText(job));
    return Exit::Success;
}

Exit resume(Session& session, const Arguments& arguments) {
    const ops::Operations operations = session.operations();
    if (const ops::JobSummary job = namedJob(operations, arguments);
        job.state == ops::JobState::Running && job.progress.paused) {
        return steer<ops::Steering::Resume>(session, arguments);
    }
    const ops::JobId id = jobNumber(session, arguments);
    ops::JobRequest request{.resumes = id};
    if (const ops::JobSpec begun = operations.job(id, 0).spec;
        begun.kind == ops::JobKind::Audit && begun.truth.isDatabase()) {
        request.spec.truth.database = readDatabase(session, arguments);
    }
    ops::JobReport report;
    superviseJob([&](ops::JobControl& control) { report = operations.run(request, control); });
    return presentJob(session, report);
}

Exit undo(Session& session, const Arguments& arguments) {
    return previewOrRun(session, arguments, {.kind = ops::JobKind::Undo, .undoes = jobNumber(session, arguments)});
}

} // namespace

CommandGroup journalCommands() {
    const Parameter job{"JOB", "A job's number, or its name in the fleet's log", Times::Once};
    Parameters undoing = Parameters{job} + jobParameters();
    std::erase_if(undoing, [](const Parameter& parameter) { return parameter.usage == "--no-journal"; });
    return {
        "The journal",
        {{"jobs",
          "List every operator's jobs, or show one with every list that it failed on",
          {{job.usage, job.help}, {"--limit N", "How many of the newest to list (50)"}},
          jobs},
         {"pause", "Pause a job that another process runs", {job}, steer<ops::Steering::Pause>},
         {"cancel", "End a job that another process runs; what it has done stays", {job}, steer<ops::Steering::Cancel>},
         {"resume", "Go on with a job that was paused or interrupted, or retry what it failed on",
          Parameters{job, {"--apply", "Accepted, and not needed: the job was confirmed when it began"}} +
              databaseParameters(),
          resume},
         {"undo", "Put back what a job changed, except lists that have moved on since", undoing, undo},
         {"export-job",
          "Write a file with which a colleague can undo a job; it holds users' names and ids",
          {job, {"FILE", "The file to write", Times::Once}},
          exportJob},
         {"import-job",
          "Take a colleague's job into this journal",
          {{"FILE", "A file from export-job", Times::Once}},
          importJob}}};
}

} // namespace unread::cli

#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/output/job_report.h"
#include "cli/output/json.h"
#include "cli/output/table.h"

#include "ops/support/format.h"

namespace unread::cli {
namespace {

QJsonObject replayJson(const ops::ReplayReport& report) {
    const auto ifApplied = [&](std::int64_t count) { return report.job.applied() ? toJson(count) : QJsonValue(); };
    QJsonObject json = jobJson(report.job);
    json["rows"] = toJson(report.rows);
    json["messages"] = toJson(report.messages);
    json["reads"] = toJson(report.reads);
    json["new"] = ifApplied(report.fresh);
    json["duplicates"] = ifApplied(report.duplicates);
    json["expired"] = ifApplied(report.expired);
    return json;
}

std::string replayText(const ops::ReplayReport& report) {
    Table table({Table::Column{}, {"", Align::Right}});
    table.add({"Rows", countCell(report.rows)});
    table.add({"Reads", countCell(report.reads)});
    table.add({"Messages", countCell(report.messages)});
    if (!report.job.applied()) {
        return jobHeading(report.job) + table.text() +
               "\nNothing was changed. Add --apply to run it. A replay cannot be undone.\n";
    }
    table.add({"  new", countCell(report.fresh)});
    table.add({"  duplicates", countCell(report.duplicates)});
    table.add({"  past the retention", countCell(report.expired)});
    table.add({"Failed", countCell(report.job.totals.failed)});
    table.add({"Duration", ops::formatSpan(report.job.duration)});
    return jobHeading(report.job) + table.text();
}

Exit replay(Session& session, const Arguments& arguments) {
    ops::JobRequest request = requestFor({.kind = ops::JobKind::Replay}, arguments);
    request.log = arguments.path("FILE");
    const ops::Operations operations = session.operations();
    ops::ReplayReport report;
    superviseJob(
        [&](ops::JobControl& control) {
            report = arguments.has("--apply") ? operations.runReplay(request, control)
                                              : operations.previewReplay(request.log, control);
        },
        true);
    const Exit status = presentJob(session, report.job, replayJson(report), replayText(report));
    return report.badRow ? Exit::BadUsage : status;
}

} // namespace

CommandGroup replayCommands() {
    return {"Message logs",
            {{"replay", "Feed a CSV log of messages and reads to the fleet; it cannot be undone",
              Parameters{{"FILE", "With the columns user, type and id, and optionally event and time; - is stdin",
                          Times::Once},
                         {"--apply", "Do it; without this the log is only checked"}} +
                  journalParameters(),
              replay}}};
}

} // namespace unread::cli

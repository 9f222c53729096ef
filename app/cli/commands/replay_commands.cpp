#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/output/job_report.h"
#include "cli/output/json.h"
#include "cli/output/table.h"

#include "ops/jobs/replay/replay.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

QJsonObject replayJson(const ops::JobReport& report) {
    const auto ifApplied = [&](std::int64_t count) { return report.applied() ? toJson(count) : QJsonValue(); };
    QJsonObject json = jobJson(report);
    json["rows"] = toJson(report.replay.rows());
    json["messages"] = toJson(report.replay.messages);
    json["reads"] = toJson(report.replay.reads);
    json["retracts"] = toJson(report.replay.retracts);
    json["stale"] = ifApplied(report.replay.stale);
    json["new"] = ifApplied(report.replay.fresh);
    json["duplicates"] = ifApplied(report.replay.duplicates);
    json["expired"] = ifApplied(report.replay.expired);
    return json;
}

std::string replayText(const ops::JobReport& report) {
    Table table({Table::Column{}, {"", Align::Right}});
    table.add({"Rows", countCell(report.replay.rows())});
    table.add({"Reads", countCell(report.replay.reads)});
    table.add({"Retractions", countCell(report.replay.retracts)});
    table.add({"Messages", countCell(report.replay.messages)});
    if (!report.applied()) {
        return jobHeading(report) + table.text() +
               "\nNothing was changed. Add --apply to run it. A replay cannot be undone.\n";
    }
    table.add({"  new", countCell(report.replay.fresh)});
    table.add({"  duplicates", countCell(report.replay.duplicates)});
    table.add({"  stale", countCell(report.replay.stale)});
    table.add({"Past the retention", countCell(report.replay.expired)});
    table.add({"Failed", countCell(report.totals.failed)});
    table.add({"Duration", ops::formatSpan(report.duration)});
    return jobHeading(report) + table.text();
}

Exit replay(Session& session, const Arguments& arguments) {
    const ops::JobReport report =
        carryOut(session, arguments, ops::replayOf(arguments.path("FILE")), arguments.has("--apply"));
    const Exit status = presentJob(session, report, replayJson(report), replayText(report));
    return report.replay.badRow ? Exit::BadUsage : status;
}

} // namespace

CommandGroup replayCommands() {
    return {"Message logs",
            {{"replay", "Feed a CSV log of messages, reads and retractions to the fleet; it cannot be undone",
              Parameters{{"FILE", "With the columns user, type and id, and optionally event and time; - is stdin",
                          Times::Once},
                         {"--apply", "Do it; without this the log is only checked"}} +
                  journalParameters(),
              replay}}};
}

} // namespace unread::cli

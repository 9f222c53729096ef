#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/output/job_report.h"
#include "cli/output/json.h"
#include "cli/output/streams.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

std::string phaseLine(MovePhase phase) {
    return "The move is " + std::string(movePhaseNames(phase)) + ".\n";
}

QJsonObject evidenceJson(const ops::MoveStatus& status) {
    const MoveState& state = status.state;
    QJsonObject json{{"compared_at", state.compared ? toJson(ops::formatTime(state.comparedAt)) : QJsonValue()},
                     {"spoiled", toJson(status.spoilers())},
                     {"lost", textOrNull(status.lostForGood().value_or(Phrase()).english())}};
    for (const Side side : bothSides) {
        json[QLatin1String(sideNames(side).data())] =
            QJsonObject{{"vouched", state.phase != MovePhase::Idle && status.vouchesFor(side)},
                        {"wrong", state.compared ? toJson(state.sides[side].wrong) : QJsonValue()}};
    }
    return json;
}

std::string evidenceText(const ops::MoveStatus& status) {
    const MoveState& state = status.state;
    std::string text;
    if (state.compared) {
        text += "The last compare, " + ops::formatSpan(status.time - state.comparedAt) + " ago, left " +
                ops::formatCount(state.different) + " of " + counted(*state.compared, "list") + " different.\n";
    }
    for (const Phrase& line : status.spoilers()) {
        text += line.english() + "\n";
    }
    if (const auto lost = status.lostForGood()) {
        text += lost->english() + "\n";
    }
    return text;
}

Exit moveStatus(Session& session, const Arguments& /*arguments*/) {
    const ops::MoveStatus status = session.openMove().steps.status();
    const MoveState& state = status.state;
    QJsonArray writers;
    Table table({{"HOST"}, {"CLIENT"}, {"PHASE"}, {"FOLLOWS"}, {"MISSED WRITES", Align::Right}});
    for (const ops::MoveWriter& one : status.writers) {
        const Announcement& writer = one.announcement;
        const Following& said = writer.following;
        writers.append(QJsonObject{{"host", toJson(writer.host)},
                                   {"client", toJson(writer.client)},
                                   {"phase", textOrNull(said.phase)},
                                   {"follows", one.follows},
                                   {"missed_writes", toJson(said.faults.allMissed())}});
        table.add({writer.host, writer.client, said.phase.empty() ? "-" : said.phase, one.follows ? "yes" : "no",
                   ops::formatCount(said.faults.allMissed())});
    }
    std::string text = phaseLine(state.phase);
    if (state.toCopy) {
        text += ops::formatCount(state.copied) + " of " + counted(*state.toCopy, "list") + " copied.\n";
    }
    text += evidenceText(status);
    session.print({{"phase", toJson(movePhaseNames(state.phase))},
                   {"writers", writers},
                   {"copied", toJson(state.copied)},
                   {"to_copy", toJson(state.toCopy)},
                   {"compared", toJson(state.compared)},
                   {"different", state.compared ? toJson(state.different) : QJsonValue()},
                   {"evidence", evidenceJson(status)},
                   {"errors", toJson(status.failures)}},
                  text + (writers.empty() ? "No writer has announced itself.\n" : "\n" + table.text()));
    return exitAfter(status.failures);
}

Exit moveCopy(Session& session, const Arguments& arguments) {
    const ops::OpenMove move = session.openMove();
    const ops::JobReport report = carryOut(session, arguments, move.job(ops::JobKind::Copy), arguments.has("--apply"));
    QJsonObject json = jobJson(report);
    const auto status = attempt([&] { return move.steps.status(); });
    json["phase"] = status.ok() ? toJson(movePhaseNames(status.value().state.phase)) : QJsonValue();
    return presentJob(session, report, json, jobText(report));
}

Exit moveCompare(Session& session, const Arguments& arguments) {
    const ops::CompareOptions options{
        arguments.has("--repair"), arguments.has("--full-speed"),
        arguments.has("--keep") ? std::optional(ops::keepNames.parse(arguments.text("--keep"))) : std::nullopt};
    const ops::OpenMove move = session.openMove();
    ops::Comparison found;
    superviseJob([&](ops::JobControl& control) { found = move.compare(options, control, requestFor({}, arguments)); });
    QJsonArray jobs;
    std::string journalled;
    for (const ops::JobId job : found.jobs) {
        jobs.append(toJson(job));
        journalled += "Job " + std::to_string(job) + " has what a repair replaced.\n";
    }
    QJsonArray examples;
    Table table({{"USER"}, {"TYPE"}, Table::messages("DIFFERENCE")});
    for (const ops::ListRemark& example : found.examples) {
        QJsonObject json{{"difference", toJson(example.text)}};
        putBytes(json, "user", example.list.user);
        putBytes(json, "type", example.list.type);
        examples.append(json);
        table.add({example.list.user, example.list.type, example.text.english()});
    }
    session.print({{"phase", toJson(movePhaseNames(move.steps.status().state.phase))},
                   {"compared", toJson(found.compared)},
                   {"different", toJson(found.different)},
                   {"repaired", toJson(found.repaired)},
                   {"undecided", toJson(found.undecided)},
                   {"excused", toJson(found.excused)},
                   {"jobs", jobs},
                   {"examples", examples},
                   {"warnings", toJson(found.warnings)},
                   {"errors", toJson(found.failures)}},
                  "Compared " + counted(found.compared, "list") + ": " +
                      (arguments.has("--repair") ? ops::formatCount(found.repaired) + " copied again, " : "") +
                      ops::formatCount(found.different) + " different.\n" + journalled +
                      (examples.empty() ? "" : "\n" + table.text()));
    std::ranges::for_each(found.warnings, warn);
    return successIf(exitAfter(found.failures) == Exit::Success && found.clean());
}

template <ops::MoveStep Step>
Exit moveStep(Session& session, const Arguments& arguments) {
    const ops::OpenMove move = session.openMove();
    const bool apply = arguments.has("--apply");
    ops::StepReport report;
    superviseJob([&](ops::JobControl& control) {
        report = apply ? move.take(Step, arguments.has("--force"), control) : move.steps.preview(Step);
    });
    std::ranges::for_each(report.objections, warn);
    std::ranges::for_each(report.warnings, warn);
    const MovePhase phase = report.status.state.phase;
    QJsonObject json{{"phase", toJson(movePhaseNames(phase))},
                     {"applied", report.applied},
                     {"leads_to", toJson(movePhaseNames(report.leadsTo))},
                     {"objections", toJson(report.objections)},
                     {"warnings", toJson(report.warnings)}};
    std::string text =
        (apply ? phaseLine(phase) : "Preview: go to " + std::string(movePhaseNames(report.leadsTo)) + ".\n") +
        report.effect.english() + "\n";
    if (arguments.has("--drop-old")) {
        ops::JobSpec drop = move.job(ops::JobKind::DropOld);
        drop.force = arguments.has("--force");
        const ops::JobReport dropped = carryOut(session, arguments, std::move(drop), apply);
        json["dropped"] = jobJson(dropped);
        return presentJob(session, dropped, json, text + "\n" + jobText(dropped));
    }
    text += apply                       ? ""
            : report.objections.empty() ? "Nothing was changed. Add --apply to do it.\n"
                                        : "Nothing was changed. As things stand it would be refused.\n";
    session.print(json, text);
    return Exit::Success;
}

} // namespace

CommandGroup moveCommands() {
    const Parameters to{{"--to FILE", "The new fleet's file; --fleet names the old one", Times::Once}};
    const Parameters step = to + Parameters{{"--apply", "Do it; without this it is only previewed"},
                                            {"--force", "Do it though it would be refused"}};
    return {
        "Moving to another fleet",
        {{"move", "Move a live fleet to other keys, shards or servers, with a way back"},
         {"move status", "Show the phase, the progress, the evidence, and which writers follow", to, moveStatus},
         {"move copy", "Have writers write to both fleets, and copy the lists; run again, it goes on",
          to + jobParameters(), moveCopy},
         {"move compare", "Look at every list on both sides, and report those that differ",
          to +
              Parameters{{"--repair", "Copy those again, from the fleet that is whole, as a job that can be undone"},
                         {"--keep WHICH", "Where neither is known to be whole: higher, unharmed, old or new"},
                         {"--full-speed", "Do not rest between batches"}} +
              journalParameters(),
          moveCompare},
         {"move switch", "Have writers read from the new fleet", step, moveStep<ops::MoveStep::Switch>},
         {"move back", "Go back one phase", step, moveStep<ops::MoveStep::Back>},
         {"move finish", "Have writers leave the old fleet for good",
          to + jobParameters() +
              Parameters{{"--force", "Do it though it would be refused"},
                         {"--drop-old", "Then drop the old keys, as a job that can be undone"}},
          moveStep<ops::MoveStep::Finish>}}};
}

} // namespace unread::cli

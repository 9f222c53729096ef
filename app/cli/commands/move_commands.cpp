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

Exit moveStatus(Session& session, const Arguments& /*arguments*/) {
    const ops::MoveStatus status = session.openMove().steps.status();
    const MoveState& state = status.state;
    QJsonArray writers;
    Table table({{"HOST"}, {"CLIENT"}, {"PHASE"}, {"FOLLOWS"}, {"MISSED WRITES", Align::Right}});
    for (const auto& [writer, follows] : status.writers) {
        writers.append(QJsonObject{{"host", toJson(writer.host)},
                                   {"client", toJson(writer.client)},
                                   {"phase", textOrNull(writer.phase)},
                                   {"follows", follows},
                                   {"missed_writes", toJson(writer.missedWrites)}});
        table.add({writer.host, writer.client, writer.phase.empty() ? "-" : writer.phase, follows ? "yes" : "no",
                   ops::formatCount(writer.missedWrites)});
    }
    std::string text = phaseLine(state.phase);
    if (state.toCopy) {
        text += ops::formatCount(state.copied) + " of " + counted(*state.toCopy, "list") + " copied.\n";
    }
    if (state.compared) {
        text += "The last compare left " + ops::formatCount(state.different) + " of " +
                counted(*state.compared, "list") + " different.\n";
    }
    session.print({{"phase", toJson(movePhaseNames(state.phase))},
                   {"writers", writers},
                   {"copied", toJson(state.copied)},
                   {"to_copy", toJson(state.toCopy)},
                   {"compared", toJson(state.compared)},
                   {"different", state.compared ? toJson(state.different) : QJsonValue()},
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
    const ops::OpenMove move = session.openMove();
    ops::Comparison found;
    superviseJob([&](ops::JobControl& control) {
        found = move.steps.compare({arguments.has("--repair"), arguments.has("--full-speed")}, control);
    });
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
                   {"examples", examples},
                   {"errors", toJson(found.failures)}},
                  "Compared " + counted(found.compared, "list") + ": " +
                      (arguments.has("--repair") ? ops::formatCount(found.repaired) + " copied again, " : "") +
                      ops::formatCount(found.different) + " different.\n" +
                      (examples.empty() ? "" : "\n" + table.text()));
    return successIf(exitAfter(found.failures) == Exit::Success && found.different == 0);
}

template <ops::MoveStep Step>
Exit moveStep(Session& session, const Arguments& arguments) {
    const ops::OpenMove move = session.openMove();
    const bool apply = arguments.has("--apply");
    ops::StepReport report;
    superviseJob([&](ops::JobControl& control) {
        report =
            apply ? move.steps.take(Step, arguments.has("--force"), control.stopToken()) : move.steps.preview(Step);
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
        const ops::JobReport dropped = carryOut(session, arguments, move.job(ops::JobKind::DropOld), apply);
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
    return {"Moving to another fleet",
            {{"move", "Move a live fleet to other keys, shards or servers, with a way back"},
             {"move status", "Show the phase, the progress, and which writers follow", to, moveStatus},
             {"move copy", "Have writers write to both fleets, and copy the lists; run again, it goes on",
              to + jobParameters(), moveCopy},
             {"move compare", "Look at every list on both sides, and report those that differ",
              to + Parameters{{"--repair", "Copy those again"}, {"--full-speed", "Do not rest between batches"}},
              moveCompare},
             {"move switch", "Have writers read from the new fleet", step, moveStep<ops::MoveStep::Switch>},
             {"move back", "Go back one phase, which loses nothing", step, moveStep<ops::MoveStep::Back>},
             {"move finish", "Have writers leave the old fleet for good",
              to + jobParameters() +
                  Parameters{{"--force", "Do it though it would be refused"},
                             {"--drop-old", "Then drop the old keys, as a job that can be undone"}},
              moveStep<ops::MoveStep::Finish>}}};
}

} // namespace unread::cli

#include "cli/commands/running.h"

#include "cli/frame/interrupt.h"
#include "cli/output/job_report.h"
#include "cli/output/progress.h"
#include "cli/output/streams.h"

namespace unread::cli {

Parameters journalParameters() {
    return {{"--reason TEXT", "Why, for the journal"},
            {"--no-journal", "Keep no record of it, and nothing to undo or resume from"}};
}

Parameters jobParameters() {
    return Parameters{{"--apply", "Do it; without this it is only previewed"},
                      {"--full-speed", "Do not rest between batches, at the cost of other clients' latency"}} +
           journalParameters();
}

ops::JobRequest requestFor(ops::JobSpec spec, const Arguments& arguments) {
    spec.reason = arguments.text("--reason");
    spec.fullSpeed = arguments.has("--full-speed");
    return {std::move(spec), !arguments.has("--no-journal")};
}

void superviseJob(const std::function<void(ops::JobControl&)>& work, bool countsBytes) {
    ops::JobControl control;
    ProgressLine line;
    const auto showProgress = [&] {
        const ops::JobProgress progress = control.progress();
        if (progress.phase == ops::JobPhase::Starting) {
            return;
        }
        const bool finding = progress.phase == ops::JobPhase::Finding;
        const std::string job = progress.id ? "Job " + std::to_string(*progress.id) : "Job";
        const std::string unit = finding ? "keys" : "lists";
        line.show({job + (progress.paused ? ", paused from elsewhere"
                          : finding       ? ", looking"
                                          : ", changing"),
                   countsBytes ? "" : unit, progress.done, progress.total, progress.perSecond});
    };
    superviseWork(
        [&](const std::stop_token& stop) {
            const std::stop_callback interrupt(stop, [&] { control.interrupt(); });
            work(control);
        },
        showProgress);
}

Exit presentJob(const Session& session, const ops::JobReport& report, const QJsonObject& json, std::string_view text) {
    session.print(json, text);
    reportTrouble(report);
    const bool ended = report.state == ops::JobState::Preview || report.state == ops::JobState::Done;
    if (!ended && report.clean()) {
        complain("the job is " + std::string(ops::jobStateNames(report.state)));
    }
    return successIf(ended && report.clean());
}

Exit presentJob(const Session& session, const ops::JobReport& report) {
    return presentJob(session, report, jobJson(report), jobText(report));
}

ops::JobReport carryOut(Session& session, const Arguments& arguments, ops::JobSpec spec, bool apply) {
    const ops::JobRequest request = requestFor(std::move(spec), arguments);
    const ops::Operations operations = session.operations();
    ops::JobReport report;
    superviseJob(
        [&](ops::JobControl& control) {
            report = apply ? operations.run(request, control) : operations.preview(request.spec, control);
        },
        traitsOf(request.spec).subject == ops::JobSubject::Rows);
    return report;
}

Exit previewOrRun(Session& session, const Arguments& arguments, ops::JobSpec spec) {
    return presentJob(session, carryOut(session, arguments, std::move(spec), arguments.has("--apply")));
}

} // namespace unread::cli

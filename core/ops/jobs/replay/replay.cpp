#include "ops/jobs/replay/replay.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/log/job_beacon.h"
#include "ops/jobs/plans/plans.h"
#include "ops/jobs/replay/log_feeder.h"
#include "ops/jobs/room.h"
#include "ops/settings/fleet_check.h"
#include "words/jobs.h"

#include <list>

namespace unread::ops {
namespace {

/// One pass over a log, with its counts and its progress.
class LogPass {
public:
    LogPass(LineReader& lines, Fleet& fleet, JobControl& control, JobPhase phase)
        : lines_(lines), control_(control), log_(lines, fleet.keyspace()) {
        control_.beginPhase(phase, lines.size().value_or(0));
    }

    /// Throws Cancelled once the job is stopped.
    std::optional<LogRow> next(ReplayReport& report) {
        constexpr std::int64_t rowsPerLook = 256;
        std::optional<LogRow> row = log_.next();
        if (!row || report.rows % rowsPerLook == 0) {
            control_.advance(lines_.bytesRead() - bytesReported_);
            bytesReported_ = lines_.bytesRead();
            report.job.warnings = log_.warnings();
            if (row && !control_.proceed()) {
                throw Error(ErrorKind::Cancelled, words::replayStopped);
            }
        }
        if (row) {
            ++report.rows;
            ++(row->event == LogEvent::Read ? report.reads : report.messages);
        }
        return row;
    }

private:
    LineReader& lines_;
    JobControl& control_;
    MessageLog log_;
    std::int64_t bytesReported_ = 0;
};

ReplayReport emptyReplayReport(const Fleet& fleet, const LineReader& lines, const std::string& reason) {
    ReplayReport report;
    report.job.spec = {.kind = JobKind::Replay, .source = lines.name(), .reason = reason};
    report.job.fleetName = fleet.spec().displayName();
    report.job.started = systemTime();
    return report;
}

ReplayReport checkLog(Fleet& fleet, LineReader& lines, JobControl& control) {
    ReplayReport report = emptyReplayReport(fleet, lines, "");
    LogPass pass(lines, fleet, control, JobPhase::Finding);
    while (pass.next(report)) {
        ++report.job.totals.matched;
    }
    return report;
}

constexpr std::int64_t messagesPerLook = 256;

/// If `check` throws, the row in hand is not replayed.
void beforeReplaying(const LogRow& row, ReplayReport& report, const std::function<void()>& check) {
    if (const auto checked = attempt(check); !checked.ok()) {
        --report.rows;
        --(row.event == LogEvent::Read ? report.reads : report.messages);
        checked.value();
    }
}

/// A server that does not answer is dropped from `rooms`, since its rows will fail by themselves.
void requireRoomForMessages(std::list<Room>& rooms, LogFeeder& feeder) {
    constexpr std::int64_t mostBytesPerMessage = 500;
    std::erase_if(rooms, [&](Room& room) {
        const auto taken = attempt([&] { room.take(messagesPerLook * mostBytesPerMessage, [&] { feeder.flush(); }); });
        if (!taken.ok() && taken.error().kind() == ErrorKind::OutOfMemory) {
            throw Error(taken.error());
        }
        return !taken.ok() && taken.error().cause() != Cause::Closed;
    });
}

void feedLog(Fleet& fleet, LineReader& lines, LogPass& pass, JobControl& control, ReplayReport& report) {
    JobReport& job = report.job;
    LogFeeder feeder(fleet.store(), report, control);
    lines.beforeWaiting([&] { feeder.flush(); });
    bool stopped = false;
    try {
        // A server that does not evict refuses each message by itself.
        std::list<Room> rooms;
        for (redis::Node* node : allPrimaries(fleet)) {
            rooms.emplace_back(*node, Room::Guard::IfEvicting);
        }
        auto lastLook = SteadyClock::now();
        while (auto row = pass.next(report)) {
            // A log that comes down a pipe can outlast the start of a move.
            if (SteadyClock::now() > lastLook + std::chrono::seconds(2)) {
                beforeReplaying(*row, report, [&] { requireNoOpenMove(fleet); });
                lastLook = SteadyClock::now();
            }
            if (row->event != LogEvent::Read && report.messages % messagesPerLook == 1) {
                beforeReplaying(*row, report, [&] { requireRoomForMessages(rooms, feeder); });
            }
            feeder.add(std::move(*row));
        }
    } catch (const Error& error) {
        stopped = error.kind() == ErrorKind::Cancelled;
        report.badRow = !stopped && error.kind() != ErrorKind::OutOfMemory && error.kind() != ErrorKind::Busy;
        job.errors.push_back(words::replayedUpTo(error.phrase(), report.rows));
    }
    lines.beforeWaiting({});
    feeder.flush();
    // A log is not kept, so a replay that stops cannot be resumed.
    job.state = stopped ? JobState::Cancelled : job.clean() ? JobState::Done : JobState::Incomplete;
    job.duration = systemTime() - job.started;
}

} // namespace

JobTraits replayJob(const JobSpec& spec) {
    return {.verb = words::replayVerb,
            .icon = "play",
            .purpose = words::replayPurpose,
            .title = words::replayCommand(printable(spec.source)),
            .command = words::replayCommand,
            .keeps = words::replayKeeps,
            .loses = words::replayLoses,
            .write = Write::NewData,
            .resumable = false,
            .selectsLists = false};
}

ReplayReport previewReplay(Fleet& fleet, const QString& path, JobControl& control) {
    requireNoOpenMove(fleet);
    LineReader lines(path, control.stopToken());
    ReplayReport report = checkLog(fleet, lines, control);
    std::ranges::move(textsOf(surveyFleet(fleet).mismatches), std::back_inserter(report.job.warnings));
    return report;
}

ReplayReport runReplay(Fleet& fleet, const QString& path, Journal* journal, JobControl& control,
                       const std::string& reason) {
    fleet.keyspace().requireWritable();
    LineReader lines(path, control.stopToken());
    if (lines.isFile()) {
        checkLog(fleet, lines, control);
        lines.rewind();
    }
    requireNoOpenMove(fleet);
    const FleetCheck check = surveyFleet(fleet);
    check.require(fleet, Write::NewData);
    LogPass pass(lines, fleet, control, JobPhase::Changing);
    ReplayReport report = emptyReplayReport(fleet, lines, reason);
    report.job.state = JobState::Running;
    report.job.who = operatorName();
    report.job.name = freshJobName();
    const Journal::Claim claim = journal != nullptr ? journal->begin(fleet.spec(), report.job) : nullptr;
    control.identify(report.job.id, report.job.name);
    JobBeacon beacon(fleet, report.job, control);
    feedLog(fleet, lines, pass, control, report);
    beacon.finish(report.job);
    std::ranges::move(textsOf(check.mismatches), std::back_inserter(report.job.warnings));
    if (journal != nullptr) {
        try {
            journal->save(report.job);
        } catch (const Error& error) {
            report.job.warnings.push_back(words::outcomeNotLogged(error.phrase()));
        }
    }
    return report;
}

} // namespace unread::ops

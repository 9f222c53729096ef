#include "ops/jobs/replay/replay.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/plans/plans.h"
#include "ops/jobs/replay/log_feeder.h"
#include "words/common.h"

#include <list>

namespace unread::ops {
namespace {

constexpr auto replayCommandText = WORDING("replayCommand", "Replay %1");

/// A log can be a pipe without end, so its rows are not stored as items, and a replay cannot be resumed or undone.
class ReplayPlan : public JobPlan {
public:
    /// Checks every row, unless they can be read only once and are to be replayed.
    explicit ReplayPlan(JobContext& context)
        : context_(context), counts_(context.replayCounts()), lines_(context.spec.log, context.control.stopToken()) {
        log_ = std::make_unique<MessageLog>(lines_, context.keyspace);
        if (context.isPreview() || lines_.isFile()) {
            readRows(JobPhase::Finding, [](LogRow& /*row*/) {});
        }
        if (!context.isPreview() && lines_.isFile()) {
            counts_ = {};
            lines_.rewind();
            log_ = std::make_unique<MessageLog>(lines_, context.keyspace);
        }
    }

    /// It has no items to find. A move may have begun while the log was being checked.
    void find(Findings& /*findings*/) override { requireNoOpenMove(context_.fleet); }

    void change(RunContext& run) override {
        LogFeeder feeder(run);
        lines_.beforeWaiting([&] { feeder.flush(); });
        if (const auto fed = attempt([&] { feed(feeder); }); !fed.ok()) {
            using enum ErrorKind;
            const ErrorKind kind = fed.error().kind();
            counts_.badRow = kind != Cancelled && kind != OutOfMemory && kind != Busy;
            context_.fail(WORDING("replayedUpTo", "%1; the rows before it were replayed: %2")(fed.error().phrase(),
                                                                                              counts_.rows()));
        }
        lines_.beforeWaiting({});
        feeder.flush();
        warnOfRows();
    }

    void summarize(JobReport& report) override {
        report.totals.matched = counts_.rows();
        warnOfRows();
    }

private:
    static constexpr std::int64_t rowsPerLook = 256;

    void warnOfRows() {
        std::ranges::for_each(log_->warnings(), [&](const Phrase& warning) { context_.warn(warning); });
    }

    /// Counts each row once `take` has taken it. Throws Cancelled if the job is stopped.
    void readRows(JobPhase phase, const std::function<void(LogRow&)>& take) {
        context_.control.beginPhase(phase, lines_.size().value_or(0));
        for (std::int64_t reported = 0;;) {
            std::optional<LogRow> row = log_->next();
            if (!row || counts_.rows() % rowsPerLook == 0) {
                context_.control.advance(lines_.bytesRead() - std::exchange(reported, lines_.bytesRead()));
                if (!row) {
                    return;
                }
                if (!context_.control.proceed()) {
                    throw Error(ErrorKind::Cancelled, WORDING("replayStopped", "the replay was stopped"));
                }
            }
            std::int64_t& count = row->event == LogEvent::Message ? counts_.messages
                                  : row->event == LogEvent::Read  ? counts_.reads
                                                                  : counts_.retracts;
            take(*row);
            ++count;
        }
    }

    void feed(LogFeeder& feeder) {
        // A server that does not evict refuses each message by itself.
        for (redis::Node* node : allPrimaries(context_.fleet)) {
            headrooms_.emplace_back(*node, MemoryHeadroom::Guard::IfEvicting);
        }
        auto lastLook = SteadyClock::now();
        readRows(JobPhase::Changing, [&](LogRow& row) {
            // A log that comes down a pipe can outlast the start of a move.
            if (SteadyClock::now() > lastLook + std::chrono::seconds(2)) {
                requireNoOpenMove(context_.fleet);
                lastLook = SteadyClock::now();
            }
            if (row.event == LogEvent::Message && counts_.messages % rowsPerLook == 0) {
                reserveMemory(feeder);
            }
            feeder.add(std::move(row));
        });
    }

    /// A server that does not answer is asked no more, since its rows will fail by themselves.
    void reserveMemory(LogFeeder& feeder) {
        constexpr std::int64_t mostBytesPerMessage = 500;
        std::erase_if(headrooms_, [&](MemoryHeadroom& headroom) {
            const auto taken =
                attempt([&] { headroom.take(rowsPerLook * mostBytesPerMessage, [&] { feeder.flush(); }); });
            if (!taken.ok() && taken.error().kind() == ErrorKind::OutOfMemory) {
                throw Error(taken.error());
            }
            return !taken.ok() && taken.error().cause() != Cause::Closed;
        });
    }

    JobContext& context_;
    ReplayCounts& counts_;
    LineReader lines_;
    std::unique_ptr<MessageLog> log_;
    std::list<MemoryHeadroom> headrooms_;
};

} // namespace

JobSpec replayOf(const QString& path) {
    return {.kind = JobKind::Replay, .source = LineReader::nameOf(path), .log = path};
}

JobTraits replayJob(const JobSpec& spec) {
    const Phrase verb = WORDING("replayVerb", "Replay");
    return {.verb = verb,
            .icon = "play",
            .purpose = WORDING("replayPurpose", "Feed a CSV log of messages into the fleet."),
            .title = replayCommandText(printable(spec.source)),
            .publicTitle = verb,
            .command = replayCommandText,
            .keeps = WORDING("replayKeeps", "A message whose id is remembered is not counted again."),
            .loses = WORDING("replayLoses", "Badges change as the log says. This cannot be undone."),
            .subject = JobSubject::Rows,
            .selectsLists = false,
            .write = Write::NewData,
            .lease = LeaseUse::Never,
            .resumable = false,
            .watchesServers = false,
            .makePlan = planOf<ReplayPlan>};
}

} // namespace unread::ops

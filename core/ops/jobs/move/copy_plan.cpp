#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/move/copy_forecast.h"
#include "ops/jobs/move/copy_scheme.h"
#include "ops/jobs/move/list_copier.h"
#include "ops/jobs/move/move.h"
#include "ops/jobs/move/pair_scan.h"
#include "ops/jobs/plans/plans.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "unread/scheme_choices.h"
#include "words/common.h"

#include <algorithm>
#include <filesystem>

namespace unread::ops {
namespace {

constexpr auto copySupersededText =
    WORDING("copySuperseded", "the move has gone to another phase, or another copy has started");

class CopyPlan : public JobPlan {
public:
    explicit CopyPlan(JobContext& context)
        : context_(context), move_(context.fleet, context.destination(context.spec.source)), pair_(move_.pair()),
          copier_(pair_, Side::Old, context.control, context.spec.fullSpeed) {}

    std::vector<SetupStep> prepare() override {
        const MoveStatus status = move_.status();
        state_ = status.state;
        requireOldIsRead(status.state.phase);
        const FleetCheck check{.mismatches = move_.objectionsToCopy()};
        for (const auto& lines : {textsOf(check.mismatches), status.writersNotFollowing()}) {
            std::ranges::for_each(lines, [&](const Phrase& line) { context_.warn(line); });
        }
        if (status.writers.empty()) {
            context_.warn(words::noFollowers);
        }
        if (status.state.phase == MovePhase::Idle) {
            context_.note(WORDING("copyStartsWriting", "Writers that follow the move start writing to both fleets."));
        }
        if (pair_.sharesServers() && !move_.record().recordOfOld(move_.record().read())) {
            context_.note(
                WORDING("oldIsPublished",
                        "The fleets share servers, so the old fleet's settings are published beside the new one's."));
        }
        const bool setsDefault = chooseScheme();
        std::vector<Announcement> writers;
        std::ranges::transform(status.writers, std::back_inserter(writers), &MoveWriter::announcement);
        requireWritersKnow(copier_.targetScheme(), writers);
        const auto prepareNewFleet = [this, check, setsDefault](RunContext& /*run*/) {
            pair_.to.keyspace().requireWritable();
            check.require(context_.fleet, Write::Lists);
            if (setsDefault) {
                SchemeChoices(pair_.to.keyspace()).setDefaultScheme(copier_.targetScheme());
            }
        };
        const bool newHasLists = std::ranges::count(check.mismatches, MismatchKind::StoredLists, &Mismatch::kind) > 0;
        return {{.run = prepareNewFleet},
                {.run = std::bind_front(&CopyPlan::startWritingToBoth, this, newHasLists),
                 .revert = std::bind_front(&CopyPlan::stopWritingToBoth, this)},
                {.run = [this](RunContext& /*run*/) { copyPins(); }}};
    }

    void find(Findings& findings) override {
        const auto visit = [&](Side side, std::span<const ListInfo> lists) {
            findings.add(side == Side::Old ? forecast_.toCopy(lists, migratesFirst_) : forecast_.toDrop(lists));
        };
        for (const Error& failure :
             scanPair(pair_, context_.control, context_.spec.fullSpeed, context_.patience(), visit)) {
            context_.fail(failure.phrase());
        }
        sawEveryList_ = true;
        if (!forecast_.foundAny() && context_.control.proceed()) {
            context_.addMismatches(explainMissingLists(context_.fleet));
        }
    }

    void review(const std::string& /*instance*/, WorkItem& item) override {
        item.writtenTo = pair_.instanceName(copier_.targetOf(item.list()));
        // No server says what a copy has added, so a user's first list stands for their key in the totals.
        const bool firstOfUser = std::exchange(lastUser_, item.list().user) != item.list().user;
        item.bytesFreed -= std::exchange(item.bytesPerUser, 0) * (firstOfUser ? 1 : 0);
    }

    void change(RunContext& run) override {
        publishProgress(run, true);
        const auto copyAll = [this](Items open, InstanceWorker& worker) {
            publishProgress(worker.run, false);
            // A read, a write and a read again. The INFO in between is too short to take a share of the batch's time.
            worker.pacer.inBatches(open, 3, [this](Items batch) { copy(batch); });
        };
        run.workThroughItems(copyAll, RunContext::Order::Any);
    }

    void finish(RunContext& run, const JobReport& report) override {
        publishProgress(run, true);
        noteOutcome(run, report);
    }

    void summarize(JobReport& report) override { forecast_.summarize(report); }

private:
    void copy(Items batch) {
        const auto results = copier_.copy(listsOf(batch), std::bind_front(&CopyPlan::permitsFor, this));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (results[i].ok()) {
                batch[i]->settle(ItemState::Changed);
            } else if (results[i].error().kind() != ErrorKind::Cancelled) {
                batch[i]->noteError(results[i].error());
            }
        }
    }

    /// A copy would otherwise overwrite what users see.
    static void requireOldIsRead(MovePhase phase) {
        if (phase >= MovePhase::Switched) {
            throw Error(ErrorKind::Busy,
                        phase == MovePhase::Finished ? words::moveIsOver : words::moveIsAt("switched", "copying"));
        }
    }

    /// Gives whether the new fleet's default must be set.
    bool chooseScheme() {
        const CopyScheme chosen = schemeOfCopy(pair_);
        const Scheme ours = context_.keyspace.defaultSchemes(std::array{redis::Route()}).front();
        merges_ = traitsOf(ours).keepsTimes && traitsOf(chosen.scheme).keepsTimes;
        if (chosen.overruled) {
            context_.warn(*chosen.overruled);
        }
        copier_.setTargetScheme(chosen.scheme);
        migratesFirst_ = chosen.migratesFirst;
        context_.note((chosen.migratesFirst || pair_.shares().empty()
                           ? WORDING("storedAs", "The lists are stored as %1.")
                           : WORDING("copiesStoredAs", "The lists that are copied are stored as %1, and the others "
                                                       "keep their schemes."))(schemeNames(chosen.scheme)));
        return chosen.setsDefault;
    }

    void startWritingToBoth(bool newHasLists, RunContext& run) {
        const bool begun = run.records.hasItems();
        if (state_.phase == MovePhase::Idle) {
            // The old fleet must know of the move before a writer looks there, and earlier writers' traces must go.
            (void)move_.hearWriters(context_.control.stopToken());
        }
        const MoveStatus before = move_.status();
        const auto enter = [&](MoveState& state) {
            requireOldIsRead(state.phase);
            if (begun && state.copier != run.token()) {
                throw Error(ErrorKind::Busy, copySupersededText);
            }
            if (state.phase == MovePhase::Idle) {
                leftIdle_ = true;
                state.phase = MovePhase::Copying;
                state.began = systemTime();
                state.leftovers = state.leftovers || newHasLists;
                for (const MoveWriter& writer : before.writers) {
                    state.counted[writer.key()] = writer.announcement.following.faults;
                }
                std::erase_if(state.counted, [](const auto& entry) { return entry.second == WriterFaults(); });
                for (const Side side : bothSides) {
                    state.sides[side].marks = marksOf(before.servers[side]);
                }
            }
            if (!begun) {
                state.shares = pair_.shares();
                state.repeats = state.repeats || merges_;
                state.copier = run.token();
                state.copied = 0;
                state.withIds = merges_;
                state.toCopy = state.compared = std::nullopt;
            }
        };
        move_.record().update(enter, Shards::All);
        const MoveStatus heard = move_.hearWriters(context_.control.stopToken());
        state_ = heard.state;
        if (!heard.writers.empty() && leftIdle_) {
            // A call that began just before may still be on its way to the old fleet alone.
            sleepUnlessStopped(std::min(pair_.from.config().servers.timeout, Millis(500)),
                               context_.control.stopToken());
        }
    }

    bool stopWritingToBoth(RunContext& run) {
        if (leftIdle_) {
            move_.record().update(
                [&](MoveState& state) { state = state.copier == run.token() ? state.abandoned() : state; });
            (void)attempt([&] { return move_.hearWriters(context_.control.stopToken()); });
        }
        return true;
    }

    /// Where the old fleet has lost data, the new one may have the only good copy.
    [[nodiscard]] std::vector<ListCopier::Permit> permitsFor(std::span<const ListId> lists, bool again) const {
        using enum ListCopier::Permit;
        Arbiter arbiter(pair_, state_);
        std::vector<ListCopier::Permit> permits;
        for (const ListId& list : lists) {
            const Loss loss = arbiter.lossOf(Side::Old, list);
            // A list that we have just written, and that has then gone, was far likelier read than evicted.
            const bool trusted =
                arbiter.isWhole(Side::Old, list) || (again && loss != Loss::Restarted && loss != Loss::Flushed);
            permits.push_back(trusted ? Overwrite : arbiter.isWhole(Side::New, list) ? Leave : Raise);
        }
        return permits;
    }

    void noteOutcome(RunContext& run, const JobReport& report) {
        MoveStatus status = move_.status();
        const FleetRecord record = move_.record().update([&](MoveState& state) {
            if (state.copier != run.token() || state.phase != MovePhase::Copying) {
                return;
            }
            noteLossesForGood(state, status);
            // Lists that the new fleet had before are overwritten only from an old fleet that is whole.
            const bool replaced = !state.leftovers || status.isWhole(Side::Old);
            state.filled = state.filled || (report.clean() && replaced);
            state.repeats = state.withIds && (merges_ || report.clean());
        });
        if (const MoveState& state = record.move.value(); state.heldBack && !state.holdsBack()) {
            // Writers hold back repeats until they have read that. If this wait fails, the next step waits again.
            const auto heard = attempt([&] { return move_.hearWriters(context_.control.stopToken()); });
            status = heard.ok() ? heard.value() : status;
        }
        if (const auto lost = status.lostForGood()) {
            context_.warn(*lost);
        }
    }

    /// Where a user only changes shards, a pin goes along.
    void copyPins() {
        if (pair_.shares().empty()) {
            return;
        }
        const ScanOptions options{.fullSpeed = context_.spec.fullSpeed,
                                  .readLists = false,
                                  .pattern = context_.keyspace.layout().glob(KeyKind::Pin),
                                  .patience = context_.patience(),
                                  .stop = context_.control.stopToken()};
        const auto failures = scanFleet(pair_.from, options, [&](const ScanPage& page) {
            std::vector<SchemeChoice> pins;
            for (const ParsedKey& key : page.keys) {
                if (key.kind == KeyKind::Pin && !pair_.shared(key.user)) {
                    pins.push_back({key.user});
                }
            }
            std::ranges::transform(SchemeChoices(context_.keyspace).read(pins), pins.begin(),
                                   [](const Result<SchemeChoice>& pin) {
                                       return SchemeChoice{pin.value().user, nullptr, pin.value().value};
                                   });
            std::ranges::for_each(SchemeChoices(pair_.to.keyspace()).write(pins),
                                  [](const auto& one) { (void)one.value(); });
            return context_.control.proceed();
        });
        if (!failures.empty()) {
            throw Error(failures.front());
        }
    }

    /// Shows every operator how far it is, and stops the job if one of them has gone back.
    void publishProgress(RunContext& run, bool now) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock || (!now && SteadyClock::now() < progressDue_)) {
            return;
        }
        progressDue_ = SteadyClock::now() + std::chrono::seconds(2);
        const JobTotals totals = context_.control.progress().totals;
        bool superseded = false;
        (void)attempt([&] {
            move_.record().update([&](MoveState& state) {
                superseded = state.copier != run.token() || state.phase != MovePhase::Copying;
                if (!superseded) {
                    state.copied = totals.changed;
                    state.toCopy = totals.matched;
                    state.withIds = sawEveryList_ ? forecast_.carriesAllIds() : state.withIds;
                }
            });
        });
        if (superseded) {
            throw Error(ErrorKind::Busy, copySupersededText);
        }
    }

    JobContext& context_;
    Move move_;
    const FleetPair& pair_;
    ListCopier copier_;
    CopyForecast forecast_{context_, pair_, copier_};
    bool migratesFirst_ = false;
    MoveState state_; ///< As the copy began.
    bool leftIdle_ = false;
    bool merges_ = false; ///< Both fleets keep times, so a repeat can raise one, and must reach both from the start.
    bool sawEveryList_ = false; ///< A resumed job need not find its lists again.
    std::string lastUser_;
    std::mutex mutex_;
    SteadyClock::time_point progressDue_;
};

std::optional<JobSpec> migrationBeforeCopy(Fleet& fleet, const JobSpec& copy) {
    if (!copy.destination) {
        return std::nullopt;
    }
    const Move move(fleet, *copy.destination);
    const CopyScheme chosen = schemeOfCopy(move.pair());
    if (!chosen.migratesFirst || move.record().read().state().phase != MovePhase::Idle) {
        return std::nullopt;
    }
    const auto allowed = attempt([&] {
        move.pair().to.keyspace().requireWritable();
        FleetCheck{.mismatches = move.objectionsToCopy()}.require(fleet, Write::Lists);
    });
    // The copy will refuse to start. A read-only fleet can only preview, and that should show the migration.
    if (!allowed.ok() && !fleet.config().readOnly) {
        return std::nullopt;
    }
    return JobSpec{
        .kind = JobKind::Migrate, .target = chosen.scheme, .reason = copy.reason, .fullSpeed = copy.fullSpeed};
}

} // namespace

JobTraits copyJob(const JobSpec& spec) {
    return {.verb = WORDING("copyVerb", "Copy"),
            .icon = "migrate",
            .title = WORDING("copyTitle",
                             "Copy the lists to %1")(printable(std::filesystem::path(spec.source).filename().string())),
            .command = WORDING("copyCommand", "Copy %1"),
            .keeps = WORDING("copyKeeps", "The old fleet keeps its lists. Badges and lifetimes are carried over."),
            .loses = WORDING("copyLoses", "What the new fleet holds is replaced by the old fleet's lists."),
            .selectsLists = false,
            .setsChoices = true,
            .write = Write::NewData,
            .lease = LeaseUse::Always,
            .reach = JobReach::NewFleet,
            .takesShapes = true,
            .makePlan = planOf<CopyPlan>,
            .unfinished =
                [](Fleet& fleet, const JobSpec& copy, Journal& journal) {
                    return copy.destination ? Move(fleet, *copy.destination).unfinishedCopy(journal) : std::nullopt;
                },
            .prerequisite = migrationBeforeCopy};
}

} // namespace unread::ops

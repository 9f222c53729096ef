#include "fleetfile/duration.h"
#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/move/list_copier.h"
#include "ops/jobs/move/move.h"
#include "ops/jobs/move/pair_scan.h"
#include "ops/jobs/plans/plans.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "unread/batch.h"
#include "unread/scheme_choices.h"
#include "words/move.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace unread::ops {
namespace {

class CopyPlan : public JobPlan {
public:
    explicit CopyPlan(JobContext& context)
        : context_(context), move_(context.fleet, context.destination(context.spec.source)), pair_(move_.pair()),
          copier_(pair_, Side::Old, context.control, context.spec.fullSpeed) {
        if (!context.previewing()) {
            pair_.to.keyspace().requireWritable();
        }
    }

    [[nodiscard]] bool bulk() const override { return true; }

    void prepare() override {
        const MoveStatus status = move_.status();
        state_ = status.state;
        requireOldIsRead(status.state.phase);
        FleetCheck check{.mismatches = move_.objectionsToCopy()};
        if (!context_.previewing()) {
            check.require(context_.fleet, Write::Lists);
        }
        for (const auto& lines : {textsOf(check.mismatches), status.writersNotFollowing()}) {
            std::ranges::for_each(lines, [&](const Phrase& line) { context_.warn(line); });
        }
        if (status.writers.empty()) {
            context_.warn(words::noFollowers);
        }
        if (status.state.phase == MovePhase::Idle) {
            context_.note(words::copyStartsWriting);
        }
        if (pair_.sharesServers() && !move_.record().recordOfOld(move_.record().read())) {
            context_.note(words::oldIsPublished);
        }
        chooseScheme();
        if (!context_.previewing()) {
            startWritingToBoth(std::ranges::count(check.mismatches, MismatchKind::StoredLists, &Mismatch::kind) > 0);
            copyPins();
        }
    }

    void abandon() override {
        if (leftIdle_) {
            move_.record().update(
                [&](MoveState& state) { state = state.copier == context_.token() ? state.abandoned() : state; });
            (void)move_.hearWriters(context_.control.stopToken());
        }
    }

    void find(Findings& findings) override {
        const auto visit = [&](Side side, std::span<const ListInfo> lists) {
            findings.add(side == Side::Old ? toCopy(lists) : toDrop(lists));
        };
        for (const Error& failure :
             scanPair(pair_, context_.control, context_.spec.fullSpeed, context_.patience(), visit)) {
            context_.fail(failure.phrase());
        }
        sawEveryList_ = true;
        if (!foundAny_ && context_.control.proceed()) {
            context_.addMismatches(explainMissingLists(context_.fleet));
        }
    }

    void review(const std::string& instance, WorkItem& item) override {
        const bool firstOfUser = std::exchange(lastUser_, item.list.user) != item.list.user;
        item.bytesFreed -= firstOfUser ? item.bytesPerUser : 0;
        item.bytesPerUser = 0;
        // The engine charges an item to the instance that it was found on.
        growth_[instance] += item.bytesFreed;
        growth_[pair_.instanceName(copier_.targetOf(item.list))] -= item.bytesFreed;
    }

    [[nodiscard]] std::map<std::string, std::int64_t> growthElsewhere() const override { return growth_; }

    /// Lists that were copied before the old fleet restarted may be its only good copies.
    [[nodiscard]] bool writesTo(const std::string& instance) const override {
        return std::ranges::count(allPrimaries(pair_.to), instance,
                                  [this](const redis::Node* node) { return pair_.instanceName(*node); }) > 0;
    }

    void begin() override { publishProgress(true); }

    void apply(Chunk& /*chunk*/, Lane::Items open, Lane& lane) override {
        publishProgress(false);
        lane.inBatches(open, 4, [&](Lane::Items batch) {
            std::vector<ListId> lists;
            std::ranges::transform(batch, std::back_inserter(lists), &WorkItem::list);
            const auto results = copier_.copy(lists, std::bind_front(&CopyPlan::permitsFor, this));
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (results[i].ok()) {
                    batch[i]->settle(ItemState::Changed);
                } else if (results[i].error().kind() != ErrorKind::Cancelled) {
                    batch[i]->noteError(results[i].error());
                }
            }
        });
    }

    void finish(const JobReport& report) override {
        publishProgress(true);
        if (!context_.previewing()) {
            noteOutcome(report);
        }
        for (const auto& [count, sentence] :
             {std::pair{shared_.load(), words::listsStayPut}, {stale_.load(), words::staleListsDropped}}) {
            if (count > 0) {
                context_.note(sentence(count));
            }
        }
        if (onlyCounts_ > 0) {
            context_.warn(words::onlyCountsCarried(onlyCounts_));
        }
        noteSettings();
        if (context_.previewing()) {
            noteRoom(report);
        }
    }

private:
    /// A copy would otherwise overwrite what users see.
    static void requireOldIsRead(MovePhase phase) {
        if (phase >= MovePhase::Switched) {
            throw Error(ErrorKind::Busy,
                        phase == MovePhase::Finished ? words::moveIsOver : words::moveIsAt("switched", "copying"));
        }
    }

    /// A new fleet that names no scheme goes on in the old one's, and its shards must agree on it.
    void chooseScheme() {
        SchemeChoices choices(pair_.to.keyspace());
        const DefaultScheme theirs = choices.defaultScheme();
        const bool inherits =
            !theirs.stored && !pair_.to.opening().given.states(Setting::Scheme) && pair_.from.config().atomic();
        const Scheme scheme = inherits ? SchemeChoices(context_.keyspace).defaultScheme().scheme : theirs.scheme;
        if (const Scheme asked = pair_.to.settings().scheme;
            theirs.stored && asked != scheme && asked != pair_.from.settings().scheme) {
            context_.warn(words::defaultComesFirst(schemeNames(scheme), schemeNames(asked)));
        }
        copier_.setTargetScheme(scheme);
        context_.note(words::storedAs(schemeNames(scheme)));
        if (!context_.previewing() && (scheme != theirs.scheme || !theirs.uniform)) {
            choices.setDefaultScheme(scheme);
        }
    }

    void startWritingToBoth(bool newHasLists) {
        const bool begun = context_.records().hasItems();
        if (state_.phase == MovePhase::Idle) {
            // The old fleet must know of the move before a writer looks there, and earlier writers' traces must go.
            (void)move_.hearWriters(context_.control.stopToken());
        }
        const MoveStatus before = move_.status();
        const auto enter = [&](MoveState& state) {
            requireOldIsRead(state.phase);
            if (begun && state.copier != context_.token()) {
                throw Error(ErrorKind::Busy, words::copySuperseded);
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
                state.copier = context_.token();
                state.copied = 0;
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

    void noteOutcome(const JobReport& report) {
        MoveStatus status = move_.status();
        noteLossesForGood(status.state, status);
        move_.record().update([&](MoveState& state) {
            if (state.copier != context_.token() || state.phase != MovePhase::Copying) {
                return;
            }
            noteLossesForGood(state, status);
            // Lists that the new fleet had before are overwritten only from an old fleet that is whole.
            const bool replaced = !state.leftovers || status.isWhole(Side::Old);
            state.filled = state.filled || (report.clean() && replaced);
            state.repeats = report.clean() && onlyCounts_ == 0 && sawEveryList_;
        });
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
            std::vector<Choice> pins;
            for (const ParsedKey& key : page.keys) {
                if (key.kind == KeyKind::Pin && !pair_.shared(key.user)) {
                    pins.push_back({key.user});
                }
            }
            std::ranges::transform(SchemeChoices(context_.keyspace).read(pins), pins.begin(),
                                   [](const Result<Choice>& pin) {
                                       return Choice{pin.value().user, nullptr, pin.value().value};
                                   });
            std::ranges::for_each(SchemeChoices(pair_.to.keyspace()).write(pins),
                                  [](const auto& one) { (void)one.value(); });
            return context_.control.proceed();
        });
        if (!failures.empty()) {
            throw Error(failures.front());
        }
    }

    /// For each set that stays a set, the length of a few of its ids, unless they are numbers.
    std::vector<std::optional<std::int64_t>> textLengths(std::span<const ListInfo> lists) {
        Batch batch;
        std::map<std::size_t, Batch::Ticket> tickets;
        for (std::size_t i = 0; i < lists.size() && traitsOf(copier_.targetScheme()).listsIds; ++i) {
            if (lists[i].setSize > 0) {
                const KeyAddress set = context_.keyspace.locate(KeyKind::Set, lists[i].id, lists[i].node);
                tickets[i] = batch.add("SRANDMEMBER", set, {"3"});
            }
        }
        batch.run();
        std::vector<std::optional<std::int64_t>> lengths(lists.size());
        for (const auto& [i, ticket] : tickets) {
            lengths[i] = batch[ticket].ok() ? copier_.textLength(batch[ticket].value().texts()) : std::nullopt;
        }
        return lengths;
    }

    std::vector<Finding> toCopy(std::span<const ListInfo> lists) {
        const std::int64_t oldCap = pair_.from.settings().cap;
        const std::int64_t newCap = pair_.to.settings().cap;
        const auto textIds = textLengths(lists);
        std::vector<Finding> found;
        for (const ListInfo& list : lists) {
            foundAny_ = true;
            badgesChanged_ += oldCap != newCap && list.count >= std::min(oldCap, newCap) ? 1 : 0;
            if (pair_.shared(list.id.user)) {
                ++shared_;
                continue;
            }
            const bool withIds = list.holdsIds && copier_.transfer().carriesIds(list.scheme, copier_.targetScheme());
            onlyCounts_ += list.holdsIds && !withIds ? 1 : 0;
            const std::int64_t ids = withIds ? list.idsHeld().value_or(newCap) : 0;
            const footprint::Cost cost =
                copier_.costOf(list.id, ids, textIds.at(static_cast<std::size_t>(&list - lists.data())));
            WorkItem item{.list = list.id,
                          .bytesFreed = -cost.perList(),
                          .bytesPerUser = cost.perUser,
                          .journalBytes = std::min<std::int64_t>(ids * 16, 2048)}; // Its weight in a batch.
            if (!list.count && list.problem) {
                item.settle(ItemState::Failed, list.problem->phrase());
            }
            found.push_back({list.instance(), 0, std::move(item)});
        }
        return found;
    }

    std::vector<Finding> toDrop(std::span<const ListInfo> lists) {
        std::vector<Finding> found;
        for (ListId& list : onlyInNew(pair_, lists)) {
            ++stale_;
            found.push_back({pair_.instanceName(*lists.front().node), 0, {std::move(list)}});
        }
        // What is there already is replaced, so it takes no more room.
        const std::lock_guard lock(mutex_);
        for (const ListInfo& list : lists) {
            growth_[pair_.instanceName(*list.node)] -= pair_.shared(list.id.user) ? 0 : list.estimatedBytes;
        }
        return found;
    }

    /// Shows every operator how far it is, and stops the job if one of them has gone back.
    void publishProgress(bool now) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (context_.previewing() || !lock || (!now && SteadyClock::now() < progressDue_)) {
            return;
        }
        progressDue_ = SteadyClock::now() + std::chrono::seconds(2);
        const JobTotals totals = context_.control.progress().totals;
        bool superseded = false;
        (void)attempt([&] {
            move_.record().update([&](MoveState& state) {
                superseded = state.copier != context_.token() || state.phase != MovePhase::Copying;
                if (!superseded) {
                    state.copied = totals.changed;
                    state.toCopy = totals.matched;
                }
            });
        });
        if (superseded) {
            throw Error(ErrorKind::Busy, words::copySuperseded);
        }
    }

    void noteSettings() {
        const Settings& old = pair_.from.settings();
        const Settings& fresh = pair_.to.settings();
        if (old.cap != fresh.cap) {
            context_.warn(fresh.cap < old.cap
                              ? words::capFalls(badgesChanged_, old.cap, fresh.cap, fresh.badge(fresh.cap))
                              : words::capRises(badgesChanged_, old.cap, fresh.cap, old.badge(old.cap)));
        }
        if (old.retention != fresh.retention) {
            context_.warn(words::retentionChanges(formatDuration(old.retention), formatDuration(fresh.retention)));
        }
    }

    void noteRoom(const JobReport& report) {
        std::vector<std::string> fitting;
        for (const MemoryChange& change : report.memory) {
            const std::int64_t growth = change.after.value_or(0) - change.before.value_or(0);
            if (!change.limit || growth <= 0 ||
                !attempt([&] { return &context_.fleet.instance(change.instance); }).ok()) {
                continue;
            }
            const auto spare = static_cast<double>(fillLimit(*change.limit) - growth - passingBytes(growth));
            const double mark = std::floor(spare / static_cast<double>(*change.limit) * 100) / 100;
            if (change.fits()) {
                fitting.push_back(change.instance);
            } else if (mark > 0) {
                context_.note(words::cleanupMakesRoom(change.instance, formatPercent(mark, 0)));
            }
        }
        if (!fitting.empty()) {
            context_.note(words::bothFitOn(someOf(fitting)));
        }
    }

    JobContext& context_;
    Move move_;
    const FleetPair& pair_;
    ListCopier copier_;
    MoveState state_; ///< As the copy began.
    bool leftIdle_ = false;
    bool sawEveryList_ = false; ///< A resumed job need not find its lists again.
    std::string lastUser_;
    std::atomic<bool> foundAny_ = false;
    std::atomic<std::int64_t> shared_ = 0;
    std::atomic<std::int64_t> stale_ = 0;
    std::atomic<std::int64_t> onlyCounts_ = 0;
    std::atomic<std::int64_t> badgesChanged_ = 0;
    std::mutex mutex_;
    std::map<std::string, std::int64_t> growth_;
    SteadyClock::time_point progressDue_;
};

} // namespace

JobTraits copyJob(const JobSpec& spec) {
    return {.verb = words::copyVerb,
            .icon = "migrate",
            .title = words::copyTitle(printable(std::filesystem::path(spec.source).filename().string())),
            .command = words::copyCommand,
            .keeps = words::copyKeeps,
            .loses = words::copyLoses,
            .write = Write::NewData,
            .selectsLists = false,
            .setsChoices = true,
            .writesElsewhere = true,
            .makePlan = planOf<CopyPlan>};
}

} // namespace unread::ops

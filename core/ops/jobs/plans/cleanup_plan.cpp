#include "ops/jobs/memory_change.h"
#include "ops/jobs/plans/choices.h"
#include "ops/jobs/plans/finder.h"
#include "ops/jobs/plans/list_changer.h"
#include "ops/jobs/plans/plans.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "unread/servers/list_call.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>

namespace unread::ops {
namespace {

constexpr auto cleanupCommandText = WORDING("cleanupCommand", "Clean up %1");

/// Lists beyond the need that a running cleanup keeps at hand, since writers go on and estimates err.
constexpr std::int64_t reserveFactor = 4;
constexpr std::int64_t leastReserveBytes = 4 << 20;

/// Frees memory by forgetting ids, biggest and idlest first, until each instance is under the mark; and repairs.
class CleanupPlan : public JobPlan {
public:
    explicit CleanupPlan(JobContext& context) : context_(context), mark_(context.spec.cleanupMark()) {
        requireInput(
            !mark_ || (*mark_ > 0 && *mark_ <= 1),
            WORDING("badCleanupMark", "the mark of a cleanup is a share of maxmemory, above 0% and up to 100%"));
        context_.setReached(mark_ ? std::optional(false) : std::nullopt);
    }

    std::vector<SetupStep> prepare() override {
        if (!mark_) {
            return {};
        }
        std::vector<redis::Node*> nodes = context_.keyspace.client().primaries();
        const auto& named = context_.spec.selection.instances;
        std::erase_if(nodes, [&](const redis::Node* node) {
            return !named.empty() && std::ranges::find(named, node->address()) == named.end();
        });
        std::vector<Result<std::int64_t>> excesses(nodes.size(), std::int64_t{0});
        inParallel(nodes.size(), [&](std::size_t i) { excesses[i] = attempt([&] { return excessOn(*nodes[i]); }); });
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!excesses[i].ok()) {
                context_.fail(excesses[i].error().phrase());
            } else if (excesses[i].value() > 0) {
                instances_[nodes[i]->address()].excess = excesses[i].value();
            }
        }
        allHeard_ = std::ranges::all_of(excesses, &Result<std::int64_t>::ok);
        if (instances_.empty() && allHeard_) {
            context_.note(WORDING("noneOverMark", "No instance is over %1 of its maxmemory.")(markText()));
        }
        return {};
    }

    void find(Findings& findings) override {
        Selection selection = context_.spec.selection;
        if (mark_ && !context_.spec.repair) {
            if (instances_.empty()) {
                return;
            }
            selection.instances.clear();
            std::ranges::for_each(instances_, [&](const auto& entry) { selection.instances.push_back(entry.first); });
        }
        findLists(context_, context_.fleet, selection, findings,
                  [this](const ListInfo& list, Finding& finding) { assess(list, finding); });
    }

    void review(const std::string& instance, WorkItem& item) override {
        if (mark_ && item.action == Action::Shrink) {
            schedule(instances_.at(instance), item);
        }
        if (item.open() && item.action == Action::Shrink) {
            schemes_.insert(item.scheme);
        }
        cutSets_ += item.open() && item.action == Action::Shrink && isCut(item.scheme) ? 1 : 0;
    }

    void change(RunContext& run) override { run.workThroughItems(std::bind_front(&CleanupPlan::apply, this)); }

    void summarize(JobReport& report) override {
        if (!report.applied() && !instances_.empty()) {
            context_.note(WORDING("stopsAtMark", "It stops when the servers report that they are under %1, so it may "
                                                 "change more or fewer lists than this.")(markText()));
        }
        if (!report.applied()) {
            noteFateOfLists(context_, schemes_);
        }
        if (!report.applied() && cutSets_ > 0) {
            const std::int64_t cap = context_.keyspace.settings().cap;
            context_.warn(PLURAL("cutsSets",
                                 "It cuts %n plain set of the service to %1. Its badge stays %2, but the service sees "
                                 "SCARD fall, at most from %3 to %4.",
                                 "It cuts %n plain sets of the service to %1. Their badges stay %2, but the service "
                                 "sees SCARD fall, at most from %3 to %4.")(
                cutSets_, words::idCount(cap), context_.keyspace.settings().badge(cap), formatCount(largestCut_),
                formatCount(cap)));
        }
        if (mark_) {
            report.reached = warnOfMissedMarks(report) && allHeard_;
        }
    }

private:
    void apply(Items open, InstanceWorker& worker) {
        std::int64_t excess = mark_ ? 0 : INT64_MAX;
        const auto shrinks = [](const WorkItem* item) { return item->action == Action::Shrink; };
        if (mark_ && !isRelieved(worker.instance) && std::ranges::any_of(open, shrinks)) {
            const auto now = attempt([&] { return excessOn(holderOf(worker, *open.front())); });
            if (!now.ok()) {
                std::ranges::for_each(open, [&](WorkItem* item) { item->noteError(now.error()); });
                return;
            }
            excess = now.value();
            if (excess <= 0) {
                const std::lock_guard lock(mutex_);
                relieved_.insert(worker.instance);
            }
        }
        // Only as many as should do. The server is then asked again.
        const bool relieved = excess <= 0;
        std::vector<WorkItem*> due;
        for (WorkItem* item : open) {
            const bool optional = item->action == Action::Shrink && item->state == ItemState::Pending;
            if (optional && relieved) {
                spare(*item);
            } else if (optional && excess <= 0) {
                break;
            }
            if (item->open()) {
                excess -= std::max<std::int64_t>(0, item->bytesFreed);
                due.push_back(item);
            }
        }
        if (!due.empty()) {
            changeLists(due, worker);
        }
    }

    [[nodiscard]] bool isCut(Scheme scheme) const {
        return scheme == Scheme::Set && context_.keyspace.config().externalWriters();
    }

    /// Whether there was none.
    bool warnOfMissedMarks(const JobReport& report) {
        bool all = true;
        for (const MemoryChange& memory : report.memory) {
            const auto pressure = instances_.find(memory.instance);
            if (pressure == instances_.end() || !memory.after || !memory.limit) {
                all = all && pressure == instances_.end();
                continue;
            }
            const double share = static_cast<double>(*memory.after) / static_cast<double>(*memory.limit);
            const bool reached =
                !report.applied() ? pressure->second.scheduled >= pressure->second.excess : isRelieved(memory.instance);
            if (!reached && share >= mark_) {
                all = false;
                constexpr auto wouldMissMark =
                    WORDING("wouldMissMark", "%1 cannot be brought under %2: it would stay at %3 once "
                                             "the lists that match have forgotten their ids.");
                constexpr auto missedMark =
                    WORDING("missedMark", "%1 cannot be brought under %2: it is still at %3 once the "
                                          "lists that match have forgotten their ids.");
                context_.warn((!report.applied() ? wouldMissMark : missedMark)(memory.instance, markText(),
                                                                               formatPercent(share)));
            }
        }
        return all;
    }
    struct Pressure {
        std::int64_t excess = 0;    ///< Bytes over the mark at the start.
        std::int64_t scheduled = 0; ///< What its open items should free.
    };

    void schedule(Pressure& pressure, WorkItem& item) const {
        const std::int64_t reserve =
            context_.isPreview() ? 0 : std::max(leastReserveBytes, pressure.excess * reserveFactor);
        if (pressure.scheduled >= pressure.excess + reserve) {
            spare(item);
            return;
        }
        item.journalBytes = pressure.scheduled < pressure.excess ? item.journalBytes : 0;
        pressure.scheduled += item.bytesFreed;
    }

    bool isRelieved(const std::string& instance) {
        const std::lock_guard lock(mutex_);
        return relieved_.contains(instance);
    }

    /// The worker's instance, or the one that has replaced it.
    redis::Node& holderOf(const InstanceWorker& worker, const WorkItem& item) {
        redis::Client& client = context_.keyspace.client();
        const auto primaries = client.primaries();
        const auto own = std::ranges::find(primaries, worker.instance, &redis::Node::address);
        return own != primaries.end() ? **own
                                      : client.node(locateIds(context_.keyspace, item.list(), item.scheme).route);
    }

    [[nodiscard]] std::string markText() const { return formatPercent(mark_.value_or(0), 0); }

    std::int64_t excessOn(redis::Node& node) {
        const redis::Info info = settledMemory(node);
        const auto limit = info.maxBytes();
        if (!limit) {
            context_.warn(WORDING("noLimitToMark",
                                  "%1 has no maxmemory, so there is no mark to bring it under.")(node.address()));
            return 0;
        }
        // A little under, so that a connection more or less does not put it back over.
        constexpr double headroom = 0.998;
        return info.usedBytes().value_or(0) - std::llround(static_cast<double>(*limit) * mark_.value_or(1) * headroom);
    }

    void assess(const ListInfo& list, Finding& finding) {
        WorkItem& item = finding.item;
        item.state = ItemState::Skipped;
        if (context_.spec.repair) {
            estimate(context_, list, Action::Repair, item);
        }
        if ((mark_ ? !instances_.contains(finding.instance) : context_.spec.repair) ||
            (list.badCounter && item.open())) {
            return;
        }
        WorkItem shrunk = item;
        estimate(context_, list, Action::Shrink, shrunk);
        if (shrunk.open() && shrunk.bytesFreed > 0 && !(item.open() && list.orphanedFilter())) {
            if (isCut(list.scheme)) {
                const std::lock_guard lock(mutex_);
                largestCut_ = std::max(largestCut_, list.setSize.value_or(0));
            }
            shrunk.alsoRepair = item.open();
            item = std::move(shrunk);
            const std::chrono::duration<double, std::chrono::days::period> idle =
                list.idle(context_.keyspace.settings()).value_or(Millis(0));
            finding.rank = static_cast<double>(item.bytesFreed) * (1 + idle.count());
        }
    }

    /// The list keeps its ids. If it needs a repair, it still gets that.
    static void spare(WorkItem& item) {
        if (std::exchange(item.alsoRepair, false)) {
            item.action = Action::Repair;
            item.bytesFreed = item.journalBytes = 0;
        } else {
            item.settle(ItemState::Skipped);
        }
    }

    JobContext& context_;
    std::optional<double> mark_;
    std::map<std::string, Pressure> instances_; ///< Those over the mark.
    bool allHeard_ = true;
    std::set<Scheme> schemes_;
    std::int64_t cutSets_ = 0;
    std::int64_t largestCut_ = 0;
    std::mutex mutex_;
    std::set<std::string> relieved_;
};

Phrase cleanupTitle(const JobSpec& spec) {
    const Phrase lists = spec.selection.describe();
    const auto mark = spec.cleanupMark();
    if (!mark) {
        return (spec.repair ? WORDING("repairTitle", "Repair %1") : cleanupCommandText)(lists);
    }
    const std::string share = formatPercent(*mark, 0);
    return spec.selection.everything()
               ? (spec.repair ? WORDING("repairAllToMarkTitle", "Repair and clean up to under %1")
                              : WORDING("cleanAllToMarkTitle", "Clean up to under %1"))(share)
               : (spec.repair ? WORDING("repairToMarkTitle", "Repair and clean up %1 to under %2")
                              : WORDING("cleanToMarkTitle", "Clean up %1 to under %2"))(lists, share);
}

} // namespace

JobTraits cleanupJob(const JobSpec& spec) {
    return {
        .verb = WORDING("cleanupVerb", "Clean up"),
        .icon = "cleanup",
        .purpose = WORDING("cleanupPurpose", "Free memory on full instances, or repair lists. Badges stay."),
        .title = cleanupTitle(spec),
        .command = cleanupCommandText,
        .keeps = spec.repair ? WORDING("repairKeeps", "Every badge stays as it is.") : words::badgesAndLifetimesStay,
        .loses =
            spec.repair && !spec.below
                ? WORDING("repairLoses",
                          "Keys that never expire get a lifetime, and filters without a counter are dropped.")
                : WORDING("cleanupLoses",
                          "The ids of the lists that it reaches are forgotten, so a repeat of an earlier message would "
                          "count again. Another service's plain set is cut to the cap instead, so its SCARD falls."),
        .editsLists = true,
        .makePlan = planOf<CleanupPlan>,
        .makeReverser = makeListReverser};
}

} // namespace unread::ops

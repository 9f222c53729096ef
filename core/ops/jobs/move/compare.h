#pragma once

#include "ops/fleet/scan/pacer.h"
#include "ops/jobs/contract/findings.h"
#include "ops/jobs/job_control.h"
#include "ops/jobs/move/arbiter.h"
#include "ops/jobs/move/move_status.h"

namespace unread::ops {

struct CompareOptions {
    bool repair = false;
    bool fullSpeed = false;
    std::optional<Keep> keep{};
};

struct Comparison {
    static constexpr std::size_t mostExamples = 100;

    std::int64_t compared = 0;
    std::int64_t repaired = 0;
    std::int64_t different = 0;   ///< Those that are left, with those that could not be read.
    BySide<std::int64_t> wrong{}; ///< Of those: how many are wrong, or may be, in each fleet.
    std::int64_t undecided = 0;   ///< Of those: how many have no copy that is known to be whole.
    std::int64_t excused = 0;     ///< Others that differ, with neither copy wrong.
    std::vector<Phrase> doubts{}; ///< With undecided lists: what speaks against each fleet.
    std::vector<ListRemark> examples{};
    std::vector<Error> failures{}; ///< Instances whose lists may have been missed.
    std::vector<Phrase> warnings{};
    std::vector<JobId> jobs{}; ///< That have made the repairs.

    [[nodiscard]] bool clean() const { return different == 0 && failures.empty(); }
};

/// Whose ids the other fleet must remember for a list to be the same in both.
enum class Ids : bool { OfOld, OfBoth };
/// The new fleet's ids matter only where the old one may have lost some, and can be given them back.
[[nodiscard]] Ids idsToCompare(const FleetPair& pair, const MoveStatus& status);

/// The lists that a compare hands to a repair job.
struct RepairOrder {
    Findings lists;
    std::int64_t size = 0;
    std::optional<Keep> keep;
    Ids ids = Ids::OfOld;
};

/// A list that is not the same in both fleets.
struct Difference {
    std::size_t position = 0; ///< Among those that were asked about.
    Phrase text{};
    Result<BySide<ListContents>> contents = BySide<ListContents>();
};

/// With what both fleets hold of each. A list that cannot be read differs too.
[[nodiscard]] std::vector<Difference> differencesOf(const FleetPair& pair, std::span<const ListId> lists, Ids ids);

/// Finds the lists that differ. Its memory does not grow with the fleets. Its calls throw Cancelled if it is stopped.
class Comparer {
public:
    Comparer(const FleetPair& pair, const CompareOptions& options, Ids ids, JobControl& control);

    /// Looks at every list on both sides, and takes those that differ for suspects.
    void scan();
    [[nodiscard]] bool hasSuspects() const { return suspects_->size > 0; }
    /// Looks at the suspects again. Those that still differ go into the result; or, with `repair`, those that can be
    /// repaired are given back, and are the next suspects.
    std::shared_ptr<RepairOrder> sift(const MoveState& state, bool repair);

    Comparison result;

private:
    void lookAt(Side side, std::span<const ListInfo> lists);
    void siftBatch(std::vector<ListId> batch, const MoveState& state, bool repair);
    void suspect(std::vector<ListId> lists);
    void note(const ListId& list, const Phrase& reason, BySide<bool> wrong);

    const FleetPair& pair_;
    const CompareOptions& options_;
    Ids ids_;
    JobControl& control_;
    Pacer pacer_;
    std::mutex mutex_;
    std::shared_ptr<RepairOrder> suspects_ = std::make_shared<RepairOrder>();
};

} // namespace unread::ops

#pragma once

#include "ops/jobs/move/list_copier.h"
#include "ops/jobs/plans/plans.h"

#include <atomic>

namespace unread::ops {

/// Turns the lists that a copy's scan finds into its work, and tells the operator what the copy means for them.
/// Several threads may give it lists at once.
class CopyForecast {
public:
    CopyForecast(JobContext& context, const FleetPair& pair, ListCopier& copier)
        : context_(context), pair_(pair), copier_(copier) {}

    /// For lists of the old fleet. With `migratesFirst`, those that stay where they are should have the new scheme.
    [[nodiscard]] std::vector<Finding> toCopy(std::span<const ListInfo> lists, bool migratesFirst);
    /// For lists of the new fleet.
    [[nodiscard]] std::vector<Finding> toDrop(std::span<const ListInfo> lists);
    /// Gives the job its notes and warnings.
    void summarize(const JobReport& report);

    [[nodiscard]] bool foundAny() const { return foundAny_; }
    [[nodiscard]] bool carriesAllIds() const { return onlyCounts_ == 0; }

private:
    void noteSettings();
    void noteRoom(const JobReport& report);

    JobContext& context_;
    const FleetPair& pair_;
    ListCopier& copier_;
    std::atomic<bool> foundAny_ = false;
    std::atomic<std::int64_t> shared_ = 0;
    std::atomic<std::int64_t> stale_ = 0;
    std::atomic<std::int64_t> onlyCounts_ = 0;
    std::atomic<std::int64_t> endless_ = 0;
    std::atomic<std::int64_t> waiting_ = 0;
    std::atomic<std::int64_t> badgesChanged_ = 0;
};

} // namespace unread::ops

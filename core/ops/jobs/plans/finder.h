#pragma once

#include "ops/jobs/contract/job_plan.h"

#include <algorithm>

namespace unread::ops {

/// Fills in what the job would do with a list that matches. If it throws, the list fails.
using Assessor = std::function<void(const ListInfo& list, Finding& finding)>;

/// Finds the selection's lists in `fleet`, by their names or by a scan, on all instances at once.
/// Instances that cannot be reached go into the report.
void findLists(JobContext& context, Fleet& fleet, const Selection& selection, Findings& findings,
               const Assessor& assess);

/// The instance on which the list belongs.
[[nodiscard]] redis::Node& homeOf(Keyspace& keyspace, const ListId& name);

/// Splits names by the instance that serves their user, and gives `work` each instance's in paced batches, on a
/// thread for each. Once `work` has returned an error, the rest of that instance's go to `giveUp` instead.
void eachBatchOfNames(Keyspace& keyspace, JobControl& control, bool fullSpeed, std::span<const ListId> names,
                      const std::function<std::optional<Error>(std::span<const ListId>)>& work,
                      const std::function<void(std::span<const ListId>, const Error&)>& giveUp);

template <class Value>
[[nodiscard]] bool allUnreachable(const std::vector<Result<Value>>& results) {
    return std::all_of(results.begin(), results.end(), [](const Result<Value>& result) {
        return !result.ok() && result.error().kind() == ErrorKind::Unreachable;
    });
}

} // namespace unread::ops

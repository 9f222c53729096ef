#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/audit/judge.h"

namespace unread::ops {

inline constexpr std::int64_t largestAuditSample = 100'000;

/// Is given each list that is wrong, from any thread.
using WrongListVisitor = std::function<void(const ListInfo& list, const std::string& instance, const Moment& moment,
                                            const Judgement& found)>;

/// Holds the lists that an Audit's spec selects against the truth, at a gentle pace. It changes nothing. Throws
/// Cancelled, or what the truth throws.
[[nodiscard]] AuditReport audit(Fleet& fleet, const JobSpec& spec, Truth& truth, JobControl& control,
                                const WrongListVisitor& visit = {});

/// The same for about that many users, against a database.
[[nodiscard]] AuditReport auditSample(Fleet& fleet, const DatabaseSpec& database, std::int64_t users,
                                      const std::stop_token& stop);

/// Whether users may have read since then: a writer runs or has run, an operator's job has, or there is no telling.
[[nodiscard]] bool mayHaveReadsSince(Fleet& fleet, Timestamp time);

} // namespace unread::ops

#pragma once

#include "ops/jobs/audit/truth.h"
#include "ops/jobs/work_item.h"
#include "unread/list_reader.h"

namespace unread::ops {

/// How far Redis and a database may be apart in time without a fault.
inline constexpr Millis settlingTime{2000};
/// How far off a list's time of change may be, since it is worked out from its lifetime.
inline constexpr Millis lifetimeSlack{250};

/// For a database that is asked at that time.
[[nodiscard]] inline Moment momentOfAsking(Timestamp now) {
    return {Moment::Knows::Present, now - settlingTime, now - settlingTime};
}

/// When a list last took a message, as closely as its lifetime tells.
struct LastMessage {
    Timestamp earliest{};
    Timestamp latest{};
};
[[nodiscard]] LastMessage lastMessageOf(const ListInfo& list, const Keyspace& keyspace);

struct Judgement {
    /// The `difference` of a list whose badge is right, but whose ids differ or are unknown.
    static constexpr std::int64_t onlyBadgeAgrees = 1;

    WrongCount counts{AuditVerdict::Right};
    /// A hash of what is amiss, or 0 if the very ids agree.
    std::int64_t difference = 0;
    std::vector<NewItem> items{}; ///< What the list should hold, oldest first.
    bool onlyLosesIds = false;    ///< A message that it lacks may have been retracted since.
};

/// Whether a list that tells only its count may seem right by chance. One that is too high does if a message comes just
/// after it was read. So the database must have given the same rows before the reading and after.
[[nodiscard]] bool mayAgreeByChance(const Judgement& found, const ListState& list, TruthRows before, TruthRows after,
                                    const Settings& settings);

/// What a database and a list showed at least `settlingTime` ago.
struct EarlierLook {
    Timestamp began{};
    TruthRows rows{};
    std::int64_t difference = 0;
};

/// Whether what is found now cannot be due to messages and reads on their way. Both looks' rows must be sorted.
[[nodiscard]] bool confirms(const EarlierLook& earlier, const Judgement& found, const ListState& list,
                            const TruthRows& rows, const Moment& moment, const Keyspace& keyspace);

/// For each message that has a time on both sides: how much later its row's is.
[[nodiscard]] std::vector<Millis> leadsOf(const TruthRows& rows, const ListState& list);

/// Holds a list against the truth's rows. What has happened to it since that moment is not held against it.
[[nodiscard]] Judgement judge(const ListState& list, TruthRows rows, const Moment& moment, const Keyspace& keyspace,
                              const std::optional<GivenList>& given = {});

} // namespace unread::ops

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

/// The looks at one list and its rows in a database. At least `settlingTime` must pass between them.
class Looks {
public:
    /// Adds a look. Gives whether what it found cannot be due to messages and reads on their way.
    bool confirm(const Judgement& found, const ListState& list, TruthRows rows, const Moment& moment,
                 const Keyspace& keyspace);
    [[nodiscard]] bool onlyBadgeAgreed() const { return difference_ == Judgement::onlyBadgeAgrees; }

private:
    // Of the last look.
    std::optional<std::int64_t> difference_;
    std::optional<Millis> ttl_;
    TruthRows rows_;
    std::optional<TruthRows> fellShortOf_; ///< The rows that were not new, if the count was too low even for them.
};

/// For each message that has a time on both sides: how much later its row's is.
[[nodiscard]] std::vector<Millis> leadsOf(const TruthRows& rows, const ListState& list);

/// Holds a list against the truth's rows. What has happened to it since that moment is not held against it.
[[nodiscard]] Judgement judge(const ListState& list, TruthRows rows, const Moment& moment, const Keyspace& keyspace,
                              const std::optional<GivenList>& given = {});

} // namespace unread::ops

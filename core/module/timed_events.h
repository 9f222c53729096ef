#pragma once

#include "unread/schemes/timed_field.h"

// What a message, a retraction and a read do to a timed list, as in `lua/lib/timed.lua`. Each takes a pruned list.
namespace unread::module {

/// The server's time, and the writer's settings.
struct Rules {
    Timestamp now{};
    Millis retention{0};
    std::size_t cap = 0;
};

/// A time further ahead than this is refused.
inline constexpr std::chrono::minutes furthestAhead{5};

/// About nine years. A stamp tells apart times within twice that.
inline constexpr Millis longestRetention{std::int64_t{1} << 38};

/// What the scripts answer for a message.
enum class MessageState : std::int8_t { Covered = -2, TooOld = -1, Repeat = 0, New = 1 };

struct MessageOutcome {
    MessageState state;
    bool changed = false;
};

struct RetractionOutcome {
    bool fell = false;
    bool changed = false;
};

/// A message that changes the list also gives it the writer's retention.
MessageOutcome addMessage(TimedField& list, std::int64_t fingerprint, std::optional<Timestamp> at, const Rules& rules);
RetractionOutcome retractMessage(TimedField& list, std::int64_t fingerprint, std::optional<Timestamp> at,
                                 const Rules& rules);
/// With `notesTime` the list keeps when this read came, so that a repair does not bring back what it cleared.
void markRead(TimedField& list, std::optional<Timestamp> upTo, bool notesTime, const Rules& rules);

} // namespace unread::module

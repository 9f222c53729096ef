#pragma once

#include "unread/schemes/timed_field.h"

namespace unread {

/// A timed list as of some moment, less what its retention or its marker covers.
struct TimedEntry : TimedField {
    std::optional<Timestamp> lastRead{}; ///< When it was last marked read without a time. It is no retraction here.

    [[nodiscard]] bool hasItems() const { return !isOnlyMarker() || lastRead; }
    /// When its last message expires; or, if it has none, its marker and retractions.
    [[nodiscard]] Timestamp ends() const;
    [[nodiscard]] bool holds(std::string_view id) const;
    /// The time of the id's retraction, if one is remembered.
    [[nodiscard]] std::optional<Timestamp> retractionOf(std::string_view id) const;
    /// Whether it has only messages with their times, so that a merge with another copy loses nothing.
    [[nodiscard]] bool mergeable() const;
};

/// `userMarker` is the marker for all of the user's types. Throws Damaged for a bad field or a later format.
[[nodiscard]] TimedEntry decodeTimed(std::string_view field, Timestamp now, std::optional<Timestamp> userMarker = {});

} // namespace unread

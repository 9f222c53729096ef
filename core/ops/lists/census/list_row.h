#pragma once

#include "unread/tools/list_info.h"

namespace unread::ops {

/// A list as tables, exports and selections see it. It points into the ListInfo or Census that it came from.
struct ListRow {
    std::string_view user{};
    std::string_view type{};
    std::string_view instance{};
    Scheme scheme = Scheme::Set;
    std::optional<std::int64_t> count{};
    std::optional<std::int64_t> setSize{};
    std::optional<double> fillRatio{};
    std::int64_t estimatedBytes = 0;
    bool bytesMeasured = false; ///< False where MEMORY is denied, and `estimatedBytes` is a model's figure.
    std::optional<Millis> ttl{};
    Phrase problem{}; ///< Empty for a sound list.
    bool holdsIds = false;
    bool hasCounter = false;
    bool lacksLifetime = false;
    bool misplaced = false;
    bool hasLeftovers = false;
    bool badCounter = false; ///< Its counter is below zero, or holds no count.

    /// The larger of its count and its set.
    [[nodiscard]] std::int64_t size() const { return std::max(count.value_or(0), setSize.value_or(0)); }
};

[[nodiscard]] ListRow rowOf(const ListInfo& list);

} // namespace unread::ops

#pragma once

#include "unread/servers/keyspace.h"

#include <algorithm>

namespace unread {

/// Unread messages by age: one count for each seventh of the retention, and one for all that are older.
struct MessageAges {
    static constexpr std::size_t buckets = 8;

    std::array<std::int64_t, buckets> counts{};

    /// A census calls this for every message, and doubles divide several times as fast as integers.
    void add(Millis age, std::int64_t messages, Millis retention) {
        constexpr double last = buckets - 1;
        const double sevenths = static_cast<double>(age.count()) * last / static_cast<double>(retention.count());
        counts.at(static_cast<std::size_t>(static_cast<int>(std::clamp(sevenths, 0.0, last)))) += messages;
    }
    void add(const MessageAges& more);
    [[nodiscard]] std::int64_t total() const;
};

/// What is stored for one list. What does not apply, or is not known, is empty.
struct ListInfo {
    ListId id{};
    Scheme scheme = Scheme::Set;
    std::optional<std::int64_t> count{};
    std::optional<std::int64_t> setSize{};
    std::optional<std::int64_t> fingerprints{}; ///< Set for an entry in the user's key, which is packed or timed.
    std::optional<double> fillRatio{};
    std::optional<BloomGeometry> geometry{};
    /// MEMORY USAGE of its keys and of their lifetimes' entries. For an entry, its share of the user's key.
    std::optional<std::int64_t> bytes{};
    /// `bytes`, or a model's figure where MEMORY is denied.
    std::int64_t estimatedBytes = 0;
    /// The part of that which remembers ids.
    std::int64_t idBytes = 0;
    std::optional<Millis> ttl{};
    bool exists = false;   ///< False if nothing is stored; `scheme` is then where the next id would go.
    bool holdsIds = false; ///< False after a clear.
    bool hasCounter = false;
    bool lacksLifetime = false;     ///< One of its keys never expires.
    bool misplaced = false;         ///< It lies where the ring does not look.
    redis::Node* node = nullptr;    ///< Where its ids lie, or else its counter.
    std::optional<Error> problem{}; ///< A key of the wrong type, or a damaged value.

    bool searched = false;        ///< The ring cannot say where it belongs, so it is worked on where it lies.
    bool negativeCounter = false; ///< Its count is 0, and `problem` has the counter's value.
    bool badCounter = false;      ///< Its counter holds no count. A read or a repair mends that.
    /// Set if a writer with older code has started keys beside its entry or filter: what those take.
    std::optional<std::int64_t> leftoverBytes{};
    std::optional<std::int64_t> packedCount{}; ///< All that a packed entry holds, whatever the cap.
    std::optional<Millis> dayLength{};         ///< A seventh of the retention that its entry was written with.
    /// The length of a filter that does not record its geometry, and how many of its bits are set.
    std::optional<std::pair<std::int64_t, std::int64_t>> bareFilter{};
    std::optional<Timestamp> marker{}; ///< Of a timed list: the time up to which it was read.
    std::int64_t fingerprintSum = 0;   ///< Of a timed list's ids. It tells whether two lists hold the same ones.
    bool onlyLastRead = false;         ///< It is timed, and keeps nothing but when it was last read.
    MessageAges ages{};                ///< All zero unless it keeps the times or the days of its messages.

    /// Whether this is no list, but the read marker for all of the user's types. It has the type "", and is saved,
    /// migrated and moved like a timed list.
    [[nodiscard]] bool isUserMarker() const { return id.type.empty() && scheme == Scheme::Timed && !problem; }
    /// Whether it is a timed list with nothing unread, which has only a marker or retractions.
    [[nodiscard]] bool onlyRemembers() const {
        return exists && scheme == Scheme::Timed && count == 0 && !leftoverBytes;
    }
    [[nodiscard]] std::string instance() const { return node != nullptr ? node->address() : std::string(); }
    /// The number of ids that it holds: exact, or for a filter an estimate. Empty for a filter that is full.
    [[nodiscard]] std::optional<std::int64_t> idsHeld() const;
    /// The larger of its count and its ids: what "size" means in a selection.
    [[nodiscard]] std::int64_t size() const;
    /// The retention less the remaining lifetime. A packed list may have been idle for up to a `dayLength` more.
    [[nodiscard]] std::optional<Millis> idle(const Settings& settings) const;
    /// A filter whose counter is gone swallows every repeat while its badge shows nothing.
    [[nodiscard]] bool orphanedFilter() const {
        return traitsOf(scheme).holder == KeyKind::Filter && holdsIds && !hasCounter && !problem && !leftoverBytes;
    }
    [[nodiscard]] bool overfull() const {
        return fillRatio && geometry && geometry->missChance(*fillRatio) >= BloomGeometry::overfullChance;
    }
    /// Throws the problem if it hides the count.
    void requireCount() const;
};

/// The count in a reply to GET, with 0 for a counter that is below zero. Throws Damaged if it is no number.
[[nodiscard]] std::optional<std::int64_t> parseCounter(const redis::Reply& reply, std::string_view key);
/// Gives the list the count of a counter that holds `value`, or the problem with that.
void takeCounter(ListInfo& list, const redis::Reply& value, std::string_view key, const redis::Node& node);

} // namespace unread

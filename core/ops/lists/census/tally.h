#pragma once

#include "ops/fleet/scan/scanner.h"
#include "ops/lists/census/census.h"

#include <unordered_map>

namespace unread::ops {

/// What a census has seen on one instance, and what that says of the keys that it has not.
class InstanceTally {
public:
    /// `keys` is how many the instance holds, if that is known.
    InstanceTally(std::optional<std::int64_t> keys, std::int64_t cap) : keys_(keys), cap_(cap) {}

    /// Counts the page's keys, and weighs some of those that are not ours. Asks the server.
    void addKeys(const ScanPage& page);
    /// For lists that the census had not seen yet, in the order of their page.
    void addList(const ListInfo& list, const std::string& type);
    /// Takes back a set or an entry that has turned out to be only part of its list, but not its messages' ages. Not
    /// for a sample.
    void remove(const ListRow& row, const std::string& type);
    /// For an instance that is left before its last page: asks what bounds the bytes that were not seen.
    void stopEarly(redis::Node& node);

    [[nodiscard]] std::int64_t keysSeen() const { return keysSeen_; }
    [[nodiscard]] std::int64_t listsSeen() const { return whole_.lists; }
    [[nodiscard]] bool ended() const { return stoppedEarly_ || sawLastPage_; }
    [[nodiscard]] bool partial() const { return stoppedEarly_; }

    /// Adds the instance to the census, scaled up if it was left early. Margins are the caller's, from the variances.
    void addTo(Census& census, const redis::Node& node) const;
    [[nodiscard]] double listsVariance() const { return variance(whole_.lists, listSquares_); }
    [[nodiscard]] double bytesVariance() const { return variance(whole_.bytes, byteSquares_); }
    /// Memory in use that the scaled-up sample does not account for. A few huge sets that it missed may hold it.
    [[nodiscard]] double unexplainedBytes() const;

private:
    void countBadge(std::optional<std::int64_t> count, int lists);
    [[nodiscard]] double scale() const;
    [[nodiscard]] double variance(std::int64_t sum, double squares) const;
    [[nodiscard]] std::optional<std::int64_t> otherBytes() const;

    std::optional<std::int64_t> keys_;
    std::int64_t cap_;
    std::optional<std::int64_t> dataBytes_;
    StoreKind store_ = StoreKind::Main;
    std::int64_t keysSeen_ = 0;
    bool stoppedEarly_ = false;
    bool sawLastPage_ = false;

    Share whole_;
    std::int64_t problems_ = 0;
    bool bytesMeasured_ = true;
    std::unordered_map<std::string, std::map<Scheme, Share>> byType_;
    std::array<std::int64_t, Census::sizeBuckets> setSizes_{};
    std::array<std::int64_t, Census::fillBuckets> fillRatios_{};
    std::int64_t overfullFilters_ = 0;
    std::array<std::int64_t, Census::badgeBuckets> badges_{};
    std::int64_t badgesAtCap_ = 0;
    MessageAges ages_;

    // The sample's unit is the key, and a packed key gives several lists.
    Share lastKey_;
    std::string lastPackedUser_;
    double listSquares_ = 0;
    double byteSquares_ = 0;

    std::int64_t otherKeys_ = 0;
    std::int64_t otherKeysWeighed_ = 0;
    std::int64_t otherBytesWeighed_ = 0;
    std::set<std::string> abandoned_;
};

} // namespace unread::ops

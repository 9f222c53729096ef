#pragma once

#include "ops/fleet/scan/scanner.h"
#include "ops/settings/list_evidence.h"
#include "ops/settings/ring_fit.h"

#include <mutex>
#include <unordered_map>

namespace unread::ops {

/// What a scan shows of the settings that the data was written with. Its size is bounded. Thread-safe.
class ScanEvidence {
public:
    explicit ScanEvidence(Fleet& fleet);

    /// May ask the page's server for a few members of sets.
    void add(const ScanPage& page);
    void add(std::span<const ListInfo> lists);
    /// Adds the first pages of each instance: a few hundred lists in all. Without `instances`, of every one.
    void addSample(std::vector<std::string> instances = {});

    [[nodiscard]] std::vector<Mismatch> mismatches() const;
    /// Those; and where few keys or none belong to a list, what is there instead, for which it asks the servers.
    [[nodiscard]] std::vector<Mismatch> mismatchesAndMissingLists() const;
    [[nodiscard]] Suggestion likelySettings() const;

private:
    void addKeys(const ScanPage& page);
    void addOtherKeys(const ScanPage& page);
    void addMembers(const ScanPage& page);
    [[nodiscard]] Mismatch idsMismatch() const;
    [[nodiscard]] Mismatch namesMismatch() const;
    [[nodiscard]] Mismatch typesMismatch() const;

    Fleet& fleet_;
    std::optional<KeyLayout> anyType_;    ///< Another service's layout, with the types left open.
    std::optional<KeyLayout> otherNames_; ///< The same with the other encoding of names.
    mutable std::mutex mutex_;
    ListEvidence lists_;
    std::int64_t listKeys_ = 0;
    std::int64_t otherKeys_ = 0;
    std::map<StoreKind, std::vector<PlacedKey>> placed_;
    std::map<const redis::Node*, std::size_t> placedFrom_;
    std::unordered_map<std::string, std::int64_t> types_;
    std::int64_t keysWithOtherNames_ = 0;
    std::string otherName_;
    std::size_t setsAsked_ = 0;
    std::vector<std::string> members_;
};

} // namespace unread::ops

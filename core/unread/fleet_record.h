#pragma once

#include "unread/keyspace.h"
#include "unread/shared_settings.h"

// What a fleet's servers know of it: the record that an operator has published, and its writers' announcements.
namespace unread {

/// "Shard 2 of 3" is {1, 3}. A fleet that is not sharded by the client has one.
struct ShardPlace {
    std::size_t index = 0;
    std::size_t count = 1;

    bool operator==(const ShardPlace&) const = default;
};

struct FleetRecord {
    std::string id{};
    std::string name{};
    Timestamp published{};
    SharedSettings settings{};
    ShardPlace place{}; ///< Of the shard that holds this copy.

    bool operator==(const FleetRecord&) const = default;
};

struct Announcement {
    std::string token{}; ///< Tells apart the writers of one host.
    std::string host{};
    std::string client{}; ///< "C++ 1.0.0".
    SharedSettings settings{};
    std::optional<ShardPlace> place{}; ///< What it takes this shard for. Empty behind a proxy.
    std::string phase{};               ///< Of the move that it follows, if any.

    bool operator==(const Announcement&) const = default;
};

[[nodiscard]] std::string encodeRecord(const FleetRecord& record);
/// Throws Damaged for a bad value or a later format.
[[nodiscard]] FleetRecord decodeRecord(std::string_view value);
/// The fields that `lua/announce.lua` takes.
[[nodiscard]] std::string encodeAnnouncement(const Announcement& announcement);

/// What one shard says.
struct ShardFacts {
    redis::Route route{};
    std::string address{};
    std::optional<Error> failure{}; ///< It did not say; or, if Damaged, its record cannot be read.
    std::string stored{};           ///< The record's value.
    std::optional<FleetRecord> record{};
    std::vector<Announcement> writers{};
    /// In a ring: the earlier shard that is the same server under another name.
    std::optional<std::size_t> sameAs{};
    /// In a ring: the shard of which this one is a replica.
    std::optional<std::size_t> replicaOf{};
};

struct FleetFacts {
    std::vector<ShardFacts> shards{};

    /// The newest copy of the record that most shards hold, or null.
    [[nodiscard]] const FleetRecord* record() const;
    /// Each live writer once, by host.
    [[nodiscard]] std::vector<Announcement> writers() const;
    /// Whether any shard has answered.
    [[nodiscard]] bool heard() const;
};

/// Asks every shard, with plain reads. Never throws.
[[nodiscard]] FleetFacts readFleetFacts(Keyspace& keyspace);

/// Puts the record on every shard of `facts`, each with its place. Throws, having written nothing, if a shard had not
/// answered; and throws Busy if somebody else has published since the facts were read.
void writeFleetRecord(Keyspace& keyspace, const FleetFacts& facts, FleetRecord record);

/// 16 random hex digits, for a fleet or a writer.
[[nodiscard]] std::string randomId();

} // namespace unread

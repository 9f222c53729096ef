#pragma once

#include "unread/servers/announcement.h"

// What a fleet's servers know of it: the record that an operator has published, and its writers' announcements.
namespace unread {

struct FleetRecord {
    std::string id{};
    std::string name{};
    Timestamp published{};
    SharedSettings settings{};
    ShardPlace place{}; ///< Of the shard that holds this copy.
    std::optional<MoveState> move{};
    bool retired = false; ///< A move out of this fleet has been finished.
    /// Rises when a move into or out of the fleet is finished, so that no copy from before can ever count again.
    std::int64_t generation = 0;
    Timestamp since{};        ///< When it was first published.
    Timestamp acknowledged{}; ///< Operators know of the data that was lost up to then.

    /// Of two copies of a fleet's record, the later one counts.
    [[nodiscard]] bool isLaterThan(const FleetRecord& other) const {
        return id == other.id && generation != other.generation ? generation > other.generation
                                                                : published > other.published;
    }
    bool operator==(const FleetRecord&) const = default;
};

[[nodiscard]] std::string encodeRecord(const FleetRecord& record);
/// Throws Damaged for a bad value or a later format.
[[nodiscard]] FleetRecord decodeRecord(std::string_view value);
/// The lines that can be read, of a value that has a record on each.
[[nodiscard]] std::vector<FleetRecord> recordsIn(std::string_view value);

/// What one shard says.
struct ShardFacts {
    redis::Route route{};
    std::string address{};
    std::optional<Error> failure{};      ///< It did not say; or, if Damaged, its record cannot be read.
    std::string stored{};                ///< The record's value.
    std::optional<FleetRecord> record{}; ///< If the server is in two fleets, the one that is more like ours.
    std::vector<FleetRecord> movesOut{}; ///< Its copies of the records of fleets that it is, or was, moved into.
    std::vector<Announcement> writers{};
    /// Announcements that have ended, less those that came back with the file that the server started from.
    std::vector<StoredAnnouncement> formerWriters{};
    std::optional<Timestamp> lastWriterEnded{}; ///< When a writer last withdrew, or its announcement ran out.
    bool evictsAnyKey = false;                  ///< It has evicted keys, under a policy that spares none of ours.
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
    /// The latest record of the fleet that one with these settings is, or was, moved into. Null if there is none.
    [[nodiscard]] const FleetRecord* moveOut(const SharedSettings& ours) const;
};

/// Asks every shard, with plain reads. Never throws.
[[nodiscard]] FleetFacts readFleetFacts(Keyspace& keyspace);

/// The latest record of a fleet with exactly this layout, if there is one. Throws if no shard has one, and one has not
/// answered.
[[nodiscard]] std::optional<FleetRecord> ownRecord(const Keyspace& keyspace, const FleetFacts& facts);

enum class Shards : bool { All, ThoseThatAnswer };

/// Puts the record on the shards of `facts`, each with its place, and beside any with another id. For Shards::All it
/// throws, having written nothing, if one had not answered. Throws Busy if somebody else has published since the facts
/// were read.
void writeFleetRecord(Keyspace& keyspace, const FleetFacts& facts, FleetRecord record, Shards shards = Shards::All);

} // namespace unread

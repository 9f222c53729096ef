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

/// Writers use the old fleet; write both and read the old; write both and read the new; use the new.
enum class MovePhase : std::uint8_t { Idle, Copying, Switched, Finished };
inline constexpr EnumNames<MovePhase, 4> movePhaseNames{"phase", {"idle", "copying", "switched", "finished"}};

/// Where a move stands. The record of the fleet that it leads to holds this.
struct MoveState {
    MovePhase phase = MovePhase::Idle;
    /// For each shard, the number from 1 of the old fleet's shard with the same server and key names, or 0. Empty if
    /// there is none.
    std::vector<std::size_t> shares{};
    std::string copier{}; ///< Names the job that copies.
    std::int64_t copied = 0;
    std::optional<std::int64_t> toCopy{};
    std::optional<std::int64_t> compared{}; ///< By the last compare that reached its end.
    std::int64_t different = 0;
    /// By token, the missed writes of each writer when the last clean compare began, or at the switch.
    std::map<std::string, std::int64_t> missedBefore{};
    /// The old fleet's id, if it has one, and the identity of its addresses.
    std::vector<std::string> from{};

    bool operator==(const MoveState&) const = default;
};

/// Whether the user's lists are the same keys on the same server in both fleets.
[[nodiscard]] bool listsAreShared(Keyspace& old, Keyspace& fresh, std::span<const std::size_t> shares,
                                  std::string_view user);

/// How far two fleets are from naming and placing lists alike. 0 if they do.
[[nodiscard]] int layoutDistance(const SharedSettings& ours, std::size_t ourShards, const SharedSettings& theirs,
                                 std::size_t theirShards);

struct FleetRecord {
    std::string id{};
    std::string name{};
    Timestamp published{};
    SharedSettings settings{};
    ShardPlace place{}; ///< Of the shard that holds this copy.
    std::optional<MoveState> move{};
    bool retired = false; ///< A move out of this fleet has been finished.

    bool operator==(const FleetRecord&) const = default;
};

struct Announcement {
    std::string token{}; ///< Tells apart the writers of one host.
    std::string host{};
    std::string client{}; ///< "C++ 1.0.0".
    SharedSettings settings{};
    std::optional<ShardPlace> place{}; ///< What it takes this shard for. Empty behind a proxy.
    std::string phase{};               ///< Of the move that it follows, if any.
    std::int64_t missedWrites = 0;     ///< On the side of that move which it does not read.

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
    std::optional<Error> failure{};      ///< It did not say; or, if Damaged, its record cannot be read.
    std::string stored{};                ///< The record's value.
    std::optional<FleetRecord> record{}; ///< If the server is in two fleets, the one that is more like ours.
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

/// The newest record of a fleet with exactly this layout, if there is one. Throws if no shard has one, and one does not
/// answer.
[[nodiscard]] std::optional<FleetRecord> readMoveRecord(Keyspace& keyspace);

enum class Shards : bool { All, ThoseThatAnswer };

/// Puts the record on the shards of `facts`, each with its place, and beside any with another id. For Shards::All it
/// throws, having written nothing, if one had not answered. Throws Busy if somebody else has published since the facts
/// were read.
void writeFleetRecord(Keyspace& keyspace, const FleetFacts& facts, FleetRecord record, Shards shards = Shards::All);

/// 16 random hex digits, for a fleet or a writer.
[[nodiscard]] std::string randomId();

} // namespace unread

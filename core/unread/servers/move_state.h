#pragma once

#include "unread/servers/fields.h"
#include "unread/servers/keyspace.h"

namespace unread {

/// Writers use the old fleet; write both and read the old; write both and read the new; use the new.
enum class MovePhase : std::uint8_t { Idle, Copying, Switched, Finished };
inline constexpr EnumNames<MovePhase, 4> movePhaseNames{"phase", {"idle", "copying", "switched", "finished"}};

[[nodiscard]] constexpr bool writesBoth(MovePhase phase) {
    return phase == MovePhase::Copying || phase == MovePhase::Switched;
}

/// One of a move's two fleets.
enum class Side : std::uint8_t { Old, New };
inline constexpr EnumNames<Side, 2> sideNames{"fleet", {"old", "new"}};
inline constexpr std::array bothSides{Side::Old, Side::New};

[[nodiscard]] constexpr Side otherSide(Side side) {
    return side == Side::Old ? Side::New : Side::Old;
}

[[nodiscard]] constexpr Side sideRead(MovePhase phase) {
    return phase >= MovePhase::Switched ? Side::New : Side::Old;
}

template <class Value>
struct BySide {
    Value old{};
    Value fresh{};

    Value& operator[](Side side) { return side == Side::Old ? old : fresh; }
    const Value& operator[](Side side) const { return side == Side::Old ? old : fresh; }
    bool operator==(const BySide&) const = default;
};

/// What one writer has counted since it started.
struct WriterFaults {
    BySide<std::int64_t> missed{}; ///< Writes that were acknowledged, though they failed on that side.
    std::int64_t unsure = 0;       ///< Writes that failed their call, and may have reached one side.

    [[nodiscard]] std::int64_t allMissed() const { return missed.old + missed.fresh; }
    bool operator==(const WriterFaults&) const = default;
};

/// While a primary's run, evictions and flushes stay the same, it has lost no data.
struct ServerMark {
    std::string run{}; ///< Changes with a restart or a failover.
    std::int64_t evictions = 0;
    std::int64_t flushes = 0;
    std::int64_t commands = 0; ///< Falls only if the counters are reset, which would hide the other two.

    bool operator==(const ServerMark&) const = default;
};

/// Why one fleet may lack writes that the other has.
struct Gaps {
    std::int64_t missedWrites = 0;
    std::int64_t silentWriters = 0; ///< They stopped without withdrawing, so their last missed writes are unknown.
    std::int64_t bypasses = 0;      ///< How often something was seen to write only to the other fleet.

    [[nodiscard]] bool any() const { return *this != Gaps(); }
    bool operator==(const Gaps&) const = default;
};

/// What is known of one fleet since it was last found whole.
struct SideState {
    std::vector<ServerMark> marks{}; ///< Of its primaries at that time.
    Gaps gaps{};
    std::int64_t wrong = 0; ///< Lists that the last compare left wrong, or in doubt, on this side.
    /// The positions of the primaries that have lost lists of which the other fleet may have had no copy.
    std::set<std::size_t> lostForGood{};

    bool operator==(const SideState&) const = default;
};

/// Where a move stands. The record of the fleet that it leads to holds this.
struct MoveState {
    MovePhase phase = MovePhase::Idle;
    /// For each shard, the number from 1 of the old fleet's shard with the same server and key names, or 0. Empty if
    /// there is none.
    std::vector<std::size_t> shares{};
    bool repeats = false; ///< What the old fleet takes for a repeat goes to the new one too, since that has the ids.

    std::vector<std::string> from{}; ///< The old fleet's id, if it has one, and the identity of its addresses.
    std::string fromLayout{};        ///< As keep_record.lua takes it, without the addresses.
    std::string fromAddresses{};     ///< A digest, which a writer can work out too.
    std::string to{};                ///< The identity of the new fleet's addresses.
    std::string toAddresses{};       ///< Like `fromAddresses`.

    Timestamp began{};
    std::string copier{}; ///< Names the job that copies.
    std::int64_t copied = 0;
    std::optional<std::int64_t> toCopy{};
    bool leftovers = false; ///< The new fleet may have held lists before the copy.
    bool withIds = false;   ///< The copy has found no list of which it can carry only the count.
    bool filled = false;    ///< The new fleet has been given every list.
    bool dropped = false;   ///< The dropping of the old keys has begun, and has not been undone.

    std::optional<std::int64_t> compared{}; ///< By the last compare that reached its end.
    std::int64_t different = 0;
    Timestamp comparedAt{};
    bool wentBack = false; ///< Since that compare.
    BySide<SideState> sides{};
    std::int64_t unsureWrites = 0;
    /// Writers may have held back repeats since the old servers were last checked for a restart.
    bool heldBack = false;
    /// By writer, the faults that are counted in `sides` and `unsureWrites` already.
    std::map<std::string, WriterFaults> counted{};

    /// Whether writers keep from the new fleet what the old one takes for a repeat.
    [[nodiscard]] bool holdsBack() const { return phase == MovePhase::Copying && !repeats; }
    /// The state in which the move is idle again. What was lost stays on record.
    [[nodiscard]] MoveState abandoned() const {
        return {.leftovers = true, .sides = {{.lostForGood = sides.old.lostForGood}}};
    }
    bool operator==(const MoveState&) const = default;
};

[[nodiscard]] Fields fieldsOf(const MoveState& move);
[[nodiscard]] std::optional<MoveState> moveIn(Fields& fields);

/// Whether the move is out of a fleet that names and places its lists like that.
[[nodiscard]] bool leadsFrom(const MoveState& move, const SharedSettings& settings, std::size_t shards);

/// Whether the user's lists are the same keys on the same server in both fleets.
[[nodiscard]] bool listsAreShared(Keyspace& old, Keyspace& fresh, std::span<const std::size_t> shares,
                                  std::string_view user);

} // namespace unread

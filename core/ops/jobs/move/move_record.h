#pragma once

#include "ops/jobs/move/fleet_pair.h"

namespace unread::ops {

/// The new fleet's record, which holds the state of the move. It is kept on every shard of both fleets and on this
/// machine, and the latest copy counts.
class MoveRecord {
public:
    struct Copies {
        BySide<FleetFacts> facts{};
        std::optional<FleetRecord> latest{};

        [[nodiscard]] MoveState state() const { return latest ? latest->move.value_or(MoveState()) : MoveState(); }
    };

    explicit MoveRecord(const FleetPair& pair) : pair_(pair) {}

    /// Throws if no copy is found and a shard of the new fleet has not answered, and Mismatch if the new fleet is in a
    /// move from another one.
    [[nodiscard]] Copies read() const;
    /// Puts the latest copy back wherever it is missing or an earlier one stands, as far as that can be written.
    void restore(const Copies& copies) const;
    /// Publishes the state as `change` leaves it, and gives the record. `change` is called again if somebody else
    /// publishes meanwhile. `shards` is about the new fleet's.
    FleetRecord update(const std::function<void(MoveState&)>& change, Shards shards = Shards::ThoseThatAnswer) const;

    [[nodiscard]] bool isFromOld(const Copies& copies) const;
    /// The old fleet's own record.
    [[nodiscard]] std::optional<FleetRecord> recordOfOld(const Copies& copies) const;

private:
    [[nodiscard]] std::vector<std::string> namesOfOld(const Copies& copies) const;
    void write(const Copies& copies, const FleetRecord& record, Shards shards) const;

    const FleetPair& pair_;
};

} // namespace unread::ops

#pragma once

#include "unread/servers/fleet_record.h"

namespace unread {

/// A copy of a fleet's record, which is put back on shards that have lost it or hold an earlier one. For one thread.
class RecordKeeper {
public:
    /// What a shard held. Silent if it did not say.
    enum class Held : std::uint8_t { Same, Older, None, Newer, Silent };
    enum class OldWasCopied : std::uint8_t { Yes, No, Perhaps };

    struct Round {
        std::vector<Held> held{};
        std::optional<Error> failure{};
    };

    /// `old` is the fleet that is moved into this one, if there is one and its servers can be reached.
    explicit RecordKeeper(Keyspace& fleet, Keyspace* old = nullptr) : fleet_(fleet), old_(old) {}
    RecordKeeper(Keyspace& fleet, const FleetRecord& record, Keyspace* old = nullptr)
        : fleet_(fleet), old_(old), record_(record), line_(encodeRecord(record)) {}

    // These take the latest copy that they meet. They never throw, and write to no fleet that is read-only.
    Round keepOnOwnShards() { return keep(fleet_, fleetRecordKey, true); }
    Round keepOnOldShards(bool restores) { return old_ != nullptr ? keep(*old_, moveKey, restores) : Round(); }

    [[nodiscard]] const std::optional<FleetRecord>& record() const { return record_; }
    /// What the record alone can say of `old`.
    [[nodiscard]] OldWasCopied oldWasCopied() const { return oldWasCopied_; }

private:
    Round keep(Keyspace& servers, std::string_view key, bool restores);
    Held take(const redis::Reply& reply);

    Keyspace& fleet_;
    Keyspace* old_;
    std::optional<FleetRecord> record_;
    std::string line_; ///< As it was stored, with any fields that this release does not know.
    OldWasCopied oldWasCopied_ = OldWasCopied::Yes;
};

/// Notes in a move's state what a writer needs to tell whether its two sides are these fleets.
void describeFleets(Keyspace& old, Keyspace& fresh, MoveState& state);

} // namespace unread

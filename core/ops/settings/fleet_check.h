#pragma once

#include "ops/fleet/fleet.h"
#include "ops/settings/mismatch.h"
#include "unread/tools/list_info.h"

// No change rests on a guessed setting: every write of an operator's is first held against the servers here.
namespace unread::ops {

struct FleetCheck {
    FleetFacts facts{};
    std::vector<Announcement> writers{};
    std::vector<Mismatch> mismatches{};

    /// Whether a record or a writer says what the settings are.
    [[nodiscard]] bool vouchedFor() const { return facts.record() != nullptr || !writers.empty(); }
    /// Adds what the data shows, unless it was found already. Where the settings are vouched for, lists that were
    /// written with earlier ones refuse nothing.
    void add(std::vector<Mismatch> fromData);
    /// Throws Mismatch if anything refuses that write, unless the fleet's settings are trusted.
    void require(const Fleet& fleet, Write write) const;
};

/// Asks what the servers know. Unless `write` is Write::Keys, it also looks at a sample of the lists. `ignored` is not
/// compared. Never throws.
[[nodiscard]] FleetCheck checkFleet(Fleet& fleet, Write write, std::optional<Setting> ignored = {});

/// The fullest check, for showing: it also says why lists may be missing.
[[nodiscard]] FleetCheck surveyFleet(Fleet& fleet);

/// Throws ReadOnly or Mismatch unless an operator may make that write now.
void requireAgreement(Fleet& fleet, Write write);

/// Throws Mismatch if any of those writers would fail on a list in that scheme. Trusting the settings does not lift
/// that.
void requireWritersKnow(Scheme scheme, std::span<const Announcement> writers);
/// The same for the fleet's live writers.
void requireWritersKnow(Scheme scheme, Fleet& fleet);

/// Why a look-up may have found less than there is, from a sample of the keys.
[[nodiscard]] std::vector<Mismatch> explainMissingLists(Fleet& fleet);

/// What to tell someone who looks at these lists of one user: how they contradict the settings, or if there are
/// none or they are misplaced, why.
[[nodiscard]] std::vector<Mismatch> explainLists(Fleet& fleet, std::span<const ListInfo> lists);

/// Throws Busy while writers write both fleets of a move, since an operator's write would reach only one of them.
void requireNoOpenMove(Fleet& fleet);

/// Throws if an operator may not add ids to that list, or take them out. Gives the mismatches that do not refuse it.
[[nodiscard]] std::vector<Mismatch> checkWriteByHand(Fleet& fleet, const ListId& written, bool adds);

struct RecordedByHand {
    Recorded recorded{};
    std::vector<Mismatch> mismatches{}; ///< Those that did not refuse it.
};

/// Counts one message for an operator. Refuses to start a second list for one that lies on another shard.
RecordedByHand recordByHand(Fleet& fleet, const Message& message);

struct RetractedByHand {
    Retracted retracted{};
    std::vector<Mismatch> mismatches{}; ///< Those that did not refuse it.
};

/// Takes one message back for an operator. Refuses where the list lies on another shard, as it would not be found.
RetractedByHand retractByHand(Fleet& fleet, const Message& message);

} // namespace unread::ops

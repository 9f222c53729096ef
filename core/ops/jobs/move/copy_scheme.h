#pragma once

#include "ops/jobs/move/fleet_pair.h"

namespace unread::ops {

/// The scheme that a move leads to.
struct CopyScheme {
    Scheme scheme = usualScheme;
    bool setsDefault = false; ///< The new fleet's servers do not all give that scheme yet.
    /// Some lists stay where they are, so no copy converts them. The old fleet is migrated in place instead.
    bool migratesFirst = false;
    std::optional<Phrase> overruled{}; ///< Why it is not the one that the new fleet's file asks for.
};

/// Asks both fleets for their default schemes.
[[nodiscard]] CopyScheme schemeOfCopy(const FleetPair& pair);

/// Whether a migration to `target` leaves a list in `scheme` as it is until that is read.
[[nodiscard]] constexpr bool waitsFor(Scheme target, Scheme scheme) {
    return scheme != target && !traitsOf(scheme).listsIds;
}
[[nodiscard]] Phrase describeWaiting(std::int64_t lists);

} // namespace unread::ops

#pragma once

#include "ops/keys/member_reader.h"

namespace unread::ops {

/// The most members that one combination or question may hold in memory.
inline constexpr std::int64_t mostMembersHeld = 5'000'000;
inline constexpr std::size_t mostKeysCombined = 1000;

/// Throws InvalidInput if there are more than `mostMembersHeld` in those keys.
void requireHoldable(std::span<const KeyFacts> keys);

struct Combined {
    std::vector<KeyFacts> keys{};
    /// By name. If one of the keys is a sorted set, by score, and scores add up as in ZUNION, ZINTER and ZDIFF.
    std::vector<Member> members{};
    bool scored = false;
    bool onServer = false;
    /// Element m counts the members that are in exactly the keys whose bits are set in m.
    /// Empty unless the overlap of two or three keys was asked for.
    std::vector<std::int64_t> regions{};
};

struct CombineOptions {
    bool overlap = false;
    /// Up to this many members in all, which take about a millisecond, keys that lie together are combined there.
    std::int64_t mostOnServer = 4000;
    std::stop_token stop{};
};

/// A missing key is an empty set. Throws WrongType for a key that is neither a set nor a sorted set.
/// A member that is added or removed while the keys are being streamed may or may not be seen.
[[nodiscard]] Combined combineKeys(Fleet& fleet, const Combination& combination, const CombineOptions& options = {});

/// Whether the members of a region, as in `Combined::regions`, are part of the result.
[[nodiscard]] bool regionInResult(SetOperation operation, std::size_t region, std::size_t keyCount);

} // namespace unread::ops

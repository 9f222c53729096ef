#pragma once

#include "ops/fleet/fleet.h"

namespace unread::ops {

/// Whether a primary has kept all that it was given since its fleet was last found whole.
enum class Loss : std::uint8_t {
    None,
    Evicted,
    Flushed,
    CountersReset, ///< By CONFIG RESETSTAT, so a flush or an eviction would not show.
    Restarted,     ///< Or another server has taken its place.
    Unknown,       ///< It does not answer or denies INFO, or there is no mark to hold it against.
};

struct ServerLook {
    redis::Node* node = nullptr;
    Result<ServerMark> mark = ServerMark();

    [[nodiscard]] Loss lossSince(std::span<const ServerMark> marks) const;
    /// A sentence, which is empty for Loss::None.
    [[nodiscard]] Phrase describeLoss(std::span<const ServerMark> marks) const;
};

/// Never throws.
[[nodiscard]] ServerLook lookAtServer(redis::Node& node);
/// Each primary of the fleet.
[[nodiscard]] std::vector<ServerLook> lookAtServers(Fleet& fleet);
/// Of those that have told theirs.
[[nodiscard]] std::vector<ServerMark> marksOf(std::span<const ServerLook> looks);

[[nodiscard]] constexpr bool mayHaveLostData(Loss loss) {
    return loss != Loss::None && loss != Loss::Unknown;
}

} // namespace unread::ops

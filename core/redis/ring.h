#pragma once

#include "redis/options.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace unread::redis {

/// Picks a shard by the fleet's rule, exactly as the service's own client or proxy does.
class Ring {
public:
    explicit Ring(const ServerOptions& options);

    /// The position in `endpoints` of the shard that owns `text`. Empty if the rule cannot say: always for `search`,
    /// and under `modulo` for text that is no number.
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view text) const;
    /// The same, with the first shard where the rule cannot say.
    [[nodiscard]] std::uint32_t shardOf(std::string_view text) const { return find(text).value_or(0); }

private:
    [[nodiscard]] std::uint32_t shardAfter(std::int64_t position) const;

    RingNaming rule_;
    bool escapes_;
    std::uint32_t shardCount_;
    /// Signed, because Java orders them so.
    std::vector<std::pair<std::int64_t, std::uint32_t>> points_;
};

/// The names that `ketama` hashes: `shard_names`, or else each address, as twemproxy names a server without one.
[[nodiscard]] std::vector<std::string> ketamaNames(const ServerOptions& options);

} // namespace unread::redis

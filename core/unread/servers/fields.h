#pragma once

#include "unread/servers/shared_settings.h"

// The text form of the fleet's record and of announcements: `name=value` pairs between spaces. A reader skips the
// names that it does not know.
namespace unread {

using Fields = std::map<std::string, std::string, std::less<>>;

/// "Shard 2 of 3" is {1, 3}. A fleet that is not sharded by the client has one.
struct ShardPlace {
    std::size_t index = 0;
    std::size_t count = 1;

    bool operator==(const ShardPlace&) const = default;
};

[[nodiscard]] std::string fieldsText(Fields fields, const SharedSettings& settings,
                                     const std::optional<ShardPlace>& place);
[[nodiscard]] Fields fieldsIn(std::string_view text);
/// Throws InvalidInput for a value that this release does not know.
[[nodiscard]] SharedSettings settingsIn(const Fields& fields);
[[nodiscard]] std::optional<ShardPlace> placeIn(Fields& fields);

/// How far two fleets are from naming and placing lists alike. 0 if they do.
[[nodiscard]] int layoutDistance(const SharedSettings& ours, std::size_t ourShards, const SharedSettings& theirs,
                                 std::size_t theirShards);

/// 16 random hex digits, for a fleet or a writer.
[[nodiscard]] std::string randomId();

} // namespace unread

#pragma once

#include "unread/schemes/config.h"

#include <map>

namespace unread {

/// The settings that everyone who uses a fleet must agree on.
enum class Setting : std::uint8_t {
    Keys, ///< The templates.
    Writers,
    Names,
    Ids,
    Types,
    Scheme,
    Retention,
    Expiry,
    Cap,
    Hash,
    FilterSize, ///< Bits and hashes.
    Counters,   ///< Whether there is a counter store.
    Ring,
    ShardBy,
    ShardNames,
    ShardWeights,
};
inline constexpr EnumNames<Setting, 16> settingNames{"setting",
                                                     {"keys", "writers", "names", "ids", "types", "scheme", "retention",
                                                      "expiry", "cap", "hash", "filter", "counters", "ring", "shard_by",
                                                      "shard_names", "shard_weights"}};

[[nodiscard]] constexpr bool isAboutSharding(Setting setting) {
    return setting >= Setting::Ring;
}

/// Settings in the text form that the servers keep, which `docs/storage.md` describes.
using SharedSettings = std::map<Setting, std::string>;

/// Every setting. Two configurations that behave alike give the same text.
[[nodiscard]] SharedSettings sharedSettingsOf(Config config);
/// One setting, exactly as the configuration has it.
[[nodiscard]] std::string settingText(const Config& config, Setting setting);
/// The reverse. Throws InvalidInput for text that is no such value. Whether there is a counter store is left as it is.
void applySetting(Config& config, Setting setting, std::string_view text);

[[nodiscard]] Config withSettings(Config config, const SharedSettings& settings);

/// Those worth showing: without the ones that are empty, or that mean nothing for such keys or so few shards.
[[nodiscard]] SharedSettings settingsInUse(SharedSettings settings, std::size_t shardCount);

/// The items of a setting that is a list.
[[nodiscard]] std::vector<std::string> settingItems(std::string_view text);

/// Whether two values of Setting::Keys name any key alike. If not, they belong to different services.
[[nodiscard]] bool shareKeys(std::string_view first, std::string_view second);

} // namespace unread

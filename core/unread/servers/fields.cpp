#include "unread/servers/fields.h"

#include "redis/command.h"
#include "redis/text.h"

#include <algorithm>
#include <random>

namespace unread {

std::string fieldsText(Fields fields, const SharedSettings& settings, const std::optional<ShardPlace>& place) {
    for (const auto& [setting, text] : settings) {
        fields.emplace(settingNames(setting), text);
    }
    if (place) {
        fields.insert({{"shard", std::to_string(place->index + 1)}, {"shards", std::to_string(place->count)}});
    }
    std::string text;
    for (const auto& [name, value] : fields) {
        text += (text.empty() ? "" : " ") + name + "=" + percentEncoded(value, "% \n");
    }
    return text;
}

Fields fieldsIn(std::string_view text) {
    Fields fields;
    for (const std::string_view word : split(text, ' ')) {
        if (const auto equals = word.find('='); equals != std::string_view::npos) {
            fields.emplace(word.substr(0, equals), percentDecoded(word.substr(equals + 1)).value_or(""));
        }
    }
    return fields;
}

SharedSettings settingsIn(const Fields& fields) {
    SharedSettings settings;
    for (const auto& [name, text] : fields) {
        if (const auto setting = settingNames.find(name)) {
            Config trial;
            applySetting(trial, *setting, text);
            settings.emplace(*setting, text);
        }
    }
    return settings;
}

std::optional<ShardPlace> placeIn(Fields& fields) {
    const auto number = parseNumber<std::size_t>(fields["shard"]);
    const auto count = parseNumber<std::size_t>(fields["shards"]);
    return number >= 1U && number <= count ? std::optional(ShardPlace{*number - 1, *count}) : std::nullopt;
}

int layoutDistance(const SharedSettings& ours, std::size_t ourShards, const SharedSettings& theirs,
                   std::size_t theirShards) {
    const auto differs = [&](Setting setting) {
        return !ours.contains(setting) || !theirs.contains(setting) || ours.at(setting) != theirs.at(setting);
    };
    const bool otherRule = ourShards != 1 && std::ranges::any_of(std::array{Setting::Ring, Setting::ShardBy,
                                                                            Setting::ShardNames, Setting::ShardWeights},
                                                                 differs);
    return (ourShards != theirShards ? 4 : 0) + (differs(Setting::Keys) || differs(Setting::Names) ? 2 : 0) +
           (otherRule ? 1 : 0);
}

std::string randomId() {
    std::random_device source;
    return redis::sha1Hex(std::to_string(source()) + "-" + std::to_string(source())).substr(0, 16);
}

} // namespace unread

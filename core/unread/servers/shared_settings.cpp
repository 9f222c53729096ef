#include "unread/servers/shared_settings.h"

#include "redis/ring.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

std::string itemsText(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) {
        text += (text.empty() ? "" : ",") + percentEncoded(item, "%,");
    }
    return text;
}

template <class Number>
Number numberIn(std::string_view text) {
    const auto number = parseNumber<Number>(text);
    if (!number) {
        throw Error(ErrorKind::InvalidInput, WORDING("notANumber", "%1 is not a number")(inQuotes(text)));
    }
    return *number;
}

std::string templatesText(const KeyTemplates& keys) {
    std::vector<std::string> items;
    for (const auto& [kind, pattern] : keys.patterns) {
        items.push_back(std::string(keyKindNames(kind)) + ":" + pattern);
    }
    return itemsText(items);
}

void applyTemplates(Config& config, std::string_view text) {
    if (text.empty()) {
        config.keys.reset();
        return;
    }
    KeyTemplates keys = config.keys.value_or(KeyTemplates());
    keys.patterns.clear();
    for (const std::string& item : settingItems(text)) {
        const auto colon = item.find(':');
        keys.patterns[keyKindNames.parse(item.substr(0, colon))] = item.substr(colon + 1);
    }
    config.keys = std::move(keys);
}

} // namespace

std::vector<std::string> settingItems(std::string_view text) {
    std::vector<std::string> items;
    for (const std::string_view item : text.empty() ? std::vector<std::string_view>() : split(text, ',')) {
        items.push_back(percentDecoded(item).value_or(std::string(item)));
    }
    return items;
}

std::string settingText(const Config& config, Setting setting) {
    const Settings& settings = config.settings;
    const redis::ServerOptions& servers = config.servers;
    const KeyTemplates keys = config.keys.value_or(KeyTemplates{.writers = Writers::Scripts});
    switch (setting) {
    case Setting::Keys:
        return templatesText(keys);
    case Setting::Writers:
        return std::string(writersNames(keys.writers));
    case Setting::Names:
        return std::string(encodingNames(keys.names));
    case Setting::Ids:
        return std::string(encodingNames(keys.ids));
    case Setting::Types:
        return itemsText(settings.types);
    case Setting::Scheme:
        return std::string(schemeNames(config.scheme()));
    case Setting::Retention:
        return std::to_string(settings.retention.count());
    case Setting::Expiry:
        return std::string(expiryNames(settings.expiry));
    case Setting::Cap:
        return std::to_string(settings.cap);
    case Setting::Hash:
        return std::string(bloomHashNames(settings.bloom.hash));
    case Setting::FilterSize:
        return itemsText({std::to_string(settings.bloom.bits), std::to_string(settings.bloom.hashes)});
    case Setting::Counters:
        return config.counters ? "apart" : "together";
    case Setting::Ring:
        return std::string(redis::ringNamingNames(servers.ringNaming));
    case Setting::ShardBy:
        return std::string(redis::shardByNames(servers.shardBy));
    case Setting::ShardNames:
        return itemsText(servers.shardNames);
    case Setting::ShardWeights:
        break;
    }
    std::vector<std::string> weights;
    std::ranges::transform(servers.shardWeights, std::back_inserter(weights), [](int w) { return std::to_string(w); });
    return itemsText(weights);
}

void applySetting(Config& config, Setting setting, std::string_view text) {
    Settings& settings = config.settings;
    redis::ServerOptions& servers = config.servers;
    KeyTemplates unused;
    KeyTemplates& keys = config.keys ? *config.keys : unused;
    const std::vector<std::string> items = settingItems(text);
    switch (setting) {
    case Setting::Keys:
        applyTemplates(config, text);
        break;
    case Setting::Writers:
        keys.writers = writersNames.parse(text);
        break;
    case Setting::Names:
        keys.names = encodingNames.parse(text);
        break;
    case Setting::Ids:
        keys.ids = encodingNames.parse(text);
        break;
    case Setting::Types:
        settings.types = items;
        break;
    case Setting::Scheme:
        settings.scheme = schemeNames.parse(text);
        break;
    case Setting::Retention:
        settings.retention = Millis(numberIn<std::int64_t>(text));
        break;
    case Setting::Expiry:
        settings.expiry = expiryNames.parse(text);
        break;
    case Setting::Cap:
        settings.cap = numberIn<std::int64_t>(text);
        break;
    case Setting::Hash:
        settings.bloom.hash = bloomHashNames.parse(text);
        break;
    case Setting::FilterSize:
        settings.bloom.hashes = numberIn<std::uint32_t>(items.size() == 2 ? items[1] : "");
        settings.bloom.bits = numberIn<std::uint32_t>(items[0]);
        break;
    case Setting::Counters:
        break;
    case Setting::Ring:
        servers.ringNaming = redis::ringNamingNames.parse(text);
        break;
    case Setting::ShardBy:
        servers.shardBy = redis::shardByNames.parse(text);
        break;
    case Setting::ShardNames:
        servers.shardNames = items;
        break;
    case Setting::ShardWeights:
        servers.shardWeights.clear();
        std::ranges::transform(items, std::back_inserter(servers.shardWeights), numberIn<int>);
        break;
    }
}

SharedSettings sharedSettingsOf(Config config) {
    redis::ServerOptions& servers = config.servers;
    std::ranges::sort(config.settings.types);
    if (std::ranges::all_of(servers.shardWeights, [](int weight) { return weight == 1; })) {
        servers.shardWeights.clear();
    }
    if (servers.ringNaming == redis::RingNaming::Ketama) {
        servers.shardNames = redis::ketamaNames(servers);
    } else if (servers.ringNaming == redis::RingNaming::Jedis29 && servers.shardNames.empty()) {
        servers.ringNaming = redis::RingNaming::Jedis210;
    }
    SharedSettings all;
    for (const std::string_view name : settingNames.words) {
        const Setting setting = settingNames.parse(name);
        all[setting] = settingText(config, setting);
    }
    return all;
}

Config withSettings(Config config, const SharedSettings& settings) {
    for (const auto& [setting, text] : settings) {
        applySetting(config, setting, text);
    }
    return config;
}

SharedSettings settingsInUse(SharedSettings settings, std::size_t shardCount) {
    const bool ownKeys = settings[Setting::Keys].empty();
    const bool inShape = withSettings({}, {{Setting::Keys, settings[Setting::Keys]},
                                           {Setting::Writers, ownKeys ? "scripts" : settings[Setting::Writers]}})
                             .shape()
                             .has_value();
    std::erase_if(settings, [&](const auto& entry) {
        const auto& [setting, text] = entry;
        const bool aboutSchemes =
            setting == Setting::Scheme || setting == Setting::Hash || setting == Setting::FilterSize;
        return text.empty() || (inShape && aboutSchemes) || (ownKeys && setting <= Setting::Ids) ||
               (shardCount == 1 && isAboutSharding(setting)) || (setting == Setting::Counters && text == "together");
    });
    return settings;
}

bool shareKeys(std::string_view first, std::string_view second) {
    const std::vector<std::string> ours = settingItems(first);
    return first == second || std::ranges::find_first_of(ours, settingItems(second)) != ours.end();
}

} // namespace unread

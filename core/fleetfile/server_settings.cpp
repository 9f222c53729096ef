#include "fleetfile/server_settings.h"

#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

/// A sharding rule says nothing about other keys, or a list of addresses of another length.
std::optional<std::string> valueFor(Setting setting, const SharedSettings& settings, bool sameShardCount) {
    const auto found = settings.find(setting);
    return found == settings.end() || (isAboutSharding(setting) && !sameShardCount) ? std::nullopt
                                                                                    : std::optional(found->second);
}

std::optional<std::string> agreedValue(Setting setting, std::span<const Announcement> writers, std::size_t shardCount) {
    std::set<std::string> values;
    for (const Announcement& writer : writers) {
        if (const auto value = valueFor(setting, writer.settings, writer.place && writer.place->count == shardCount)) {
            values.insert(*value);
        }
    }
    // Any scheme counts, so writers that differ give the first by name, which is never `timed`.
    return values.size() == 1 || (setting == Setting::Scheme && !values.empty()) ? std::optional(*values.begin())
                                                                                 : std::nullopt;
}

bool writesKeys(const Announcement& writer, const std::string& keys) {
    return shareKeys(keys, valueFor(Setting::Keys, writer.settings, true).value_or(keys));
}

/// A file with settings of its own and no [keys] means our key names, whatever else shares the servers.
bool meansOurKeys(const FleetSpec& given) {
    return !given.config.keys &&
           std::ranges::any_of(std::array{Setting::Scheme, Setting::Cap, Setting::Retention, Setting::Types},
                               [&](Setting setting) { return given.states(setting); });
}

/// A writer that follows a move announces itself to each of its fleets, with that fleet's settings. Where the two share
/// servers, this keeps the announcement that is nearest to how `config` names and places lists.
void dropOtherSide(std::vector<Announcement>& writers, const Config& config, const FleetFacts& facts) {
    const SharedSettings ours = sharedSettingsOf(config);
    const auto distance = [&](const Announcement& writer) {
        return layoutDistance(ours, facts.shards.size(), writer.settings, writer.place.value_or(ShardPlace()).count);
    };
    int nearest = INT32_MAX;
    for (const Announcement& writer : writers) {
        nearest = std::min(nearest, distance(writer));
    }
    std::erase_if(writers, [&](const Announcement& writer) {
        return !writer.following.phase.empty() && distance(writer) > nearest;
    });
}

/// A record that was evicted cannot be told from one that was never published, and a wrong default damages badges.
void refuseToGuess(const ResolvedSpec& resolved, const FleetFacts& facts) {
    const auto guessed = [&](Setting setting) { return resolved.origins.at(setting) == SettingOrigin::Default; };
    if (facts.record() == nullptr && std::ranges::any_of(facts.shards, &ShardFacts::evictsAnyKey) &&
        (guessed(Setting::Cap) || guessed(Setting::Retention) || (guessed(Setting::Ring) && facts.shards.size() > 1))) {
        throw Error(ErrorKind::Mismatch,
                    WORDING("recordMayBeEvicted",
                            "the servers evict keys, and may have evicted the fleet's record; run unreadctl publish, "
                            "or write cap, retention and, for several shards, ring in the fleet file"));
    }
}

} // namespace

bool writesTo(const SharedSettings& ours, const FleetFacts& facts, const Announcement& writer) {
    const bool retired = facts.record() != nullptr && facts.record()->retired;
    // A writer that follows a move announces itself to each of its fleets, and they may share servers.
    const bool otherSide = (retired || !writer.following.phase.empty()) && writer.place &&
                           layoutDistance(ours, facts.shards.size(), writer.settings, writer.place->count) > 0;
    return !otherSide && writesKeys(writer, ours.at(Setting::Keys));
}

std::vector<Announcement> writersOf(const Config& config, const FleetFacts& facts) {
    const SharedSettings ours = sharedSettingsOf(config);
    std::vector<Announcement> writers = facts.writers();
    std::erase_if(writers, [&](const Announcement& writer) { return !writesTo(ours, facts, writer); });
    return writers;
}

ResolvedSpec resolveSettings(FleetSpec given, const FleetFacts& facts) {
    const FleetRecord* record = facts.record();
    if (record != nullptr) {
        given.id = record->id;
        given.name = given.name.empty() ? record->name : given.name;
    }
    ResolvedSpec resolved{given};
    Config& config = resolved.spec.config;
    // The templates come first, since they tell whose writers count.
    std::vector<Announcement> writers = facts.writers();
    dropOtherSide(writers, given.config, facts);
    for (const std::string_view name : settingNames.words) {
        const Setting setting = settingNames.parse(name);
        const bool sameLists =
            record != nullptr && record->place.count == facts.shards.size() &&
            shareKeys(settingText(config, Setting::Keys), valueFor(Setting::Keys, record->settings, true).value_or(""));
        const auto published = record != nullptr ? valueFor(setting, record->settings, sameLists) : std::nullopt;
        const auto value = published ? published : agreedValue(setting, writers, facts.shards.size());
        SettingOrigin& origin = resolved.origins[setting] =
            given.states(setting) ? SettingOrigin::File : SettingOrigin::Default;
        // Our filters are sized for the cap, so a new cap must not inherit the old size.
        const bool outgrown = setting == Setting::FilterSize && published && !config.externalWriters() &&
                              valueFor(Setting::Cap, record->settings, true) != settingText(config, Setting::Cap);
        const bool ourKeys = setting == Setting::Keys && meansOurKeys(given);
        if (origin == SettingOrigin::Default && value && setting != Setting::Counters && !outgrown && !ourKeys) {
            applySetting(config, setting, *value);
            origin = published ? SettingOrigin::Record : SettingOrigin::Writers;
        }
        if (setting == Setting::Keys) {
            const std::string keys = settingText(config, setting);
            std::erase_if(writers, [&](const Announcement& writer) { return !writesKeys(writer, keys); });
        }
    }
    try {
        if (given.stated.errorRate || resolved.origins[Setting::FilterSize] == SettingOrigin::Default) {
            const double rate = given.stated.errorRate.value_or(BloomGeometry::usualErrorRate);
            config.settings.bloom = BloomGeometry::sizedFor(config.settings.cap, rate, config.settings.bloom.hash);
        }
        config.validate();
    } catch (const Error&) {
        // The file and the servers cannot both be right. The file stands, and the difference is reported.
        resolved.spec = std::move(given);
        for (auto& [setting, origin] : resolved.origins) {
            origin = origin == SettingOrigin::File ? origin : SettingOrigin::Default;
        }
    }
    return resolved;
}

FleetSpec withoutReplicas(FleetSpec given, const FleetFacts& facts) {
    redis::ServerOptions& servers = given.config.servers;
    // With names or weights, each address was meant as a shard.
    for (std::size_t i = servers.shardNames.empty() && servers.shardWeights.empty() ? facts.shards.size() : 0;
         i-- > 0;) {
        if (facts.shards[i].replicaOf) {
            servers.endpoints.erase(servers.endpoints.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    return given;
}

FleetSpec withServerSettings(FleetSpec given) {
    Keyspace keyspace(given.config);
    const FleetFacts facts = readFleetFacts(keyspace);
    if (!facts.heard()) {
        throw Error(*facts.shards.front().failure);
    }
    FleetSpec primaries = withoutReplicas(given, facts);
    if (primaries != given) {
        return withServerSettings(std::move(primaries));
    }
    ResolvedSpec resolved = resolveSettings(std::move(given), facts);
    refuseToGuess(resolved, facts);
    return std::move(resolved.spec);
}

} // namespace unread

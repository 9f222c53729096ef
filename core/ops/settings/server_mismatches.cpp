#include "ops/settings/server_mismatches.h"

#include "fleetfile/fleet_file.h"
#include "ops/support/format.h"
#include "words/settings.h"

#include <algorithm>

namespace unread::ops {
namespace {

Phrase placeText(const ShardPlace& place) {
    return words::shardPlace(place.index + 1, place.count);
}

/// Under `search` the order means nothing.
bool fitsPlace(const ShardPlace& theirs, const ShardPlace& ours, const Config& config) {
    return theirs.count == ours.count &&
           (theirs.index == ours.index || config.servers.ringNaming == redis::RingNaming::Search);
}

std::vector<Phrase> addressesThatAreNoShards(Fleet& fleet, const FleetFacts& facts) {
    std::vector<Phrase> lines;
    for (const ShardFacts& shard : facts.shards) {
        if (shard.sameAs) {
            lines.push_back(words::sameServer(shard.address, facts.shards[*shard.sameAs].address));
        } else if (shard.replicaOf) {
            lines.push_back(words::replicaOfShard(shard.address, facts.shards[*shard.replicaOf].address));
        } else if (const auto proxy = attempt([&] {
                       return !shard.failure && facts.shards.size() == 1 &&
                              fleet.keyspace().client().node(shard.route).isProxy();
                   });
                   proxy.ok() && proxy.value()) {
            lines.push_back(words::proxyHidesServers(shard.address));
        }
    }
    return lines;
}

std::vector<Phrase> shardsOutOfPlace(const Config& config, const FleetFacts& facts, const FleetRecord& record) {
    const std::size_t count = facts.shards.size();
    std::vector<Phrase> lines;
    if (count != record.place.count) {
        lines.push_back(words::otherShardCount(static_cast<std::int64_t>(record.place.count), count));
    }
    std::set<std::size_t> present;
    for (std::size_t i = 0; i < count; ++i) {
        const ShardFacts& shard = facts.shards[i];
        if (shard.record && shard.record->id != record.id) {
            lines.push_back(words::shardOfOtherFleet(shard.address, inQuotes(shard.record->name)));
        } else if (shard.record) {
            present.insert(shard.record->place.index);
            if (!fitsPlace({shard.record->place.index, count}, {i, count}, config)) {
                lines.push_back(words::shardOutOfOrder(shard.address, placeText(shard.record->place), i + 1));
            }
        } else if (!shard.failure && count > record.place.count) {
            lines.push_back(words::shardIsNew(shard.address));
        }
    }
    for (std::size_t place = 0; place < record.place.count && count < record.place.count; ++place) {
        if (!present.contains(place)) {
            lines.push_back(words::shardMissing(placeText({place, record.place.count})));
        }
    }
    return lines;
}

/// One line for each host that numbers the shards otherwise.
std::vector<Phrase> writersOutOfPlace(const Config& config, const FleetFacts& facts,
                                      std::span<const Announcement> ours) {
    std::map<std::string, Phrase> byHost;
    for (std::size_t i = 0; i < facts.shards.size(); ++i) {
        const ShardPlace place{i, facts.shards.size()};
        for (const Announcement& writer : facts.shards[i].writers) {
            if (writer.place && !fitsPlace(*writer.place, place, config) &&
                std::ranges::count(ours, writer.token, &Announcement::token) > 0) {
                byHost.try_emplace(writer.host,
                                   words::writerNumbersOtherwise(printable(writer.host), facts.shards[i].address,
                                                                 placeText(*writer.place), placeText(place)));
            }
        }
    }
    constexpr std::size_t mostHosts = 3;
    std::vector<Phrase> lines;
    for (auto host = byHost.begin(); host != byHost.end() && lines.size() < mostHosts; ++host) {
        lines.push_back(host->second);
    }
    return lines;
}

std::vector<Phrase> shardsWithoutRecord(const Fleet& fleet, const FleetFacts& facts) {
    const FleetRecord* record = facts.record();
    std::vector<Phrase> lines;
    for (const ShardFacts& shard : facts.shards) {
        if (shard.failure ||
            (record != nullptr ? record->place.count != facts.shards.size() : !fleet.opening().lastRecord)) {
            continue;
        }
        if (!shard.record) {
            lines.push_back(words::shardHasNoRecord(shard.address));
        } else if (record != nullptr && shard.record->id == record->id &&
                   shard.record->published != record->published) {
            lines.push_back(words::shardHasOlderRecord(shard.address));
        }
    }
    return lines;
}

Mismatch recordMismatch(const Fleet& fleet, const FleetRecord& record, bool sameShardCount,
                        std::optional<Setting> ignored) {
    Mismatch mismatch{.kind = MismatchKind::Record,
                      .message = words::settingsDiffer,
                      .remedy = words::openAgain,
                      .refuses = Write::Lists};
    const SharedSettings ours = sharedSettingsOf(fleet.config());
    for (const Setting setting : differences(ours, record.settings)) {
        if (setting == ignored || (isAboutSharding(setting) && !sameShardCount)) {
            continue;
        }
        mismatch.evidence.push_back(words::publishedValue(formatSetting(setting, ours.at(setting)),
                                                          formatSetting(setting, record.settings.at(setting))));
        if (setting != Setting::Counters) {
            mismatch.suggestion.settings[setting] = record.settings.at(setting);
        }
        if (fleet.opening().given.states(setting) || setting == Setting::Counters) {
            mismatch.remedy = words::correctOrPublish;
        }
    }
    return mismatch;
}

Mismatch writerMismatch(const Config& config, std::span<const Announcement> writers, std::optional<Setting> ignored) {
    std::map<std::pair<Setting, std::string>, std::vector<std::string>> hosts;
    for (const Announcement& writer : writers) {
        for (const Setting setting : differences(config, writer)) {
            if (setting != ignored) {
                hosts[{setting, writer.settings.at(setting)}].push_back(printable(writer.host));
            }
        }
    }
    Mismatch mismatch{.kind = MismatchKind::Writer,
                      .message = words::writerDiffers,
                      .remedy = words::alignWriters,
                      .refuses = Write::Lists};
    const SharedSettings ours = sharedSettingsOf(config);
    for (const auto& [difference, names] : hosts) {
        const auto& [setting, theirs] = difference;
        mismatch.evidence.push_back(words::writerValue(formatSetting(setting, ours.at(setting)), someOf(names),
                                                       formatSetting(setting, theirs)));
    }
    return mismatch;
}

} // namespace

std::vector<Setting> differences(const SharedSettings& ours, const SharedSettings& theirs) {
    std::vector<Setting> differing;
    for (const auto& [setting, text] : theirs) {
        const std::string& own = ours.at(setting);
        if (own != text && (setting != Setting::Types || (!own.empty() && !text.empty()))) {
            differing.push_back(setting);
        }
    }
    return differing;
}

std::vector<Setting> differences(const Config& config, const Announcement& writer) {
    const SharedSettings ours = sharedSettingsOf(config);
    std::vector<Setting> differing = differences(ours, writer.settings);
    std::erase_if(differing, [&](Setting setting) {
        if (setting == Setting::Types) {
            return std::ranges::includes(settingItems(ours.at(setting)), settingItems(writer.settings.at(setting)));
        }
        // Stored data decides a list's scheme, and old and new code run side by side during a cutover to the scripts.
        return setting == Setting::Scheme || setting == Setting::Keys || setting == Setting::Writers ||
               (isAboutSharding(setting) && (!writer.place || writer.place->count == 1));
    });
    return differing;
}

std::vector<Mismatch> findServerMismatches(Fleet& fleet, const FleetFacts& facts, std::optional<Setting> ignored) {
    const Config& config = fleet.config();
    const std::vector<Announcement> writers = writersOf(config, facts);
    const Phrase inOrder = words::listShardsInOrder;
    std::vector<Mismatch> all{{MismatchKind::Shards, words::addressIsNoShard, addressesThatAreNoShards(fleet, facts),
                               words::listOnlyPrimaries, Write::Keys}};
    if (const FleetRecord* record = facts.record()) {
        all.push_back({MismatchKind::Shards, words::shardsDiffer, shardsOutOfPlace(config, facts, *record), inOrder,
                       Write::Keys});
        all.push_back(recordMismatch(fleet, *record, record->place.count == facts.shards.size(), ignored));
        if (record->retired) {
            all.push_back(
                {MismatchKind::Record, words::fleetRetired, {words::nobodyReadsIt}, words::useNewFile, Write::NewData});
        }
    }
    for (const ShardFacts& shard : facts.shards) {
        if (shard.failure && shard.failure->kind() == ErrorKind::Damaged) {
            all.push_back({MismatchKind::Record,
                           words::recordUnreadable,
                           {words::fullStop(shard.failure->phrase())},
                           words::upgradeOrPublish,
                           Write::Lists});
            break;
        }
    }
    all.push_back({MismatchKind::Writer, words::writerShardsDiffer, writersOutOfPlace(config, facts, writers), inOrder,
                   Write::Keys});
    all.push_back(writerMismatch(config, writers, ignored));
    all.push_back(
        {MismatchKind::LostRecord, words::recordLost, shardsWithoutRecord(fleet, facts), words::publishAgain});
    std::erase_if(all, [](const Mismatch& mismatch) { return mismatch.evidence.empty(); });
    return all;
}

} // namespace unread::ops

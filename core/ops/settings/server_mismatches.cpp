#include "ops/settings/server_mismatches.h"

#include "fleetfile/fleet_file.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

Phrase placeText(const ShardPlace& place) {
    return WORDING("shardPlace", "shard %1 of %2")(place.index + 1, place.count);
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
            lines.push_back(WORDING("sameServer", "%1 is the same server as %2.")(shard.address,
                                                                                  facts.shards[*shard.sameAs].address));
        } else if (shard.replicaOf) {
            lines.push_back(WORDING("replicaOfShard",
                                    "%1 is a replica of %2.")(shard.address, facts.shards[*shard.replicaOf].address));
        } else if (const auto proxy = attempt([&] {
                       return !shard.failure && facts.shards.size() == 1 &&
                              fleet.keyspace().client().node(shard.route).isProxy();
                   });
                   proxy.ok() && proxy.value()) {
            lines.push_back(WORDING(
                "proxyHidesServers",
                "%1 is a proxy, which hides the servers behind it. For twemproxy, list those servers with ring = "
                "\"ketama\", and with shard_by = \"key\" unless its hash_tag picks out the user.")(shard.address));
        }
    }
    return lines;
}

std::vector<Phrase> shardsOutOfPlace(const Config& config, const FleetFacts& facts, const FleetRecord& record) {
    const std::size_t count = facts.shards.size();
    std::vector<Phrase> lines;
    if (count != record.place.count) {
        lines.push_back(PLURAL("otherShardCount", "The fleet was published with %n shard, and urls has %1.",
                               "The fleet was published with %n shards, and urls has %1.")(
            static_cast<std::int64_t>(record.place.count), count));
    }
    std::set<std::size_t> present;
    for (std::size_t i = 0; i < count; ++i) {
        const ShardFacts& shard = facts.shards[i];
        if (shard.record && shard.record->id != record.id) {
            lines.push_back(WORDING("shardOfOtherFleet",
                                    "%1 belongs to another fleet, %2.")(shard.address, inQuotes(shard.record->name)));
        } else if (shard.record) {
            present.insert(shard.record->place.index);
            if (!fitsPlace({shard.record->place.index, count}, {i, count}, config)) {
                lines.push_back(WORDING("shardOutOfOrder", "%1 is %2, but is out of order as number %3 in urls.")(
                    shard.address, placeText(shard.record->place), i + 1));
            }
        } else if (!shard.failure && count > record.place.count) {
            lines.push_back(WORDING("shardIsNew", "%1 is new: it is no shard of the published fleet.")(shard.address));
        }
    }
    for (std::size_t place = 0; place < record.place.count && count < record.place.count; ++place) {
        if (!present.contains(place)) {
            lines.push_back(WORDING("shardMissing", "No address in urls answers as %1, which is missing.")(
                placeText({place, record.place.count})));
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
                byHost.try_emplace(
                    writer.host,
                    WORDING("writerNumbersOtherwise", "The writer on %1 takes %2 for %3, and here it is %4.")(
                        printable(writer.host), facts.shards[i].address, placeText(*writer.place), placeText(place)));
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
            (record != nullptr ? record->place.count != facts.shards.size() : !fleet.resolution().lastRecord)) {
            continue;
        }
        if (!shard.record) {
            lines.push_back(
                WORDING("shardHasNoRecord", "%1 has no record: it is new, or has restarted empty.")(shard.address));
        } else if (record != nullptr && shard.record->id == record->id &&
                   shard.record->published != record->published) {
            lines.push_back(WORDING("shardHasOlderRecord", "%1 has an older record than the others.")(shard.address));
        }
    }
    return lines;
}

Mismatch recordMismatch(const Fleet& fleet, const FleetRecord& record, bool sameShardCount,
                        std::optional<Setting> ignored) {
    Mismatch mismatch{.kind = MismatchKind::Record,
                      .message = WORDING("settingsDiffer", "The settings differ from the published ones"),
                      .remedy = WORDING("openAgain", "They have been published anew, so open the fleet again."),
                      .refuses = Write::Lists};
    const SharedSettings ours = sharedSettingsOf(fleet.config());
    for (const Setting setting : differences(ours, record.settings)) {
        if (setting == ignored || (isAboutSharding(setting) && !sameShardCount)) {
            continue;
        }
        mismatch.evidence.push_back(WORDING("publishedValue", "Here: %1. Published: %2.")(
            formatSetting(setting, ours.at(setting)), formatSetting(setting, record.settings.at(setting))));
        if (setting != Setting::Counters) {
            mismatch.suggestion.settings[setting] = record.settings.at(setting);
        }
        if (fleet.resolution().given.states(setting) || setting == Setting::Counters) {
            mismatch.remedy =
                WORDING("correctOrPublish",
                        "Correct the fleet file. Or, if the fleet's settings are to change, publish it again.");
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
                      .message = WORDING("writerDiffers", "A live writer has other settings"),
                      .remedy = WORDING("alignWriters", "Give the fleet file and the service the same settings. During "
                                                        "a rolling change, wait until every writer has the new ones."),
                      .refuses = Write::Lists};
    const SharedSettings ours = sharedSettingsOf(config);
    for (const auto& [difference, names] : hosts) {
        const auto& [setting, theirs] = difference;
        mismatch.evidence.push_back(WORDING("writerValue", "Here: %1. The writer on %2 has %3.")(
            formatSetting(setting, ours.at(setting)), someOf(names), formatSetting(setting, theirs)));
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
    const Phrase inOrder = WORDING("listShardsInOrder", "List every shard once, in the service's order.");
    std::vector<Mismatch> all{{MismatchKind::Shards, WORDING("addressIsNoShard", "An address in urls is not a shard"),
                               addressesThatAreNoShards(fleet, facts),
                               WORDING("listOnlyPrimaries", "List only the primaries that hold the data, each once."),
                               Write::Keys}};
    if (const FleetRecord* record = facts.record()) {
        all.push_back({MismatchKind::Shards, WORDING("shardsDiffer", "The shards differ from the published ones"),
                       shardsOutOfPlace(config, facts, *record), inOrder, Write::Keys});
        all.push_back(recordMismatch(fleet, *record, record->place.count == facts.shards.size(), ignored));
        if (record->retired) {
            all.push_back({MismatchKind::Retired,
                           WORDING("fleetRetired", "A move out of this fleet has been finished"),
                           {WORDING("nobodyReadsIt", "The service no longer looks for lists as this file says.")},
                           WORDING("useNewFile", "Use the new fleet's file."),
                           Write::NewData});
        }
    }
    for (const ShardFacts& shard : facts.shards) {
        if (shard.failure && shard.failure->kind() == ErrorKind::Damaged) {
            all.push_back({MismatchKind::Record,
                           WORDING("recordUnreadable", "The fleet's record cannot be read"),
                           {words::fullStop(shard.failure->phrase())},
                           WORDING("upgradeOrPublish",
                                   "If a later release wrote it, upgrade. Otherwise publish the fleet again."),
                           Write::Lists});
            break;
        }
    }
    all.push_back({MismatchKind::Writer, WORDING("writerShardsDiffer", "A live writer has other shards"),
                   writersOutOfPlace(config, facts, writers), inOrder, Write::Keys});
    all.push_back(writerMismatch(config, writers, ignored));
    all.push_back({MismatchKind::LostRecord, WORDING("recordLost", "A shard lacks the fleet's latest record"),
                   shardsWithoutRecord(fleet, facts),
                   WORDING("publishAgain", "If the addresses are right, publish the fleet again.")});
    std::erase_if(all, [](const Mismatch& mismatch) { return mismatch.evidence.empty(); });
    return all;
}

} // namespace unread::ops

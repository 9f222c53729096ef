#include "unread/servers/fleet_record.h"

#include "redis/info.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/record_keeper.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

constexpr std::string_view lastRecordByte = "524287";
constexpr std::size_t mostAnnouncements = 5000;

/// Servers that two fleets share have a record for each, one to a line. Throws if the first cannot be read.
std::optional<FleetRecord> nearestRecord(std::string_view value, const SharedSettings& ours, std::size_t shards) {
    if (value.empty()) {
        return std::nullopt;
    }
    const auto distance = [&](const FleetRecord& one) {
        return layoutDistance(ours, shards, one.settings, one.place.count);
    };
    FleetRecord nearest = decodeRecord(value);
    for (FleetRecord& other : recordsIn(value)) {
        if (distance(other) < distance(nearest)) {
            nearest = std::move(other);
        }
    }
    return nearest;
}

/// The value with that record in place of the line with its id. A value that cannot be read is replaced whole.
std::string withRecord(std::string_view value, const FleetRecord& record) {
    std::string lines;
    bool placed = false;
    for (const std::string_view line : split(attempt([&] { return decodeRecord(value); }).ok() ? value : "", '\n')) {
        const auto other = attempt([&] { return decodeRecord(line); });
        const bool ours =
            line.empty() || (other.ok() && (other.value().id == record.id ||
                                            layoutDistance(record.settings, record.place.count, other.value().settings,
                                                           other.value().place.count) == 0));
        if (!ours || !std::exchange(placed, true)) {
            lines += (ours ? encodeRecord(record) : std::string(line)) + '\n';
        }
    }
    return placed ? lines.substr(0, lines.size() - 1) : lines + encodeRecord(record);
}

/// For the member that announce.lua keeps for a week after a writer has withdrawn.
std::optional<Timestamp> timeOfLeaving(std::string_view member) {
    const auto words = member.starts_with("0 ") ? split(member, ' ') : std::vector<std::string_view>();
    const auto ends = words.size() == 3 && words[2] == "left" ? parseNumber<std::int64_t>(words[1]) : std::nullopt;
    return ends ? std::optional(Timestamp(Millis(*ends)) - std::chrono::weeks(1)) : std::nullopt;
}

/// `server` is the INFO of the one that holds them. Without it, this machine's clock stands in.
void sortAnnouncements(std::vector<std::string> members, const redis::Info& server, ShardFacts& shard) {
    const auto micros = server.number("server_time_usec");
    const Timestamp now = micros ? Timestamp(Millis(*micros / 1000)) : systemTime();
    const auto uptime = server.number("uptime_in_seconds");
    const Timestamp started = uptime ? now - std::chrono::seconds(*uptime + 1) : Timestamp();
    for (std::string& member : members) {
        shard.lastWriterEnded = std::max(shard.lastWriterEnded, timeOfLeaving(member));
        auto stored = decodeAnnouncement(std::move(member));
        if (!stored) {
            continue;
        }
        if (!stored->withdrawn && stored->ends > now) {
            shard.writers.push_back(std::move(stored->writer));
            continue;
        }
        shard.lastWriterEnded = std::max<std::optional<Timestamp>>(shard.lastWriterEnded, stored->ends);
        if (stored->ends - (stored->withdrawn ? Millis(0) : Announcement::lifetime) >= started) {
            shard.formerWriters.push_back(std::move(*stored));
        }
    }
}

redis::Command announcementsFrom(const std::string& cursor) {
    return {"SSCAN", announcementsKey, cursor, "COUNT", "200"};
}

std::vector<std::string> allMembers(redis::Client& client, const redis::Route& route, redis::Reply page) {
    std::vector<std::string> members = page.at(1).texts();
    while (page.at(0).text() != "0" && members.size() < mostAnnouncements) {
        page = client.call(route, announcementsFrom(page.at(0).text()));
        std::ranges::move(page.at(1).texts(), std::back_inserter(members));
    }
    return members;
}

/// Notes the shards of a ring that are not servers of their own.
void findAliases(std::span<ShardFacts> shards, std::span<const redis::Info> infos,
                 const redis::ServerOptions& servers) {
    for (std::size_t i = 0; i < shards.size(); ++i) {
        for (std::size_t other = 0; other < shards.size(); ++other) {
            const auto same = [&](std::string_view field) {
                return infos[i].text(field) && infos[i].text(field) == infos[other].text(field);
            };
            const redis::Endpoint& endpoint = servers.endpoints[other];
            if (servers.endpoints[i].database != endpoint.database) {
                continue;
            }
            if (other < i && same("run_id")) {
                shards[i].sameAs = other;
            }
            const bool follows = same("master_replid") || (infos[i].text("master_host") == endpoint.address.host &&
                                                           infos[i].number("master_port") == endpoint.address.port);
            if (follows && infos[i].text("role") == "slave" && infos[other].text("role") == "master") {
                shards[i].replicaOf = other;
            }
        }
    }
}

std::vector<ShardFacts> askShards(redis::Client& client, const SharedSettings& ours) {
    const std::vector<redis::Route> recordRoutes = client.routesOfShared(fleetRecordKey);
    const std::vector<redis::Route> writersRoutes = client.routesOfShared(announcementsKey);
    const std::vector<redis::Route> moveRoutes = client.routesOfShared(moveKey);
    std::vector<redis::Request> requests;
    for (std::size_t i = 0; i < recordRoutes.size(); ++i) {
        requests.push_back({recordRoutes[i], {"GETRANGE", fleetRecordKey, "0", lastRecordByte}});
        requests.push_back({moveRoutes[i], {"GETRANGE", moveKey, "0", lastRecordByte}});
        requests.push_back({writersRoutes[i], announcementsFrom("0")});
        requests.push_back({writersRoutes[i], {"INFO"}});
    }
    const auto replies = client.run(requests, Millis(0));
    std::vector<ShardFacts> shards;
    std::vector<redis::Info> infos;
    for (std::size_t i = 0; i < recordRoutes.size(); ++i) {
        const auto answers = std::span(replies).subspan(4 * i, 4);
        ShardFacts& shard = shards.emplace_back(ShardFacts{recordRoutes[i], client.node(recordRoutes[i]).address()});
        const redis::Info& info = infos.emplace_back(answers[3].ok() ? answers[3].value().bytes : "");
        shard.evictsAnyKey =
            info.text("maxmemory_policy").value_or("").starts_with("allkeys") && info.number("evicted_keys") > 0;
        try {
            shard.stored = answers[0].value().text();
            shard.record = nearestRecord(shard.stored, ours, recordRoutes.size());
            shard.movesOut = recordsIn(answers[1].value().text());
            sortAnnouncements(allMembers(client, writersRoutes[i], answers[2].value()), info, shard);
        } catch (const Error& error) {
            shard.failure = error.kind() == ErrorKind::Damaged ? error.at(shard.address) : error;
        }
    }
    if (client.mode() == redis::Mode::Sharded) {
        findAliases(shards, infos, client.options());
    }
    return shards;
}

} // namespace

std::string encodeRecord(const FleetRecord& record) {
    Fields fields = record.move ? fieldsOf(*record.move) : Fields();
    fields.insert(
        {{"id", record.id}, {"name", record.name}, {"published", std::to_string(unixMillis(record.published))}});
    if (record.retired) {
        fields["retired"] = "yes";
    }
    fields.insert({{"generation", std::to_string(record.generation)},
                   {"since", std::to_string(unixMillis(record.since))},
                   {"acknowledged", std::to_string(unixMillis(record.acknowledged))}});
    return "1 " + fieldsText(std::move(fields), record.settings, record.place);
}

FleetRecord decodeRecord(std::string_view value) {
    value = value.substr(0, value.find('\n'));
    if (const auto version = parseNumber<int>(value.substr(0, value.find(' '))); version > 1) {
        throw Error(ErrorKind::Damaged,
                    WORDING("laterRecord", "the fleet's record has format version %1; upgrade to read it")(*version));
    }
    Fields fields = fieldsIn(value);
    const auto place = placeIn(fields);
    const auto settings = attempt([&] { return settingsIn(fields); });
    const std::string& id = fields["id"];
    if (!value.starts_with("1 ") || !place || !settings.ok() || id.size() != 16 ||
        !parseNumber<std::uint64_t>(id, 16)) {
        throw Error(ErrorKind::Damaged,
                    WORDING("damagedRecord", "the fleet's record in 'ur:fleet' is damaged, or from a later release"));
    }
    const auto number = [&](const char* name) { return parseNumber<std::int64_t>(fields[name]); };
    const Timestamp published(Millis(number("published").value_or(0)));
    return {id,
            fields["name"],
            published,
            settings.value(),
            *place,
            moveIn(fields),
            fields.contains("retired"),
            number("generation").value_or(0),
            Timestamp(Millis(number("since").value_or(unixMillis(published)))),
            Timestamp(Millis(number("acknowledged").value_or(0)))};
}

std::vector<FleetRecord> recordsIn(std::string_view value) {
    std::vector<FleetRecord> records;
    for (const std::string_view line : value.empty() ? std::vector<std::string_view>() : split(value, '\n')) {
        if (auto record = attempt([&] { return decodeRecord(line); }); record.ok()) {
            records.push_back(std::move(record).value());
        }
    }
    return records;
}

const FleetRecord* FleetFacts::record() const {
    const auto rank = [this](const ShardFacts& shard) {
        const auto sameFleet = [&](const ShardFacts& other) {
            return shard.record && other.record && other.record->id == shard.record->id;
        };
        return std::tuple(std::ranges::count_if(shards, sameFleet), shard.record ? shard.record->generation : 0,
                          shard.record ? shard.record->published : Timestamp());
    };
    const auto best = std::ranges::max_element(shards, {}, rank);
    return best != shards.end() && best->record ? &*best->record : nullptr;
}

std::vector<Announcement> FleetFacts::writers() const {
    std::map<std::pair<std::string, std::string>, const Announcement*> distinct;
    for (const ShardFacts& shard : shards) {
        for (const Announcement& writer : shard.writers) {
            // A shard that the writer has lost touch with keeps an older announcement.
            const Announcement*& latest = distinct.try_emplace({writer.host, writer.token}, &writer).first->second;
            latest = writer.stats && latest->stats && writer.stats->age > latest->stats->age ? &writer : latest;
        }
    }
    std::vector<Announcement> all;
    all.reserve(distinct.size());
    for (const auto& [name, writer] : distinct) {
        all.push_back(*writer);
    }
    return all;
}

bool FleetFacts::heard() const {
    return std::ranges::any_of(shards, [](const ShardFacts& shard) { return !shard.failure || !shard.stored.empty(); });
}

const FleetRecord* FleetFacts::moveOut(const SharedSettings& ours) const {
    const FleetRecord* latest = nullptr;
    for (const ShardFacts& shard : shards) {
        for (const FleetRecord& copy : shard.movesOut) {
            const bool fromUs = copy.move && leadsFrom(*copy.move, ours, shards.size());
            latest = fromUs && (latest == nullptr || copy.isLaterThan(*latest)) ? &copy : latest;
        }
    }
    return latest;
}

FleetFacts readFleetFacts(Keyspace& keyspace) {
    auto shards = attempt([&] { return askShards(keyspace.client(), sharedSettingsOf(keyspace.config())); });
    if (!shards.ok()) {
        return {{ShardFacts{.failure = shards.error()}}};
    }
    return {std::move(shards).value()};
}

std::optional<FleetRecord> ownRecord(const Keyspace& keyspace, const FleetFacts& facts) {
    const SharedSettings ours = sharedSettingsOf(keyspace.config());
    std::optional<FleetRecord> latest;
    for (const ShardFacts& shard : facts.shards) {
        if (const auto& copy = shard.record;
            copy && (!latest || copy->isLaterThan(*latest)) &&
            layoutDistance(ours, facts.shards.size(), copy->settings, copy->place.count) == 0) {
            latest = copy;
        }
    }
    for (const ShardFacts& shard : facts.shards) {
        if (!latest && shard.failure) {
            throw Error(*shard.failure);
        }
    }
    return latest;
}

void writeFleetRecord(Keyspace& keyspace, const FleetFacts& facts, FleetRecord record, Shards shards) {
    keyspace.requireWritable();
    const auto silent = [](const ShardFacts& shard) {
        return shard.failure && shard.failure->kind() != ErrorKind::Damaged;
    };
    for (const ShardFacts& shard : facts.shards) {
        if (shard.failure && silent(shard) && (shards == Shards::All || std::ranges::all_of(facts.shards, silent))) {
            throw Error(*shard.failure);
        }
    }
    // The first shard decides between two who publish at once. A writer may then carry the record ahead of us.
    bool decided = false;
    for (record.place = {0, facts.shards.size()}; record.place.index < record.place.count; ++record.place.index) {
        const ShardFacts& shard = facts.shards[record.place.index];
        if (silent(shard)) {
            continue;
        }
        redis::Command replace(scripts().choose, 1);
        replace.add(fleetRecordKey).add(withRecord(shard.stored, record)).add(shard.stored);
        const bool replaced = keyspace.client().call(shard.route, std::move(replace)).text() == shard.stored;
        if (!replaced && !decided) {
            throw Error(ErrorKind::Busy,
                        WORDING("publishedMeanwhile",
                                "%1: somebody else has just published this fleet; look again")(shard.address),
                        Cause::Overtaken);
        }
        if (!replaced) {
            RecordKeeper(keyspace, record).keepOnOwnShards();
        }
        decided = true;
    }
}

} // namespace unread

#include "unread/servers/record_keeper.h"

#include "redis/ring.h"
#include "unread/schemes/scripts.h"

namespace unread {
namespace {

constexpr EnumNames<RecordKeeper::Held, 4> heldNames{"reply", {"same", "older", "none", "newer"}};
constexpr EnumNames<RecordKeeper::OldWasCopied, 3> oldWasCopiedNames{"reply", {"yes", "no", "perhaps"}};

/// As the other clients write them.
std::string addressesOf(const Keyspace& keyspace) {
    Config config = keyspace.config();
    config.servers.shardNames.clear();
    config.servers.shardNames = redis::ketamaNames(config.servers);
    return settingText(config, Setting::ShardNames);
}

std::string layoutOf(Keyspace& keyspace, Fields more = {}) {
    more["shards"] = std::to_string(keyspace.client().routesOfShared(fleetRecordKey).size());
    SharedSettings settings = sharedSettingsOf(keyspace.config());
    std::erase_if(settings, [](const auto& entry) {
        return entry.first != Setting::Keys && entry.first != Setting::Names && !isAboutSharding(entry.first);
    });
    return fieldsText(std::move(more), settings, std::nullopt);
}

} // namespace

RecordKeeper::Held RecordKeeper::take(const redis::Reply& reply) {
    const Held held = heldNames.parse(reply.at(0).text());
    if (held == Held::Newer) {
        FleetRecord theirs = decodeRecord(reply.at(4).text());
        if (!record_ || theirs.isLaterThan(*record_)) {
            record_ = std::move(theirs);
            line_ = reply.at(4).text();
            oldWasCopied_ = oldWasCopiedNames.parse(reply.at(8).text());
        }
    }
    return held;
}

RecordKeeper::Round RecordKeeper::keep(Keyspace& servers, std::string_view key, bool restores) {
    Round round;
    try {
        const std::vector<redis::Route> routes = servers.client().routesOfShared(key);
        const std::string layout = layoutOf(fleet_, {{"addresses", addressesOf(fleet_)}});
        const std::string oldLayout = old_ != nullptr ? layoutOf(*old_, {{"addresses", addressesOf(*old_)}}) : "";
        const auto request = [&](const redis::Script& script, std::size_t shard, const std::string& ours) {
            redis::Command command(script, 1);
            command.add(key).add(layout + (key == fleetRecordKey ? " shard=" + std::to_string(shard + 1) : ""));
            return redis::Request{routes[shard], std::move(command.add(ours).add(oldLayout))};
        };
        const std::string stamp = !record_
                                      ? ""
                                      : "id=" + record_->id + " generation=" + std::to_string(record_->generation) +
                                            " published=" + std::to_string(unixMillis(record_->published));
        std::vector<redis::Request> requests;
        for (std::size_t shard = 0; shard < routes.size(); ++shard) {
            requests.push_back(request(scripts().checkRecord, shard, stamp));
        }
        for (const auto& reply : servers.client().run(std::exchange(requests, {}), Millis(100))) {
            const auto held = attempt([&] { return take(reply.value()); });
            round.held.push_back(held.ok() ? held.value() : Held::Silent);
            round.failure = held.ok() ? round.failure : held.error();
        }
        for (std::size_t shard = 0; shard < routes.size() && restores && record_ && !servers.config().readOnly;
             ++shard) {
            if (round.held[shard] == Held::Older || round.held[shard] == Held::None) {
                requests.push_back(request(scripts().keepRecord, shard, line_));
            }
        }
        for (const auto& reply : servers.client().run(requests, Millis(100))) {
            (void)reply.value();
        }
    } catch (const Error& error) {
        round.held.resize(std::max<std::size_t>(1, round.held.size()), Held::Silent);
        round.failure = error;
    }
    return round;
}

void describeFleets(Keyspace& old, Keyspace& fresh, MoveState& state) {
    state.fromLayout = layoutOf(old);
    state.fromAddresses = redis::sha1Hex(addressesOf(old)).substr(0, 16);
    state.toAddresses = redis::sha1Hex(addressesOf(fresh)).substr(0, 16);
}

} // namespace unread

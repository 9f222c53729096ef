#include "ops/health/history/loss_log.h"

#include "ops/support/database.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <cmath>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

/// A start is worked out from whole seconds, on another machine's clock.
constexpr Millis clockSlack = 3s;

struct LastContents {
    Timestamp seen;
    std::string run;
    std::int64_t flushes;
    std::int64_t keys;
    std::int64_t flushAlls;
    std::string stream; ///< Its replication id.
};

struct KeysLost {
    Timestamp time;
    DataLoss::Cause cause;
    std::optional<std::int64_t> keys;
};

/// Leaves out the few keys of the fleet as a whole, of which most never expire.
std::int64_t keysOfLists(const InstanceStatus& look) {
    constexpr std::int64_t mostFleetKeys = 6;
    return std::max(look.expiringKeys.value_or(0), look.keys.value_or(0) - mostFleetKeys);
}

/// How many keys it started with. Before Redis 7, and with an append-only file, it does not say. For a replica that
/// was promoted, the figure is as old as its first synchronisation.
std::optional<std::int64_t> keysAtStart(const redis::Info& info) {
    const bool tells = info.number("aof_enabled") == 0 && info.number("second_repl_offset") <= 0;
    return tells ? info.number("rdb_last_load_keys_loaded") : std::nullopt;
}

std::optional<KeysLost> lostSince(const LastContents& last, const InstanceStatus& look, Timestamp started) {
    using enum DataLoss::Cause;
    if (last.run == look.info->text("run_id")) {
        if (look.info->flushAllCount() > last.flushAlls && last.keys > 0) {
            return KeysLost{look.time, Flushed, last.keys};
        }
        // This may have been a flush of another database.
        const bool flushed = look.flushes > last.flushes && 2 * keysOfLists(look) < last.keys;
        return flushed ? std::optional(KeysLost{look.time, Flushed, last.keys - keysOfLists(look)}) : std::nullopt;
    }
    const std::int64_t fleetKeys = look.keys.value_or(0) - keysOfLists(look);
    const std::int64_t kept =
        std::max<std::int64_t>(0, keysAtStart(*look.info).value_or(look.keys.value_or(0)) - fleetKeys);
    // Lists come and go, so the longer ago the last look was, the more must be missing.
    const std::int64_t usualChange = last.keys / (started - last.seen < 10min ? 100 : 2);
    if (last.keys - kept <= usualChange) {
        return std::nullopt;
    }
    return KeysLost{started, kept == 0 ? RestartedEmpty : RestartedOlder, last.keys - kept};
}

/// A promoted replica says how far it had got in its primary's stream of writes, and earlier looks how far that went.
std::optional<KeysLost> lostInFailover(Sql& sql, const std::string& fleet, const InstanceStatus& look) {
    constexpr std::int64_t bytesOfChatter = 4096; // Pings, sentinels' greetings and writers' announcements.
    const std::int64_t received = look.info->number("second_repl_offset").value_or(-1);
    const std::int64_t written = sql.integer("SELECT max(position) FROM contents WHERE fleet = ? AND stream = ?", fleet,
                                             look.info->text("master_replid2").value_or(""));
    return received > 0 && written - received > bytesOfChatter
               ? std::optional(KeysLost{look.time, DataLoss::Cause::FailedOver, std::nullopt})
               : std::nullopt;
}

/// Without an earlier look: a shard that has started empty since the fleet was published held about what the others do.
/// A cluster is left out, since its new nodes start empty too.
std::optional<KeysLost> lostUnwatched(const InstanceStatus& look, const FleetStatus& status, Timestamp started) {
    const std::optional<std::int64_t> loaded = keysAtStart(*look.info);
    if (look.otherFleet || !status.news.publishedSince || started < *status.news.publishedSince + clockSlack ||
        loaded.value_or(keysOfLists(look)) != 0 || look.info->number("cluster_enabled") == 1) {
        return std::nullopt;
    }
    std::int64_t keys = 0;
    std::int64_t others = 0;
    for (const InstanceStatus& other : status.instances) {
        if (other.role == redis::Role::Primary && other.store == look.store && other.uptime > *look.uptime + 1s) {
            keys += keysOfLists(other);
            ++others;
        }
    }
    // One that does not say how it started is given away only by having no lists while the others do.
    if (!loaded && keys == 0) {
        return std::nullopt;
    }
    return KeysLost{started, DataLoss::Cause::RestartedEmpty, others > 0 ? std::optional(keys / others) : std::nullopt};
}

std::optional<LastContents> lastContentsOf(Sql& sql, const std::string& fleet, const std::string& instance) {
    SqlRows row = sql.query("SELECT seen, run, flushes, keys, total_flushes, stream FROM contents "
                            "WHERE fleet = ? AND instance = ?",
                            fleet, instance);
    if (!row.next()) {
        return std::nullopt;
    }
    return LastContents{
        Timestamp(Millis(row.integer(0))), row.bytes(1), row.integer(2), row.integer(3), row.integer(4), row.bytes(5)};
}

void noteLook(Sql& sql, const std::string& fleet, const InstanceStatus& look, const FleetStatus& status) {
    const std::optional<LastContents> last = lastContentsOf(sql, fleet, look.address);
    if (last && look.time < last->seen && last->seen - look.time < 1min) {
        return; // Another watcher has had a later look.
    }
    const std::string run = look.info->text("run_id").value_or("");
    const std::string stream = look.info->text("master_replid").value_or("");
    const Timestamp started = look.time - *look.uptime;
    // A look at an empty server says nothing of what it was given afterwards.
    if (last && last->run != run && (last->keys > 0 || started < last->seen + clockSlack)) {
        // This start is judged now, against the last look. Later looks must not judge it again without one.
        sql.run("INSERT OR IGNORE INTO losses VALUES (?, ?, ?, -1, ?, '', NULL, 1)", fleet, look.address, run,
                unixMillis(started));
    }
    const std::int64_t judged = sql.integer("SELECT count(*) FROM losses WHERE fleet = ? AND instance = ? AND run = ?",
                                            fleet, look.address, run);
    auto lost = last ? lostSince(*last, look, started) : std::nullopt;
    lost = lost || (last && last->stream == stream) ? lost : lostInFailover(sql, fleet, look);
    lost = lost || judged > 0 ? lost : lostUnwatched(look, status, started);
    if (lost && look.role == redis::Role::Primary) {
        sql.run("INSERT OR IGNORE INTO losses VALUES (?, ?, ?, ?, ?, ?, ?, 0)", fleet, look.address,
                lost->cause == DataLoss::Cause::FailedOver ? stream : run, look.flushes.value_or(0),
                unixMillis(lost->time), lossCauseNames(lost->cause), lost->keys);
    }
    sql.run("INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", fleet, look.address,
            unixMillis(look.time), run, look.flushes.value_or(0), keysOfLists(look), look.info->flushAllCount(), stream,
            look.info->number("master_repl_offset").value_or(0));
}

void acknowledgeIn(Sql& sql, const std::string& fleet, Timestamp upTo) {
    sql.run("UPDATE losses SET acknowledged = 1 WHERE fleet = ? AND time <= ? AND NOT acknowledged", fleet,
            unixMillis(upTo));
}

} // namespace

Phrase describe(const DataLoss& loss) {
    constexpr std::array all{
        WORDING("restartedEmptyAt", "It restarted empty at %1."),
        WORDING("restartedOlderAt", "It restarted at %1, and came back with fewer keys than it had."),
        WORDING("flushedAt", "It was found flushed at %1."),
        WORDING("failedOverAt",
                "It was found at %1 to have taken over without the last writes of the primary before it.")};
    return all.at(static_cast<std::size_t>(loss.cause))(formatTime(loss.time));
}

double LossLog::listsPerKey() {
    const auto keysPerList = [](Scheme scheme) { return traitsOf(scheme).counted ? 2 : 1; };
    const std::vector<CensusTotals> censuses = history_.censuses(systemTime() - std::chrono::days(30));
    std::int64_t lists = 0;
    std::int64_t keys = 0;
    for (const CensusShare& share : censuses.empty() ? std::vector<CensusShare>() : censuses.back().shares) {
        lists += share.lists;
        keys += isPerUser(traitsOf(share.scheme).holder) ? 0 : share.lists * keysPerList(share.scheme);
    }
    if (lists == 0) {
        return 1.0 / keysPerList(settings_.scheme);
    }
    // Where a user's lists share a key, there are about as many keys as users.
    return static_cast<double>(lists) / static_cast<double>(std::max({keys, censuses.back().users, std::int64_t{1}}));
}

void LossLog::note(std::span<const InstanceStatus> looks, const FleetStatus& status) {
    history_.database().write([&](Sql& sql) {
        for (const InstanceStatus& look : looks) {
            if (look.answers() && look.info && look.uptime) {
                noteLook(sql, history_.fleet(), look, status);
            }
        }
        acknowledgeIn(sql, history_.fleet(), status.news.acknowledged);
    });
}

std::vector<DataLoss> LossLog::standing() {
    std::vector<DataLoss> losses;
    history_.database().read([&](Sql& sql) {
        for (SqlRows rows = sql.query("SELECT instance, time, cause, keys FROM losses "
                                      "WHERE fleet = ? AND NOT acknowledged ORDER BY time",
                                      history_.fleet());
             rows.next();) {
            losses.push_back({rows.bytes(0), Timestamp(Millis(rows.integer(1))),
                              lossCauseNames.find(rows.bytes(2)).value_or(DataLoss::Cause::RestartedOlder),
                              rows.optionalInteger(3)});
        }
    });
    const double ratio = losses.empty() ? 1 : listsPerKey();
    for (DataLoss& loss : losses) {
        if (loss.lists) {
            loss.lists = std::max<std::int64_t>(1, std::llround(static_cast<double>(*loss.lists) * ratio));
        }
    }
    return losses;
}

std::optional<Timestamp> LossLog::lastRestartOf(const std::string& instance) {
    std::int64_t time = 0;
    history_.database().read([&](Sql& sql) {
        time = sql.integer("SELECT max(time) FROM losses WHERE fleet = ? AND instance = ? AND flushes = -1",
                           history_.fleet(), instance);
    });
    return time > 0 ? std::optional(Timestamp(Millis(time))) : std::nullopt;
}

void LossLog::acknowledge(Timestamp upTo) {
    history_.database().write([&](Sql& sql) { acknowledgeIn(sql, history_.fleet(), upTo); });
}

} // namespace unread::ops

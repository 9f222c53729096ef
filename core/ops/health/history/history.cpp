#include "ops/health/history/history.h"

#include "ops/lists/census/census.h"
#include "ops/support/database.h"
#include "ops/support/paths.h"
#include "words/common.h"

#include <QJsonDocument>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::days censusesKept{400};

Database::Schema historySchema() {
    // Samples are ordered by time before instance, so a round of looks writes one page a tier.
    return {
        WORDING("theHistory", "the history"),
        {{R"(CREATE TABLE instances (id INTEGER PRIMARY KEY, fleet BLOB NOT NULL, address BLOB NOT NULL,
                 seen INTEGER, evicted INTEGER, started INTEGER, run BLOB, UNIQUE (fleet, address)))",
          R"(CREATE TABLE samples (tier INTEGER, slot INTEGER, instance INTEGER, time INTEGER, looks INTEGER,
                 missed INTEGER, timeouts INTEGER, used INTEGER, ceiling INTEGER, evictions REAL, operations INTEGER,
                 clients INTEGER, latency INTEGER, PRIMARY KEY (tier, slot, instance)) WITHOUT ROWID)",
          "CREATE TABLE restarts (instance INTEGER, time INTEGER, PRIMARY KEY (instance, time)) WITHOUT ROWID",
          R"(CREATE TABLE censuses (fleet BLOB, time INTEGER, sampled INTEGER, users INTEGER,
                 PRIMARY KEY (fleet, time)) WITHOUT ROWID)",
          R"(CREATE TABLE shares (fleet BLOB, time INTEGER, type BLOB, scheme BLOB, lists INTEGER, bytes INTEGER,
                 PRIMARY KEY (fleet, time, type, scheme)) WITHOUT ROWID)",
          R"(CREATE TABLE alerts (fleet BLOB, channel BLOB, instance BLOB, kind BLOB, severity BLOB, time INTEGER,
                 PRIMARY KEY (fleet, channel, instance, kind)) WITHOUT ROWID)",
          "CREATE TABLE events (fleet BLOB, time INTEGER, event BLOB)",
          "CREATE INDEX events_by_time ON events (fleet, time)",
          "CREATE TABLE cleanups (fleet BLOB, time INTEGER, PRIMARY KEY (fleet, time)) WITHOUT ROWID"},
         {R"(CREATE TABLE contents (fleet BLOB, instance BLOB, seen INTEGER, run BLOB, flushes INTEGER, keys INTEGER,
                 total_flushes INTEGER, stream BLOB, position INTEGER, PRIMARY KEY (fleet, instance)) WITHOUT ROWID)",
          R"(CREATE TABLE losses (fleet BLOB, instance BLOB, run BLOB, flushes INTEGER, time INTEGER, cause BLOB,
                 keys INTEGER, acknowledged INTEGER, PRIMARY KEY (fleet, instance, run, flushes)) WITHOUT ROWID)"},
         {R"(CREATE TABLE writers (fleet BLOB, token BLOB, host BLOB, client BLOB, time INTEGER, started INTEGER,
                 stats BLOB, PRIMARY KEY (fleet, token)) WITHOUT ROWID)",
          R"(CREATE TABLE traffic (fleet BLOB, tier INTEGER, time INTEGER, host BLOB, writes INTEGER, stats BLOB,
                 PRIMARY KEY (fleet, tier, time, host)) WITHOUT ROWID)",
          "CREATE TABLE unwatched_traffic (fleet BLOB, began INTEGER, time INTEGER, host BLOB, stats BLOB)",
          "CREATE TABLE audits (fleet BLOB, time INTEGER, summary BLOB, PRIMARY KEY (fleet, time)) WITHOUT ROWID",
          R"(CREATE TABLE silences (fleet BLOB, name BLOB, time INTEGER, ended INTEGER, silence BLOB,
                 PRIMARY KEY (fleet, name)) WITHOUT ROWID)"},
         {"ALTER TABLE samples ADD COLUMN scans INTEGER"}},
        false};
}

std::int64_t slotOf(Timestamp time, const History::Tier& tier) {
    return time.time_since_epoch() / tier.stretch;
}

/// What the file last heard from an instance. Rates and restarts are worked out against this, not against a
/// watcher's own memory, so they come out the same however many watch, and whenever they started.
struct LastLook {
    std::int64_t id = 0;
    std::optional<std::int64_t> seen{};
    std::optional<std::int64_t> evicted{};
    std::optional<std::int64_t> started{};
    std::string run{};
};

LastLook lastLook(Sql& sql, const std::string& fleet, const std::string& address) {
    sql.run("INSERT OR IGNORE INTO instances (fleet, address) VALUES (?, ?)", fleet, address);
    SqlRows row = sql.query("SELECT id, seen, evicted, started, run FROM instances WHERE fleet = ? AND address = ?",
                            fleet, address);
    row.next();
    return {row.integer(0), row.optionalInteger(1), row.optionalInteger(2), row.optionalInteger(3), row.bytes(4)};
}

/// Notes a restart, and gives the rate of evictions since the last look if that was recent.
std::optional<double> advance(Sql& sql, const LastLook& last, const InstanceStatus& look) {
    const Millis elapsed(unixMillis(look.time) - last.seen.value_or(0));
    const bool overtaken = elapsed <= 0ms && elapsed > -1min;
    if (!look.uptime || overtaken) {
        return std::nullopt;
    }
    const std::int64_t started = unixMillis(look.time - *look.uptime);
    const std::string run = look.info ? look.info->text("run_id").value_or("") : "";
    const bool restarted = last.started && (run.empty() ? Millis(started - *last.started) > 10s : run != last.run);
    if (restarted) {
        sql.run("INSERT OR IGNORE INTO restarts VALUES (?, ?)", last.id, started);
    }
    sql.run("UPDATE instances SET seen = ?, evicted = ?, started = ?, run = ? WHERE id = ?", unixMillis(look.time),
            look.evictedKeys, started, run, last.id);
    if (restarted || !look.evictedKeys || !last.evicted || *look.evictedKeys < *last.evicted || elapsed < 0ms ||
        elapsed > 1min) {
        return std::nullopt;
    }
    return static_cast<double>(*look.evictedKeys - *last.evicted) /
           std::chrono::duration<double>(std::max<Millis>(elapsed, 1s)).count();
}

void recordLook(Sql& sql, const std::string& fleet, const InstanceStatus& look) {
    const LastLook last = lastLook(sql, fleet, look.address);
    if (sql.integer("SELECT 1 FROM samples WHERE tier = 0 AND slot = ? AND instance = ?",
                    slotOf(look.time, History::tiers.front()), last.id) != 0) {
        return;
    }
    const std::optional<double> evictions = advance(sql, last, look);
    std::optional<std::int64_t> latency;
    if (look.latency) {
        latency = look.latency->count();
    }
    // SQLite's max() of anything and NULL is NULL, so each peak falls back on whichever side is known.
    static const std::string merge = [] {
        std::string text = "INSERT INTO samples VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                           " ON CONFLICT (tier, slot, instance) DO UPDATE SET looks = looks + 1,"
                           " missed = missed + excluded.missed, timeouts = timeouts + excluded.timeouts";
        for (const char* peak : {"time", "used", "ceiling", "evictions", "operations", "clients", "latency", "scans"}) {
            text += QString(", %1 = coalesce(max(%1, excluded.%1), %1, excluded.%1)").arg(peak).toStdString();
        }
        return text;
    }();
    for (std::size_t tier = 0; tier < History::tiers.size(); ++tier) {
        sql.run(merge, tier, slotOf(look.time, History::tiers.at(tier)), last.id, unixMillis(look.time),
                !look.answers(), look.timedOut, look.usedBytes, look.maxBytes, evictions,
                look.rates ? look.rates->service : look.operationsPerSecond, look.clients, latency,
                look.rates ? std::optional(look.rates->scans) : std::nullopt);
    }
}

/// Of the tiers that reach back to `from`, the coarsest that still gives half the points asked for.
std::size_t tierFor(Timestamp from, Timestamp to, Timestamp now, std::int64_t mostPoints) {
    std::size_t tier = 0;
    while (tier + 1 < History::tiers.size() && (now - from > History::tiers.at(tier).kept ||
                                                (to - from) / History::tiers.at(tier + 1).stretch >= mostPoints / 2)) {
        ++tier;
    }
    return tier;
}

HistoryPoint pointOf(const SqlRows& row) {
    const auto latency = row.optionalInteger(10);
    return {.time = Timestamp(Millis(row.integer(1))),
            .looks = row.integer(2),
            .missed = row.integer(3),
            .timeouts = row.integer(4),
            .usedBytes = row.optionalInteger(5),
            .maxBytes = row.optionalInteger(6),
            .evictionsPerSecond = row.isNull(7) ? std::nullopt : std::optional(row.real(7)),
            .operationsPerSecond = row.optionalInteger(8),
            .clients = row.optionalInteger(9),
            .latency = latency ? std::optional(std::chrono::microseconds(*latency)) : std::nullopt,
            .scansPerSecond = row.optionalInteger(11)};
}

} // namespace

QString History::defaultPath() {
    return dataFolder() + "/history.sqlite";
}

History::History(const FleetSpec& fleet, const QString& path)
    : fleet_(fleet.storageKey()), database_(std::make_unique<Database>(path, historySchema())) {}

History::~History() = default;

void History::refile(const std::string& from, const std::map<std::string, std::string, std::less<>>& presentAddresses) {
    database_->write([&](Sql& sql) {
        for (const std::string table : {"censuses", "shares", "alerts", "events", "cleanups", "contents", "losses",
                                        "writers", "traffic", "unwatched_traffic", "audits", "silences"}) {
            sql.run("UPDATE OR REPLACE " + table + " SET fleet = ? WHERE fleet = ?", fleet_, from);
        }
        std::map<std::int64_t, std::string> addresses;
        for (SqlRows rows = sql.query("SELECT id, address FROM instances WHERE fleet IN (?, ?)", fleet_, from);
             rows.next();) {
            const auto present = presentAddresses.find(rows.bytes(1));
            addresses[rows.integer(0)] = present != presentAddresses.end() ? present->second : rows.bytes(1);
        }
        for (const auto& [id, address] : addresses) {
            const std::int64_t twin =
                sql.integer("SELECT id FROM instances WHERE fleet = ? AND address = ?", fleet_, address);
            if (twin == 0) {
                sql.run("UPDATE instances SET fleet = ?, address = ? WHERE id = ?", fleet_, address, id);
            } else if (twin != id) {
                sql.run("UPDATE OR REPLACE samples SET instance = ? WHERE instance = ?", twin, id);
                sql.run("UPDATE OR REPLACE restarts SET instance = ? WHERE instance = ?", twin, id);
                sql.run("DELETE FROM instances WHERE id = ?", id);
            }
        }
    });
}

void History::record(std::span<const InstanceStatus> looks) {
    database_->write([&](Sql& sql) {
        for (const InstanceStatus& look : looks) {
            if (look.state != InstanceState::Connecting) {
                recordLook(sql, fleet_, look);
            }
        }
    });
}

void History::prune(Timestamp now) {
    database_->write([&](Sql& sql) {
        for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
            sql.run("DELETE FROM samples WHERE tier = ? AND slot < ?", tier,
                    slotOf(now - tiers.at(tier).kept, tiers.at(tier)));
        }
        for (const std::string table :
             {"restarts", "events", "alerts", "cleanups", "writers", "unwatched_traffic", "audits"}) {
            sql.run("DELETE FROM " + table + " WHERE time < ?", unixMillis(now - tiers.back().kept));
        }
        for (std::size_t tier = 0; tier < trafficTiers.size(); ++tier) {
            sql.run("DELETE FROM traffic WHERE tier = ? AND time < ?", tier,
                    unixMillis(now - trafficTiers.at(tier).kept));
        }
        // After three days, each day's last census stands for it.
        const int thinned = sql.run("DELETE FROM censuses WHERE time < ? OR (time < ? AND (fleet, time) NOT IN"
                                    " (SELECT fleet, max(time) FROM censuses GROUP BY fleet, time / 86400000))",
                                    unixMillis(now - censusesKept), unixMillis(now - std::chrono::days(3)));
        if (thinned > 0) {
            sql.run("DELETE FROM shares WHERE (fleet, time) NOT IN (SELECT fleet, time FROM censuses)");
        }
    });
}

HistoryRange History::read(Timestamp from, Timestamp to, Timestamp now, std::size_t mostPoints) {
    const auto most = std::max<std::int64_t>(2, static_cast<std::int64_t>(mostPoints));
    const std::size_t number = tierFor(from, to, now, most);
    const Tier& tier = tiers.at(number);
    const std::int64_t merged = std::max<std::int64_t>(1, ((to - from) / tier.stretch + most - 1) / most);
    HistoryRange range{.step = tier.stretch * merged};
    const Millis longestSilence = std::max<Millis>(2 * range.step, range.step + longestInterval);
    database_->read([&](Sql& sql) {
        SqlRows rows = sql.query(
            "SELECT address, max(time), sum(looks), sum(missed), sum(timeouts), max(used), max(ceiling),"
            " max(evictions), max(operations), max(clients), max(latency), max(scans)"
            " FROM samples CROSS JOIN instances ON id = instance WHERE tier = ? AND slot BETWEEN ? AND ? AND fleet = ?"
            " GROUP BY instance, slot / ? ORDER BY instance, 2",
            number, slotOf(from, tier) / merged * merged, slotOf(to, tier), fleet_, merged);
        while (rows.next()) {
            std::vector<HistoryPoint>& points = range.points[rows.bytes(0)];
            HistoryPoint point = pointOf(rows);
            point.afterGap = !points.empty() && (point.time - points.back().time > longestSilence ||
                                                 points.back().missed * 2 > points.back().looks);
            points.push_back(point);
        }
    });
    return range;
}

std::vector<Restart> History::restarts(Timestamp from, Timestamp to) {
    return database_->read([&](Sql& sql) {
        std::vector<Restart> found;
        SqlRows rows = sql.query("SELECT time, address FROM restarts JOIN instances ON id = instance"
                                 " WHERE fleet = ? AND time BETWEEN ? AND ? ORDER BY time",
                                 fleet_, unixMillis(from), unixMillis(to));
        while (rows.next()) {
            found.push_back({Timestamp(Millis(rows.integer(0))), rows.bytes(1)});
        }
        return found;
    });
}

bool History::recordCensus(const Census& census) {
    if (census.cancelled || !census.failures.empty()) {
        return false;
    }
    database_->write([&](Sql& sql) {
        const std::int64_t time = unixMillis(census.takenAt);
        sql.run("INSERT OR IGNORE INTO censuses VALUES (?, ?, ?, ?)", fleet_, time, census.sampled, census.users.value);
        for (const auto& [type, schemes] : census.byType) {
            for (const auto& [scheme, share] : schemes) {
                sql.run("INSERT OR IGNORE INTO shares VALUES (?, ?, ?, ?, ?, ?)", fleet_, time, type,
                        storedSchemeNames(scheme), share.lists, share.bytes);
            }
        }
    });
    return true;
}

void History::recordAudit(const AuditSummary& summary) {
    database_->write([&](Sql& sql) {
        sql.run("INSERT OR IGNORE INTO audits VALUES (?, ?, ?)", fleet_, unixMillis(summary.time),
                QJsonDocument(summary.toJson()).toJson(QJsonDocument::Compact).toStdString());
    });
}

void History::recordRepair(Timestamp time) {
    database_->write(
        [&](Sql& sql) { sql.run("INSERT OR REPLACE INTO audits VALUES (?, ?, NULL)", fleet_, unixMillis(time)); });
}

LastAudit History::lastAudit() {
    return database_->read([&](Sql& sql) -> LastAudit {
        SqlRows row = sql.query("SELECT time, summary FROM audits WHERE fleet = ? ORDER BY time DESC LIMIT 1", fleet_);
        if (!row.next()) {
            return {};
        }
        if (row.isNull(1)) {
            return {.repaired = Timestamp(Millis(row.integer(0)))};
        }
        return {AuditSummary::fromJson(QJsonDocument::fromJson(QByteArray::fromStdString(row.bytes(1))).object())};
    });
}

std::vector<CensusTotals> History::censuses(Timestamp from) {
    return database_->read([&](Sql& sql) {
        std::vector<CensusTotals> found;
        SqlRows rows = sql.query("SELECT time, sampled, users, type, scheme, lists, bytes FROM censuses"
                                 " LEFT JOIN shares USING (fleet, time) WHERE fleet = ? AND time >= ? ORDER BY time",
                                 fleet_, unixMillis(from));
        while (rows.next()) {
            const Timestamp time{Millis(rows.integer(0))};
            if (found.empty() || found.back().time != time) {
                found.push_back({time, rows.integer(1) != 0, rows.integer(2)});
            }
            if (const auto scheme = storedSchemeNames.find(rows.bytes(4))) {
                found.back().shares.push_back({rows.bytes(3), *scheme, rows.integer(5), rows.integer(6)});
            }
        }
        return found;
    });
}

} // namespace unread::ops

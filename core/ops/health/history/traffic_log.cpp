#include "ops/health/history/traffic_log.h"

#include "ops/support/database.h"

// In both tables the empty name stands for the watching itself: its row among the writers has the time of the last
// look, and its `age` in a stretch of traffic is for how long that was watched.
namespace unread::ops {
namespace {

using namespace std::chrono_literals;

/// What was counted over a longer time than this is kept whole, since nothing says when it happened.
constexpr Millis longestSpread = 1min;
/// By then every writer's calls have been announced and read.
constexpr Millis announcementLag = 7s;

std::string storedStats(const Stats& stats) {
    return fieldsText(fieldsOf(stats), {}, std::nullopt);
}

Stats statsFrom(const std::string& stored) {
    Fields fields = fieldsIn(stored);
    return statsIn(fields).value_or(Stats());
}

Timestamp timeAt(const SqlRows& row, int column) {
    return Timestamp(Millis(row.integer(column)));
}

Timestamp startOfStretch(Timestamp time, Millis stretch) {
    return time - time.time_since_epoch() % stretch;
}

/// What one look adds to each stretch.
class TrafficAdditions {
public:
    /// Shares the figures out by time, so that the parts add up to the whole.
    void spread(const std::string& host, const Stats& stats, Timestamp from, Timestamp to) {
        const Millis stretch = History::trafficTiers.front().stretch;
        Stats given;
        for (Timestamp start = startOfStretch(from, stretch); start < to; start += stretch) {
            const double share = std::min(1.0, std::chrono::duration<double>(start + stretch - from) / (to - from));
            const Stats part = Stats().add(stats, share).add(given, -1);
            given.add(part);
            for (std::size_t tier = 0; tier < History::trafficTiers.size(); ++tier) {
                parts_[{tier, unixMillis(startOfStretch(start, History::trafficTiers.at(tier).stretch)), host}].add(
                    part);
            }
        }
    }

    void store(Sql& sql, const std::string& fleet) {
        for (auto& [place, stats] : parts_) {
            const auto& [tier, time, host] = place;
            if (SqlRows row =
                    sql.query("SELECT stats FROM traffic WHERE fleet = ? AND tier = ? AND time = ? AND host = ?", fleet,
                              tier, time, host);
                row.next()) {
                stats.add(statsFrom(row.bytes(0)));
            }
            sql.run("INSERT OR REPLACE INTO traffic VALUES (?, ?, ?, ?, ?, ?)", fleet, tier, time, host,
                    stats.total().writes(), storedStats(stats));
        }
    }

private:
    std::map<std::tuple<std::size_t, std::int64_t, std::string>, Stats> parts_;
};

Timestamp lastLookAtWriters(Sql& sql, const std::string& fleet) {
    return Timestamp(Millis(sql.integer("SELECT time FROM writers WHERE fleet = ? AND token = ?", fleet, "")));
}

/// Of the tiers that reach back to `from`, the finest that gives a few hundred points.
std::size_t trafficTierFor(Timestamp from, Timestamp to, Timestamp now) {
    std::size_t tier = 0;
    while (tier + 1 < History::trafficTiers.size() && (now - from > History::trafficTiers.at(tier).kept ||
                                                       (to - from) / History::trafficTiers.at(tier).stretch > 400)) {
        ++tier;
    }
    return tier;
}

} // namespace

void TrafficLog::note(const WriterLook& look) {
    const std::string& fleet = history_.fleet();
    history_.database().write([&](Sql& sql) {
        const Timestamp previous = lastLookAtWriters(sql, fleet);
        if (look.time <= previous && look.time > previous - longestSpread) {
            return;
        }
        const bool watching = look.time > previous && look.time - previous <= longestSpread;
        TrafficAdditions additions;
        if (watching) {
            additions.spread("", {look.time - previous}, previous, look.time);
        }
        for (const Announcement& writer : look.writers) {
            const std::string host = writer.host.empty() ? "?" : writer.host;
            Stats last;
            bool known = false;
            // An announcement is some seconds old, and the freshest one seen tells best when its writer started.
            Timestamp started = look.time - writer.stats.value_or(Stats()).age;
            if (SqlRows row = sql.query("SELECT started, stats FROM writers WHERE fleet = ? AND token = ?", fleet,
                                        host + writer.token);
                row.next()) {
                started = std::max(std::min(started, timeAt(row, 0)), started - announcementLag);
                last = statsFrom(row.bytes(1));
                known = true;
            }
            if (writer.stats && writer.stats->age > last.age) {
                const Stats more = Stats(*writer.stats).add(last, -1);
                const Timestamp to = started + writer.stats->age;
                if (watching && more.age <= longestSpread) {
                    additions.spread(host, more, to - more.age, to);
                } else if (watching && known) {
                    // It was cut off from every shard, and its failures must not go unnoticed.
                    additions.spread(host, more, to - longestSpread, to);
                } else {
                    sql.run("INSERT INTO unwatched_traffic VALUES (?, ?, ?, ?, ?)", fleet, unixMillis(to - more.age),
                            unixMillis(to), host, storedStats(more));
                }
                last = *writer.stats;
            }
            sql.run("INSERT OR REPLACE INTO writers VALUES (?, ?, ?, ?, ?, ?, ?)", fleet, host + writer.token, host,
                    writer.client, unixMillis(look.time), unixMillis(started),
                    writer.stats ? std::optional(storedStats(last)) : std::nullopt);
        }
        additions.store(sql, fleet);
        sql.run("INSERT OR REPLACE INTO writers (fleet, token, time) VALUES (?, ?, ?)", fleet, "",
                unixMillis(look.time));
        sql.run("DELETE FROM writers WHERE fleet = ? AND time < ?", fleet, unixMillis(look.time - 3h));
    });
}

Traffic TrafficLog::read(Timestamp from, Timestamp to, Timestamp now) {
    const std::string& fleet = history_.fleet();
    const std::size_t tier = trafficTierFor(from, to, now);
    Traffic traffic{from, to, History::trafficTiers.at(tier).stretch};
    std::map<std::string, HostTraffic> hosts;
    std::map<Timestamp, TrafficPoint> points;
    Timestamp lastLook;
    const auto count = [&](const std::string& host, const Stats& stats) {
        hosts[host].stats = hosts[host].stats.value_or(Stats()).add(stats);
    };
    history_.database().read([&](Sql& sql) {
        lastLook = lastLookAtWriters(sql, fleet);
        // A stretch belongs to the period in which it ends, and the one that has yet to end to the latest.
        for (SqlRows rows =
                 sql.query("SELECT time, host, stats FROM traffic WHERE fleet = ? AND tier = ? AND time > ?"
                           " AND time <= ?",
                           fleet, tier, unixMillis(from - traffic.step), unixMillis(to < now ? to - traffic.step : to));
             rows.next();) {
            TrafficPoint& point = points[timeAt(rows, 0) + traffic.step];
            const Stats stats = statsFrom(rows.bytes(2));
            if (const std::string host = rows.bytes(1); host.empty()) {
                traffic.watched += point.watched = stats.age;
            } else {
                point.byHost[host] = stats.total();
                count(host, stats);
            }
        }
        for (SqlRows rows = sql.query("SELECT host, stats FROM unwatched_traffic WHERE fleet = ? AND began >= ?"
                                      " AND time <= ?",
                                      fleet, unixMillis(from), unixMillis(to));
             rows.next();) {
            count(rows.bytes(0), statsFrom(rows.bytes(1)));
        }
        for (SqlRows rows = sql.query("SELECT host, client, time, stats IS NULL FROM writers WHERE fleet = ?"
                                      " AND host IS NOT NULL AND time >= ? AND started <= ? ORDER BY time",
                                      fleet, unixMillis(from), unixMillis(to));
             rows.next();) {
            HostTraffic& host = hosts[rows.bytes(0)];
            host.client = rows.bytes(1);
            host.running += timeAt(rows, 2) == lastLook ? 1 : 0;
            host.uncounted += timeAt(rows, 2) == lastLook ? rows.integer(3) : 0;
        }
    });
    for (auto& [name, host] : hosts) {
        host.host = name;
        traffic.hosts.push_back(std::move(host));
    }
    for (auto& [end, point] : points) {
        // Too short a look at a stretch would make a dip or a spike of it.
        const bool complete = tier > 0 || end <= lastLook - announcementLag;
        if (complete && point.watched >= std::min<Millis>(traffic.step * 9 / 10, 45s)) {
            point.time = std::min(end, lastLook);
            point.afterGap = !traffic.points.empty() && end - traffic.points.back().time > traffic.step;
            point.calls = Stats{.types = point.byHost}.total();
            traffic.points.push_back(std::move(point));
        }
    }
    return traffic;
}

std::optional<Lull> TrafficLog::lull() {
    const std::string& fleet = history_.fleet();
    return history_.database().read([&](Sql& sql) -> std::optional<Lull> {
        const Timestamp last{Millis(sql.integer("SELECT time FROM traffic WHERE fleet = ? AND tier = 0 AND writes > 0"
                                                " ORDER BY time DESC LIMIT 1",
                                                fleet))};
        if (last == Timestamp()) {
            return std::nullopt;
        }
        Lull lull{last + History::trafficTiers.front().stretch};
        for (SqlRows rows = sql.query("SELECT time, host, writes, stats FROM traffic WHERE fleet = ? AND tier = 0"
                                      " AND time > ? AND (host = ? OR writes > 0)",
                                      fleet, unixMillis(last - 10min), "");
             rows.next();) {
            lull.writesBefore += rows.integer(2);
            (timeAt(rows, 0) > last ? lull.watched : lull.watchedBefore) +=
                rows.bytes(1).empty() ? statsFrom(rows.bytes(3)).age : 0ms;
        }
        return lull;
    });
}

} // namespace unread::ops

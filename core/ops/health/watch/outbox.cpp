#include "ops/health/watch/outbox.h"

#include "redis/command.h"
#include "unread/servers/fleet_record.h"
#include "words/common.h"

namespace unread::ops {

Outbox::Outbox(std::string fleet, const QString& path)
    : fleet_(std::move(fleet)), path_(path),
      database_(path, {WORDING("theOutbox", "the file of undelivered events"),
                       {{"CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, fleet BLOB, channel BLOB, owner "
                         "BLOB, time INTEGER, event BLOB)"}}}),
      owner_(randomId()) {}

std::unique_ptr<QLockFile> Outbox::lockOf(const std::string& owner) const {
    auto lock = std::make_unique<QLockFile>(path_ + ".watcher-" + QString::fromStdString(owner));
    lock->setStaleLockTime(0);
    return lock->tryLock() ? std::move(lock) : nullptr;
}

void Outbox::holdOwnLock() {
    if (!lock_) {
        lock_ = lockOf(owner_);
    }
}

Undelivered Outbox::add(const WatchEvent& event, std::string_view channel) {
    holdOwnLock();
    return database_.write([&](Sql& sql) {
        sql.run("INSERT INTO outbox (fleet, channel, owner, time, event) VALUES (?, ?, ?, ?, ?)", fleet_,
                redis::sha1Hex(channel), owner_, unixMillis(event.time), event.stored());
        return Undelivered{sql.integer("SELECT last_insert_rowid()"), event};
    });
}

void Outbox::remove(std::span<const std::int64_t> tickets) {
    if (tickets.empty()) {
        return;
    }
    const bool emptied = database_.write([&](Sql& sql) {
        for (const std::int64_t ticket : tickets) {
            sql.run("DELETE FROM outbox WHERE id = ?", ticket);
        }
        return sql.integer("SELECT count(*) FROM outbox WHERE owner = ?", owner_) == 0;
    });
    if (emptied) {
        lock_.reset();
    }
}

std::vector<Undelivered> Outbox::adopt(std::string_view channel, Timestamp since) {
    const std::string hidden = redis::sha1Hex(channel);
    std::vector<std::string> others;
    database_.read([&](Sql& sql) {
        for (SqlRows rows =
                 sql.query("SELECT DISTINCT owner FROM outbox WHERE fleet = ? AND channel = ? AND owner != ?", fleet_,
                           hidden, owner_);
             rows.next();) {
            others.push_back(rows.bytes(0));
        }
    });
    std::vector<Undelivered> adopted;
    for (const std::string& owner : others) {
        const auto left = lockOf(owner);
        if (!left) {
            continue;
        }
        holdOwnLock();
        database_.write([&](Sql& sql) {
            sql.run("DELETE FROM outbox WHERE time < ?", unixMillis(since));
            for (SqlRows rows =
                     sql.query("SELECT id, event FROM outbox WHERE owner = ? AND channel = ?", owner, hidden);
                 rows.next();) {
                adopted.push_back({rows.integer(0), WatchEvent::fromStored(rows.bytes(1))});
            }
            sql.run("UPDATE outbox SET owner = ? WHERE owner = ? AND channel = ?", owner_, owner, hidden);
        });
    }
    std::ranges::sort(adopted, {}, &Undelivered::ticket);
    return adopted;
}

} // namespace unread::ops

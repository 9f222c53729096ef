#include "ops/jobs/job_records.h"

#include "redis/hashing.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

bool hasRemark(const WorkItem& item) {
    return !item.open() && !item.remark.empty();
}

std::int64_t checksumOf(std::string_view bytes) {
    return static_cast<std::int64_t>(redis::murmur64(bytes, 0));
}

std::int64_t checksumOf(const ChoiceChange& change) {
    return checksumOf(encodeTexts(std::array{change.user, change.foundOn, change.before, change.after}));
}

void writeChunk(Sql& sql, std::int64_t id, const JobTotals& totals, std::span<const WorkItem> items,
                const StoredItems& stored) {
    sql.run("UPDATE chunks SET matched = ?, changed = ?, skipped = ?, waiting = ?, failed = ?, bytes_freed = ?, "
            "remarks = ?, names = ?, items = ? WHERE id = ?",
            totals.matched, totals.changed, totals.skipped, totals.waiting, totals.failed, totals.bytesFreed,
            std::ranges::count_if(items, hasRemark), stored.names, stored.items, id);
}

std::int64_t newChunk(Sql& sql, JobId job, std::string_view instance, bool settled) {
    sql.run("INSERT INTO chunks (job, instance, settled) VALUES (?, ?, ?)", job, instance, settled);
    return sql.integer("SELECT last_insert_rowid()");
}

} // namespace

bool JobRecords::planned() {
    return journal_.database().read(
               [&](Sql& sql) { return sql.integer("SELECT planned FROM jobs WHERE id = ?", job_); }) != 0;
}

void JobRecords::setPlanned(bool planned) {
    journal_.database().write([&](Sql& sql) { sql.run("UPDATE jobs SET planned = ? WHERE id = ?", planned, job_); });
}

void JobRecords::append(std::span<const Chunk> chunks, bool settled) {
    journal_.database().write([&](Sql& sql) {
        for (const Chunk& chunk : chunks) {
            writeChunk(sql, newChunk(sql, job_, chunk.instance, settled), chunk.totals(), chunk.items,
                       storedItems(chunk.items));
        }
    });
}

void JobRecords::appendSettled(const JobTotals& totals) {
    journal_.database().write(
        [&](Sql& sql) { writeChunk(sql, newChunk(sql, job_, "", true), totals, {}, storedItems({})); });
}

void JobRecords::dropSettled() {
    journal_.database().write([&](Sql& sql) { sql.run("DELETE FROM chunks WHERE job = ? AND settled", job_); });
}

void JobRecords::store(const Chunk& chunk) {
    const auto parts = chunk.parts();
    std::vector<StoredItems> stored;
    for (const auto& [id, items] : parts) {
        stored.push_back(storedItems(items));
    }
    journal_.database().write([&](Sql& sql) {
        for (std::size_t i = 0; i < parts.size(); ++i) {
            writeChunk(sql, parts[i].first, totalsOf(parts[i].second), parts[i].second, stored[i]);
        }
    });
}

Chunk JobRecords::load(std::int64_t id) {
    auto [instance, count, stored] = journal_.database().read([&](Sql& sql) {
        SqlRows rows =
            sql.query("SELECT instance, matched, names, items FROM chunks WHERE id = ? AND job = ?", id, job_);
        if (!rows.next()) {
            throw Error(ErrorKind::Storage,
                        WORDING("jobIncompleteInJournal", "the journal no longer has all of job %1")(job_));
        }
        return std::tuple(rows.bytes(0), rows.integer(1),
                          StoredItems{rows.isNull(2) ? std::nullopt : std::optional(rows.bytes(2)), rows.bytes(3)});
    });
    return {id, std::move(instance), salvageItems(stored, count, id, subject_)};
}

std::vector<std::pair<std::int64_t, std::string>> JobRecords::chunks(Holding holding) {
    const std::string condition = holding == Holding::Items       ? "NOT settled"
                                  : holding == Holding::OpenItems ? "matched > changed + skipped + failed"
                                                                  : "remarks > 0";
    return journal_.database().read([&](Sql& sql) {
        std::vector<std::pair<std::int64_t, std::string>> found;
        for (SqlRows rows =
                 sql.query("SELECT id, instance FROM chunks WHERE job = ? AND " + condition + " ORDER BY id", job_);
             rows.next();) {
            found.emplace_back(rows.integer(0), rows.bytes(1));
        }
        return found;
    });
}

JobTotals JobRecords::totals() {
    return journal_.database().read([&](Sql& sql) {
        SqlRows sums = sql.query("SELECT sum(matched), sum(changed), sum(skipped), sum(waiting), sum(failed), "
                                 "sum(bytes_freed) FROM chunks WHERE job = ?",
                                 job_);
        sums.next();
        return JobTotals{sums.integer(0), sums.integer(1), sums.integer(2),
                         sums.integer(3), sums.integer(4), sums.integer(5)};
    });
}

std::vector<ListRemark> JobRecords::remarks(std::size_t first, std::size_t most) {
    std::vector<ListRemark> found;
    std::size_t position = 0;
    for (const auto& [id, instance] : chunks(Holding::Remarks)) {
        if (found.size() >= most) {
            break;
        }
        for (const WorkItem& item : load(id).items) {
            if (hasRemark(item) && position++ >= first && found.size() < most) {
                found.push_back(item.asRemark(instance));
            }
        }
    }
    return found;
}

std::int64_t JobRecords::bytes() {
    return journal_.database().read([&](Sql& sql) {
        return sql.integer("SELECT sum(length(items)) + total(length(names)) FROM chunks WHERE job = ?", job_) +
               sql.integer("SELECT sum(length(members)) FROM pages WHERE job = ?", job_);
    });
}

void JobRecords::storePages(ItemKey item, std::int64_t first, std::span<const std::vector<std::string>> pages) {
    journal_.database().write([&](Sql& sql) {
        sql.run("DELETE FROM pages WHERE job = ? AND item = ? AND number >= ?", job_, item, first);
        std::int64_t number = first;
        for (const auto& members : pages) {
            const std::string encoded = encodeTexts(members);
            sql.run("INSERT INTO pages VALUES (?, ?, ?, ?, ?)", job_, item, number++, encoded, checksumOf(encoded));
        }
    });
}

std::vector<ItemKey> JobRecords::itemsWithPages() {
    return journal_.database().read([&](Sql& sql) {
        std::vector<ItemKey> items;
        for (SqlRows rows = sql.query("SELECT DISTINCT item FROM pages WHERE job = ? ORDER BY item", job_);
             rows.next();) {
            items.push_back(rows.integer(0));
        }
        return items;
    });
}

std::vector<std::string> JobRecords::page(ItemKey item, std::int64_t number) {
    return journal_.database().read([&](Sql& sql) {
        SqlRows rows =
            sql.query("SELECT members, checksum, number FROM pages WHERE job = ? AND item = ? AND number >= ? "
                      "ORDER BY number LIMIT 1",
                      job_, item, number);
        if (!rows.next()) {
            return std::vector<std::string>();
        }
        const std::string encoded = rows.bytes(0);
        auto members = attempt([&] { return decodeTexts(encoded); });
        if (!members.ok() || rows.integer(2) != number || (!rows.isNull(1) && rows.integer(1) != checksumOf(encoded))) {
            throw Error(ErrorKind::Damaged, words::damagedInJournal);
        }
        return std::move(members).value();
    });
}

void JobRecords::storeChoices(std::span<const ChoiceChange> changes) {
    journal_.database().write([&](Sql& sql) {
        for (const ChoiceChange& change : changes) {
            sql.run("INSERT OR IGNORE INTO choices VALUES (?, ?, ?, ?, ?, ?)", job_, change.user, change.foundOn,
                    change.before, change.after, checksumOf(change));
        }
    });
}

void JobRecords::eachChoice(const std::function<bool(std::span<const ChoiceChange>)>& visit) {
    std::int64_t last = 0;
    std::vector<ChoiceChange> changes;
    do {
        changes.clear();
        journal_.database().read([&](Sql& sql) {
            for (SqlRows rows = sql.query("SELECT rowid, user, found_on, was, became, checksum FROM choices "
                                          "WHERE +job = ? AND rowid > ? ORDER BY rowid LIMIT 200",
                                          job_, last);
                 rows.next();) {
                last = rows.integer(0);
                changes.push_back({rows.bytes(1), rows.bytes(2), rows.bytes(3), rows.bytes(4)});
                changes.back().damaged = !rows.isNull(5) && rows.integer(5) != checksumOf(changes.back());
            }
        });
    } while (!changes.empty() && visit(changes));
}

} // namespace unread::ops

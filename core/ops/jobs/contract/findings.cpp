#include "ops/jobs/contract/findings.h"

#include "words/common.h"

namespace unread::ops {
namespace {

std::string nameBesideUser(const WorkItem& item) {
    return item.foundOn + '\n' + std::string(partsOf(item.name).second);
}

} // namespace

Findings::Findings(JobSubject subject)
    : subject_(subject),
      database_({}, {WORDING("scratchFile", "a scratch file for the job's lists"),
                     {{"CREATE TABLE found (user BLOB, name BLOB, instance BLOB, rank REAL, item BLOB)"}},
                     false}) {}

void Findings::exclude(std::span<const WorkItem> items) {
    database_.write([&](Sql& sql) {
        for (const WorkItem& item : items) {
            sql.run("INSERT INTO found (user, name) VALUES (?, ?)", partsOf(item.name).first, nameBesideUser(item));
        }
    });
}

void Findings::add(std::span<const Finding> findings) {
    if (findings.empty()) {
        return;
    }
    database_.write([&](Sql& sql) {
        for (const auto& [instance, rank, item] : findings) {
            sql.run("INSERT INTO found VALUES (?, ?, ?, ?, ?)", partsOf(item.name).first, nameBesideUser(item),
                    instance, rank, encodeItems({&item, 1}));
        }
    });
}

void Findings::each(const std::function<void(const std::string&, WorkItem&)>& visit) {
    database_.read([&](Sql& sql) {
        // With min(), SQLite takes the other columns from the row that it picks.
        for (SqlRows rows = sql.query("SELECT instance, item, min(rowid) FROM found GROUP BY user, name "
                                      "HAVING item IS NOT NULL ORDER BY instance, rank DESC, user");
             rows.next();) {
            visit(rows.bytes(0), decodeItems(rows.bytes(1), subject_).at(0));
        }
    });
}

} // namespace unread::ops

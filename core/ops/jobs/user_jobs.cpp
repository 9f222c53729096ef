#include "ops/jobs/user_jobs.h"

#include "ops/jobs/job_records.h"

namespace unread::ops {

bool jobTouched(Journal& journal, const JobReport& job, const std::string& user,
                const std::optional<std::string>& type) {
    if (!job.id || job.subject != JobSubject::Lists) {
        return false;
    }
    // The name as a chunk stores it, less the array around it. Only chunks with those bytes need be decoded.
    const std::string array = encodeTexts({&user, 1});
    const std::string_view stored = std::string_view(array).substr(1, array.size() - 2);
    std::vector<std::int64_t> chunks;
    const bool pinned = journal.database().read([&](Sql& sql) {
        for (SqlRows rows =
                 sql.query("SELECT id FROM chunks WHERE job = ? AND changed > 0 AND instr(coalesce(names, items), ?)",
                           job.id, stored);
             rows.next();) {
            chunks.push_back(rows.integer(0));
        }
        return sql.integer("SELECT count(*) FROM choices WHERE job = ? AND user = ?", job.id, user) > 0;
    });
    const auto changed = [&](const WorkItem& item) {
        return item.state == ItemState::Changed && item.list().user == user && (!type || item.list().type == type);
    };
    return pinned || std::ranges::any_of(chunks, [&](std::int64_t chunk) {
               return std::ranges::any_of(JobRecords(journal, *job.id).load(chunk).items, changed);
           });
}

} // namespace unread::ops

#include "ops/jobs/user_jobs.h"

#include "ops/jobs/job_records.h"
#include "unread/servers/fleet_record.h"

#include <QRegularExpression>

namespace unread::ops {
namespace {

constexpr std::string_view erasedName = "(erased)";

/// The name as a chunk stores it, less the array around it. Only chunks with those bytes need be decoded.
std::string storedName(const std::string& user) {
    const std::string array = encodeTexts({&user, 1});
    return array.substr(1, array.size() - 2);
}

std::int64_t pinsSaved(Journal& journal, JobId job, const std::string& user) {
    return journal.database().read(
        [&](Sql& sql) { return sql.integer("SELECT count(*) FROM choices WHERE job = ? AND user = ?", job, user); });
}

/// The job's chunks that hold those bytes among their names.
std::vector<std::int64_t> chunksWith(Journal& journal, JobId job, std::string_view bytes) {
    return journal.database().read([&](Sql& sql) {
        std::vector<std::int64_t> chunks;
        for (SqlRows rows = sql.query("SELECT id FROM chunks WHERE job = ? AND (? OR instr(coalesce(names, items), ?))",
                                      job, bytes.empty(), bytes);
             rows.next();) {
            chunks.push_back(rows.integer(0));
        }
        return chunks;
    });
}

bool names(const Selection& selection, const std::string& user) {
    return std::ranges::count(selection.users, user) + std::ranges::count(selection.lists, user, &ListId::user) > 0;
}

} // namespace

bool jobTouched(Journal& journal, const JobReport& job, const std::string& user,
                const std::optional<std::string>& type) {
    if (!job.id || job.subject != JobSubject::Lists) {
        return false;
    }
    const std::vector<std::int64_t> chunks = chunksWith(journal, *job.id, storedName(user));
    const bool pinned = pinsSaved(journal, *job.id, user) > 0;
    const auto changed = [&](const WorkItem& item) {
        return item.state == ItemState::Changed && item.list().user == user && (!type || item.list().type == type);
    };
    return pinned || std::ranges::any_of(chunks, [&](std::int64_t chunk) {
               return std::ranges::any_of(JobRecords(journal, *job.id).load(chunk).items, changed);
           });
}

UserTraces::UserTraces(Journal& journal, Fleet& fleet, std::string user)
    : journal_(journal), fleet_(fleet), user_(std::move(user)) {
    search(fleet.spec(), false);
    const FleetFacts facts = readFleetFacts(fleet.keyspace());
    const FleetRecord* record = facts.record();
    for (const std::string& name :
         record != nullptr && record->move ? record->move->from : std::vector<std::string>()) {
        FleetSpec former;
        former.id = name;
        search(former, true);
    }
}

void UserTraces::search(const FleetSpec& fleet, bool beforeMove) {
    for (const JobReport& listed : journal_.jobs(fleet, INT32_MAX)) {
        const JobId id = listed.id.value();
        if (std::ranges::any_of(jobs_, [&](const InJob& known) { return known.job.id == id; })) {
            continue;
        }
        InJob found{journal_.job(fleet, id), beforeMove};
        const auto theirs = [&](const WorkItem& item) { return isTheirs(item, found); };
        // A key may hold the name escaped, so every chunk of keys is looked into.
        for (const std::int64_t chunk :
             chunksWith(journal_, id, isAboutLists(listed.subject) ? storedName(user_) : "")) {
            const std::vector<WorkItem> items = JobRecords(journal_, id, listed.subject).load(chunk).items;
            savedCopies_ +=
                std::ranges::count_if(items, [&](const WorkItem& item) { return item.saved && theirs(item); });
            if (std::ranges::any_of(items, theirs)) {
                found.chunks.push_back(chunk);
            }
        }
        const std::int64_t pins = pinsSaved(journal_, id, user_);
        savedCopies_ += pins;
        const auto about = [&](const ListRemark& remark) { return remark.list.user == user_; };
        if (!found.chunks.empty() || pins > 0 || names(listed.spec.selection, user_) ||
            std::ranges::any_of(found.job.remarks, about)) {
            jobs_.push_back(std::move(found));
        }
    }
}

bool UserTraces::isTheirs(const WorkItem& item, const InJob& in) const {
    if (const auto* list = std::get_if<ListId>(&item.name)) {
        return list->user == user_;
    }
    const auto parsed = fleet_.keyspace().layout().parse(item.key());
    if (parsed || !in.beforeMove) {
        return parsed && parsed->user == user_;
    }
    // The former fleet's key names are not known, so the user's name counts wherever it stands as a word.
    const auto text = [](const std::string& bytes) { return QString::fromLatin1(bytes.data(), std::ssize(bytes)); };
    return text(item.key())
        .contains(QRegularExpression("(?<![[:alnum:]])" + QRegularExpression::escape(text(user_)) + "(?![[:alnum:]])"));
}

void UserTraces::erase() {
    std::vector<Journal::Claim> claims;
    std::ranges::for_each(jobs_, [&](const InJob& found) { claims.push_back(journal_.claim(found.job.id.value())); });
    for (const InJob& found : jobs_) {
        eraseItems(found);
        eraseName(found.job);
    }
    // The log of recent writes still has the old pages.
    journal_.database().read([](Sql& sql) { sql.run("PRAGMA wal_checkpoint(TRUNCATE)"); });
}

/// The items keep their places, by which an undo knows them.
void UserTraces::eraseItems(const InJob& found) {
    JobRecords records(journal_, found.job.id.value(), found.job.subject);
    for (const std::int64_t id : found.chunks) {
        Chunk chunk = records.load(id);
        for (WorkItem& item : chunk.items) {
            if (!isTheirs(item, found)) {
                continue;
            }
            records.storePages(chunk.keyOf(item), 0, {});
            const std::string name(erasedName);
            item = {.name = std::holds_alternative<ListId>(item.name)    ? ItemName(ListId{name})
                            : std::holds_alternative<KeyItem>(item.name) ? ItemName(KeyItem{name})
                                                                         : ItemName(MemberItem{name}),
                    .state = item.open() || item.state == ItemState::Waiting ? ItemState::Skipped : item.state,
                    .bytesFreed = item.open() ? 0 : item.bytesFreed};
        }
        records.store(chunk);
    }
}

void UserTraces::eraseName(JobReport job) {
    Selection& selection = job.spec.selection;
    // An empty selection would stand for every list, so a job that named nobody else keeps a stand-in, and is over.
    const bool named = names(selection, user_);
    std::erase(selection.users, user_);
    std::erase_if(selection.lists, [&](const ListId& list) { return list.user == user_; });
    if (named && selection.users.empty() && selection.lists.empty()) {
        selection.users = {std::string(erasedName)};
        job.state = job.state == JobState::Interrupted ? JobState::Cancelled : job.state;
    }
    std::erase_if(job.remarks, [&](const ListRemark& remark) { return remark.list.user == user_; });
    const auto mentions = [&](const Phrase& text) { return text.english().find(inQuotes(user_)) != std::string::npos; };
    for (std::vector<Phrase>* texts : {&job.notes, &job.warnings, &job.errors}) {
        std::erase_if(*texts, mentions);
    }
    journal_.database().write(
        [&](Sql& sql) { sql.run("DELETE FROM choices WHERE job = ? AND user = ?", job.id, user_); });
    journal_.rewrite(job);
}

} // namespace unread::ops

#include "ops/jobs/journal.h"

#include "ops/jobs/job_json.h"
#include "ops/jobs/job_records.h"
#include "ops/support/format.h"
#include "ops/support/paths.h"
#include "unread/servers/fleet_record.h"
#include "words/common.h"

#include <QJsonDocument>
#include <QSysInfo>

#include <pwd.h>
#include <unistd.h>

namespace unread::ops {
namespace {

Database::Schema journalSchema() {
    return {WORDING("theJournal", "the journal"),
            {{"CREATE TABLE identity (value BLOB NOT NULL)", "INSERT INTO identity VALUES (hex(randomblob(8)))",
              ("CREATE TABLE jobs (id INTEGER PRIMARY KEY AUTOINCREMENT, fleet BLOB NOT NULL, state BLOB NOT NULL, "
               "undoable INTEGER NOT NULL, undoes INTEGER, planned INTEGER NOT NULL DEFAULT 0, outcome BLOB NOT NULL)"),
              "CREATE TABLE specs (job INTEGER PRIMARY KEY, spec BLOB NOT NULL)",
              ("CREATE TABLE chunks (id INTEGER PRIMARY KEY, job INTEGER NOT NULL, instance BLOB NOT NULL, "
               "settled INTEGER NOT NULL, matched INTEGER, changed INTEGER, skipped INTEGER, waiting INTEGER, "
               "failed INTEGER, bytes_freed INTEGER, remarks INTEGER, items BLOB)"),
              "CREATE INDEX chunks_of_job ON chunks (job)",
              ("CREATE TABLE pages (job INTEGER NOT NULL, item INTEGER NOT NULL, number INTEGER NOT NULL, "
               "members BLOB NOT NULL, UNIQUE (job, item, number))"),
              ("CREATE TABLE choices (job INTEGER NOT NULL, user BLOB NOT NULL, found_on BLOB NOT NULL, "
               "was BLOB NOT NULL, became BLOB NOT NULL, UNIQUE (job, user, found_on))")},
             {"ALTER TABLE chunks ADD COLUMN names BLOB", "ALTER TABLE pages ADD COLUMN checksum INTEGER",
              "ALTER TABLE choices ADD COLUMN checksum INTEGER"}}};
}

constexpr std::string_view selectJobs =
    "SELECT id, state, spec, outcome, fleet, (SELECT value FROM identity) FROM jobs JOIN specs ON specs.job = jobs.id ";

std::string jobName(std::string_view journalIdentity, JobId id) {
    return lowered(journalIdentity.substr(0, 8)) + "-" + std::to_string(id);
}

std::string compactJson(const QJsonObject& json) {
    return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

JobReport reportFrom(const SqlRows& row) {
    const auto object = [&](int column) {
        return QJsonDocument::fromJson(QByteArray::fromStdString(row.bytes(column))).object();
    };
    try {
        JobReport report{row.integer(0), JobSpec::fromJson(object(2)), jobStateNames.parse(row.bytes(1))};
        report.name = jobName(row.bytes(5), row.integer(0));
        readOutcome(object(3), report);
        return report;
    } catch (const Error& error) {
        throw Error(ErrorKind::Storage,
                    WORDING("jobDamaged", "the journal's job %1 is damaged: %2")(row.integer(0), error.phrase()));
    }
}

void deleteJob(Sql& sql, JobId id) {
    for (const std::string table : {"specs", "chunks", "pages", "choices"}) {
        sql.run("DELETE FROM " + table + " WHERE job = ?", id);
    }
    sql.run("DELETE FROM jobs WHERE id = ?", id);
}

std::int64_t bytesInUse(Sql& sql) {
    return (sql.integer("PRAGMA page_count") - sql.integer("PRAGMA freelist_count")) * sql.integer("PRAGMA page_size");
}

} // namespace

std::string operatorName() {
    if (const QString given = qEnvironmentVariable("UNREAD_OPERATOR").trimmed(); !given.isEmpty()) {
        return given.toStdString();
    }
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> strings{};
    getpwuid_r(geteuid(), &entry, strings.data(), strings.size(), &found);
    return (found != nullptr ? found->pw_name : std::to_string(geteuid())) + "@" +
           QSysInfo::machineHostName().toStdString();
}

std::string freshJobName() {
    return jobName(randomId(), 0);
}

QString Journal::defaultPath() {
    return dataFolder() + "/journal.sqlite";
}

std::int64_t Journal::defaultLimit() {
    const std::string setting = qEnvironmentVariable("UNREAD_JOURNAL_LIMIT_MB", "2048").toStdString();
    const auto mebibytes = parseNumber<std::uint32_t>(trimmed(setting));
    if (mebibytes.value_or(0) == 0) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("badJournalLimit",
                            "UNREAD_JOURNAL_LIMIT_MB is %1; it must be a whole number of MiB")(inQuotes(setting)));
    }
    return std::int64_t{mebibytes.value_or(0)} * 1024 * 1024;
}

Journal::Journal(const QString& path, std::int64_t limitBytes)
    : path_(path), limit_(limitBytes), database_(path, journalSchema()), identity_(database_.read([](Sql& sql) {
          SqlRows rows = sql.query("SELECT value FROM identity");
          return rows.next() ? rows.bytes(0) : "";
      })) {}

std::vector<JobReport> Journal::jobs(const FleetSpec& fleet, std::size_t most) {
    std::vector<JobReport> reports = database_.read([&](Sql& sql) {
        std::vector<JobReport> found;
        for (SqlRows rows = sql.query(std::string(selectJobs) + "WHERE fleet IN (?, ?) ORDER BY id DESC LIMIT ?",
                                      fleet.storageKey(), fleet.identity(), most);
             rows.next();) {
            found.push_back(reportFrom(rows));
        }
        return found;
    });
    for (JobReport& report : reports) {
        report = withCurrentState(std::move(report));
        report.remarks.clear();
    }
    return reports;
}

JobReport Journal::job(const FleetSpec& fleet, JobId id) {
    return withCurrentState(database_.read([&](Sql& sql) {
        SqlRows rows = sql.query(std::string(selectJobs) + "WHERE id = ?", id);
        if (!rows.next()) {
            throw Error(ErrorKind::InvalidInput, WORDING("noSuchJob", "the journal has no job %1")(id));
        }
        JobReport report = reportFrom(rows);
        if (rows.bytes(4) != fleet.storageKey() && rows.bytes(4) != fleet.identity()) {
            throw Error(ErrorKind::InvalidInput,
                        WORDING("jobOfOtherFleet",
                                "job %1 ran on another fleet, %2, or with other addresses or keys; publishing a fleet "
                                "keeps its jobs through such a change")(id, inQuotes(report.fleetName)));
        }
        return report;
    }));
}

/// A job that is on record as running, but that no process holds, was killed.
JobReport Journal::withCurrentState(JobReport report) {
    if (report.state != JobState::Running || !report.id) {
        return report;
    }
    const JobId id = *report.id;
    if (traitsOf(report.spec).makePlan != nullptr) {
        report.totals = JobRecords(*this, id).totals();
    }
    if (const Claim unheld = tryClaim(id, Millis(0))) {
        report.state = traitsOf(report.spec).resumable ? JobState::Interrupted : JobState::Cancelled;
        // Unless it ended a moment ago. A journal that cannot be written can still be read.
        const auto marked = attempt([&] {
            return database_.write([&](Sql& sql) {
                return sql.run("UPDATE jobs SET state = ?, outcome = ? WHERE id = ? AND state = ?",
                               jobStateNames(report.state), compactJson(storedOutcome(report)), id,
                               jobStateNames(JobState::Running));
            });
        });
        if (marked.ok() && marked.value() == 0) {
            return database_.read([&](Sql& sql) {
                SqlRows rows = sql.query(std::string(selectJobs) + "WHERE id = ?", id);
                return rows.next() ? reportFrom(rows) : report;
            });
        }
    }
    return report;
}

std::vector<ListRemark> Journal::remarks(JobId id, std::size_t first, std::size_t most) {
    if (JobRecords records(*this, id); records.totals().matched > 0) {
        return records.remarks(first, most);
    }
    // A replay has only those in its report.
    std::vector<ListRemark> kept = database_.read([&](Sql& sql) {
        SqlRows rows = sql.query(std::string(selectJobs) + "WHERE id = ?", id);
        return rows.next() ? reportFrom(rows).remarks : std::vector<ListRemark>();
    });
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(std::min(first, kept.size())));
    kept.resize(std::min(most, kept.size()));
    return kept;
}

void Journal::refile(const std::string& from, const std::string& to) {
    database_.write([&](Sql& sql) { sql.run("UPDATE jobs SET fleet = ? WHERE fleet = ?", to, from); });
}

std::string Journal::version() {
    return database_.read([&](Sql& sql) {
        SqlRows rows = sql.query("SELECT group_concat(id || fleet || state || length(outcome)) FROM jobs");
        return identity_ + (rows.next() ? rows.bytes(0) : "");
    });
}

std::int64_t Journal::usedBytes() {
    return database_.read(bytesInUse);
}

Journal::Claim Journal::begin(const FleetSpec& fleet, JobReport& report) {
    report.state = JobState::Running;
    report.who = operatorName();
    report.fleetName = fleet.displayName();
    report.started = systemTime();

    auto [id, held] = database_.write([&](Sql& sql) {
        sql.run("INSERT INTO jobs (fleet, state, undoable, undoes, outcome) VALUES (?, ?, ?, ?, ?)", fleet.storageKey(),
                jobStateNames(report.state), traitsOf(report.spec).undoable(), report.spec.undoes,
                compactJson(storedOutcome(report)));
        const JobId fresh = sql.integer("SELECT last_insert_rowid()");
        sql.run("INSERT INTO specs VALUES (?, ?)", fresh, compactJson(report.spec.toJson()));
        return std::pair(fresh, claim(fresh));
    });
    report.id = id;
    report.name = jobName(identity_, id);
    if (!traitsOf(report.spec).undoable()) {
        // It saves nothing, so a full journal does not stop it, and it is not worth the latest job's undo.
        (void)attempt([&] { makeRoom(0); });
    }
    return std::move(held);
}

Journal::Claim Journal::tryClaim(JobId id, Millis wait) const {
    auto lock = std::make_unique<QLockFile>(path_ + ".job-" + QString::number(id));
    lock->setStaleLockTime(0);
    if (path_.isEmpty() || lock->tryLock(wait)) {
        return lock;
    }
    if (lock->error() != QLockFile::LockFailedError && wait > Millis(0)) {
        throw Error(ErrorKind::Storage,
                    WORDING("cannotLockJob", "cannot write beside the journal %1")(path_.toStdString()));
    }
    return nullptr;
}

Journal::Claim Journal::claim(JobId id) {
    // Whoever lists the jobs holds a claim for a moment.
    Claim held = tryClaim(id, Millis(500));
    if (!held) {
        throw Error(ErrorKind::Busy, words::jobIsRunning(id));
    }
    return held;
}

void Journal::save(const JobReport& report) {
    database_.write([&](Sql& sql) {
        sql.run("UPDATE jobs SET state = ?, outcome = ? WHERE id = ?", jobStateNames(report.state),
                compactJson(storedOutcome(report)), report.id);
        // In one transaction, so that a kill cannot leave an undo that has nothing to resume.
        if (report.spec.undoes && report.state == JobState::Done) {
            sql.run("UPDATE jobs SET state = ? WHERE id = ?", jobStateNames(JobState::Undone), report.spec.undoes);
            sql.run("UPDATE jobs SET state = ? WHERE undoes = ? AND state = ?", jobStateNames(JobState::Cancelled),
                    report.spec.undoes, jobStateNames(JobState::Interrupted));
        }
    });
}

void Journal::rewrite(const JobReport& report) {
    database_.write([&](Sql& sql) {
        sql.run("UPDATE specs SET spec = ? WHERE job = ?", compactJson(report.spec.toJson()), report.id);
        sql.run("UPDATE jobs SET state = ?, outcome = ? WHERE id = ?", jobStateNames(report.state),
                compactJson(storedOutcome(report)), report.id);
    });
}

void Journal::discard(JobId id) {
    database_.write([&](Sql& sql) { deleteJob(sql, id); });
}

void Journal::makeRoom(std::int64_t bytes) {
    const auto fits = [&](Sql& sql) { return bytesInUse(sql) + bytes <= limit_; };
    if (database_.read(fits)) {
        return;
    }
    // One transaction, so that nothing is pruned in vain.
    database_.write([&](Sql& sql) {
        while (!fits(sql)) {
            const JobId oldest = sql.integer(
                "WITH open AS (SELECT id, undoes FROM jobs WHERE state IN (?, ?)) SELECT min(id) FROM jobs "
                "WHERE id NOT IN (SELECT id FROM open UNION SELECT undoes FROM open WHERE undoes IS NOT NULL) "
                "AND id IS NOT (SELECT max(id) FROM jobs WHERE undoable)",
                jobStateNames(JobState::Running), jobStateNames(JobState::Interrupted));
            if (oldest == 0) {
                throw Error(ErrorKind::Storage,
                            WORDING("journalFull",
                                    "the journal has no room for %1 more within its limit of %2, which "
                                    "UNREAD_JOURNAL_LIMIT_MB sets")(formatBytes(bytes), formatBytes(limit_)));
            }
            deleteJob(sql, oldest);
        }
    });
}

} // namespace unread::ops

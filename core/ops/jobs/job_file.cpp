#include "ops/jobs/job_file.h"

#include "ops/jobs/work_item.h"
#include "words/common.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <filesystem>

namespace unread::ops {
namespace {

constexpr auto notAnExportText = WORDING("notAnExport", "%1 is not a file from export-job, or is damaged");

/// Copies a job from the journal file `source`, in one transaction. Gives its new number.
JobId copyJobFrom(const QString& source, JobId id, Journal& journal) {
    Database& database = journal.database();
    database.read([&](Sql& sql) { sql.run("ATTACH ? AS source", source); });
    const auto detach = qScopeGuard(
        [&] { (void)attempt([&] { return database.read([](Sql& sql) { return sql.run("DETACH source"); }); }); });
    return database.write([&](Sql& sql) {
        sql.run("INSERT INTO main.jobs (fleet, state, undoable, planned, outcome)"
                " SELECT fleet, state, undoable, planned, outcome FROM source.jobs WHERE id = ?",
                id);
        const JobId copy = sql.integer("SELECT last_insert_rowid()");
        // A page is filed under its item, whose key follows from its chunk's number. So both move by the same step.
        const std::int64_t step = sql.integer("SELECT max(id) FROM main.chunks") + 1 -
                                  sql.integer("SELECT min(id) FROM source.chunks WHERE job = ?", id);
        sql.run("INSERT INTO main.specs SELECT ?, spec FROM source.specs WHERE job = ?", copy, id);
        sql.run(
            "INSERT INTO main.chunks SELECT id + ?, ?, instance, settled, matched, changed, skipped, waiting, failed,"
            " bytes_freed, remarks, items, names FROM source.chunks WHERE job = ?",
            step, copy, id);
        sql.run("INSERT INTO main.pages SELECT ?, item + ?, number, members, checksum FROM source.pages WHERE job = ?",
                copy, step * Chunk::mostItems, id);
        sql.run("INSERT INTO main.choices SELECT ?, user, found_on, was, became, checksum FROM source.choices"
                " WHERE job = ? ORDER BY rowid",
                copy, id);
        return copy;
    });
}

/// The one job in a file. FleetResolution it brings it to the present format, so `copy` must be ours.
JobReport jobInFile(const QString& copy, const std::string& shownName, const FleetSpec& fleet) {
    const auto soundJobCount = [](Sql& sql) {
        SqlRows check = sql.query("PRAGMA quick_check");
        return check.next() && check.bytes(0) == "ok" ? sql.integer("SELECT count(*) FROM jobs") : 0;
    };
    std::vector<JobReport> jobs;
    try {
        Journal file(copy);
        requireInput(file.database().read(soundJobCount) == 1, notAnExportText(shownName));
        jobs = file.jobs(fleet);
    } catch (const Error& error) {
        const bool later = error.phrase().code() == words::laterDatabase.code;
        throw Error(ErrorKind::InvalidInput,
                    later ? error.phrase().about(Phrase::verbatim(shownName)) : notAnExportText(shownName));
    }
    requireInput(!jobs.empty(),
                 WORDING("exportOfOtherFleet",
                         "%1 holds a job of another fleet, or of this one under other addresses; publish "
                         "a fleet before exporting, and its addresses no longer matter")(shownName));
    return jobs.front();
}

} // namespace

JobReport exportJob(Journal& journal, const FleetSpec& fleet, JobId id, const QString& path) {
    (void)journal.job(fleet, id); // Notices a kill, which cannot be seen under our own claim.
    const Journal::Claim claim = journal.claim(id);
    JobReport job = journal.job(fleet, id);
    requireInput(job.canUndo(),
                 job.state == JobState::Undone
                     ? words::undoneAlready(id)
                     : WORDING("nothingToHandOver", "job %1 (%2) cannot be undone, so there is nothing to hand over")(
                           id, traitsOf(job.spec).title));
    const std::string shownName = printable(path.toStdString());
    requireInput(QFileInfo(path) != QFileInfo(journal.path()),
                 WORDING("wouldReplaceJournal", "%1 is the journal itself; export to another file")(shownName));
    const QTemporaryDir beside(QFileInfo(path).absoluteDir().filePath(".unread-XXXXXX"));
    if (!beside.isValid()) {
        throw Error(ErrorKind::Storage, words::cannotWrite(shownName, beside.errorString().toStdString()));
    }
    const QString draft = beside.filePath("job");
    {
        Journal file(draft);
        JobReport copy = job;
        copy.id = copyJobFrom(journal.path(), id, file);
        file.save(copy); // With its name, which would otherwise follow from the journal that it is in.
    }
    std::error_code failure;
    std::filesystem::rename(QFileInfo(draft).filesystemFilePath(), QFileInfo(path).filesystemFilePath(), failure);
    if (failure) {
        throw Error(ErrorKind::Storage, words::cannotWrite(shownName, failure.message()));
    }
    return job;
}

JobReport importJob(Journal& journal, const FleetSpec& fleet, const QString& path) {
    const std::string shownName = printable(path.toStdString());
    const QTemporaryDir beside(QFileInfo(journal.path()).absoluteDir().filePath(".import-XXXXXX"));
    const QString copy = beside.filePath("job");
    QFile file(path);
    requireInput(!file.exists() || QFileInfo(path).isFile(), notAnExportText(shownName));
    if (!file.copy(copy) || !QFile::setPermissions(copy, QFile::ReadOwner | QFile::WriteOwner)) {
        throw Error(ErrorKind::InvalidInput, words::cannotRead(shownName, file.errorString().toStdString()));
    }
    const JobReport given = jobInFile(copy, shownName, fleet);
    const std::vector<JobReport> known = journal.jobs(fleet, INT32_MAX);
    const auto same = std::ranges::find(known, given.name, &JobReport::name);
    if (same != known.end() && (!same->canUndo() || same->totals.changed >= given.totals.changed)) {
        return *same;
    }
    journal.makeRoom(QFileInfo(copy).size());
    const JobId id = copyJobFrom(copy, given.id.value_or(0), journal);
    if (same != known.end()) {
        journal.discard(same->id.value_or(0));
    }
    return journal.job(fleet, id);
}

} // namespace unread::ops

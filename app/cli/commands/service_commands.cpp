#include "cli/commands/auditing.h"
#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/commands/selecting.h"
#include "cli/frame/passwords.h"
#include "cli/output/job_report.h"
#include "cli/output/service_report.h"
#include "ops/jobs/audit/audit.h"
#include "ops/jobs/replay/log_time.h"
#include "platform/keyring.h"

namespace unread::cli {
namespace {

Exit traffic(Session& session, const Arguments& arguments) {
    const ops::Traffic traffic = session.operations().traffic(arguments.duration("--since"));
    if (arguments.has("--csv")) {
        traffic.writeCsv(arguments.path("--csv"));
    }
    session.print(trafficJson(traffic), trafficText(traffic, arguments.has("--since")));
    std::ranges::for_each(traffic.gaps(), warn);
    return Exit::Success;
}

ops::TruthSource readTruth(Session& session, const Arguments& arguments) {
    const auto require = [](bool holds, const char* complaint) { requireInput(holds, Phrase::verbatim(complaint)); };
    require(arguments.has("--repair") || !(arguments.has("--apply") || arguments.has("--force")),
            "--apply and --force need --repair");
    require(!arguments.has("--save") || arguments.has("--database"), "--save needs --database");
    if (!arguments.has("FILE")) {
        require(!arguments.has("--as-of"), "--as-of is for a file; a database is asked as it is now");
        return {.database = readDatabase(session, arguments)};
    }
    require(!arguments.has("--database") && !arguments.has("--query-file"), "give either a file or a database");
    require(!arguments.text("FILE").empty(), "the file's name is empty");
    ops::TruthSource truth{.file = arguments.path("FILE"), .current = arguments.text("--as-of") == "now"};
    if (arguments.has("--as-of") && !truth.current) {
        truth.asOf = ops::parseLogTime(arguments.text("--as-of")).time;
        require(truth.asOf <= session.fleet().keyspace().now() + std::chrono::minutes(5), "--as-of is in the future");
    }
    return truth;
}

void saveDatabase(Session& session, const ops::DatabaseSpec& spec) {
    using From = ops::SavedDatabase::PasswordFrom;
    const ops::Operations operations = session.operations();
    const ops::SavedDatabase before = operations.rules().database;
    ops::SavedDatabase saved{spec.url, spec.query, {}, {}, before.auditEvery, before.auditSample};
    if (!spec.password.empty()) {
        saved.passwordFrom = storeInKeyring(saved.keyringEntry(), spec.password) ? From::Keyring : From::Prompt;
    }
    operations.saveDatabase(saved);
    if (saved.passwordFrom == From::Prompt) {
        warn(std::string(platform::builtWithKeyring() ? "no keyring took the password"
                                                      : "this build has no keyring for the password") +
             ", so it will be asked for, unless " + ops::databasePasswordVariable + " is set");
    }
}

Exit audit(Session& session, const Arguments& arguments) {
    const ops::JobSpec spec{.kind = ops::JobKind::Audit,
                            .selection = readSelection(session, arguments, IfNothingSelected::TakeAll),
                            .repair = arguments.has("--repair"),
                            .fullSpeed = arguments.has("--full-speed"),
                            .force = arguments.has("--force"),
                            .truth = readTruth(session, arguments),
                            .sample = arguments.integer("--sample", 1, ops::largestAuditSample)};
    ops::JobReport job;
    if (spec.repair) {
        job = carryOut(session, arguments, spec, arguments.has("--apply"));
    } else {
        const ops::Operations operations = session.operations();
        superviseJob([&](ops::JobControl& control) {
            job.audit = std::make_shared<const ops::AuditReport>(operations.audit(spec, control));
        });
    }
    if (!job.audit) {
        return presentJob(session, job); // It was stopped before it had found anything.
    }
    const ops::AuditReport& found = *job.audit;
    if (arguments.has("--save")) {
        saveDatabase(session, spec.truth.database.value_or(ops::DatabaseSpec()));
    }
    if (arguments.has("--csv")) {
        // A repair that has run must be reported, whatever becomes of the file.
        const auto written = attempt([&] { found.writeCsv(arguments.path("--csv")); });
        job.applied() && !written.ok() ? warn(written.error().what()) : written.value();
    }
    const bool clean = found.summary.lists.wrong() == 0 && found.errors.empty();
    QJsonObject json = auditJson(found);
    if (!spec.repair) {
        session.print(json, auditText(found));
        std::ranges::for_each(found.warnings, warn);
        std::ranges::for_each(found.objections, warn);
        std::ranges::for_each(found.errors, complain);
        return successIf(clean);
    }
    const QJsonObject ofJob = jobJson(job);
    for (auto field = ofJob.begin(); field != ofJob.end(); ++field) {
        json[field.key()] = *field;
    }
    const Exit status = presentJob(session, job, json, auditText(found) + "\n" + jobText(job));
    if (!job.applied() && !found.objections.empty() && !spec.force) {
        std::ranges::for_each(found.objections, warn);
        complain("the repair would be refused without --force");
    }
    return job.applied() ? status : successIf(status == Exit::Success && clean);
}

} // namespace

CommandGroup serviceCommands() {
    return {
        "The service",
        {{"traffic",
          "Show what the writers have counted: messages, reads and failures, by host and by type",
          {{"--since DURATION", "Only this long a time, from this computer's history (since each writer started)"},
           {"--csv FILE", "Also write a row for each host and type"}},
          traffic},
         {"audit", "Hold the badges against what is unread, by an export or the service's database, and repair them",
          Parameters{
              {"FILE", "An export with the columns user, type, id and time; - is stdin"},
              {"--as-of TIME", "When it was taken (the file's time of change); 'now' if nothing has happened since"}} +
              databaseParameters() +
              Parameters{{"--save", "Save the database with the rules, so that watch and the console sample it"},
                         {"--sample N", "Only about this many users, for an estimate"},
                         {"--user USER", "Only this user's lists", Times::Any},
                         {"--users-from FILE", "Only the users in a file"},
                         {"--type TYPE", "Only lists of this type", Times::Any},
                         {"--instance ADDRESS", "Only lists that belong on this instance", Times::Any},
                         {"--csv FILE", "Write every wrong list"},
                         {"--repair", "Preview a job that makes the wrong lists right"},
                         {"--force", "Repair even if the truth looks empty, cut off or unlike the lists"}} +
              jobParameters(),
          audit}}};
}

} // namespace unread::cli

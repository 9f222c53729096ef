#include "cli/commands/groups.h"
#include "cli/commands/scanning.h"
#include "cli/frame/interrupt.h"
#include "cli/frame/passwords.h"
#include "cli/output/diagnosis_report.h"
#include "cli/output/json.h"
#include "cli/output/plan_report.h"
#include "ops/health/watch/health_watcher.h"
#include "ops/health/watch/metrics.h"
#include "ops/health/watch/metrics_server.h"
#include "ops/lists/planner/fleet_workload.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <QCoreApplication>
#include <QFile>

#include <iostream>

namespace unread::cli {
namespace {

Exit doctor(Session& session, const Arguments& arguments) {
    const ops::CensusOptions options = readScanOptions(arguments);
    const ops::Operations operations = session.operations();
    (void)operations.rules(); // A bad file is reported before the scan.
    const auto census = attempt([&] { return censusWithProgress(session, options); });
    const ops::Diagnosis diagnosis = operations.diagnose(census);
    session.print(diagnosisJson(diagnosis), diagnosisText(diagnosis));
    const bool unreached = std::ranges::count(diagnosis.findings, "instance-down", &ops::DoctorFinding::check) > 0 ||
                           !census.ok() ||
                           std::ranges::count(census.value()->failures, ErrorKind::Unreachable, &Error::kind) > 0;
    return successIf(!diagnosis.critical() && !unreached && !InterruptGuard::interrupted());
}

/// An acknowledgement of a finding is for the trouble as it stands, so the doctor must look at that first.
std::vector<ops::SilenceRequest> silencesAskedFor(Session& session, const Arguments& arguments) {
    ops::SilenceRequest request{arguments.text("NAME"), "", arguments.duration("--for"), arguments.text("--reason")};
    if (arguments.has("--instance")) {
        request.instance = session.fleet().instance(arguments.text("--instance")).address();
    }
    if (request.length || ops::alertKindNames.find(request.subject) ||
        std::ranges::count(ops::checkNames(), request.subject) == 0) {
        return {request};
    }
    std::vector<ops::SilenceRequest> requests;
    const auto census = attempt([&] { return censusWithProgress(session, {}); });
    for (const auto& [check, concern] : session.operations().diagnose(census).findings) {
        if (check == request.subject && (request.instance.empty() || request.instance == concern.instance) &&
            std::ranges::count(requests, concern.instance, &ops::SilenceRequest::instance) == 0) {
            requests.push_back({check, concern.instance, {}, request.note, concern.severity, concern.mark});
        }
    }
    return requests;
}

Exit silence(Session& session, const Arguments& arguments) {
    QJsonArray silences;
    std::string text;
    for (const ops::SilenceRequest& request : silencesAskedFor(session, arguments)) {
        const auto [made, unshared] = session.operations().silence(request);
        silences.append(made.toJson());
        text += made.subject + (made.instance.empty() ? "" : " on " + made.instance) + ": " +
                (made.until > made.made ? made.describe().english() : "no longer silenced") + "\n";
        if (unshared) {
            warn(*unshared);
        }
    }
    const char* none = arguments.has("--instance") ? "The doctor has no such finding for that instance alone.\n"
                                                   : "The doctor has no such finding now.\n";
    session.print({{"acknowledged", silences}}, text.empty() ? none : text);
    return successIf(!text.empty());
}

Exit acknowledge(Session& session, const Arguments& arguments) {
    const bool ofLosses = !arguments.has("NAME") || (arguments.text("NAME") == "data-lost" && !arguments.has("--for"));
    if (!ofLosses) {
        return silence(session, arguments);
    }
    if (arguments.has("--for") || arguments.has("--instance")) {
        throw Error(ErrorKind::InvalidInput,
                    "lost data is acknowledged for all instances at once; to silence an alert, name it and give --for");
    }
    QJsonArray losses;
    std::string text;
    for (const ops::DataLoss& loss : session.operations().acknowledgeLosses(arguments.text("--reason"))) {
        losses.append(QJsonObject{{"instance", toJson(loss.instance)},
                                  {"time", toJson(ops::formatTime(loss.time))},
                                  {"cause", toJson(ops::lossCauseNames(loss.cause))},
                                  {"lists", toJson(loss.lists)}});
        text += "Acknowledged for " + loss.instance + ": " + describe(loss).english() + "\n";
    }
    session.print({{"acknowledged", losses}}, text.empty() ? "No loss of data stands.\n" : text);
    return Exit::Success;
}

Exit report(Session& session, const Arguments& arguments) {
    ops::ReportRequest request{.file = arguments.path("FILE"),
                               .until = arguments.duration("--until").value_or(Millis(0))};
    request.since = arguments.duration("--since").value_or(request.until + request.since);
    request.validate();
    const ops::CensusOptions options = readScanOptions(arguments);
    const ops::Operations operations = session.operations();
    const auto census = attempt([&] { return censusWithProgress(session, options); });
    if (InterruptGuard::interrupted()) {
        throw Error(ErrorKind::Cancelled, "the census was interrupted, and no report was written");
    }
    const std::vector<Phrase> gaps = operations.writeReport(request, census);
    session.print({{"file", request.file}, {"warnings", toJson(gaps)}},
                  "Wrote " + printable(arguments.text("FILE")) + ". " + words::reportIsPrivate().english() + "\n");
    std::ranges::for_each(gaps, warn);
    return Exit::Success;
}

Exit testWebhook(Session& session, const Arguments& /*arguments*/) {
    const ops::WebhookTarget target = session.filedOperations().rules().webhookTarget();
    requireInput(!target.url.empty(), WORDING("noWebhook", "the rules name no webhook"));
    ops::Webhook webhook(session.filedSpec().displayName(), Millis(500));
    std::optional<Phrase> failure;
    QObject::connect(&webhook, &ops::Webhook::delivered, &QCoreApplication::quit);
    QObject::connect(&webhook, &ops::Webhook::failed, [&](const Phrase& reason) {
        failure = reason;
        QCoreApplication::quit();
    });
    webhook.postTest(target);
    QCoreApplication::exec();
    if (failure) {
        throw Error(ErrorKind::Unreachable, *failure);
    }
    const std::string_view format = ops::webhookFormatNames(target.formatInUse());
    session.print({{"delivered", true}, {"format", toJson(format)}},
                  "The webhook took the test event, as " + std::string(format) + ".\n");
    return Exit::Success;
}

ops::Workload typedWorkload(const Arguments& arguments, const Settings& settings) {
    constexpr std::int64_t usualTypes = 10;
    const auto users = arguments.integer("--users", 1, ops::Workload::mostUsers);
    if (!users) {
        throw Error(ErrorKind::InvalidInput,
                    "give --users N to plan from figures, or only a fleet to plan from a census");
    }
    return ops::Workload::typed(*users,
                                arguments.integer("--types", 1, mostTypes)
                                    .value_or(settings.types.empty() ? usualTypes : std::ssize(settings.types)),
                                arguments.integer("--ids-per-list", 1, ops::Workload::mostIds).value_or(settings.cap),
                                arguments.has("--skewed") ? ops::Spread::Skewed : ops::Spread::Even);
}

Exit plan(Session& session, const Arguments& arguments) {
    constexpr std::int64_t mostMebibytes = std::int64_t{1} << 24U;
    const auto given = [&](const char* name) { return arguments.has(name); };
    const bool fromFigures = !session.namesFleet() ||
                             std::ranges::any_of(std::array{"--users", "--types", "--ids-per-list", "--skewed"}, given);
    ops::PlanRequest request;
    request.config = !fromFigures           ? session.fleet().config()
                     : session.namesFleet() ? session.peekSpec().config
                                            : Config();
    request.monthlyGrowth = arguments.percentage("--growth").value_or(0);
    if (const auto percent = arguments.number("--imbalance")) {
        request.imbalance = *percent / 100;
    }
    request.present = request.config.settings;
    request.config.settings.retention = arguments.duration("--retention").value_or(request.config.settings.retention);
    ops::resizeFilters(request.config.settings, arguments.integer("--cap"), arguments.number("--error-rate"));
    const auto mebibytes = arguments.integer("--instance-mb", 1, mostMebibytes);
    const auto instances = arguments.integer("--instances", 1, 1'000'000);
    const auto fill = arguments.percentage("--fill");
    const auto idLength = arguments.integer("--text-ids", 1, longestId);

    if (fromFigures) {
        request.workload = typedWorkload(arguments, request.config.settings);
    } else {
        const auto census = censusWithProgress(session, readScanOptions(arguments));
        if (census->cancelled || !census->failures.empty()) {
            throw Error(ErrorKind::Unreachable,
                        std::string("a plan needs a census of every instance: ") +
                            (census->cancelled ? "it was interrupted" : census->failures[0].what()));
        }
        request.workload = ops::workloadOf(session.fleet(), *census);
        request.capacity = ops::Capacity::of(ops::readFleetStatus(session.fleet()));
    }
    request.workload.textIdLength = idLength ? idLength : request.workload.textIdLength;
    if (!fromFigures || arguments.has("--measure")) {
        request.server = footprint::measureServer(session.fleet().keyspace(), ops::samplesFor(request));
    }
    if (mebibytes) {
        request.capacity.instanceBytes = *mebibytes << 20U;
        request.capacity.limits.clear();
    }
    request.capacity.instances = instances ? instances : request.capacity.instances;
    request.capacity.fill = fill.value_or(request.capacity.fill);
    const ops::Plan result = ops::makePlan(std::move(request));
    session.print(planJson(result), planText(result));
    return Exit::Success;
}

std::string eventLine(const ops::WatchEvent& event) {
    return ops::formatTime(event.time) + " " + std::string(ops::severityNames(event.severity)) + " " +
           std::string(ops::eventKindNames(event.kind)) +
           (event.alert ? " " + std::string(ops::alertKindNames(*event.alert)) : "") + ": " + event.message.english() +
           (event.job ? " (job " + std::to_string(*event.job) + ")" : "") + (event.silenced ? " (silenced)" : "") +
           "\n";
}

Exit watch(Session& session, const Arguments& arguments) {
    using namespace std::chrono_literals;
    const Millis interval = arguments.duration("--interval").value_or(1s);
    if (interval < 100ms || interval > 10s) {
        throw Error(ErrorKind::InvalidInput, "--interval must be from 100ms to 10s");
    }
    const ops::Operations operations = arguments.has("--show-rules") ? session.filedOperations() : session.operations();
    const QString& rulesPath = operations.files().rules;
    const ops::WatchRules rules = operations.rules();
    if (arguments.has("--show-rules")) {
        std::cerr << "The rules are read from " << rulesPath.toStdString()
                  << ". A webhook and a database are left out, so edit that file to keep them.\n";
        ops::WatchRules shown{rules.thresholds, "", rules.cleanup};
        shown.database = {.auditEvery = rules.database.auditEvery, .auditSample = rules.database.auditSample};
        writeText(ops::formatRules(shown));
        return Exit::Success;
    }

    const InterruptGuard guard;
    const auto fleet = session.sharedFleet();
    rules.cleanup.requireTypesOf(fleet->settings());
    // Without it the watch reports that badges cannot be checked, and goes on.
    (void)attempt([&] { supplyPassword(rules.database, *fleet); });
    ops::StatusPoller poller(fleet, interval);
    const auto watcher = operations.watch(poller);
    std::optional<ops::MetricsServer> metrics;
    if (arguments.has("--listen")) {
        metrics.emplace(arguments.text("--listen"),
                        [&] { return ops::formatMetrics(fleet->spec(), poller.status(), watcher->state()); });
    }
    std::cerr << "Watching " << printable(fleet->spec().displayName()) << ". The cleanup rule is "
              << (rules.cleanup.enabled ? "on" : "off") << "." << (metrics ? " Metrics: " + metrics->url() : "")
              << '\n';
    if (!QFile::exists(rulesPath)) {
        std::cerr << "There is no " << rulesPath.toStdString()
                  << ", so the thresholds are the defaults and no webhook is called.\n";
    }

    std::vector<Error> failures;
    QObject::connect(watcher.get(), &ops::HealthWatcher::happened, [&](const ops::WatchEvent& event) {
        try {
            session.print(event.toJson(), eventLine(event));
        } catch (const Error& error) {
            failures = {error};
            QCoreApplication::quit();
        }
    });
    InterruptGuard::runEventLoop();
    return exitAfter(failures);
}

} // namespace

CommandGroup healthCommands() {
    const Parameter rules{"--rules FILE", "Thresholds, webhook and cleanup rule, instead of those saved for the fleet"};
    return {
        "Health",
        {{"doctor", "Check the servers and lists for faults, each with evidence and a remedy",
          scanParameters() + Parameters{rules}, doctor},
         {"acknowledge",
          "Acknowledge an alert or a finding for every operator, or silence it for a time",
          {{"NAME", "The alert or the check (data-lost)"},
           {"--instance ADDRESS", "Only for this instance"},
           {"--for DURATION", "Silence it for this long, whatever happens; 0s ends a silence"},
           {"--reason TEXT", "A note for colleagues, and for the job log"}},
          acknowledge},
         {"report", "Write one HTML page of memory, jobs, alerts, findings and the biggest users",
          Parameters{{"FILE", "The file to write", Times::Once},
                     {"--since DURATION", "How long ago its span begins (2h)"},
                     {"--until DURATION", "How long ago it ends (now)"}} +
              scanParameters(),
          report},
         {"plan", "Show the memory and instances that each scheme needs, from figures or a census",
          Parameters{{"--users N", "Plan for this many users, and ask no server"},
                     {"--types N", "Types of message (the fleet's, or 10)"},
                     {"--ids-per-list N", "Unread ids in each list (the cap)"},
                     {"--skewed", "Most users read; --ids-per-list is the median of the 30% who never do"},
                     {"--measure", "With --users: measure keys on the fleet's servers, as with a census"},
                     {"--text-ids LENGTH", "Ids are text of this length, not numbers"},
                     {"--cap N", "The count at which the badge stops (the fleet's, or 100)"},
                     {"--retention DURATION", "Another retention than the fleet's or 7d, to see what that saves"},
                     {"--error-rate RATE", "Of Bloom filters (the fleet's, or 0.0001)"},
                     {"--instance-mb N", "Each instance's maxmemory in MiB (the census's fleet's, or 1024)"},
                     {"--instances N", "How many instances there are, to see what fits"},
                     {"--fill PERCENT", "How full an instance may get (80)"},
                     {"--imbalance PERCENT", "How far the fullest instance is above the average (as counted, or 0)"},
                     {"--growth PERCENT", "More users a month, to see how long the instances last"}} +
              scanParameters(),
          plan},
         {"watch",
          "Record history, sample badges, raise alerts and run the cleanup rule, printing each event",
          {{"--listen ADDRESS", "Serve Prometheus metrics: PORT for loopback, or IP:PORT"},
           {"--interval DURATION", "How often to look at each instance (1s)"},
           rules,
           {"--show-rules", "Print the rules in force, as a file to edit, and stop"}},
          watch},
         {"test-webhook", "Send the rules' webhook a test event", {rules}, testWebhook}}};
}

} // namespace unread::cli

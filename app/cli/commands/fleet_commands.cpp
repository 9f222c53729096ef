#include "cli/commands/groups.h"
#include "cli/commands/scanning.h"
#include "cli/commands/selecting.h"
#include "cli/output/census_report.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/fleet/status/status.h"
#include "ops/support/csv/csv_writer.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

constexpr std::int64_t usualTop = 20;

std::optional<double> latencyMillis(const ops::InstanceStatus& instance) {
    return instance.latency ? std::optional(static_cast<double>(instance.latency->count()) / 1000) : std::nullopt;
}

QJsonObject instanceJson(const ops::InstanceStatus& instance) {
    return {{"address", toJson(instance.address)},
            {"state", toJson(ops::instanceStateNames(instance.state))},
            {"role", toJson(redis::roleNames(instance.role))},
            {"primary", textOrNull(instance.primary)},
            {"store", toJson(storeKindNames(instance.store))},
            {"other_fleet", textOrNull(instance.otherFleet ? sideNames(*instance.otherFleet) : "")},
            {"used_bytes", toJson(instance.usedBytes)},
            {"max_bytes", toJson(instance.maxBytes)},
            {"used_ratio", toJson(instance.usedRatio())},
            {"keys", toJson(instance.keys)},
            {"clients", toJson(instance.clients)},
            {"ops_per_s", toJson(instance.operationsPerSecond)},
            {"evicted_keys", toJson(instance.evictedKeys)},
            {"eviction_policy", toJson(instance.evictionPolicy)},
            {"latency_ms", toJson(latencyMillis(instance))},
            {"version", toJson(instance.product)},
            {"module", textOrNull(instance.module ? ops::moduleStateNames(*instance.module) : "")},
            {"problem", toJson(instance.problem)}};
}

std::vector<std::string> instanceCells(const ops::InstanceStatus& instance, bool showStore) {
    return {
        instance.address + (instance.otherFleet ? " (" + std::string(sideNames(*instance.otherFleet)) + " fleet)" : ""),
        std::string(showStore ? storeKindNames(instance.store) : ""),
        std::string(ops::instanceStateNames(instance.state)),
        std::string(redis::roleNames(instance.role)),
        orDash(instance.usedBytes, ops::formatBytes),
        instance.usedBytes && !instance.maxBytes ? "none" : orDash(instance.maxBytes, ops::formatBytes),
        percentCell(instance.usedRatio()),
        countCell(instance.keys),
        countCell(instance.evictedKeys),
        countCell(instance.operationsPerSecond),
        orDash(latencyMillis(instance), [](double ms) { return QString::number(ms, 'f', 1).toStdString() + " ms"; }),
        instance.product.value_or("-") + (instance.module == ops::ModuleState::Loaded ? " + module" : "")};
}

Exit status(Session& session, const Arguments& /*arguments*/) {
    ops::Fleet& fleet = session.fleet();
    const ops::FleetStatus status = session.operations().status();
    const std::vector<ops::InstanceStatus> all = status.withOtherFleet();
    QJsonArray instances;
    Table table({{"INSTANCE"},
                 {"STORE"},
                 {"STATE"},
                 {"ROLE"},
                 {"USED", Align::Right},
                 {"LIMIT", Align::Right},
                 {"FULL", Align::Right},
                 {"KEYS", Align::Right},
                 {"EVICTED", Align::Right},
                 {"OPS/S", Align::Right},
                 {"PING", Align::Right},
                 {"VERSION"}});
    for (const ops::InstanceStatus& instance : all) {
        instances.append(instanceJson(instance));
        table.add(instanceCells(instance, fleet.config().counters.has_value()));
    }
    session.print({{"name", toJson(fleet.spec().displayName())},
                   {"read_only", fleet.config().readOnly},
                   {"instances", instances}},
                  table.text());
    for (const ops::InstanceStatus& instance : all) {
        if (instance.problem) {
            (instance.state == ops::InstanceState::Up ? warn : complain)(instance.problem->what());
        }
    }
    if (const auto& gap = status.news.otherFleetGap) {
        warn(gap->what());
    }
    return successIf(std::ranges::count(all, ops::InstanceState::Up, &ops::InstanceStatus::state) == std::ssize(all));
}

Exit census(Session& session, const Arguments& arguments) {
    const std::int64_t top = arguments.integer("--top").value_or(usualTop);
    const auto by = arguments.has("--by") ? ops::groupingNames.parse(arguments.text("--by")) : ops::Grouping::ByList;
    const ops::CensusOptions options = readScanOptions(arguments);
    const ops::Selection selection = readSelection(session, arguments, IfNothingSelected::TakeAll);
    if (arguments.has("--csv")) {
        // Better to learn now than after a long scan that the file cannot be written.
        const ops::CsvWriter trial(arguments.path("--csv"));
    }
    const auto census = censusWithProgress(session, options);
    const std::size_t rows = arguments.has("--csv") ? SIZE_MAX : static_cast<std::size_t>(top);
    const ops::CensusView view = ops::queryCensus(*census, selection, {.most = rows, .grouping = by});
    if (arguments.has("--csv") && !census->cancelled) {
        ops::exportCensus(*census, view, view.rows, arguments.path("--csv"));
    }
    const CensusReport report(*census, selection, view, static_cast<std::size_t>(top));
    session.print(report.json(), report.text());

    std::vector<Error> failures = census->failures;
    if (census->cancelled) {
        failures.emplace_back(ErrorKind::Cancelled, "the census was interrupted, and nothing was exported");
    }
    return exitAfter(failures);
}

} // namespace

CommandGroup fleetCommands() {
    return {"The fleet",
            {{"status", "Show each instance's state, and its memory against its limit", {}, status},
             {"census", "Scan the lists, and show what takes the memory",
              Parameters{{"--top N", "How many of the biggest to show (20)"},
                         {"--by WHAT", "A row for each list (the default), or for each user"},
                         {"--csv FILE", "Write every list, or every one that meets the conditions, to a file"}} +
                  scanParameters() + conditionParameters(),
              census}}};
}

} // namespace unread::cli

#include "cli/output/plan_report.h"

#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

namespace unread::cli {

QJsonObject planJson(const ops::Plan& plan) {
    QJsonObject schemes;
    for (const ops::SchemePlan& option : plan.schemes) {
        schemes[toJson(schemeNames(option.scheme)).toString()] =
            QJsonObject{{"bytes", toJson(option.bytes)},
                        {"instances", toJson(option.instances)},
                        {"keys", toJson(option.keys)},
                        {"miss_chance", option.missChance},
                        {"available", option.available},
                        {"months_of_room", toJson(option.monthsOfRoom)},
                        {"imbalance", option.imbalance},
                        {"fullest_instance", textOrNull(option.fullestInstance)},
                        {"fullest_bytes", toJson(option.fullestBytes)},
                        {"bytes_saved", toJson(option.bytesSaved)}};
    }
    return {{"users", toJson(plan.request.workload.users)},
            {"lists", toJson(std::llround(plan.request.workload.lists()))},
            {"instance_bytes", toJson(plan.request.capacity.instanceBytes)},
            {"schemes", schemes},
            {"recommended", toJson(schemeNames(plan.recommended))},
            {"reason", toJson(plan.reason)},
            {"textbook_bloom_bytes", toJson(plan.textbookBloomBytes)},
            {"measured_on", textOrNull(plan.request.server.ok() ? plan.request.server.value().product : "")},
            {"notes", toJson(plan.notes)}};
}

std::string planText(const ops::Plan& plan) {
    const ops::PlanRequest& request = plan.request;
    Table table({{"SCHEME"},
                 {"MEMORY", Align::Right},
                 {"PER USER", Align::Right},
                 {"FULLEST", Align::Right},
                 {"IMBALANCE", Align::Right},
                 {"INSTANCES", Align::Right},
                 {"MISSES", Align::Right},
                 {"THE FLEET"}});
    for (const ops::SchemePlan& option : plan.schemes) {
        table.add({std::string(schemeNames(option.scheme)), ops::formatBytes(option.bytes),
                   ops::formatBytes(option.bytes / request.workload.users), ops::formatBytes(option.fullestBytes),
                   ops::formatPercent(option.imbalance, 0), ops::formatCount(option.instances),
                   ops::formatChance(option.missChance).english(), plan.verdict(option.scheme).english()});
    }
    std::string text = counted(request.workload.users, "user") + " with " +
                       counted(std::llround(request.workload.lists()), "list") + ", on instances of " +
                       ops::formatBytes(request.capacity.instanceBytes) + " filled to " +
                       ops::formatPercent(request.capacity.fill, 0) + "\n\n" + table.text() +
                       "\nRecommended: " + std::string(schemeNames(plan.recommended)) + ". " + plan.reason.english() +
                       "\n" + "The textbook Bloom formula gives " + ops::formatBytes(plan.textbookBloomBytes) +
                       " of bits; with keys, lifetimes and counters, bloom takes " +
                       ops::formatBytes(plan.of(Scheme::Bloom).bytes) + ".\n";
    text += plan.saving.empty() ? "" : plan.saving.english() + "\n";
    for (const Phrase& note : plan.notes) {
        text += note.english() + "\n";
    }
    return text;
}

} // namespace unread::cli

#include "cli/output/census_report.h"

#include "cli/output/json.h"
#include "cli/output/lists.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

QJsonObject shareJson(const ops::Share& share) {
    return {{"list_count", toJson(share.lists)}, {"bytes", toJson(share.bytes)}};
}

} // namespace

CensusReport::CensusReport(const ops::Census& census, const ops::Selection& selection, const ops::CensusView& view,
                           std::size_t top)
    : census_(census), selection_(selection), view_(view) {
    for (const auto index : std::span(view.rows).first(std::min(top, view.rows.size()))) {
        top_.push_back(census.table[index]);
        if (view.grouping == ops::Grouping::ByUser) {
            topUsers_.push_back(ops::totalOf(census, view, index));
        }
    }
}

QJsonObject CensusReport::json() const {
    QJsonObject schemes;
    for (const auto& [scheme, share] : census_.byScheme) {
        schemes[toJson(storedSchemeNames(scheme)).toString()] = shareJson(share);
    }
    QJsonArray instances;
    for (const ops::InstanceCensus& instance : census_.instances) {
        QJsonObject json = shareJson(instance.unread);
        json["address"] = toJson(instance.address);
        json["other_keys"] = toJson(instance.otherKeys);
        json["other_bytes"] = toJson(instance.otherBytes);
        json["replica"] = textOrNull(instance.replica);
        instances.append(json);
    }
    const QJsonObject margins{{"users", toJson(census_.users.margin)},
                              {"list_count", toJson(census_.lists.margin)},
                              {"bytes", toJson(census_.bytes.margin)}};
    QJsonObject json{{"complete", census_.complete()},
                     {"counters_scanned", !census_.countersUnscanned},
                     {"warnings", toJson(ops::textsOf(census_.mismatches))},
                     {"sampled", census_.sampled},
                     {"margins", census_.sampled ? QJsonValue(margins) : QJsonValue()},
                     {"users", toJson(census_.users.value)},
                     {"list_count", toJson(census_.lists.value)},
                     {"bytes", census_.bytesMeasured ? toJson(census_.bytes.value) : QJsonValue()},
                     {"estimated_bytes", toJson(census_.bytes.value)},
                     {"problems", toJson(census_.problems)},
                     {"matched", toJson(view_.lists)},
                     {"duration_s", jsonSeconds(census_.duration)},
                     {"schemes", schemes},
                     {"instances", instances},
                     {"top", listsJson(top_, census_.settings)},
                     {"errors", toJson(census_.failures)}};
    if (view_.grouping == ops::Grouping::ByUser) {
        QJsonArray users;
        for (const ops::UserTotal& total : topUsers_) {
            QJsonObject user = shareJson(total.share);
            putBytes(user, "user", total.user);
            putBytes(user, "biggest_type", total.biggestType);
            user["biggest_bytes"] = toJson(total.biggestBytes);
            user["instance"] = toJson(total.instance);
            users.append(user);
        }
        json["top_users"] = users;
    }
    return json;
}

std::string CensusReport::usersTable() const {
    Table table({{"USER"},
                 {"MEMORY", Align::Right},
                 {"LISTS", Align::Right},
                 {"BIGGEST"},
                 {"ITS MEMORY", Align::Right},
                 {"INSTANCE"}});
    for (const ops::UserTotal& total : topUsers_) {
        table.add({total.user, ops::formatBytes(total.share.bytes), countCell(total.share.lists), total.biggestType,
                   ops::formatBytes(total.biggestBytes), total.instance});
    }
    return table.text();
}

std::string CensusReport::summary() const {
    const auto& [users, lists, bytes] = std::tie(census_.users, census_.lists, census_.bytes);
    std::string text = counted(users.value, "user") + ", " + counted(lists.value, "list") + ", " +
                       ops::formatBytes(bytes.value) + ", scanned in " + ops::formatSpan(census_.duration) + ".\n";
    if (census_.sampled) {
        text += "Estimated from a sample of " + counted(std::int64_t(census_.table.size()), "list") + ", to within " +
                counted(users.margin, "user") + ", " + counted(lists.margin, "list") + " and " +
                ops::formatBytes(bytes.margin) + ".\n";
    }
    if (census_.cancelled || !census_.failures.empty()) {
        text += "Partial: some lists were not reached.\n";
    }
    if (census_.countersUnscanned) {
        text += "The counter store is behind a proxy, so lists that have only a counter are left out.\n";
    }
    if (!census_.bytesMeasured) {
        text += "Memory is estimated from sizes, because MEMORY USAGE is denied.\n";
    }
    if (census_.problems > 0) {
        text += "Damaged or of the wrong type: " + counted(census_.problems, "list") + ".\n";
    }
    return text;
}

std::string CensusReport::text() const {
    Table schemes({{"SCHEME"}, {"LISTS", Align::Right}, {"MEMORY", Align::Right}});
    for (const auto& [scheme, share] : census_.byScheme) {
        schemes.add({std::string(storedSchemeNames(scheme)), countCell(share.lists), ops::formatBytes(share.bytes)});
    }
    Table instances({{"INSTANCE"},
                     {"LISTS", Align::Right},
                     {"MEMORY", Align::Right},
                     {"OTHER KEYS", Align::Right},
                     {"OTHER MEMORY (EST.)", Align::Right}});
    for (const ops::InstanceCensus& instance : census_.instances) {
        instances.add({instance.address, countCell(instance.unread.lists), ops::formatBytes(instance.unread.bytes),
                       countCell(instance.otherKeys), orDash(instance.otherBytes, ops::formatBytes)});
    }
    std::string biggest = view_.grouping == ops::Grouping::ByUser ? usersTable() : listsTable(top_, census_.settings);
    if (!selection_.everything()) {
        biggest.insert(0, "Matching " + selection_.describe().english() + ": " + counted(view_.lists, "list") + ", " +
                              ops::formatBytes(view_.bytes) + ".\n");
    }
    std::string text = summary();
    for (const std::string& part : {schemes.text(), instances.text(), biggest}) {
        text += part.empty() ? "" : "\n" + part;
    }
    return text;
}

} // namespace unread::cli

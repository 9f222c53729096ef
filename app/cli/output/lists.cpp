#include "cli/output/lists.h"

#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

std::string remarkOn(const ops::ListRow& list) {
    if (!list.problem.empty()) {
        return std::string(list.problem);
    }
    if (list.misplaced) {
        return "stored where the ring does not look";
    }
    if (list.hasLeftovers) {
        return "an old writer has added to it";
    }
    return list.lacksLifetime                                    ? "never expires"
           : list.holdsIds                                       ? ""
           : list.count == 0 && traitsOf(list.scheme).keepsTimes ? "read"
                                                                 : "cleared";
}

} // namespace

QJsonArray listsJson(std::span<const ops::ListRow> lists, const Settings& settings) {
    QJsonArray array;
    for (const ops::ListRow& list : lists) {
        QJsonObject json{
            {"scheme", toJson(storedSchemeNames(list.scheme))},
            {"count", toJson(list.count)},
            {"badge", list.count ? toJson(settings.badge(*list.count)) : QJsonValue()},
            {"set_size", toJson(list.setSize)},
            {"fill_ratio", toJson(list.fillRatio)},
            {"bytes", list.bytesMeasured ? toJson(list.estimatedBytes) : QJsonValue()},
            {"estimated_bytes", toJson(list.estimatedBytes)},
            {"ttl_s", list.ttl ? toJson(std::chrono::ceil<std::chrono::seconds>(*list.ttl).count()) : QJsonValue()},
            {"instance", textOrNull(list.instance)},
            {"misplaced", list.misplaced},
            {"problem", textOrNull(list.problem)}};
        putBytes(json, "user", list.user);
        putBytes(json, "type", list.type);
        array.append(json);
    }
    return array;
}

std::string listsTable(std::span<const ops::ListRow> lists, const Settings& settings) {
    Table table({{"USER"},
                 {"TYPE"},
                 {"SCHEME"},
                 {"BADGE", Align::Right},
                 {"COUNT", Align::Right},
                 {"SET SIZE", Align::Right},
                 {"FILL", Align::Right},
                 {"MEMORY", Align::Right},
                 {"EXPIRES IN", Align::Right},
                 {"INSTANCE"},
                 Table::messages("NOTE")});
    for (const ops::ListRow& list : lists) {
        table.add({std::string(list.user), std::string(list.type), std::string(storedSchemeNames(list.scheme)),
                   list.count ? settings.badge(*list.count) : "-", countCell(list.count), countCell(list.setSize),
                   percentCell(list.fillRatio), (list.bytesMeasured ? "" : "~") + ops::formatBytes(list.estimatedBytes),
                   orDash(list.ttl, ops::formatSpan), std::string(list.instance), remarkOn(list)});
    }
    return table.text();
}

} // namespace unread::cli

#include "ops/lists/census/selection.h"

#include "ops/support/format.h"
#include "ops/support/json.h"

#include <algorithm>

namespace unread::ops {
namespace {

template <class Range, class Value>
bool allows(const Range& choices, const Value& value) {
    return choices.empty() || std::find(choices.begin(), choices.end(), value) != choices.end();
}

/// "a", "a or b", "a, b or c".
template <class Range, class Name>
std::string anyOf(const Range& choices, const Name& name) {
    std::string text;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        text.append(i == 0 ? "" : i + 1 == choices.size() ? " or " : ", ").append(name(choices[i]));
    }
    return text;
}

std::string describeFigures(const Selection& selection) {
    std::string text;
    if (selection.minSize) {
        text += " of " + formatCount(*selection.minSize) + " or more";
    }
    if (selection.minSetSize || selection.maxSetSize) {
        text += " with sets of " + formatCount(selection.minSetSize.value_or(1)) +
                (selection.maxSetSize ? " to " + formatCount(*selection.maxSetSize) : " or more");
    }
    if (selection.minFill) {
        text += " at least " + formatPercent(*selection.minFill, 0) + (selection.fillBelow ? " and" : " full");
    }
    if (selection.fillBelow) {
        text += " under " + formatPercent(*selection.fillBelow, 0) + " full";
    }
    if (selection.minIdle) {
        text += " idle for " + formatSpan(*selection.minIdle);
    }
    return text;
}

void require(bool condition, const std::string& complaint) {
    if (!condition) {
        throw Error(ErrorKind::InvalidInput, complaint);
    }
}

} // namespace

bool Selection::narrowed() const {
    return !lists.empty() || !types.empty() || !schemes.empty() || !instances.empty() || !userContains.empty() ||
           minSize || minSetSize || maxSetSize || minFill || fillBelow || minIdle;
}

bool Selection::admits(const ListRow& row, const Settings& settings) const {
    return allows(schemes, row.scheme) && allows(types, row.type) && allows(instances, row.instance) &&
           row.user.find(userContains) != std::string_view::npos && (!minSize || row.size() >= *minSize) &&
           (!minSetSize || row.setSize >= *minSetSize) &&
           (!maxSetSize || (row.setSize && *row.setSize <= *maxSetSize)) && (!minFill || row.fillRatio >= *minFill) &&
           (!fillBelow || (row.fillRatio && *row.fillRatio < *fillBelow)) &&
           (!minIdle || (row.ttl && std::max(Millis(0), settings.retention - *row.ttl) >= *minIdle));
}

std::string Selection::describe() const {
    const std::string people =
        users.size() == 1 ? "user " + inQuotes(users.front()) : formatCount(std::ssize(users), "user");
    if (!narrowed()) {
        return users.empty() ? "all lists" : people;
    }
    std::string text = anyOf(schemes, schemeNames);
    text += text.empty() ? "lists" : " lists";
    if (lists.size() == 1) {
        text = "the " + inQuotes(lists.front().type) + " list of user " + inQuotes(lists.front().user);
    } else if (!lists.empty()) {
        text = formatCount(std::ssize(lists)) + " chosen " + text;
    }
    text += types.empty() ? "" : " of type " + anyOf(types, inQuotes);
    text += users.empty() ? "" : " of " + people;
    text += userContains.empty() ? "" : " of users named like " + inQuotes(userContains);
    text += describeFigures(*this);
    return instances.empty() ? text : text + " on " + anyOf(instances, printable);
}

void Selection::validate() const {
    require(users.empty() || lists.empty(), "a selection names users or lists, not both");
    require(users.size() + lists.size() <= mostNames, "a selection can name at most " + formatCount(mostNames) +
                                                          " users or lists; select by a condition instead");
    std::ranges::for_each(users, validateUser);
    std::ranges::for_each(types, validateType);
    for (const ListId& list : lists) {
        validateUser(list.user);
    }
    require(minSize.value_or(0) >= 0 && minSetSize.value_or(0) >= 0 && maxSetSize.value_or(0) >= 0,
            "a size cannot be negative");
    for (const double fill : {minFill.value_or(0), fillBelow.value_or(0)}) {
        require(fill >= 0 && fill <= 1, "a fill ratio lies between 0 and 1, such as 0.6 for 60%");
    }
    require(minIdle.value_or(Millis(0)) >= Millis(0), "an idle time cannot be negative");
}

QJsonObject Selection::toJson() const {
    QJsonObject json;
    const auto listJson = [](const ListId& list) { return QJsonArray{storedText(list.user), storedText(list.type)}; };
    putArray(json, "users", users, storedText);
    putArray(json, "lists", lists, listJson);
    putArray(json, "types", types, storedText);
    putArray(json, "schemes", schemes, [](Scheme scheme) { return storedText(schemeNames(scheme)); });
    putArray(json, "instances", instances, storedText);
    if (!userContains.empty()) {
        json["user_contains"] = storedText(userContains);
    }
    if (fromFile) {
        json["from_file"] = true;
    }
    putOptional(json, "min_size", minSize);
    putOptional(json, "min_set_size", minSetSize);
    putOptional(json, "max_set_size", maxSetSize);
    putOptional(json, "min_fill", minFill);
    putOptional(json, "fill_below", fillBelow);
    putOptional(json, "idle_ms", minIdle ? std::optional(minIdle->count()) : std::nullopt);
    return json;
}

Selection Selection::fromJson(const QJsonObject& json) {
    const auto listFrom = [](const QJsonValue& pair) { return ListId{textFrom(pair[0]), textFrom(pair[1])}; };
    const auto idle = optionalFrom<std::int64_t>(json["idle_ms"]);
    return {.users = arrayFrom(json["users"], textFrom),
            .lists = arrayFrom(json["lists"], listFrom),
            .types = arrayFrom(json["types"], textFrom),
            .schemes =
                arrayFrom(json["schemes"], [](const QJsonValue& name) { return schemeNames.parse(textFrom(name)); }),
            .instances = arrayFrom(json["instances"], textFrom),
            .userContains = textFrom(json["user_contains"]),
            .minSize = optionalFrom<std::int64_t>(json["min_size"]),
            .minSetSize = optionalFrom<std::int64_t>(json["min_set_size"]),
            .maxSetSize = optionalFrom<std::int64_t>(json["max_set_size"]),
            .minFill = optionalFrom<double>(json["min_fill"]),
            .fillBelow = optionalFrom<double>(json["fill_below"]),
            .minIdle = idle ? std::optional(Millis(*idle)) : std::nullopt,
            .fromFile = json["from_file"].toBool()};
}

} // namespace unread::ops

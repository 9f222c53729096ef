#include "ops/lists/census/selection.h"

#include "ops/support/format.h"
#include "ops/support/json.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

template <class Range, class Value>
bool allows(const Range& choices, const Value& value) {
    return choices.empty() || std::find(choices.begin(), choices.end(), value) != choices.end();
}

/// "a", "a or b", "a, b or c".
template <class Range, class Name>
Phrase anyOf(const Range& choices, const Name& name) {
    std::vector<std::string> names;
    for (const auto& choice : choices) {
        names.emplace_back(name(choice));
    }
    return words::joined(names, words::comma, &words::orElse);
}

/// `lists`, narrowed by each figure that the selection sets.
Phrase withFigures(Phrase lists, const Selection& selection) {
    const auto percent = [](std::optional<double> ratio) { return formatPercent(ratio.value_or(0), 0); };
    if (selection.minSize) {
        lists = PLURAL("listsOfSize", "%1 of %n or more", "%1 of %n or more")(*selection.minSize, lists);
    }
    if (selection.maxCount) {
        lists = PLURAL("listsWithCountsBetween", "%1 with %2 to %n unread", "%1 with %2 to %n unread")(
            *selection.maxCount, lists, formatCount(selection.minCount.value_or(0)));
    } else if (selection.minCount) {
        lists = PLURAL("listsWithCountsFrom", "%1 with %n or more unread",
                       "%1 with %n or more unread")(*selection.minCount, lists);
    }
    if (selection.maxSetSize) {
        lists = PLURAL("listsWithSetsBetween", "%1 with sets of %2 to %n", "%1 with sets of %2 to %n")(
            *selection.maxSetSize, lists, formatCount(selection.minSetSize.value_or(1)));
    } else if (selection.minSetSize) {
        lists = PLURAL("listsWithSetsFrom", "%1 with sets of %n or more",
                       "%1 with sets of %n or more")(*selection.minSetSize, lists);
    }
    if (selection.minFill && selection.fillBelow) {
        lists = WORDING("listsFilledBetween", "%1 at least %2 and under %3 full")(lists, percent(selection.minFill),
                                                                                  percent(selection.fillBelow));
    } else if (selection.minFill) {
        lists = WORDING("listsFilledFrom", "%1 at least %2 full")(lists, percent(selection.minFill));
    } else if (selection.fillBelow) {
        lists = WORDING("listsFilledUnder", "%1 under %2 full")(lists, percent(selection.fillBelow));
    }
    return selection.minIdle ? WORDING("listsIdleFor", "%1 idle for %2")(lists, describeSpan(*selection.minIdle))
                             : lists;
}

} // namespace

bool Selection::narrowed() const {
    return !lists.empty() || !types.empty() || !schemes.empty() || !instances.empty() || !userContains.empty() ||
           minSize || minSetSize || maxSetSize || minFill || fillBelow || minIdle || minCount || maxCount;
}

bool Selection::admits(const ListRow& row, const Settings& settings) const {
    return allows(schemes, row.scheme) && allows(types, row.type) && allows(instances, row.instance) &&
           row.user.find(userContains) != std::string_view::npos && (!minSize || row.size() >= *minSize) &&
           (!minCount || row.count >= *minCount) && (!maxCount || (row.count && *row.count <= *maxCount)) &&
           (!minSetSize || row.setSize >= *minSetSize) &&
           (!maxSetSize || (row.setSize && *row.setSize <= *maxSetSize)) && (!minFill || row.fillRatio >= *minFill) &&
           (!fillBelow || (row.fillRatio && *row.fillRatio < *fillBelow)) &&
           (!minIdle || (row.ttl && std::max(Millis(0), settings.retention - *row.ttl) >= *minIdle));
}

Phrase Selection::describe() const {
    const Phrase people = users.size() == 1 ? WORDING("userNamed", "user %1")(inQuotes(users.front()))
                                            : words::userCount(std::ssize(users));
    if (!narrowed()) {
        return users.empty() ? WORDING("allLists", "all lists") : people;
    }
    Phrase text = schemes.empty() ? WORDING("someLists", "lists")
                                  : WORDING("listsInScheme", "%1 lists")(anyOf(schemes, storedSchemeNames));
    if (!lists.empty()) {
        text = lists.size() == 1 ? words::listOfUser(inQuotes(lists.front().type), inQuotes(lists.front().user))
                                 : PLURAL("chosenLists", "%n chosen %1", "%n chosen %1")(std::ssize(lists), text);
    }
    text = types.empty() ? text : WORDING("listsOfType", "%1 of type %2")(text, anyOf(types, inQuotes));
    text = users.empty() ? text : WORDING("listsOfUsers", "%1 of %2")(text, people);
    text = userContains.empty()
               ? text
               : WORDING("listsOfUsersLike", "%1 of users named like %2")(text, inQuotes(userContains));
    text = withFigures(text, *this);
    return instances.empty() ? text : WORDING("listsOnInstances", "%1 on %2")(text, anyOf(instances, printable));
}

void Selection::validate() const {
    requireInput(users.empty() || lists.empty(), WORDING("usersOrLists", "a selection names users or lists, not both"));
    requireInput(
        users.size() + lists.size() <= mostNames,
        WORDING("tooManyNames", "a selection can name at most %1 users or lists; select by a condition instead")(
            formatCount(mostNames)));
    std::ranges::for_each(users, validateUser);
    std::ranges::for_each(types, validateType);
    for (const ListId& list : lists) {
        validateUser(list.user);
    }
    requireInput(minSize.value_or(0) >= 0 && minSetSize.value_or(0) >= 0 && maxSetSize.value_or(0) >= 0,
                 WORDING("negativeSize", "a size cannot be negative"));
    for (const double fill : {minFill.value_or(0), fillBelow.value_or(0)}) {
        requireInput(fill >= 0 && fill <= 1,
                     WORDING("badFillRatio", "a fill ratio lies between 0 and 1, such as 0.6 for 60%"));
    }
    requireInput(minIdle.value_or(Millis(0)) >= Millis(0),
                 WORDING("negativeIdleTime", "an idle time cannot be negative"));
}

QJsonObject Selection::toJson() const {
    QJsonObject json;
    const auto listJson = [](const ListId& list) { return QJsonArray{storedText(list.user), storedText(list.type)}; };
    putArray(json, "users", users, storedText);
    putArray(json, "lists", lists, listJson);
    putArray(json, "types", types, storedText);
    putArray(json, "schemes", schemes, [](Scheme scheme) { return storedText(storedSchemeNames(scheme)); });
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
    putOptional(json, "min_count", minCount);
    putOptional(json, "max_count", maxCount);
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
            .schemes = arrayFrom(json["schemes"],
                                 [](const QJsonValue& name) { return storedSchemeNames.parse(textFrom(name)); }),
            .instances = arrayFrom(json["instances"], textFrom),
            .userContains = textFrom(json["user_contains"]),
            .minSize = optionalFrom<std::int64_t>(json["min_size"]),
            .minSetSize = optionalFrom<std::int64_t>(json["min_set_size"]),
            .maxSetSize = optionalFrom<std::int64_t>(json["max_set_size"]),
            .minFill = optionalFrom<double>(json["min_fill"]),
            .fillBelow = optionalFrom<double>(json["fill_below"]),
            .minIdle = idle ? std::optional(Millis(*idle)) : std::nullopt,
            .fromFile = json["from_file"].toBool(),
            .minCount = optionalFrom<std::int64_t>(json["min_count"]),
            .maxCount = optionalFrom<std::int64_t>(json["max_count"])};
}

} // namespace unread::ops

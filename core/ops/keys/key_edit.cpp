#include "ops/keys/key_edit.h"

#include "ops/support/format.h"
#include "ops/support/json.h"
#include "words/common.h"

#include <cmath>

namespace unread::ops {
namespace {

QJsonArray storedKey(const KeyRef& key) {
    return {storedText(key.name), storedText(key.instance)};
}

KeyRef keyFrom(const QJsonValue& json) {
    return {textFrom(json[0]), textFrom(json[1])};
}

} // namespace

Phrase describeKeys(const std::vector<KeyRef>& keys) {
    std::vector<std::string> names;
    for (const KeyRef& key : std::span(keys).first(keys.size() > 3 ? 0 : keys.size())) {
        names.push_back(inQuotes(key.name));
    }
    return names.empty() ? words::keyCount(std::ssize(keys)) : words::joined(names, words::comma, &words::andAlso);
}

Phrase Combination::describe() const {
    switch (operation) {
    case SetOperation::Union:
        return WORDING("unionOf", "the union of %1")(describeKeys(keys));
    case SetOperation::Intersection:
        return WORDING("intersectionOf", "the intersection of %1")(describeKeys(keys));
    case SetOperation::Difference:
        break;
    }
    return WORDING("differenceOf", "the difference of %1")(describeKeys(keys));
}

void KeyEdit::validate() const {
    requireInput(keys.size() == 1 || (action == KeyAction::Delete && !keys.empty()),
                 WORDING("nameTheKey", "name the key to change"));
    requireInput(!ofMembers() || !members.empty(), WORDING("nameAMember", "name at least one member"));
    requireInput(action != KeyAction::Store || !keys.front().name.empty(),
                 WORDING("nameTheNewKey", "the new key needs a name"));
}

QJsonObject KeyEdit::toJson() const {
    QJsonObject json{{"action", storedText(keyActionNames(action))},
                     {"operation", storedText(setOperationNames(source.operation))},
                     {"overwrite", overwrite}};
    putArray(json, "keys", keys, storedKey);
    putArray(json, "members", members, storedText);
    putArray(json, "sources", source.keys, storedKey);
    if (score) {
        json["score"] = storedText(formatScore(*score));
    }
    return json;
}

KeyEdit KeyEdit::fromJson(const QJsonObject& json) {
    return {.action = keyActionNames.parse(textFrom(json["action"])),
            .keys = arrayFrom(json["keys"], keyFrom),
            .members = arrayFrom(json["members"], textFrom),
            .score = json.contains("score") ? std::optional(parseScore(textFrom(json["score"]))) : std::nullopt,
            .source = {setOperationNames.parse(textFrom(json["operation"])), arrayFrom(json["sources"], keyFrom)},
            .overwrite = json["overwrite"].toBool()};
}

std::string formatScore(double score) {
    // Timestamps make common scores, and should not turn into 1.7e+09.
    const bool whole = std::abs(score) < 1e17 && score == std::trunc(score);
    std::array<char, 32> text{};
    const auto format = whole ? std::chars_format::fixed : std::chars_format::general;
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), score, format).ptr};
}

double parseScore(std::string_view text) {
    const std::string_view number = trimmed(text);
    const auto score = parseNumber<double>(number.substr(number.starts_with('+') ? 1 : 0));
    if (!score || std::isnan(*score)) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("badScore", "a score must be a number such as 2.5, not %1")(inQuotes(text)));
    }
    return *score;
}

} // namespace unread::ops

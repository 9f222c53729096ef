#include "ops/keys/key_edit.h"

#include "ops/support/format.h"
#include "ops/support/json.h"

#include <cmath>

namespace unread::ops {
namespace {

std::string describeKeys(const std::vector<KeyRef>& keys) {
    if (keys.empty() || keys.size() > 3) {
        return formatCount(std::ssize(keys), "key");
    }
    std::string text = inQuotes(keys.front().name);
    for (std::size_t i = 1; i < keys.size(); ++i) {
        text += (i + 1 == keys.size() ? " and " : ", ") + inQuotes(keys[i].name);
    }
    return text;
}

QJsonArray storedKey(const KeyRef& key) {
    return {storedText(key.name), storedText(key.instance)};
}

KeyRef keyFrom(const QJsonValue& json) {
    return {textFrom(json[0]), textFrom(json[1])};
}

} // namespace

std::string Combination::describe() const {
    switch (operation) {
    case SetOperation::Union:
        return "the union of " + describeKeys(keys);
    case SetOperation::Intersection:
        return "the intersection of " + describeKeys(keys);
    case SetOperation::Difference:
        break;
    }
    return "the difference of " + describeKeys(keys);
}

std::string KeyEdit::title() const {
    const std::string which = members.size() == 1 ? inQuotes(members[0]) : formatCount(std::ssize(members), "member");
    switch (action) {
    case KeyAction::Add:
        return score ? "Give " + which + " the score " + formatScore(*score) + " in " + describeKeys(keys)
                     : "Add " + which + " to " + describeKeys(keys);
    case KeyAction::Remove:
        return "Remove " + which + " from " + describeKeys(keys);
    case KeyAction::Delete:
        return "Delete " + describeKeys(keys);
    case KeyAction::Store:
        break;
    }
    return "Store " + source.describe() + " as " + describeKeys(keys);
}

std::string KeyEdit::loses() const {
    switch (action) {
    case KeyAction::Add:
        return score ? "Members that it has already lose their scores." : "Nothing is lost.";
    case KeyAction::Remove:
        return "The members go, and with its last member so does the key.";
    case KeyAction::Delete:
        return "All that the keys hold is gone from the servers.";
    case KeyAction::Store:
        break;
    }
    return overwrite ? "What " + describeKeys(keys) + " holds now is replaced, and so is its lifetime."
                     : "Nothing is lost.";
}

void KeyEdit::validate() const {
    if (keys.empty() || (action != KeyAction::Delete && keys.size() > 1)) {
        throw Error(ErrorKind::InvalidInput, "name the key to change");
    }
    if (ofMembers() && members.empty()) {
        throw Error(ErrorKind::InvalidInput, "name at least one member");
    }
    if (action == KeyAction::Store && keys.front().name.empty()) {
        throw Error(ErrorKind::InvalidInput, "the new key needs a name");
    }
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
        throw Error(ErrorKind::InvalidInput, "a score must be a number such as 2.5, not " + inQuotes(text));
    }
    return *score;
}

} // namespace unread::ops

#include "unread/schemes/key_layout.h"

#include "redis/command.h"
#include "words/common.h"

#include <algorithm>
#include <set>

namespace unread {
namespace {

constexpr std::string_view userMark = "<user>";
constexpr std::string_view typeMark = "<type>";
constexpr std::string_view escapedBytes = "%{}";

/// By KeyKind.
constexpr std::array<std::string_view, 5> ownPatterns{"ur:{<user>}:s:<type>", "ur:{<user>}:b:<type>",
                                                      "ur:{<user>}:c:<type>", "ur:{<user>}", "ur:{<user>}:pin"};

/// Several times as fast as find_first_of().
bool needsEscaping(std::string_view user) {
    return std::ranges::any_of(user, [](char c) { return std::ranges::count(escapedBytes, c) > 0; });
}

void validateTemplates(const KeyTemplates& templates, std::size_t typeCount) {
    const auto refuse = [](const Phrase& message) { throw Error(ErrorKind::InvalidInput, message); };
    if (templates.names == Encoding::Json) {
        refuse(WORDING("badNameEncoding", "%1 must be \"plain\" or \"jdk\"")("names"));
    }
    std::set<std::string> seen;
    for (const auto& [kind, pattern] : templates.patterns) {
        const std::string_view name = keyKindNames(kind);
        const bool hasType = KeyTemplate(pattern).hasType();
        if (kind > KeyKind::Pin && (templates.patterns.size() > 1 || templates.writers != Writers::External)) {
            refuse(
                WORDING("shapeStandsAlone", "the %1 template must be the only one, with writers = \"external\"")(name));
        } else if (isPerUser(kind) && kind != KeyKind::Hash && templates.writers == Writers::External) {
            refuse(WORDING("templateNeedsScripts", "the %1 template needs writers = \"scripts\"")(name));
        } else if (isPerUser(kind) && hasType) {
            refuse(
                WORDING("templateHasType", "the %1 template is one key for all types, so it cannot hold <type>")(name));
        } else if (!isPerUser(kind) && !hasType && typeCount != 1) {
            refuse(WORDING("templateLacksType",
                           "the %1 template has no <type>, so types must name exactly one type")(name));
        } else if (!seen.insert(pattern).second) {
            refuse(WORDING("templateRepeated", "the %1 template is the same as another")(name));
        }
    }
    if (templates.writers == Writers::External && !templates.shape()) {
        const auto& patterns = templates.patterns;
        if (!patterns.contains(KeyKind::Set) && !patterns.contains(KeyKind::Filter)) {
            refuse(
                WORDING("needsIdTemplate", "[keys] needs a template: set, sorted_set, list, hash, counter or bloom"));
        } else if (patterns.contains(KeyKind::Filter) && !patterns.contains(KeyKind::Counter)) {
            refuse(WORDING("filterNeedsCounter",
                           "the %1 template needs a counter template, since a filter gives no count")("bloom"));
        }
    }
}

} // namespace

bool isFleetKey(std::string_view key) {
    return key == defaultSchemeKey || key == leaseKey || key == fleetRecordKey || key == announcementsKey ||
           key == moveKey || key == jobLogKey || key == typesKey || key.starts_with(stagingKeyPrefix);
}

KeyTemplate::KeyTemplate(std::string_view pattern, bool escapes, Encoding encoding)
    : escapes_(escapes), encoding_(encoding) {
    const auto refuse = [&](const words::Wording<1>& cause) {
        throw Error(ErrorKind::InvalidInput, cause(inQuotes(pattern)));
    };
    const auto user = pattern.find(userMark);
    const auto type = pattern.find(typeMark);
    if (user == std::string_view::npos || user != pattern.rfind(userMark) || type != pattern.rfind(typeMark)) {
        refuse(WORDING("templateMarks", "the key template %1 must hold <user> once, and <type> at most once"));
    }
    hasType_ = type != std::string_view::npos;
    userFirst_ = user < type;
    const auto first = std::min(user, type);
    const auto last = hasType_ ? std::max(user, type) : user;
    before_ = pattern.substr(0, first);
    between_ = hasType_ ? pattern.substr(first + userMark.size(), last - first - userMark.size()) : "";
    after_ = pattern.substr(last + userMark.size());
    if (hasType_ && between_.empty()) {
        refuse(WORDING("templateSeparator", "the key template %1 needs a separator between <user> and <type>"));
    } else if (literalSize() == 0) {
        refuse(WORDING("templateMatchesAll", "the key template %1 would match every key"));
    }
}

std::string KeyTemplate::expand(std::string_view user, std::string_view type) const {
    std::string key;
    expandInto(key, user, type);
    return key;
}

void KeyTemplate::expandInto(std::string& key, std::string_view user, std::string_view type) const {
    std::string escaped;
    if (escapes_ && needsEscaping(user)) {
        user = escaped = percentEncoded(user, escapedBytes);
    }
    type = hasType_ ? type : "";
    key.resize(literalSize() + user.size() + type.size());
    char* at = key.data();
    for (const std::string_view part : std::array<std::string_view, 5>{before_, userFirst_ ? user : type, between_,
                                                                       userFirst_ ? type : user, after_}) {
        at = std::ranges::copy(part, at).out;
    }
    if (encoding_ != Encoding::Plain) {
        key = encoded(encoding_, key);
    }
}

std::optional<std::size_t> KeyTemplate::typeLength(std::string_view middle, std::span<const std::string> types) const {
    if (escapes_ || types.empty()) {
        // An escaped user holds no brace, so the first separator ends it. Otherwise the type is the shortest.
        const auto at = userFirst_ && !escapes_ ? middle.rfind(between_) : middle.find(between_);
        if (at == std::string_view::npos) {
            return std::nullopt;
        }
        return userFirst_ ? middle.size() - at - between_.size() : at;
    }
    std::optional<std::size_t> longest;
    for (const auto& type : types) {
        const bool fits =
            userFirst_ ? middle.ends_with(type) && middle.substr(0, middle.size() - type.size()).ends_with(between_)
                       : middle.starts_with(type) && middle.substr(type.size()).starts_with(between_);
        if (fits && type.size() > longest) {
            longest = type.size();
        }
    }
    return longest;
}

std::optional<KeyTemplate::Match> KeyTemplate::match(std::string_view key, std::span<const std::string> types) const {
    return encoding_ == Encoding::Plain ? matchPlain(key, types)
                                        : matchPlain(decoded(encoding_, key).value_or(""), types);
}

std::optional<KeyTemplate::Match> KeyTemplate::matchPlain(std::string_view key,
                                                          std::span<const std::string> types) const {
    if (key.size() <= literalSize() || !key.starts_with(before_) || !key.ends_with(after_)) {
        return std::nullopt;
    }
    std::string_view user = key.substr(before_.size(), key.size() - before_.size() - after_.size());
    std::string_view type;
    if (hasType_) {
        const auto length = typeLength(user, types);
        if (!length || *length == 0 || *length > longestType) {
            return std::nullopt;
        }
        const std::size_t userLength = user.size() - *length - between_.size();
        type = user.substr(userFirst_ ? userLength + between_.size() : 0, *length);
        user = user.substr(userFirst_ ? 0 : *length + between_.size(), userLength);
    }
    std::optional<std::string> name(user);
    if (escapes_ && needsEscaping(user)) {
        name = percentDecoded(user);
        if (!name || percentEncoded(*name, escapedBytes) != user) {
            return std::nullopt;
        }
    }
    if (name->empty() || name->size() > longestUser) {
        return std::nullopt;
    }
    return Match{std::move(*name), std::string(type)};
}

std::string KeyTemplate::glob() const {
    return (encoding_ == Encoding::Plain ? "" : "*") + redis::globEscaped(before_) + "*" +
           (hasType_ ? redis::globEscaped(between_) + "*" : "") + redis::globEscaped(after_);
}

KeyLayout::KeyLayout(const std::optional<KeyTemplates>& templates, std::vector<std::string> types)
    : types_(std::move(types)), shape_(templates ? templates->shape() : std::nullopt) {
    if (templates) {
        validateTemplates(*templates, types_.size());
    }
    for (const KeyKind kind : allKeyKinds) {
        const auto index = static_cast<std::size_t>(kind);
        if (templates && templates->patterns.contains(kind)) {
            templates_.at(index).emplace(patterns_.emplace_back(templates->patterns.at(kind)), false, templates->names);
        } else if ((!templates || templates->writers == Writers::Scripts) && index < ownPatterns.size()) {
            templates_.at(index).emplace(patterns_.emplace_back(ownPatterns.at(index)), true);
        } else {
            continue;
        }
        mostSpecificFirst_.push_back(kind);
    }
    // `unread:count:<user>` must be tried before `unread:<user>`, which would take "count:7" for a user.
    std::stable_sort(mostSpecificFirst_.begin(), mostSpecificFirst_.end(), [this](KeyKind a, KeyKind b) {
        return templateOf(a).literalSize() > templateOf(b).literalSize();
    });
}

const KeyTemplate& KeyLayout::templateOf(KeyKind kind) const {
    const auto& found = templates_.at(static_cast<std::size_t>(kind));
    if (!found) {
        throw Error(ErrorKind::Unsupported, WORDING("noSuchTemplate", "[keys] has no %1 template")(keyKindNames(kind)));
    }
    return *found;
}

std::string KeyLayout::key(KeyKind kind, std::string_view user, std::string_view type) const {
    return templateOf(kind).expand(user, type);
}

std::string KeyLayout::glob(KeyKind kind) const {
    return templateOf(kind).glob();
}

std::optional<ParsedKey> KeyLayout::parse(std::string_view key) const {
    if (isFleetKey(key)) {
        return std::nullopt;
    }
    for (const KeyKind kind : mostSpecificFirst_) {
        if (auto match = templateOf(kind).match(key, types_)) {
            if (!isPerUser(kind) && match->type.empty()) {
                match->type = types_.front();
            }
            return ParsedKey{kind, std::move(match->user), std::move(match->type)};
        }
    }
    return std::nullopt;
}

} // namespace unread

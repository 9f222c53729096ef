#pragma once

#include "unread/schemes/config.h"

#include <span>

namespace unread {

inline constexpr std::string_view defaultSchemeKey = "ur:default";
inline constexpr std::string_view leaseKey = "ur:lease";
inline constexpr std::string_view stagingKeyPrefix = "ur:staging:";
inline constexpr std::string_view fleetRecordKey = "ur:fleet";
inline constexpr std::string_view moveKey = "ur:move";
inline constexpr std::string_view announcementsKey = "ur:writers";
inline constexpr std::string_view typesKey = "ur:types";
inline constexpr std::string_view jobLogKey = "ur:jobs";

/// Whether it is one of those above, which belong to the fleet and to no user.
[[nodiscard]] bool isFleetKey(std::string_view key);

/// A name with `<user>` once and `<type>` at most once.
class KeyTemplate {
public:
    struct Match {
        std::string user{};
        std::string type{};
    };

    /// Throws InvalidInput. With `escapes`, `%`, `{` and `}` in the user are percent-escaped.
    explicit KeyTemplate(std::string_view pattern, bool escapes = false, Encoding encoding = Encoding::Plain);

    [[nodiscard]] bool hasType() const { return hasType_; }
    [[nodiscard]] std::size_t literalSize() const { return before_.size() + between_.size() + after_.size(); }
    [[nodiscard]] std::string expand(std::string_view user, std::string_view type = {}) const;
    /// The same in place of what `key` holds, whose memory it uses again.
    void expandInto(std::string& key, std::string_view user, std::string_view type) const;
    /// Only the `types` can match, and they tell where the user ends. If there are none, any type can,
    /// and it is taken to be free of the separator.
    [[nodiscard]] std::optional<Match> match(std::string_view key, std::span<const std::string> types = {}) const;
    /// A SCAN pattern for its keys.
    [[nodiscard]] std::string glob() const;

private:
    [[nodiscard]] std::optional<Match> matchPlain(std::string_view key, std::span<const std::string> types) const;
    [[nodiscard]] std::optional<std::size_t> typeLength(std::string_view middle,
                                                        std::span<const std::string> types) const;

    std::string before_;
    std::string between_;
    std::string after_;
    bool hasType_ = false;
    bool userFirst_ = true;
    bool escapes_;
    Encoding encoding_;
};

struct ParsedKey {
    KeyKind kind = KeyKind::Set;
    std::string user{};
    std::string type{}; ///< Empty for a key that serves all of a user's types.

    bool operator==(const ParsedKey&) const = default;
};

/// Names the keys of lists, and reads such names back.
class KeyLayout {
public:
    /// Our own layout, or another service's. Throws InvalidInput for templates that cannot work.
    explicit KeyLayout(const std::optional<KeyTemplates>& templates = {}, std::vector<std::string> types = {});

    /// Another service need not have every kind of key.
    [[nodiscard]] bool has(KeyKind kind) const { return templates_.at(static_cast<std::size_t>(kind)).has_value(); }
    /// Whether it has the keys of that scheme. A separate store for counters allows only the schemes that have one.
    [[nodiscard]] bool supports(Scheme scheme, bool counterStore) const {
        const SchemeTraits traits = traitsOf(scheme);
        return isShape(scheme) ? shape_ == scheme
                               : has(traits.holder) && (traits.counted ? has(KeyKind::Counter) : !counterStore);
    }
    [[nodiscard]] std::string key(KeyKind kind, std::string_view user, std::string_view type = {}) const;
    void keyInto(std::string& key, KeyKind kind, std::string_view user, std::string_view type) const {
        templateOf(kind).expandInto(key, user, type);
    }
    [[nodiscard]] std::string glob(KeyKind kind) const;
    /// The templates of the kinds that it has.
    [[nodiscard]] const std::vector<std::string>& patterns() const { return patterns_; }
    /// Empty for a key that belongs to no user.
    [[nodiscard]] std::optional<ParsedKey> parse(std::string_view key) const;

private:
    [[nodiscard]] const KeyTemplate& templateOf(KeyKind kind) const;

    std::array<std::optional<KeyTemplate>, allKeyKinds.size()> templates_;
    std::vector<std::string> patterns_;
    std::vector<KeyKind> mostSpecificFirst_;
    std::vector<std::string> types_;
    std::optional<Scheme> shape_;
};

} // namespace unread

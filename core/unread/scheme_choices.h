#pragma once

#include "unread/servers/keyspace.h"

namespace unread {

/// One stored choice of scheme: a user's pin, or one server's copy of the fleet's default.
struct SchemeChoice {
    std::string user{};          ///< Empty for the default.
    redis::Node* node = nullptr; ///< Where it lies. Null for where a pin belongs.
    std::string value{};         ///< A scheme's name, or empty if there is none.
};

struct DefaultScheme {
    Scheme scheme = usualScheme;
    bool stored = false;              ///< False while the configured scheme applies.
    bool uniform = true;              ///< False if the shards disagree, as after one of them was flushed.
    std::vector<Error> unreachable{}; ///< Shards that did not say.
};

/// The fleet's default scheme and the users' pins, which decide where a list without ids goes on.
/// Neither expires, and both can be written on a full server. Thread-safe.
class SchemeChoices {
public:
    explicit SchemeChoices(Keyspace& keyspace) : keyspace_(keyspace) {}

    /// Throws if no server answers, or if the key holds no scheme.
    DefaultScheme defaultScheme();
    /// Writes nothing unless every shard answers first. Writers follow within `Settings::defaultRefresh`.
    void setDefaultScheme(Scheme scheme);

    void pin(std::string_view user, Scheme scheme);
    /// Whether there was a pin.
    bool unpin(std::string_view user);

    /// Every server's copy of the default.
    std::vector<Result<SchemeChoice>> defaultCopies();
    /// Fills in what each of the choices holds now.
    std::vector<Result<SchemeChoice>> read(std::span<const SchemeChoice> choices);
    /// Stores the choices; with `expected`, each only if it holds that value now. Gives what each held.
    std::vector<Result<std::string>> write(std::span<const SchemeChoice> choices,
                                           std::span<const std::string> expected = {});

private:
    KeyAddress locate(const SchemeChoice& choice);
    void requireChoosable(std::optional<Scheme> scheme) const;

    Keyspace& keyspace_;
};

} // namespace unread

#pragma once

#include "redis/options.h"
#include "unread/schemes/bloom.h"
#include "unread/schemes/encoding.h"
#include "unread/schemes/scheme.h"

#include <map>

namespace unread {

inline constexpr std::size_t longestUser = 1024;
inline constexpr std::size_t longestType = 128;
inline constexpr std::size_t longestId = 1024;
inline constexpr std::size_t mostTypes = 256;

/// These throw InvalidInput for a name that is empty or past its limit. Any bytes are allowed.
void validateUser(std::string_view user);
void validateType(std::string_view type);
void validateId(std::string_view id);

enum class Expiry {
    Renew, ///< Each new id renews the list's lifetime.
    Fixed, ///< A list ends one retention after its first id.
};
inline constexpr EnumNames<Expiry, 2> expiryNames{"expiry", {"renew", "fixed"}};

struct Settings {
    std::vector<std::string> types{}; ///< Empty if any type may be used.
    Scheme scheme = usualScheme;      ///< Applies while the servers hold no default.
    Millis retention = std::chrono::days(7);
    Expiry expiry = Expiry::Renew;
    std::int64_t cap = 100;
    BloomGeometry bloom{};       ///< For new filters. Size it with BloomGeometry::sizedFor if you change `cap`.
    Millis defaultRefresh{2000}; ///< How often writers read the fleet's default scheme again.

    /// "7", or from the cap on, "99+".
    [[nodiscard]] std::string badge(std::int64_t count) const;
    /// Throws InvalidInput for a malformed type, or for one that `types` leaves out.
    void validateKnownType(std::string_view type) const;

    bool operator==(const Settings&) const = default;
};

enum class Writers {
    External, ///< The service knows nothing of our scripts.
    Scripts,
};
inline constexpr EnumNames<Writers, 2> writersNames{"writers", {"external", "scripts"}};

/// The key names of a service that already exists, with `<user>` and `<type>` in them.
struct KeyTemplates {
    std::map<KeyKind, std::string> patterns{};
    Writers writers = Writers::External;
    Encoding names = Encoding::Plain; ///< Of the keys that the patterns give. Plain or Jdk.
    Encoding ids = Encoding::Plain;   ///< Of the members of sets.

    /// Set if the templates describe a shape.
    [[nodiscard]] std::optional<Scheme> shape() const;

    bool operator==(const KeyTemplates&) const = default;
};

/// All that a Store needs to know of a fleet.
struct Config {
    redis::ServerOptions servers{};
    std::optional<redis::ServerOptions> counters{}; ///< A second store for the counters.
    Settings settings{};
    std::optional<KeyTemplates> keys{};
    bool readOnly = false;

    [[nodiscard]] bool externalWriters() const { return keys && keys->writers == Writers::External; }
    [[nodiscard]] std::optional<Scheme> shape() const { return keys ? keys->shape() : std::nullopt; }
    [[nodiscard]] Encoding idEncoding() const { return keys ? keys->ids : Encoding::Plain; }
    /// Whether a ring puts all of a user's keys on one shard.
    [[nodiscard]] bool keysLieTogether() const { return !counters && servers.shardBy == redis::ShardBy::User; }
    /// Whether one script call can work on a whole list.
    [[nodiscard]] bool atomic() const { return !counters && !externalWriters(); }

    /// The settings' scheme. Where we write lists in two steps, `bloom` stands in for the usual one.
    [[nodiscard]] Scheme scheme() const {
        return settings.scheme == usualScheme && !atomic() && !shape() ? Scheme::Bloom : settings.scheme;
    }

    /// Throws InvalidInput if a value is out of range or contradicts another.
    void validate() const;

    bool operator==(const Config&) const = default;
};

} // namespace unread

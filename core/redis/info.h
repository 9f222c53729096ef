#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace unread::redis {

/// A reply to INFO, read by field name. A field that this server lacks is empty, never zero.
class Info {
public:
    Info() = default;
    explicit Info(std::string_view text);

    [[nodiscard]] std::optional<std::string> text(std::string_view field) const;
    [[nodiscard]] std::optional<std::int64_t> number(std::string_view field) const;

    /// "Redis 7.0.15" or "Valkey 9.1.0".
    [[nodiscard]] std::optional<std::string> product() const;
    /// "standalone", "cluster" or "sentinel".
    [[nodiscard]] std::optional<std::string> mode() const;
    /// The version of the loaded module of that name.
    [[nodiscard]] std::optional<std::int64_t> moduleVersion(std::string_view name) const;
    /// Whether it has the commands of that Redis version.
    [[nodiscard]] bool isAtLeast(int major, int minor) const;
    /// The figure that the server holds against maxmemory.
    [[nodiscard]] std::optional<std::int64_t> usedBytes() const;
    /// Empty for no limit too.
    [[nodiscard]] std::optional<std::int64_t> maxBytes() const;
    [[nodiscard]] std::int64_t keyCount(int database) const;
    /// How many of those have a lifetime.
    [[nodiscard]] std::int64_t expiringKeyCount(int database) const;
    /// From the section `commandstats`: how often a database has been emptied or swapped.
    [[nodiscard]] std::int64_t flushCount() const;
    /// How many of those emptied every database.
    [[nodiscard]] std::int64_t flushAllCount() const { return calls("flushall"); }
    /// From the same section: how often that command has run, in scripts too. A subcommand is named as "memory|usage".
    [[nodiscard]] std::int64_t calls(std::string_view command) const {
        return part("cmdstat_" + std::string(command), "calls=");
    }

private:
    /// From a field such as "keys=3,expires=1". 0 if it is not there.
    [[nodiscard]] std::int64_t part(std::string_view field, std::string_view start) const;

    std::map<std::string, std::string, std::less<>> fields_;
};

} // namespace unread::redis

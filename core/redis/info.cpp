#include "redis/info.h"

#include "redis/text.h"

#include <algorithm>

namespace unread::redis {

Info::Info(std::string_view text) {
    for (const auto line : split(text, '\n')) {
        // Each module has a line that starts with "module:name=", and is filed under all up to its name's end.
        if (const auto colon = line.find(line.starts_with("module:") ? ',' : ':');
            colon != std::string_view::npos && !line.starts_with('#')) {
            fields_.emplace(line.substr(0, colon), trimmed(line.substr(colon + 1)));
        }
    }
}

std::optional<std::string> Info::text(std::string_view field) const {
    const auto found = fields_.find(field);
    return found == fields_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int64_t> Info::number(std::string_view field) const {
    return parseNumber<std::int64_t>(text(field).value_or(""));
}

std::optional<std::string> Info::product() const {
    if (const auto version = text("valkey_version")) {
        return "Valkey " + *version;
    }
    const auto version = text("redis_version");
    return version ? std::optional("Redis " + *version) : std::nullopt;
}

std::optional<std::string> Info::mode() const {
    const auto valkeyMode = text("server_mode");
    return valkeyMode ? valkeyMode : text("redis_mode");
}

std::optional<std::int64_t> Info::moduleVersion(std::string_view name) const {
    const std::string field = "module:name=" + std::string(name);
    return text(field) ? std::optional(part(field, "ver=")) : std::nullopt;
}

bool Info::isAtLeast(int major, int minor) const {
    const std::string version = text("redis_version").value_or("");
    const auto parts = split(version, '.');
    return parts.size() >= 2 && std::pair(parseNumber<int>(parts[0]).value_or(0),
                                          parseNumber<int>(parts[1]).value_or(0)) >= std::pair(major, minor);
}

std::optional<std::int64_t> Info::usedBytes() const {
    const auto used = number("used_memory");
    if (!used || *used < 0) {
        return std::nullopt;
    }
    return *used - std::clamp<std::int64_t>(number("mem_not_counted_for_evict").value_or(0), 0, *used);
}

std::optional<std::int64_t> Info::maxBytes() const {
    const auto limit = number("maxmemory");
    return limit > 0 ? limit : std::nullopt;
}

std::int64_t Info::part(std::string_view field, std::string_view start) const {
    const std::string line = text(field).value_or("");
    for (const auto part : split(line, ',')) {
        if (part.starts_with(start)) {
            return parseNumber<std::int64_t>(part.substr(start.size())).value_or(0);
        }
    }
    return 0;
}

std::int64_t Info::keyCount(int database) const {
    return part("db" + std::to_string(database), "keys=");
}

std::int64_t Info::expiringKeyCount(int database) const {
    return part("db" + std::to_string(database), "expires=");
}

std::int64_t Info::flushCount() const {
    return flushAllCount() + calls("flushdb") + calls("swapdb");
}

} // namespace unread::redis

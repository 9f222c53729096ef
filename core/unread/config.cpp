#include "unread/config.h"

#include "unread/key_layout.h"

#include <algorithm>
#include <set>

namespace unread {
namespace {

void requireValid(bool holds, const char* message) {
    if (!holds) {
        throw Error(ErrorKind::InvalidInput, message);
    }
}

void validateName(std::string_view name, const char* noun, std::size_t longest) {
    if (name.empty()) {
        throw Error(ErrorKind::InvalidInput, std::string(noun) + " must not be empty");
    }
    if (name.size() > longest) {
        throw Error(ErrorKind::InvalidInput, std::string(noun) + " is " + std::to_string(name.size()) +
                                                 " bytes long; the limit is " + std::to_string(longest));
    }
}

} // namespace

void validateUser(std::string_view user) {
    validateName(user, "the user", longestUser);
}

void validateType(std::string_view type) {
    validateName(type, "the type", longestType);
}

void validateId(std::string_view id) {
    validateName(id, "the id", longestId);
}

std::string Settings::badge(std::int64_t count) const {
    return count >= cap ? std::to_string(cap - 1) + "+" : std::to_string(count);
}

void Settings::validateKnownType(std::string_view type) const {
    validateType(type);
    if (!types.empty() && std::find(types.begin(), types.end(), type) == types.end()) {
        std::string known;
        for (const auto& name : types) {
            known += (known.empty() ? "" : ", ") + printable(name);
        }
        throw Error(ErrorKind::InvalidInput, "unknown type " + inQuotes(type) + "; the fleet's types are: " + known);
    }
}

void Config::validate() const {
    servers.validate();
    if (counters) {
        counters->validate();
        requireValid(traitsOf(settings.scheme).counted, "with [counters], scheme must be set-counter or bloom");
    }
    for (const auto& type : settings.types) {
        validateType(type);
    }
    requireValid(settings.types.size() <= mostTypes, "types may name at most 256 types");
    requireValid(std::set(settings.types.begin(), settings.types.end()).size() == settings.types.size(),
                 "types names a type twice");
    requireValid(settings.retention >= std::chrono::seconds(1) && settings.retention <= std::chrono::days(3650),
                 "retention must be from 1s to 3650d");
    requireValid(settings.cap >= 2 && settings.cap <= 1000, "cap must be from 2 to 1000");
    requireValid(settings.bloom.bits >= 1 && settings.bloom.bits <= BloomGeometry::mostBits,
                 "bits must be from 1 to 1048576");
    requireValid(settings.bloom.hashes >= 1 && settings.bloom.hashes <= BloomGeometry::mostHashes,
                 "hashes must be from 1 to 64");
    requireValid(externalWriters() || servers.shardBy == redis::ShardBy::User || servers.endpoints.size() == 1,
                 "shard_by = \"key\" scatters a user's keys, so it needs [keys] with writers = \"external\"");
    const KeyLayout layout(keys, settings.types);
    requireValid(!counters || layout.has(KeyKind::Counter), "[counters] needs a counter template in [keys]");
}

} // namespace unread

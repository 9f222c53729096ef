#include "unread/schemes/config.h"

#include "unread/schemes/key_layout.h"
#include "words/common.h"

#include <algorithm>
#include <set>

namespace unread {
namespace {

void validateName(std::string_view name, const words::Wording<0>& noun, std::size_t longest) {
    if (name.empty()) {
        throw Error(ErrorKind::InvalidInput, WORDING("emptyName", "%1 must not be empty")(noun));
    }
    if (name.size() > longest) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("nameTooLong", "%1 is %2 bytes long; the limit is %3")(noun, name.size(), longest));
    }
}

} // namespace

void validateUser(std::string_view user) {
    validateName(user, words::theUser, longestUser);
}

void validateType(std::string_view type) {
    validateName(type, words::theType, longestType);
}

void validateId(std::string_view id) {
    validateName(id, words::theId, longestId);
}

std::string Settings::badge(std::int64_t count) const {
    return count >= cap ? std::to_string(cap - 1) + "+" : std::to_string(count);
}

void Settings::validateKnownType(std::string_view type) const {
    validateType(type);
    if (!types.empty() && std::find(types.begin(), types.end(), type) == types.end()) {
        std::vector<std::string> known;
        std::ranges::transform(types, std::back_inserter(known), printable);
        throw Error(ErrorKind::InvalidInput, WORDING("unknownType", "unknown type %1; the fleet's types are: %2")(
                                                 inQuotes(type), words::joined(known, words::comma)));
    }
}

std::optional<Scheme> KeyTemplates::shape() const {
    for (const Scheme shape : {Scheme::SortedSet, Scheme::List, Scheme::Hash}) {
        if (patterns.contains(traitsOf(shape).holder)) {
            return shape;
        }
    }
    const bool counterAlone =
        writers == Writers::External && patterns.size() == 1 && patterns.contains(KeyKind::Counter);
    return counterAlone ? std::optional(Scheme::Counter) : std::nullopt;
}

void Config::validate() const {
    servers.validate();
    if (counters) {
        counters->validate();
        requireInput(!shape(), WORDING("shapeHasOneStore", "[counters] needs a set or a bloom template in [keys]"));
        requireInput(traitsOf(scheme()).counted, words::schemeNeedsCounter("scheme"));
    }
    for (const auto& type : settings.types) {
        validateType(type);
    }
    requireInput(settings.types.size() <= mostTypes, WORDING("tooManyTypes", "%1 may name at most 256 types")("types"));
    requireInput(std::set(settings.types.begin(), settings.types.end()).size() == settings.types.size(),
                 WORDING("typeTwice", "%1 names a type twice")("types"));
    requireInput(settings.retention >= std::chrono::seconds(1) && settings.retention <= std::chrono::days(3650),
                 words::outOfRange("retention", "1s", "3650d"));
    requireInput(settings.cap >= 2 && settings.cap <= 1000, words::outOfRange("cap", "2", "1000"));
    requireInput(settings.bloom.bits >= 1 && settings.bloom.bits <= BloomGeometry::mostBits,
                 words::outOfRange("bits", "1", "1048576"));
    requireInput(settings.bloom.hashes >= 1 && settings.bloom.hashes <= BloomGeometry::mostHashes,
                 words::outOfRange("hashes", "1", "64"));
    requireInput(
        externalWriters() || servers.shardBy == redis::ShardBy::User || servers.endpoints.size() == 1,
        WORDING("keysScattered",
                "%1 = \"key\" scatters a user's keys, so it needs [keys] with writers = \"external\"")("shard_by"));
    const KeyLayout layout(keys, settings.types);
    requireInput(!counters || layout.has(KeyKind::Counter),
                 WORDING("needsCounterTemplate", "[counters] needs a counter template in [keys]"));
}

} // namespace unread

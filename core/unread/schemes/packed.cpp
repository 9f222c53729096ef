#include "unread/schemes/packed.h"

#include "redis/command.h"
#include "unread/schemes/big_endian.h"
#include "words/common.h"

namespace unread {
namespace {

constexpr std::int64_t daysKept = 8;

PackedEntry decodeBody(std::string_view body, std::int64_t dayLength, std::int64_t now) {
    PackedEntry entry;
    const std::int64_t newest = takeNumber(body, 5);
    requireIntact(newest < (std::int64_t{1} << 53U) / dayLength);
    std::int64_t stored = 0;
    std::int64_t lastAge = daysKept;
    for (std::int64_t runs = takeNumber(body, 1); runs > 0; --runs) {
        const std::int64_t run = takeNumber(body, 3);
        const std::int64_t age = run / 1048576;
        const std::int64_t carried = run / 1024 % 1024;
        const std::int64_t ids = run % 1024;
        requireIntact(age < lastAge && ids + carried > 0);
        if (newest - age > now / dayLength - daysKept) {
            entry.ids += ids;
            entry.carried += carried;
            const Timestamp begins{Millis((newest - age) * dayLength)};
            entry.days.push_back({begins, begins + Millis(daysKept * dayLength), ids, carried});
        }
        stored += ids;
        lastAge = age;
    }
    requireIntact(lastAge == 0 && std::ssize(body) == 3 * stored);
    entry.ttl = Millis((newest + daysKept) * dayLength - now);
    entry.dayLength = Millis(dayLength);
    entry.fingerprints = body.substr(body.size() - static_cast<std::size_t>(3 * entry.ids));
    return entry;
}

} // namespace

std::int64_t fingerprintOf(std::string_view id) {
    return parseNumber<std::int64_t>(redis::sha1Hex(id).substr(0, 6), 16).value_or(0);
}

bool PackedEntry::holds(std::string_view id) const {
    const std::int64_t wanted = fingerprintOf(id);
    for (std::size_t at = 0; at < fingerprints.size(); at += 3) {
        if (bigEndian(std::string_view(fingerprints).substr(at, 3)) == wanted) {
            return true;
        }
    }
    return false;
}

PackedEntry decodePackedBody(std::string_view body, Millis dayLength, Timestamp now) {
    requireIntact(dayLength > Millis(0));
    return decodeBody(body, dayLength.count(), unixMillis(now));
}

std::vector<PackedEntry> decodePacked(std::string_view value, Timestamp now) {
    const std::size_t size = value.size();
    const std::int64_t version = takeNumber(value, 1);
    if (version > 1) {
        throw Error(ErrorKind::Damaged, words::laterFormat(words::theValue, version));
    }
    const std::int64_t dayLength = takeNumber(value, 5);
    requireIntact(version == 1 && dayLength > 0 && !value.empty() && size <= longestPackedValue);
    std::vector<PackedEntry> entries;
    while (!value.empty()) {
        const std::size_t left = value.size();
        const auto type = takeBytes(value, takeNumber(value, 1));
        requireIntact(!type.empty());
        PackedEntry entry = decodeBody(takeBytes(value, takeNumber(value, 2)), dayLength, unixMillis(now));
        if (entry.ids + entry.carried > 0) {
            entry.type = type;
            entry.storedBytes = left - value.size();
            entries.push_back(std::move(entry));
        }
    }
    return entries;
}

} // namespace unread

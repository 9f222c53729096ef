#include "unread/schemes/bloom.h"

#include "redis/command.h"
#include "redis/hashing.h"
#include "unread/schemes/big_endian.h"
#include "words/common.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

namespace unread {

BloomGeometry BloomGeometry::sizedFor(std::int64_t ids, double errorRate, BloomHash hash) {
    if (std::isnan(errorRate) || errorRate < 1e-12 || errorRate > 0.5 || ids < 1) {
        throw Error(ErrorKind::InvalidInput, words::outOfRange("error_rate", "1e-12", "0.5"));
    }
    constexpr double ln2 = std::numbers::ln2;
    const auto n = static_cast<double>(ids);
    const bool java = hash == BloomHash::JedisMurmur;
    const double bits = java ? std::ceil(n * std::log(double{static_cast<float>(errorRate)}) / std::log(0.6185))
                             : std::ceil(-n * std::log(errorRate) / (ln2 * ln2));
    if (bits > mostBits) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("filterTooBig", "such a filter would have more than 1048576 bits"));
    }
    const double hashes = std::ceil(ln2 * (java ? std::floor(bits / n) : bits / n));
    return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(hashes), hash};
}

std::vector<std::uint32_t> BloomGeometry::offsets(std::string_view id) const {
    std::vector<std::uint32_t> found;
    if (hash == BloomHash::Sha1) {
        const std::string hex = redis::sha1Hex(id);
        const auto word = [&](std::size_t i) {
            return parseNumber<std::uint64_t>(std::string_view(hex).substr(8 * i, 8), 16).value_or(0);
        };
        for (std::uint64_t i = 0; i < hashes; ++i) {
            const std::uint64_t cubic = word(0) + i * (word(1) + i * (word(2) + i * word(3)));
            found.push_back(static_cast<std::uint32_t>(cubic % 2147483647 % bits));
        }
    } else {
        const std::uint32_t first = redis::murmur2(id, 0);
        const std::uint32_t step = redis::murmur2(id, first);
        for (std::uint32_t i = 0; i < hashes; ++i) {
            const std::int64_t wrapped = static_cast<std::int32_t>(first + i * step);
            found.push_back(static_cast<std::uint32_t>(std::abs(wrapped) % bits));
        }
    }
    return found;
}

double BloomGeometry::expectedFill(double ids) const {
    return 1 - std::exp(-ids * hashes / bits);
}

std::optional<double> BloomGeometry::estimatedIds(double fill) const {
    return fill < 1 ? std::optional(-std::log1p(-fill) * bits / hashes) : std::nullopt;
}

double BloomGeometry::missChance(double fill) const {
    return std::pow(fill, hashes);
}

bool BloomFilter::recordsGeometry(std::string_view value) {
    return value.size() > BloomGeometry::trailerBytes &&
           value.substr(value.size() - BloomGeometry::trailerBytes).starts_with("URBF");
}

BloomFilter BloomFilter::decode(std::string value, const BloomGeometry& settings) {
    constexpr std::size_t trailerBytes = BloomGeometry::trailerBytes;
    const auto trailer = std::string_view(value).substr(value.size() - std::min(value.size(), trailerBytes));
    if (!recordsGeometry(value)) {
        if (value.size() > settings.bitBytes()) {
            throw Error(
                ErrorKind::Damaged,
                WORDING("filterTooLong", "%1 is longer than the Bloom settings allow; check [bloom]")(words::theValue));
        }
        return {settings, std::move(value)};
    }
    if (const auto version = bigEndian(trailer.substr(4, 1)); version != 1) {
        throw Error(ErrorKind::Damaged,
                    WORDING("laterFilter", "%1 has format version %2; upgrade to read it")(words::theValue, version));
    }
    const auto hash = bigEndian(trailer.substr(5, 1));
    const auto hashes = bigEndian(trailer.substr(6, 2));
    const auto bits = bigEndian(trailer.substr(8));
    if (static_cast<std::size_t>((bits + 7) / 8) + trailerBytes != value.size() || hashes < 1 ||
        hashes > BloomGeometry::mostHashes || hash < 1 || hash > 2) {
        throw Error(ErrorKind::Damaged,
                    WORDING("damagedGeometry", "%1 has a damaged geometry record")(words::theValue));
    }
    value.resize(value.size() - trailerBytes);
    return {{static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(hashes), static_cast<BloomHash>(hash - 1)},
            std::move(value)};
}

bool BloomFilter::bit(std::uint32_t offset) const {
    return offset / 8 < bytes.size() && (static_cast<unsigned char>(bytes[offset / 8]) & (0x80U >> (offset % 8))) != 0;
}

bool BloomFilter::holds(std::string_view id) const {
    return std::ranges::all_of(geometry.offsets(id), [this](std::uint32_t offset) { return bit(offset); });
}

std::int64_t BloomFilter::setBits() const {
    int ones = 0;
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[at], std::min<std::size_t>(8, bytes.size() - at));
        ones += std::popcount(word);
    }
    return ones;
}

double BloomFilter::fillRatio() const {
    return std::min(1.0, static_cast<double>(setBits()) / geometry.bits);
}

} // namespace unread

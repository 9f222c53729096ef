#pragma once

#include "redis/names.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace unread {

enum class BloomHash : std::uint8_t { Sha1, JedisMurmur };
inline constexpr EnumNames<BloomHash, 2> bloomHashNames{"hash", {"sha1", "jedis-murmur"}};

struct BloomGeometry {
    static constexpr std::uint32_t mostBits = 1U << 20U;
    static constexpr std::uint32_t mostHashes = 64;
    /// The geometry record that follows the bits.
    static constexpr std::size_t trailerBytes = 12;

    /// A filter that misses this share of new ids is overfull.
    static constexpr double overfullChance = 0.01;
    static constexpr double usualErrorRate = 0.0001;

    std::uint32_t bits = 1918;
    std::uint32_t hashes = 14;
    BloomHash hash = BloomHash::Sha1;

    /// The filter for `ids` at `errorRate`. With jedis-murmur it is sized as the Java code does.
    [[nodiscard]] static BloomGeometry sizedFor(std::int64_t ids, double errorRate, BloomHash hash);

    [[nodiscard]] std::size_t bitBytes() const { return (bits + 7) / 8; }
    /// The bits that stand for an id. Bit 0 is the highest of byte 0, as for SETBIT.
    [[nodiscard]] std::vector<std::uint32_t> offsets(std::string_view id) const;
    /// The share of bits that `ids` are expected to set.
    [[nodiscard]] double expectedFill(double ids) const;
    /// How many ids that share suggests. Empty for a filter that is full.
    [[nodiscard]] std::optional<double> estimatedIds(double fill) const;
    /// The chance that a new id is taken for a repeat.
    [[nodiscard]] double missChance(double fill) const;

    bool operator==(const BloomGeometry&) const = default;
};

/// A stored filter.
struct BloomFilter {
    BloomGeometry geometry{};
    std::string bytes{}; ///< Only the bits. Shorter than the geometry if another service grew it by SETBIT.

    /// Reads a value by its own geometry record, or else by `settings`. Throws Damaged if neither fits.
    [[nodiscard]] static BloomFilter decode(std::string value, const BloomGeometry& settings);
    [[nodiscard]] static bool recordsGeometry(std::string_view value);

    [[nodiscard]] bool bit(std::uint32_t offset) const;
    [[nodiscard]] bool holds(std::string_view id) const;
    [[nodiscard]] std::int64_t setBits() const;
    [[nodiscard]] double fillRatio() const;
};

} // namespace unread

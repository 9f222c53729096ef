#include "redis/hashing.h"

#include <array>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <vector>

namespace unread::redis {
namespace {

template <class Word>
Word littleEndian(std::string_view bytes) {
    Word word = 0;
    for (std::size_t i = 0; i < bytes.size() && i < sizeof(Word); ++i) {
        word |= static_cast<Word>(static_cast<unsigned char>(bytes[i])) << (8 * i);
    }
    return word;
}

/// CRC-16/XMODEM of every single byte.
constexpr auto crcTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        std::uint32_t crc = byte << 8U;
        for (int bit = 0; bit < 8; ++bit) {
            crc = ((crc << 1U) ^ ((crc & 0x8000U) != 0 ? 0x1021U : 0U)) & 0xFFFFU;
        }
        table[byte] = crc;
    }
    return table;
}();

} // namespace

std::uint32_t murmur2(std::string_view bytes, std::uint32_t seed) {
    constexpr std::uint32_t multiplier = 0x5BD1E995;
    std::uint32_t hash = seed ^ static_cast<std::uint32_t>(bytes.size());
    for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
        const std::uint32_t word = littleEndian<std::uint32_t>(bytes) * multiplier;
        hash = (hash * multiplier) ^ ((word ^ (word >> 24U)) * multiplier);
    }
    if (!bytes.empty()) {
        hash = (hash ^ littleEndian<std::uint32_t>(bytes)) * multiplier;
    }
    hash = (hash ^ (hash >> 13U)) * multiplier;
    return hash ^ (hash >> 15U);
}

std::uint64_t murmur64(std::string_view bytes, std::uint64_t seed) {
    constexpr std::uint64_t multiplier = 0xC6A4A7935BD1E995;
    std::uint64_t hash = seed ^ (bytes.size() * multiplier);
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        const std::uint64_t word = littleEndian<std::uint64_t>(bytes) * multiplier;
        hash = (hash ^ ((word ^ (word >> 47U)) * multiplier)) * multiplier;
    }
    if (!bytes.empty()) {
        hash = (hash ^ littleEndian<std::uint64_t>(bytes)) * multiplier;
    }
    hash = (hash ^ (hash >> 47U)) * multiplier;
    return hash ^ (hash >> 47U);
}

std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t crc = byte;
            for (int bit = 0; bit < 8; ++bit) {
                crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
            }
            remainders[byte] = crc;
        }
        return remainders;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc = (crc >> 8U) ^ table[(crc ^ static_cast<unsigned char>(byte)) & 0xFFU];
    }
    return ~crc;
}

// OpenSSL's newer calls allocate and wipe a context each time, which takes longer than hashing an id.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
std::array<char, 20> sha1(std::string_view bytes) {
    std::array<char, 20> digest{};
    SHA_CTX context;
    SHA1_Init(&context);
    SHA1_Update(&context, bytes.data(), bytes.size());
    SHA1_Final(reinterpret_cast<unsigned char*>(digest.data()), &context);
    return digest;
}
#pragma GCC diagnostic pop

std::array<std::uint32_t, 4> md5Words(std::string_view bytes) {
    std::array<char, 16> digest{};
    EVP_Digest(bytes.data(), bytes.size(), reinterpret_cast<unsigned char*>(digest.data()), nullptr, EVP_md5(),
               nullptr);
    const auto word = [&](std::size_t i) { return littleEndian<std::uint32_t>({&digest.at(4 * i), 4}); };
    return {word(0), word(1), word(2), word(3)};
}

std::uint32_t twemproxyFnv(std::string_view bytes) {
    std::uint32_t hash = 0x84222325;
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<std::uint32_t>(static_cast<std::int8_t>(byte))) * 0x1B3;
    }
    return hash;
}

std::uint32_t clusterSlot(std::string_view key) {
    if (const auto open = key.find('{'); open != std::string_view::npos) {
        if (const auto close = key.find('}', open); close != std::string_view::npos && close > open + 1) {
            key = key.substr(open + 1, close - open - 1);
        }
    }
    std::uint32_t crc = 0;
    for (const char byte : key) {
        crc = ((crc << 8U) & 0xFFFFU) ^ crcTable[(crc >> 8U) ^ static_cast<unsigned char>(byte)];
    }
    return crc % clusterSlotCount;
}

std::string hashTagBeside(std::string_view key) {
    static const std::vector<std::uint32_t> numberForSlot = [] {
        std::vector<std::uint32_t> numbers(clusterSlotCount, 0);
        for (std::uint32_t number = 1, missing = clusterSlotCount; missing > 0; ++number) {
            if (auto& known = numbers[clusterSlot(std::to_string(number))]; known == 0) {
                known = number;
                --missing;
            }
        }
        return numbers;
    }();
    return "{" + std::to_string(numberForSlot[clusterSlot(key)]) + "}";
}

} // namespace unread::redis

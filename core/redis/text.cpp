#include "redis/text.h"

#include <openssl/asn1.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

namespace unread {
namespace {

void appendHex(std::string& out, char byte, std::string_view digits) {
    const auto value = static_cast<unsigned char>(byte);
    out += digits[value >> 4U];
    out += digits[value & 15U];
}

std::optional<char> hexPair(std::string_view text) {
    const auto value = text.size() >= 2 ? parseNumber<std::uint8_t>(text.substr(0, 2), 16) : std::nullopt;
    return value ? std::optional(static_cast<char>(*value)) : std::nullopt;
}

std::optional<char> leadingEscape(std::string_view text) {
    return text.starts_with("\\x") ? hexPair(text.substr(2)) : std::nullopt;
}

/// The length of the character that starts `bytes`, or 0 if it must be escaped.
std::size_t showableLength(std::string_view bytes) {
    unsigned long point = 0;
    const int length = UTF8_getc(reinterpret_cast<const unsigned char*>(bytes.data()),
                                 static_cast<int>(std::min<std::size_t>(bytes.size(), 4)), &point);
    const bool control = point < 0x20 || (point >= 0x7F && point < 0xA0);
    const bool reorders = (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    const bool unassignable = (point >= 0xD800 && point <= 0xDFFF) || point > 0x10FFFF;
    return length <= 0 || control || reorders || unassignable || leadingEscape(bytes)
               ? 0
               : static_cast<std::size_t>(length);
}

} // namespace

std::string printable(std::string_view bytes) {
    std::string out;
    while (!bytes.empty()) {
        if (const std::size_t length = showableLength(bytes)) {
            out += bytes.substr(0, length);
            bytes.remove_prefix(length);
        } else {
            out += "\\x";
            appendHex(out, bytes.front(), "0123456789abcdef");
            bytes.remove_prefix(1);
        }
    }
    return out;
}

std::string fromPrintable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const auto escaped = leadingEscape(text);
        out += escaped.value_or(text.front());
        text.remove_prefix(escaped ? 4 : 1);
    }
    return out;
}

std::string inQuotes(std::string_view bytes) {
    constexpr std::size_t longest = 120;
    return "'" + printable(bytes.substr(0, longest)) + (bytes.size() > longest ? "...'" : "'");
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? std::string_view()
                                           : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowered(std::string_view text) {
    std::string out(text);
    std::transform(out.begin(), out.end(), out.begin(),
                   [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return out;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::string> percentDecoded(std::string_view text) {
    std::string out;
    for (auto mark = text.find('%'); mark != std::string_view::npos; mark = text.find('%')) {
        const auto byte = hexPair(text.substr(mark + 1));
        if (!byte) {
            return std::nullopt;
        }
        out.append(text.substr(0, mark)) += *byte;
        text.remove_prefix(mark + 3);
    }
    return out.append(text);
}

std::string percentEncoded(std::string_view bytes, std::string_view special) {
    std::string out;
    for (const char byte : bytes) {
        if (special.find(byte) == std::string_view::npos) {
            out += byte;
        } else {
            out += '%';
            appendHex(out, byte, "0123456789ABCDEF");
        }
    }
    return out;
}

} // namespace unread

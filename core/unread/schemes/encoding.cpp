#include "unread/schemes/encoding.h"

#include "unread/schemes/big_endian.h"

namespace unread {
namespace {

constexpr char javaStringTag = 't';
constexpr std::string_view jsonEscaped = "\"\\\b\t\n\f\r/";
constexpr std::string_view jsonEscapes = "\"\\btnfr/";

/// The low `bits` of `value` after shifting, under the marker bits `lead`.
char utf8Byte(std::uint32_t lead, std::uint32_t value, unsigned shift, unsigned bits = 6) {
    return static_cast<char>(lead | ((value >> shift) & ((1U << bits) - 1)));
}

/// One UTF-16 unit in Java's "modified UTF-8", which has two bytes for NUL and three for each half of a surrogate pair.
std::string javaUnit(std::uint32_t unit) {
    if (unit > 0 && unit < 0x80) {
        return {static_cast<char>(unit)};
    }
    return unit < 0x800 ? std::string{utf8Byte(0xC0, unit, 6, 5), utf8Byte(0x80, unit, 0)}
                        : std::string{utf8Byte(0xE0, unit, 12, 4), utf8Byte(0x80, unit, 6), utf8Byte(0x80, unit, 0)};
}

std::uint32_t bitsAt(std::string_view bytes, std::size_t at, std::uint32_t mask = 0x3F) {
    return static_cast<unsigned char>(bytes[at]) & mask;
}

std::string toModifiedUtf8(std::string_view text) {
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (bitsAt(text, at, 0xF8) == 0xF0 && at + 3 < text.size()) {
            const std::uint32_t point = bitsAt(text, at, 7) << 18U | bitsAt(text, at + 1) << 12U |
                                        bitsAt(text, at + 2) << 6U | bitsAt(text, at + 3);
            out += javaUnit(0xD7C0 + (point >> 10U)) + javaUnit(0xDC00 + (point & 0x3FFU));
            at += 3;
        } else {
            out += text[at] == '\0' ? javaUnit(0) : std::string(1, text[at]);
        }
    }
    return out;
}

std::string fromModifiedUtf8(std::string_view bytes) {
    std::string out;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (at + 5 < bytes.size() && bytes[at] == '\xED' && bitsAt(bytes, at + 1, 0xF0) == 0xA0) {
            const auto half = [&](std::size_t from) {
                return bitsAt(bytes, from + 1, 15) << 6U | bitsAt(bytes, from + 2);
            };
            const std::uint32_t point = 0x10000 + (half(at) << 10U | half(at + 3));
            out += {utf8Byte(0xF0, point, 18, 3), utf8Byte(0x80, point, 12), utf8Byte(0x80, point, 6),
                    utf8Byte(0x80, point, 0)};
            at += 5;
        } else if (bytes.substr(at).starts_with("\xC0\x80")) {
            out += '\0';
            ++at;
        } else {
            out += bytes[at];
        }
    }
    return out;
}

std::string toJavaString(std::string_view text) {
    const std::string body = toModifiedUtf8(text);
    return std::string(javaStreamHeader) +
           std::string{javaStringTag, static_cast<char>(body.size() >> 8U), static_cast<char>(body.size())} + body;
}

std::optional<std::string> fromJavaString(std::string_view stored) {
    constexpr std::size_t bodyAt = 7;
    if (stored.size() < bodyAt || !stored.starts_with(javaStreamHeader) || stored[4] != javaStringTag ||
        bigEndian(stored.substr(5, 2)) != std::ssize(stored.substr(bodyAt))) {
        return std::nullopt;
    }
    return fromModifiedUtf8(stored.substr(bodyAt));
}

std::string toJsonString(std::string_view text) {
    std::string out = "\"";
    for (const char byte : text) {
        if (const auto at = jsonEscaped.find(byte); at != std::string_view::npos && byte != '/') {
            out += {'\\', jsonEscapes[at]};
        } else if (static_cast<unsigned char>(byte) < 0x20) {
            out += "\\u00" + percentEncoded({&byte, 1}, {&byte, 1}).substr(1);
        } else {
            out += byte;
        }
    }
    return out + '"';
}

std::optional<std::string> fromJsonString(std::string_view stored) {
    if (stored.size() < 2 || stored.front() != '"' || stored.back() != '"') {
        return std::nullopt;
    }
    std::string out;
    for (std::string_view rest = stored.substr(1, stored.size() - 2); !rest.empty();) {
        const auto escape = rest.size() > 1 ? jsonEscapes.find(rest[1]) : std::string_view::npos;
        const auto unit =
            rest.size() > 5 && rest[1] == 'u' ? parseNumber<std::uint16_t>(rest.substr(2, 4), 16) : std::nullopt;
        if (rest.front() != '\\' && rest.front() != '"') {
            out += rest.front();
            rest.remove_prefix(1);
        } else if (rest.front() == '\\' && (unit || escape != std::string_view::npos)) {
            out += unit ? javaUnit(*unit) : std::string(1, jsonEscaped[escape]);
            rest.remove_prefix(unit ? 6 : 2);
        } else {
            return std::nullopt;
        }
    }
    return fromModifiedUtf8(out);
}

} // namespace

std::string encoded(Encoding encoding, std::string_view text) {
    switch (encoding) {
    case Encoding::Json:
        return toJsonString(text);
    case Encoding::Jdk:
        return toJavaString(text);
    case Encoding::Plain:
        break;
    }
    return std::string(text);
}

std::optional<std::string> decoded(Encoding encoding, std::string_view stored) {
    switch (encoding) {
    case Encoding::Json:
        return fromJsonString(stored);
    case Encoding::Jdk:
        return fromJavaString(stored);
    case Encoding::Plain:
        break;
    }
    return std::string(stored);
}

} // namespace unread

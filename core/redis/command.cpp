#include "redis/command.h"

#include "redis/hashing.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace unread::redis {
namespace {

constexpr std::size_t longestHeader = 24;

char* writeHeader(char* at, char mark, std::size_t number) {
    *at++ = mark;
    return std::copy_n("\r\n", 2, std::to_chars(at, at + longestHeader - 3, number).ptr);
}

void appendHeader(std::string& out, char mark, std::size_t number) {
    std::array<char, longestHeader> header{};
    out.append(header.data(), static_cast<std::size_t>(writeHeader(header.data(), mark, number) - header.data()));
}

void appendBulk(std::string& out, std::string_view bytes) {
    // Most arguments are short, and one append takes much less time than three.
    std::array<char, 128> whole;
    if (bytes.size() + longestHeader + 2 > whole.size()) {
        appendHeader(out, '$', bytes.size());
        out.append(bytes).append("\r\n");
        return;
    }
    const char* end =
        std::copy_n("\r\n", 2, std::ranges::copy(bytes, writeHeader(whole.data(), '$', bytes.size())).out);
    out.append(whole.data(), static_cast<std::size_t>(end - whole.data()));
}

} // namespace

std::string sha1Hex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    hex.reserve(40);
    for (const char part : sha1(bytes)) {
        const unsigned byte = static_cast<unsigned char>(part);
        hex += digits[byte >> 4U];
        hex += digits[byte & 15U];
    }
    return hex;
}

Script::Script(std::string_view source, Access access) : source_(source), sha_(sha1Hex(source)), access_(access) {}

Command::Command(std::initializer_list<std::string_view> words) {
    std::size_t size = 0;
    for (const auto word : words) {
        size += word.size() + 8;
    }
    encoded_.reserve(size);
    addAll(words);
}

Command::Command(const Script& script, std::size_t keyCount) : script_(&script) {
    add(static_cast<std::int64_t>(keyCount));
}

Command& Command::add(std::string_view argument) {
    appendBulk(encoded_, argument);
    ++wordCount_;
    return *this;
}

Command& Command::add(std::int64_t argument) {
    return add(std::to_string(argument));
}

std::string_view Command::word(std::size_t index) const {
    std::string_view rest = encoded_;
    for (std::size_t i = 0; i < wordCount_; ++i) {
        const auto headerEnd = rest.find('\r');
        const auto size = parseNumber<std::size_t>(rest.substr(1, headerEnd - 1)).value_or(0);
        if (i == index) {
            return rest.substr(headerEnd + 2, size);
        }
        rest.remove_prefix(headerEnd + size + 4);
    }
    return {};
}

std::string Command::name() const {
    return script_ != nullptr ? "a script" : printable(word(0));
}

bool Command::onlyReads() const {
    if (script_ != nullptr) {
        return script_->access() == Access::ReadOnly;
    }
    static const std::set<std::string, std::less<>> allowed{"ping",
                                                            "info",
                                                            "time",
                                                            "role",
                                                            "dbsize",
                                                            "scan",
                                                            "type",
                                                            "exists",
                                                            "pttl",
                                                            "ttl",
                                                            "get",
                                                            "getrange",
                                                            "getbit",
                                                            "strlen",
                                                            "bitcount",
                                                            "scard",
                                                            "sscan",
                                                            "sismember",
                                                            "smismember",
                                                            "srandmember",
                                                            "sunion",
                                                            "sinter",
                                                            "sdiff",
                                                            "zunion",
                                                            "zinter",
                                                            "zdiff",
                                                            "dump",
                                                            "zcard",
                                                            "zrange",
                                                            "zscan",
                                                            "zscore",
                                                            "zmscore",
                                                            "hlen",
                                                            "hscan",
                                                            "hmget",
                                                            "hrandfield",
                                                            "llen",
                                                            "lrange",
                                                            "xlen",
                                                            "xrange",
                                                            "ur.count",
                                                            "ur.counts",
                                                            "memory usage",
                                                            "config get",
                                                            "slowlog get",
                                                            "slowlog len",
                                                            "client list",
                                                            "client no-touch",
                                                            "object encoding",
                                                            "cluster slots",
                                                            "cluster nodes",
                                                            "cluster info",
                                                            "sentinel masters",
                                                            "sentinel replicas",
                                                            "sentinel get-master-addr-by-name"};
    const std::string first = lowered(word(0));
    return allowed.contains(first) || allowed.contains(first + " " + lowered(word(1)));
}

void Command::encode(std::string& out, bool withSource) const {
    appendHeader(out, '*', wordCount_ + (script_ != nullptr ? 2 : 0));
    if (script_ != nullptr) {
        appendBulk(out, withSource ? "EVAL" : "EVALSHA");
        appendBulk(out, withSource ? script_->source() : script_->sha());
    }
    out += encoded_;
}

std::string globEscaped(std::string_view text) {
    std::string out;
    for (const char c : text) {
        if (std::string_view("*?[]\\").find(c) != std::string_view::npos) {
            out += '\\';
        }
        out += c;
    }
    return out;
}

} // namespace unread::redis

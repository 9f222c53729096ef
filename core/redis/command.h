#pragma once

#include "redis/options.h"

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace unread::redis {

/// A Lua script. Commands point to it, so it must outlive them.
class Script {
public:
    Script(std::string_view source, Access access);

    [[nodiscard]] const std::string& source() const { return source_; }
    [[nodiscard]] const std::string& sha() const { return sha_; }
    [[nodiscard]] Access access() const { return access_; }

private:
    std::string source_;
    std::string sha_;
    Access access_;
};

/// The SHA-1 of `bytes` in hex, as Lua's `redis.sha1hex` gives it.
[[nodiscard]] std::string sha1Hex(std::string_view bytes);

/// One command. Arguments are bytes, and are encoded as they are added.
class Command {
public:
    Command(std::initializer_list<std::string_view> words);
    /// A script call. Add its keys, then its arguments.
    Command(const Script& script, std::size_t keyCount);

    /// Makes room for about that many more bytes.
    void reserve(std::size_t bytes) { encoded_.reserve(encoded_.size() + bytes); }
    Command& add(std::string_view argument);
    Command& add(std::int64_t argument);
    template <class Range>
    Command& addAll(const Range& arguments) {
        for (const auto& argument : arguments) {
            add(argument);
        }
        return *this;
    }

    [[nodiscard]] std::string name() const;
    [[nodiscard]] const Script* script() const { return script_; }
    /// Whether it is on the allow-list of commands that change nothing. Only those run on a read-only
    /// fleet, and only those are sent again after a lost reply.
    [[nodiscard]] bool onlyReads() const;

    /// Appends the wire form. A script goes by its digest, or `withSource` as EVAL.
    void encode(std::string& out, bool withSource = false) const;

private:
    [[nodiscard]] std::string_view word(std::size_t index) const;

    const Script* script_ = nullptr;
    std::size_t wordCount_ = 0;
    std::string encoded_;
};

/// `text` as a SCAN pattern that matches only itself.
[[nodiscard]] std::string globEscaped(std::string_view text);

} // namespace unread::redis

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct redisReader;

namespace unread::redis {

/// One RESP2 reply. The accessors throw a Protocol error if the reply has another shape.
struct Reply {
    enum class Kind : std::uint8_t { Nil, Integer, Text, Array, Failure };

    Kind kind = Kind::Nil;
    std::int64_t number = 0;
    std::string bytes{};
    std::vector<Reply> elements{};

    [[nodiscard]] bool isNil() const { return kind == Kind::Nil; }
    [[nodiscard]] bool isFailure() const { return kind == Kind::Failure; }
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] std::optional<std::int64_t> optionalInteger() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::optional<std::string> optionalText() const;
    [[nodiscard]] const std::vector<Reply>& array() const;
    [[nodiscard]] const Reply& at(std::size_t index) const;
    /// The texts of an array.
    [[nodiscard]] std::vector<std::string> texts() const;
    /// The value after `name` in an array of names and values.
    [[nodiscard]] std::optional<std::string> field(std::string_view name) const;
};

/// Turns a byte stream into replies with hiredis's reader. Memory follows the bytes that arrive, never a
/// length that the peer declares.
class ReplyParser {
public:
    ReplyParser();
    ReplyParser(const ReplyParser&) = delete;
    ReplyParser& operator=(const ReplyParser&) = delete;
    ~ReplyParser() = default;

    void feed(std::string_view bytes);
    /// The next whole reply, if it has arrived. Throws a Protocol error for anything that is not RESP2.
    std::optional<Reply> next();

private:
    Reply root_;
    std::size_t unparsedBytes_ = 0;
    std::unique_ptr<redisReader, void (*)(redisReader*)> reader_;
};

} // namespace unread::redis

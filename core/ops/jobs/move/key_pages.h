#pragma once

#include "redis/command.h"
#include "redis/reply.h"

namespace unread::ops {

/// Reads a whole key in bounded pages, and writes such pages back.
class KeyPages {
public:
    /// `type` is as TYPE gives it: string, set, zset, list or hash.
    KeyPages(std::string_view type, std::string key) : type_(type), key_(std::move(key)) {}

    [[nodiscard]] bool done() const { return done_; }
    /// The command that reads the next page.
    [[nodiscard]] redis::Command next() const;
    /// The page in the reply to that command, which may be empty. Throws Damaged for a string that is too long.
    std::vector<std::string> take(const redis::Reply& reply);
    /// The command that adds a page to the key. A list needs its pages in their order.
    [[nodiscard]] redis::Command writing(std::vector<std::string> page) const;

private:
    std::string type_;
    std::string key_;
    std::string cursor_ = "0";
    std::int64_t position_ = 0; ///< In a list.
    bool done_ = false;
};

} // namespace unread::ops

#pragma once

#include "redis/node.h"

namespace unread::redis {

/// SCAN over one server. Pages may be empty, and a key may come twice.
class KeyScan {
public:
    explicit KeyScan(Node& node, std::string pattern = {}) : node_(node), pattern_(std::move(pattern)) {}

    [[nodiscard]] bool done() const { return done_; }
    /// Goes on from another place in the server's table of keys. Any number names one.
    void jumpTo(std::uint64_t cursor) { cursor_ = std::to_string(cursor); }

    /// About `count` keys' worth of work for the server. After an error the same page can be asked for again.
    std::vector<std::string> next(std::size_t count) {
        Command command{"SCAN", cursor_, "COUNT", std::to_string(count)};
        if (!pattern_.empty()) {
            command.add("MATCH").add(pattern_);
        }
        Reply page = node_.call(command);
        std::vector<std::string> keys;
        keys.reserve(page.at(1).array().size());
        for (Reply& key : page.elements[1].elements) {
            (void)key.text(); // Throws for anything else.
            keys.push_back(std::move(key.bytes));
        }
        cursor_ = page.at(0).text();
        done_ = cursor_ == "0";
        return keys;
    }

private:
    Node& node_;
    std::string pattern_;
    std::string cursor_ = "0";
    bool done_ = false;
};

} // namespace unread::redis

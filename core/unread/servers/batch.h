#pragma once

#include "unread/servers/keyspace.h"

namespace unread {

/// Commands for keys in either store, gathered and then run together.
class Batch {
public:
    /// Names one command's reply.
    struct Ticket {
        std::size_t store = 0;
        std::size_t index = 0;
    };

    Ticket add(redis::Client& client, const redis::Route& route, redis::Command command);
    /// `name key arguments...`
    Ticket add(std::string_view name, const KeyAddress& address,
               std::initializer_list<std::string_view> arguments = {});

    void run();
    Result<redis::Reply>& operator[](const Ticket& ticket) { return parts_[ticket.store].replies[ticket.index]; }

private:
    struct Part {
        redis::Client* client = nullptr;
        std::vector<redis::Request> requests{};
        std::vector<Result<redis::Reply>> replies{};
    };

    std::vector<Part> parts_;
};

} // namespace unread

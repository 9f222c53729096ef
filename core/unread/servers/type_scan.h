#pragma once

#include "redis/scan.h"
#include "unread/servers/keyspace.h"

namespace unread {

/// Finds a fleet's types among the keys of some stores, with plain reads.
class TypeScan {
public:
    TypeScan(Keyspace& keyspace, std::span<const StoreKind> stores);

    /// Goes on until it is done, or past the deadline. Throws if no server answers.
    void advance(redis::Deadline deadline);
    /// Whether it has seen every key of every server.
    [[nodiscard]] bool done() const;
    /// Those in the names of keys. A user's key names the types of its own lists.
    [[nodiscard]] std::set<std::string> types() const;
    [[nodiscard]] bool foundLists() const;

private:
    struct Server {
        redis::Node* node;
        redis::KeyScan keys;
        std::set<std::string> types{};
        bool hasLists = false;
    };

    void readPage(Server& server);

    Keyspace& keyspace_;
    std::vector<Server> servers_;
};

} // namespace unread

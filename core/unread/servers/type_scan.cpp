#include "unread/servers/type_scan.h"

#include "redis/parallel.h"

#include <algorithm>

namespace unread {

TypeScan::TypeScan(Keyspace& keyspace, std::span<const StoreKind> stores) : keyspace_(keyspace) {
    for (const StoreKind store : stores) {
        for (redis::Node* node : keyspace.client(store).primaries()) {
            servers_.push_back({node, redis::KeyScan(*node)});
        }
    }
}

void TypeScan::readPage(Server& server) {
    // From far away the same keys come in fewer pages, each of which still takes the server only milliseconds.
    const std::size_t keysPerPage = server.node->roundTrip() > Millis(5) ? 2500 : 500;
    for (const std::string& key : server.keys.next(keysPerPage)) {
        const auto parsed = keyspace_.layout().parse(key);
        server.hasLists = server.hasLists || (parsed && parsed->kind != KeyKind::Pin);
        if (parsed && !parsed->type.empty()) {
            server.types.insert(parsed->type);
        }
    }
}

void TypeScan::advance(redis::Deadline deadline) {
    std::vector<Result<void>> outcomes(servers_.size());
    inParallel(servers_.size(), [&](std::size_t i) {
        outcomes[i] = attempt([&] {
            for (bool first = true; !servers_[i].keys.done() && (first || SteadyClock::now() < deadline);
                 first = false) {
                readPage(servers_[i]);
            }
        });
    });
    if (!outcomes.empty() && std::ranges::none_of(outcomes, &Result<void>::ok)) {
        outcomes.front().value();
    }
}

bool TypeScan::done() const {
    return std::ranges::all_of(servers_, [](const Server& server) { return server.keys.done(); });
}

bool TypeScan::foundLists() const {
    return std::ranges::any_of(servers_, &Server::hasLists);
}

std::set<std::string> TypeScan::types() const {
    std::set<std::string> all;
    for (const Server& server : servers_) {
        all.insert(server.types.begin(), server.types.end());
    }
    return all;
}

} // namespace unread

#include "unread/servers/batch.h"

namespace unread {

Batch::Ticket Batch::add(redis::Client& client, const redis::Route& route, redis::Command command) {
    std::size_t store = 0;
    while (store < parts_.size() && parts_[store].client != &client) {
        ++store;
    }
    if (store == parts_.size()) {
        parts_.push_back({&client});
    }
    parts_[store].requests.push_back({route, std::move(command)});
    return {store, parts_[store].requests.size() - 1};
}

Batch::Ticket Batch::add(std::string_view name, const KeyAddress& address,
                         std::initializer_list<std::string_view> arguments) {
    redis::Command command{name, address.key};
    command.addAll(arguments);
    return add(*address.client, address.route, std::move(command));
}

void Batch::run() {
    for (Part& part : parts_) {
        part.replies = part.client->run(part.requests);
    }
}

} // namespace unread

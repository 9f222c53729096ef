#include "core/fault_points/audience.h"

#include "unread/list_reader.h"

namespace unread::test {

Audience::Audience(Store& store, bool big) {
    for (const char* user : {"idle", "refilled", "refilled-once", "reader", "receiver"}) {
        receive(store, user, 3);
    }
    if (big) {
        receive(store, "idle-big", 510);
        receive(store, "refilled-big", 510);
    }
}

void Audience::receive(Store& store, const std::string& user, std::int64_t count) {
    Inbox& inbox = inboxes_[user];
    fill(store, user, "trade", count, inbox.first + inbox.count);
    if (second_ != nullptr) {
        fill(*second_, user, "trade", count, inbox.first + inbox.count);
    }
    inbox.count += count;
}

void Audience::act(Store& store) {
    for (auto& [user, inbox] : inboxes_) {
        const std::int64_t had = inbox.count;
        if (user.starts_with("refilled-") && !inbox.read.empty()) {
            continue;
        }
        if (user.starts_with("refilled") || user == "reader") {
            store.markRead(user, "trade");
            if (second_ != nullptr) {
                second_->markRead(user, "trade");
            }
            noteRead(user);
        }
        receive(store, user, user.starts_with("refilled") ? had : user == "receiver" ? 1 : 0);
    }
}

void Audience::noteRead(const std::string& user) {
    Inbox& inbox = inboxes_[user];
    if (inbox.count > 0) {
        inbox.read.push_back(inbox.first);
    }
    inbox.first += std::exchange(inbox.count, 0);
}

void Audience::noteMessages(const std::string& user, std::int64_t count) {
    inboxes_[user].count += count;
}

void Audience::verify(Store& store) const {
    for (const auto& [user, inbox] : inboxes_) {
        if (const std::string badge = store.badge(store.count(user, "trade")); badge != store.badge(inbox.count)) {
            throw std::runtime_error(user + " has the badge " + badge + ", not " + store.badge(inbox.count));
        }
        // A filter that is this far past the cap says yes to most ids.
        const bool sure =
            inbox.count < 100 || ListReader(store.keyspace()).read({user, "trade"}).scheme != Scheme::Bloom;
        for (const std::int64_t id : inbox.read) {
            if (sure && store.contains(user, "trade", idOf(id))) {
                throw std::runtime_error(user + " has an id back that was read");
            }
        }
    }
}

std::string Audience::idleLists(Store& store) const {
    std::string text;
    for (const auto& [user, inbox] : inboxes_) {
        if (user.starts_with("idle")) {
            const ListInfo list = ListReader(store.keyspace()).read({user, "trade"});
            text += user + " " + std::string(schemeNames(list.scheme)) + " " + std::to_string(list.count.value_or(-1)) +
                    " " + std::to_string(list.setSize.value_or(-1));
            for (std::int64_t id = 0; user == "idle" && id < 3; ++id) {
                text += store.contains(user, "trade", idOf(id)) ? "+" : "-";
            }
            text += "; ";
        }
    }
    return text;
}

} // namespace unread::test

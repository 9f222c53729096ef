#pragma once

#include "demo/inbox.h"
#include "unread/moving.h"

#include <random>
#include <thread>

namespace unread::demo {

/// Who gets the demo's synthetic messages.
struct Audience {
    std::vector<std::string> readers{};
    std::vector<std::string> nonReaders{};
    std::vector<ListId> flooded{}; ///< Lists that nobody reads, which share `floodPerSecond` new ids.
    double floodPerSecond = 0;
};

/// Plays the push service on a thread of its own, until it is destroyed. Like a real one, it carries on when a server
/// is full or down.
class Traffic {
public:
    /// With `destination`, it follows a move to that fleet.
    Traffic(Config config, Audience audience, Inbox& inbox, std::optional<Config> destination = {});

private:
    void run(const std::stop_token& stop);
    void tick();
    template <class Item>
    const Item& anyOf(const std::vector<Item>& items) {
        return items[random_() % items.size()];
    }

    Store store_;
    std::unique_ptr<Store> destination_;
    std::unique_ptr<Moving> moving_;
    Audience audience_;
    Inbox& inbox_;
    std::mt19937_64 random_;
    double floodOwed_ = 0;
    std::jthread thread_;
};

} // namespace unread::demo

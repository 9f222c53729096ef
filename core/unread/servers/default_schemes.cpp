#include "unread/servers/default_schemes.h"

#include "unread/schemes/key_layout.h"

#include <algorithm>

namespace unread {

std::vector<std::optional<Scheme>> DefaultSchemes::of(std::span<const redis::Route> routes) {
    // Each shard has its own copy, so that a dead shard holds up nobody else's users.
    const bool sharded = client_.mode() == redis::Mode::Sharded;
    const redis::Place onlyCopy = sharded ? redis::Place() : client_.route(defaultSchemeKey).place;
    std::vector<redis::Request> due;
    std::unique_lock lock(mutex_);
    const auto now = SteadyClock::now();
    for (const auto& route : routes) {
        const redis::Place place = sharded ? route.place : onlyCopy;
        const auto asked = [&](const redis::Request& request) { return request.route.place == place; };
        if (copies_[place].due <= now && std::ranges::none_of(due, asked)) {
            due.push_back({{place}, {"GET", defaultSchemeKey}});
        }
    }
    if (!due.empty()) {
        lock.unlock();
        const auto replies = client_.run(due, Millis(0));
        lock.lock();
        for (std::size_t i = 0; i < due.size(); ++i) {
            Copy& copy = copies_[due[i].route.place];
            copy = {replies[i].ok() ? schemeNames.find(replies[i].value().bytes) : copy.scheme, now + refresh_};
        }
    }
    std::vector<std::optional<Scheme>> schemes;
    for (const auto& route : routes) {
        schemes.push_back(copies_[sharded ? route.place : onlyCopy].scheme);
    }
    return schemes;
}

void DefaultSchemes::forget() {
    const std::lock_guard lock(mutex_);
    for (auto& [place, copy] : copies_) {
        copy.due = {};
    }
}

} // namespace unread

#include "unread/announcer.h"

#include "unread/fleet_record.h"
#include "unread/scripts.h"

#include <algorithm>
#include <unistd.h>

namespace unread {
namespace {

std::string hostName() {
    std::array<char, 256> name{};
    return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

/// Replaces each shard's member, of which `members` holds the last that it gave. An empty `self` withdraws them.
void announce(redis::Client& client, std::optional<Announcement> self, std::vector<std::string>& members) {
    const std::vector<redis::Route> routes = client.routesOfShared(announcementsKey);
    const bool proxied = client.mode() == redis::Mode::Single && client.node({}).isProxy();
    if (self && proxied) {
        std::erase_if(self->settings, [](const auto& entry) { return isAboutSharding(entry.first); });
    }
    members.resize(routes.size());
    std::vector<redis::Request> requests;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        if (self && !proxied) {
            self->place = {i, routes.size()};
        }
        redis::Command command(scripts().announce, 1);
        command.add(announcementsKey).add(members[i]).add(self ? encodeAnnouncement(*self) : "");
        requests.push_back({routes[i], std::move(command.add(Millis(Announcer::lifetime).count()))});
    }
    const auto replies = client.run(requests, Millis(0));
    for (std::size_t i = 0; i < routes.size(); ++i) {
        members[i] = replies[i].ok() ? replies[i].value().bytes : members[i];
    }
}

} // namespace

void Announcer::follow(std::string_view phase, std::int64_t missedWrites) {
    {
        const std::lock_guard lock(mutex_);
        phase_ = phase;
        missedWrites_ = missedWrites;
    }
    changed_.notify_all();
    wanted_ = !keyspace_.config().readOnly;
    start();
}

void Announcer::start() {
    if (!wanted_) {
        return;
    }
    std::call_once(started_, [this] {
        try {
            thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
        } catch (const std::system_error&) {
            // A process that may start no thread still records.
        }
    });
}

void Announcer::run(const std::stop_token& stop) {
    Announcement self{randomId(), hostName(), "C++ " UNREAD_VERSION, sharedSettingsOf(keyspace_.config())};
    std::vector<std::string> members;
    const auto outdated = [&] { return self.phase != phase_ || self.missedWrites != missedWrites_; };
    for (std::unique_lock lock(mutex_); !stop.stop_requested(); changed_.wait_for(lock, stop, lifetime / 3, outdated)) {
        self.phase = phase_;
        self.missedWrites = missedWrites_;
        lock.unlock();
        (void)attempt([&] { announce(keyspace_.client(), self, members); });
        lock.lock();
    }
    if (std::ranges::any_of(members, [](const std::string& member) { return !member.empty(); })) {
        (void)attempt([&] { announce(keyspace_.client(), std::nullopt, members); });
    }
}

} // namespace unread

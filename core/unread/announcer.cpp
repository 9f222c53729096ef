#include "unread/announcer.h"

#include "redis/parallel.h"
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

void Announcer::start() {
    std::call_once(started_, [this] {
        try {
            thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
        } catch (const std::system_error&) {
            // A process that may start no thread still records.
        }
    });
}

void Announcer::run(const std::stop_token& stop) {
    const Announcement self{randomId(), hostName(), "C++ " UNREAD_VERSION, sharedSettingsOf(keyspace_.config())};
    std::vector<std::string> members;
    while (!stop.stop_requested()) {
        (void)attempt([&] { announce(keyspace_.client(), self, members); });
        sleepUnlessStopped(lifetime / 3, stop);
    }
    if (std::ranges::any_of(members, [](const std::string& member) { return !member.empty(); })) {
        (void)attempt([&] { announce(keyspace_.client(), std::nullopt, members); });
    }
}

} // namespace unread

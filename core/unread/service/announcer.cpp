#include "unread/service/announcer.h"

#include "redis/parallel.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/record_keeper.h"
#include "unread/servers/type_register.h"

#include <algorithm>
#include <unistd.h>

namespace unread {
namespace {

/// Each change of an announcement is a write on every shard.
constexpr Millis leastBetweenStats{3500};

std::string hostName() {
    std::array<char, 256> name{};
    return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

} // namespace

Announcer::~Announcer() {
    thread_ = {};
    announce(Millis(0));
}

void Announcer::start(bool dated) {
    if (dated && !sendsTimes_.load(std::memory_order_relaxed)) {
        sendsTimes_ = true;
    }
    if (wanted_ && !hasWritten_.load(std::memory_order_relaxed)) {
        hasWritten_ = true;
        startThread();
    }
}

void Announcer::keepUp() {
    if (wanted_) {
        startThread();
    }
}

bool Announcer::follow(const Following& following) {
    if (keyspace_.config().readOnly) {
        return false;
    }
    startThread();
    const std::lock_guard lock(mutex_);
    following_ = following;
    return announce(Announcement::lifetime);
}

void Announcer::stopFollowing(const Following& last) {
    const std::lock_guard lock(mutex_);
    following_ = last;
    announce(Millis(0));
    following_ = {};
    token_ = randomId();
    members_.clear();
    hasWritten_ = false;
}

void Announcer::startThread() {
    const auto run = [this](const std::stop_token& stop) {
        RecordKeeper keeper(keyspace_);
        for (bool due = true; !stop.stop_requested(); due = !due) {
            if (const std::lock_guard lock(mutex_); due && hasWritten_ && following_.phase.empty()) {
                announce(Announcement::lifetime);
            }
            if (due) {
                keeper.keepOnOwnShards();
            }
            if (TypeRegister* types = keyspace_.typeRegister();
                sleepUnlessStopped(std::chrono::seconds(1), stop) && types != nullptr) {
                types->refresh();
            }
        }
    };
    std::call_once(started_, [&] {
        try {
            thread_ = std::jthread(run);
        } catch (const std::system_error&) {
            // A process that may start no thread still records.
        }
    });
}

/// A lifetime of 0 withdraws.
bool Announcer::announce(Millis lifetime) {
    if (lifetime == Millis(0) && std::ranges::all_of(members_, &std::string::empty)) {
        return false;
    }
    bool taken = false;
    (void)attempt([&] {
        redis::Client& client = keyspace_.client();
        Announcement self{token_, hostName(), "C++ " UNREAD_VERSION, sharedSettingsOf(keyspace_.config()),
                          {},     following_};
        self.sendsTimes = sendsTimes_;
        if (Stats stats = meter_.stats(); !announcedStats_ || stats.age >= announcedStats_->age + leastBetweenStats) {
            announcedStats_ = std::move(stats);
        }
        self.stats = announcedStats_;
        const std::vector<redis::Route> routes = client.routesOfShared(announcementsKey);
        const bool proxied = client.mode() == redis::Mode::Single && client.node({}).isProxy();
        std::erase_if(self.settings, [&](const auto& entry) { return proxied && isAboutSharding(entry.first); });
        members_.resize(routes.size());
        std::vector<redis::Request> requests;
        for (std::size_t i = 0; i < routes.size(); ++i) {
            self.place = proxied ? std::nullopt : std::optional(ShardPlace{i, routes.size()});
            redis::Command command(scripts().announce, 1);
            command.add(announcementsKey).add(members_[i]).add(encodeAnnouncement(self)).add(lifetime.count());
            requests.push_back({routes[i], std::move(command)});
        }
        const auto replies = client.run(requests, Millis(100));
        for (std::size_t i = 0; i < routes.size(); ++i) {
            taken = taken || replies[i].ok();
            members_[i] = replies[i].ok() ? replies[i].value().bytes : members_[i];
        }
    });
    return taken;
}

} // namespace unread

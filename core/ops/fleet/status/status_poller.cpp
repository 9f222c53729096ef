#include "ops/fleet/status/status_poller.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr Millis pollSpread{45};
constexpr Millis announcementDelay{60};
constexpr std::chrono::seconds surroundingsInterval{4};

auto findInstance(std::vector<InstanceStatus>& instances, const InstanceStatus& wanted) {
    return std::ranges::find_if(instances, [&](const InstanceStatus& instance) {
        return instance.address == wanted.address && instance.store == wanted.store;
    });
}

} // namespace

StatusPoller::StatusPoller(std::shared_ptr<Fleet> fleet, Millis interval, QObject* parent)
    : QObject(parent), fleet_(std::move(fleet)) {
    announcer_.setSingleShot(true);
    announcer_.setInterval(announcementDelay);
    connect(&announcer_, &QTimer::timeout, this, &StatusPoller::changed);
    connect(&ticker_, &QTimer::timeout, this, &StatusPoller::tick);
    ticker_.start(interval);
    tick();
}

void StatusPoller::tick() {
    for (const FleetMember& member : otherFleet_) {
        poll(member);
    }
    if (SteadyClock::now() >= surroundingsDue_) {
        surroundingsDue_ = SteadyClock::time_point::max();
        runInBackground([this, fleet = fleet_, mailbox = mailbox_] {
            mailbox.post([this, around = readSurroundings(*fleet)] { adopt(around); });
        });
    }
    for (const StoreKind store : fleet_->keyspace().stores()) {
        pollInTurn(members_[store]);
        if (discovering_.insert(store).second) {
            runInBackground([this, store, fleet = fleet_, mailbox = mailbox_] {
                mailbox.post([this, store, members = discoverMembers(*fleet, store)] { adopt(store, members); });
            });
        }
    }
}

void StatusPoller::adopt(StoreKind store, std::vector<FleetMember> members) {
    discovering_.erase(store);
    const auto same = [](const FleetMember& a, const FleetMember& b) {
        return a.instance == b.instance && a.discoveryFailure.has_value() == b.discoveryFailure.has_value();
    };
    const bool unchanged = std::ranges::equal(members, members_[store], same);
    members_[store] = std::move(members);
    if (unchanged) {
        return;
    }
    std::vector<InstanceStatus> known = std::exchange(status_.instances, {});
    for (const auto& [kind, group] : members_) {
        for (const FleetMember& member : group) {
            const InstanceStatus named = unheardStatus(member);
            const auto last = findInstance(known, named);
            InstanceStatus& instance = status_.instances.emplace_back(last == known.end() ? named : *last);
            instance.role = named.role;
            instance.primary = named.primary;
        }
    }
    pollInTurn(members_[store]);
    announceSoon();
}

void StatusPoller::adopt(const Surroundings& around) {
    surroundingsDue_ = SteadyClock::now() + surroundingsInterval;
    status_.news = around.news;
    status_.awaitsNews = false;
    if (std::ranges::equal(around.otherFleet, otherFleet_, {}, &FleetMember::instance, &FleetMember::instance)) {
        return;
    }
    // A fleet that ends closes its connections, which can wait for the network.
    releaseInBackground(std::make_shared<std::vector<FleetMember>>(std::exchange(otherFleet_, around.otherFleet)));
    status_.otherFleet.clear();
    for (const FleetMember& member : otherFleet_) {
        status_.otherFleet.push_back(unheardStatus(member));
        poll(member);
    }
    announceSoon();
}

/// A thread for each, all woken at once, would crowd out the event loop.
void StatusPoller::pollInTurn(const std::vector<FleetMember>& members) {
    for (int place = 0; const FleetMember& member : members) {
        QTimer::singleShot(pollSpread * place++ / std::ssize(members), Qt::PreciseTimer, this,
                           [this, member] { poll(member); });
    }
}

void StatusPoller::poll(const FleetMember& member) {
    if (!polling_.insert(member.instance.node).second) {
        return;
    }
    runInBackground([this, member, fleet = fleet_, mailbox = mailbox_] {
        mailbox.post([this, node = member.instance.node, instance = readInstanceStatus(member)] {
            polling_.erase(node);
            publish(instance);
        });
    });
}

void StatusPoller::publish(InstanceStatus instance) {
    std::vector<InstanceStatus>& known = instance.otherFleet ? status_.otherFleet : status_.instances;
    const auto slot = findInstance(known, instance);
    if (slot == known.end()) {
        return;
    }
    // Roles come from the topology, which may have moved on since this answer was asked for.
    instance.role = slot->role;
    instance.primary = slot->primary;
    meters_[{instance.store, instance.address}].measure(instance);
    *slot = instance;
    announceSoon();
    Q_EMIT sampled(instance);
}

void StatusPoller::announceSoon() {
    if (!announcer_.isActive()) {
        announcer_.start();
    }
}

} // namespace unread::ops

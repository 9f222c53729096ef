#include "ops/lists/planner/planner.h"

#include "ops/support/format.h"
#include "unread/resident.h"

#include <algorithm>
#include <cmath>

namespace unread::ops {
namespace {

constexpr double emptyServerBytes = 1 << 20;
constexpr double mostPlannedBytes = 1e18;

/// What the average user costs, less the servers' tables of keys.
struct UserCost {
    double bytes = 0;
    double keys = 0;
};

std::size_t keyLengthOf(KeyKind kind, const PlanRequest& request) {
    const KeyLayout theirs(request.config.keys);
    const KeyLayout& layout = theirs.has(kind) ? theirs : KeyLayout();
    return layout
        .key(kind, std::string(request.workload.userLength, 'u'), std::string(request.workload.typeLength, 't'))
        .size();
}

/// `days` is how many different days the ids of a list came on, at most.
UserCost costOf(Scheme scheme, const PlanRequest& request, std::int64_t days = 1) {
    const Workload& workload = request.workload;
    const footprint::Naming naming{keyLengthOf(traitsOf(scheme).holder, request),
                                   keyLengthOf(KeyKind::Counter, request), workload.typeLength, workload.textIdLength};
    UserCost cost;
    const auto add = [&](std::span<const std::int64_t> sizes, double weight) {
        const footprint::Resident held = footprint::resident(scheme, sizes, naming, request.config.settings, days);
        cost.bytes += weight * static_cast<double>(held.bytes);
        cost.keys += weight * static_cast<double>(held.keys);
    };
    if (traitsOf(scheme).holder == KeyKind::Packed) {
        for (const auto& sizes : workload.someUsers) {
            add(sizes, 1.0 / static_cast<double>(workload.someUsers.size()));
        }
    } else {
        for (const auto& [size, lists] : workload.listsPerUser) {
            add({&size, 1}, lists);
        }
    }
    return cost;
}

SchemePlan planScheme(Scheme scheme, const PlanRequest& request, const UserCost& cost) {
    const auto users = static_cast<double>(request.workload.users);
    const Capacity& capacity = request.capacity;
    const auto bytesOn = [&](double instances) {
        const auto tables = footprint::keyTables(std::llround(cost.keys * users / instances));
        return cost.bytes * users + instances * static_cast<double>(tables);
    };
    if (cost.bytes * users > mostPlannedBytes) {
        throw Error(ErrorKind::InvalidInput, "those figures come to more than an exabyte");
    }
    // The tables of keys double as they fill, so the total depends a little on the number of instances.
    const auto enough = [&](double bytes) { return std::max(1.0, std::ceil(bytes / capacity.usableBytes(1))); };
    const double likely = enough(cost.bytes * users + cost.keys * users * 24);
    const double bytes = bytesOn(std::max(likely, static_cast<double>(capacity.instances.value_or(1))));
    const Settings& settings = request.config.settings;
    SchemePlan plan{.scheme = scheme,
                    .bytes = std::llround(bytes),
                    .instances = std::llround(enough(bytes)),
                    .keys = std::llround(cost.keys * users),
                    .missChance = missChance(scheme, settings, static_cast<double>(settings.cap - 1))};
    if (capacity.instances) {
        const double room = capacity.usableBytes(*capacity.instances) / bytes;
        if (room < 1 || request.monthlyGrowth > 0) {
            plan.monthsOfRoom = room < 1 ? 0 : std::log(room) / std::log1p(request.monthlyGrowth);
        }
    }
    return plan;
}

void recommend(Plan& plan) {
    // An exact scheme is worth a tenth more memory.
    const auto price = [](const SchemePlan& option) {
        return std::pair(!option.available, static_cast<double>(option.bytes) * (option.missChance > 0 ? 1.1 : 1));
    };
    std::vector<SchemePlan> ranked = plan.schemes;
    std::ranges::stable_sort(ranked, {}, price);
    const SchemePlan& best = ranked[0];
    const SchemePlan& next = ranked[1];
    plan.recommended = best.scheme;
    plan.reason = "It needs " + formatBytes(best.bytes) + " on " + formatCount(best.instances, "instance");
    plan.reason += next.available ? ", against " + formatBytes(next.bytes) + " for " +
                                        std::string(schemeNames(next.scheme)) + ", the next best."
                                  : ", and is the only scheme that this fleet's keys allow.";
}

void annotate(Plan& plan) {
    const PlanRequest& request = plan.request;
    const Settings& settings = request.config.settings;
    double overfull = 0;
    for (const auto& [size, lists] : request.workload.listsPerUser) {
        overfull +=
            missChance(Scheme::Bloom, settings, static_cast<double>(size)) >= BloomGeometry::overfullChance ? lists : 0;
    }
    if (const double share = overfull * static_cast<double>(request.workload.users) / request.workload.lists();
        share >= 0.0005) {
        plan.notes.push_back("As bloom, " + formatPercent(share) +
                             " of the lists would be so full that they miss 1% or more of new messages.");
    }
    const auto overWeek = planScheme(Scheme::Packed, request, costOf(Scheme::Packed, request, 8)).bytes;
    if (overWeek > plan.of(Scheme::Packed).bytes * 21 / 20) {
        plan.notes.push_back("Packed takes up to " + formatBytes(overWeek) +
                             " if every list has ids from every day of the retention.");
    }
    if (request.workload.sizesCapped) {
        plan.notes.emplace_back("Some lists are in schemes that stop counting, so sets would take more than shown.");
    }
    if (request.config.counters) {
        plan.notes.emplace_back("The figures include the counters, which this fleet keeps in a second store.");
    }
    plan.notes.emplace_back("The model spreads users evenly and keeps their lists as long as they are. It is of Redis "
                            "7.0, without replicas; Redis 8 and Valkey mostly need less.");
}

} // namespace

Capacity Capacity::of(const FleetStatus& status) {
    std::int64_t count = 0;
    std::optional<std::int64_t> smallest;
    for (const InstanceStatus& instance : status.instances) {
        if (instance.role == redis::Role::Primary && instance.store == StoreKind::Main) {
            ++count;
            if (instance.maxBytes) {
                smallest = std::min(*instance.maxBytes, smallest.value_or(*instance.maxBytes));
            }
        }
    }
    return smallest ? Capacity{*smallest, count} : Capacity{};
}

double Capacity::usableBytes(std::int64_t count) const {
    const double allowed = static_cast<double>(instanceBytes) * fill;
    return static_cast<double>(count) * std::max(allowed - emptyServerBytes, allowed / 10);
}

double Plan::bytesAfter(Scheme scheme, double months) const {
    return static_cast<double>(of(scheme).bytes) * std::pow(1 + request.monthlyGrowth, months);
}

std::string Plan::verdict(Scheme scheme) const {
    const SchemePlan& option = of(scheme);
    if (!option.available || !request.capacity.instances) {
        return option.available ? "" : "not possible here";
    }
    if (option.monthsOfRoom == 0.0) {
        return "does not fit";
    }
    const auto months = static_cast<std::int64_t>(std::min(option.monthsOfRoom.value_or(120), 120.0));
    return months == 120 ? "fits" : months == 0 ? "lasts under a month" : "lasts " + formatCount(months, "month");
}

Plan makePlan(PlanRequest request) {
    const auto require = [](bool holds, const char* message) {
        if (!holds) {
            throw Error(ErrorKind::InvalidInput, message);
        }
    };
    require(request.workload.users >= 1 && request.workload.users <= Workload::mostUsers,
            "users must be from 1 to 10,000,000,000");
    require(request.capacity.instanceBytes >= 1024, "an instance must have at least 1 KiB");
    require(request.capacity.instances.value_or(1) >= 1, "there must be at least one instance");
    require(request.capacity.fill >= 0.1 && request.capacity.fill <= 1, "the fill must be from 10 to 100 percent");
    require(request.monthlyGrowth >= 0 && request.monthlyGrowth <= 1, "growth must be from 0 to 100 percent a month");
    Plan plan{std::move(request)};
    const Config& config = plan.request.config;
    for (const Scheme scheme : allSchemes) {
        plan.schemes.push_back(planScheme(scheme, plan.request, costOf(scheme, plan.request)));
        plan.schemes.back().available = KeyLayout(config.keys).supports(scheme, config.counters.has_value());
    }
    plan.textbookBloomBytes = std::llround(plan.request.workload.lists() * plan.request.config.settings.bloom.bits / 8);
    recommend(plan);
    annotate(plan);
    return plan;
}

void resizeFilters(Settings& settings, std::optional<std::int64_t> cap, std::optional<double> errorRate) {
    if (!cap && !errorRate) {
        return;
    }
    const std::int64_t ids = cap.value_or(settings.cap);
    if (ids < 2 || ids > 1000) {
        throw Error(ErrorKind::InvalidInput, "cap must be from 2 to 1000");
    }
    settings.bloom = BloomGeometry::sizedFor(ids, errorRate.value_or(nominalErrorRate(settings)), settings.bloom.hash);
    settings.cap = ids;
}

double nominalErrorRate(const Settings& settings) {
    const double rate = missChance(Scheme::Bloom, settings, static_cast<double>(settings.cap));
    return std::clamp(QString::number(rate, 'e', 0).toDouble(), 1e-12, 0.5);
}

double missChance(Scheme scheme, const Settings& settings, double ids) {
    constexpr double fingerprints = 1 << 24;
    const KeyKind holder = traitsOf(scheme).holder;
    return holder == KeyKind::Filter   ? settings.bloom.missChance(settings.bloom.expectedFill(ids))
           : holder == KeyKind::Packed ? std::min(ids, static_cast<double>(settings.cap)) / fingerprints
                                       : 0;
}

} // namespace unread::ops

#include "ops/lists/planner/planner.h"

#include "ops/support/format.h"
#include "unread/tools/id_holder.h"
#include "unread/tools/resident.h"
#include "words/common.h"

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

/// Lists in a shape can only move, and then get our key names.
KeyLayout layoutPlanned(const Config& config) {
    return config.shape() ? KeyLayout() : KeyLayout(config.keys, config.settings.types);
}

std::size_t keyLengthOf(KeyKind kind, const PlanRequest& request) {
    const KeyLayout theirs = layoutPlanned(request.config);
    const KeyLayout& layout = theirs.has(kind) ? theirs : KeyLayout();
    return layout
        .key(kind, std::string(request.workload.userLength, 'u'), std::string(request.workload.typeLength, 't'))
        .size();
}

footprint::NameLengths nameLengthsOf(Scheme scheme, const PlanRequest& request) {
    return {keyLengthOf(traitsOf(scheme).holder, request), keyLengthOf(KeyKind::Counter, request),
            request.workload.typeLength, request.workload.textIdLength,
            request.server.ok() ? &request.server.value() : nullptr};
}

/// The instance that is nearest its limit.
struct Fullest {
    std::string address{};
    double imbalance = 0;
    std::int64_t limit = 0;
};

double bytesOf(const InstanceLoad& load, Scheme scheme, const PlanRequest& request) {
    const Settings& settings = request.config.settings;
    const footprint::NameLengths lengths = nameLengthsOf(scheme, request);
    double bytes = load.users * static_cast<double>(footprint::of(scheme, {lengths.counterKey}, settings).perUser);
    for (const auto& [size, lists] : load.lists) {
        const std::int64_t each = isPerUser(traitsOf(scheme).holder)
                                      ? footprint::of(scheme, {0, lengths.type, size}, settings).perList()
                                      : footprint::resident(scheme, {&size, 1}, lengths, settings).bytes;
        bytes += lists * static_cast<double>(each);
    }
    return bytes;
}

/// Each scheme has its own: a few huge sets weigh on one instance only for as long as they are sets.
Fullest fullestOf(Scheme scheme, const PlanRequest& request) {
    const Capacity& capacity = request.capacity;
    Fullest fullest{.imbalance = request.imbalance.value_or(0), .limit = capacity.instanceBytes};
    if (request.imbalance || request.workload.instances.size() < 2) {
        return fullest;
    }
    double most = 0;
    double all = 0;
    for (const InstanceLoad& load : request.workload.instances) {
        const double bytes = bytesOf(load, scheme, request);
        const auto own = capacity.limits.find(load.address);
        const std::int64_t limit = own == capacity.limits.end() ? capacity.instanceBytes : own->second;
        if (bytes / static_cast<double>(limit) > most / static_cast<double>(fullest.limit)) {
            fullest = {load.address, 0, limit};
            most = bytes;
        }
        all += bytes;
    }
    fullest.imbalance = all > 0 ? most * static_cast<double>(request.workload.instances.size()) / all - 1 : 0;
    return fullest;
}

/// `days` is how many different days the ids of a list came on, at most.
UserCost costOf(Scheme scheme, const PlanRequest& request, std::int64_t days = 1) {
    const Workload& workload = request.workload;
    const footprint::NameLengths lengths = nameLengthsOf(scheme, request);
    UserCost cost;
    const auto add = [&](std::span<const std::int64_t> sizes, double weight) {
        const footprint::Resident held = footprint::resident(scheme, sizes, lengths, request.config.settings, days);
        cost.bytes += weight * static_cast<double>(held.bytes);
        cost.keys += weight * static_cast<double>(held.keys);
    };
    if (isPerUser(traitsOf(scheme).holder)) {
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
        const auto tables =
            nameLengthsOf(scheme, request).costs().keyTables(std::llround(cost.keys * users / instances));
        return cost.bytes * users + instances * static_cast<double>(tables);
    };
    if (cost.bytes * users > mostPlannedBytes) {
        throw Error(ErrorKind::InvalidInput, WORDING("planTooBig", "those figures come to more than an exabyte"));
    }
    const Fullest fullest = fullestOf(scheme, request);
    const double fullestRoom = Capacity{.instanceBytes = fullest.limit, .fill = capacity.fill}.usableBytes(1);
    // With more instances or fewer, the fullest is taken to stay as far above the average.
    const auto enough = [&](double bytes) {
        return bytes <= fullestRoom ? 1.0 : std::max(2.0, std::ceil(bytes * (1 + fullest.imbalance) / fullestRoom));
    };
    // The tables of keys double as they fill, so the total depends a little on the number of instances.
    const double likely = enough(cost.bytes * users + cost.keys * users * 24);
    const double bytes = bytesOn(std::max(likely, static_cast<double>(capacity.instances.value_or(1))));
    const Settings& settings = request.config.settings;
    SchemePlan plan{.scheme = scheme,
                    .bytes = std::llround(bytes),
                    .instances = std::llround(enough(bytes)),
                    .keys = std::llround(cost.keys * users),
                    .missChance = missChance(scheme, settings, static_cast<double>(settings.cap - 1)),
                    .imbalance = fullest.imbalance,
                    .fullestInstance = fullest.address,
                    .fullestRoom = std::llround(fullestRoom)};
    const auto instances = static_cast<double>(capacity.instances.value_or(plan.instances));
    const double onFullest = bytes * (instances > 1 ? std::min(1.0, (1 + fullest.imbalance) / instances) : 1);
    plan.fullestBytes = std::llround(onFullest);
    if (capacity.instances) {
        const double room = fullestRoom / onFullest;
        if (room < 1 || request.monthlyGrowth > 0) {
            plan.monthsOfRoom = room < 1 ? 0 : std::log(room) / std::log1p(request.monthlyGrowth);
        }
    }
    return plan;
}

/// The usual scheme wins whatever it takes, unless it does not fit and another does.
bool recommendUsual(Plan& plan, const SchemePlan& smallest) {
    const SchemePlan& usual = plan.of(usualScheme);
    if (!usual.available || (usual.monthsOfRoom == 0.0 && smallest.monthsOfRoom != 0.0)) {
        return false;
    }
    plan.recommended = usualScheme;
    plan.reason =
        PLURAL("rightInAnyOrder", "It keeps badges right in any order of events, and needs %1 on %n instance.",
               "It keeps badges right in any order of events, and needs %1 on %n instances.")(usual.instances,
                                                                                              formatBytes(usual.bytes));
    if (smallest.bytes < usual.bytes) {
        plan.reason = words::then(plan.reason, WORDING("leastMemory", "For the least memory, %1 needs %2.")(
                                                   schemeNames(smallest.scheme), formatBytes(smallest.bytes)));
    }
    return true;
}

void recommend(Plan& plan) {
    // An exact scheme is worth a tenth more memory.
    const auto price = [](const SchemePlan& option) {
        return std::pair(!option.available, static_cast<double>(option.bytes) * (1 + option.imbalance) *
                                                (option.missChance > 0 ? 1.1 : 1));
    };
    std::vector<SchemePlan> ranked = plan.schemes;
    std::ranges::stable_sort(ranked, {}, price);
    const SchemePlan& best = ranked[0];
    const SchemePlan& next = ranked[1];
    if (recommendUsual(plan, best)) {
        return;
    }
    plan.recommended = best.scheme;
    plan.reason =
        next.available
            ? PLURAL("bestOfSchemes", "It needs %1 on %n instance, against %2 for %3, the next best.",
                     "It needs %1 on %n instances, against %2 for %3, the next best.")(
                  best.instances, formatBytes(best.bytes), formatBytes(next.bytes), schemeNames(next.scheme))
            : PLURAL("onlyScheme", "It needs %1 on %n instance, and is the only scheme that this fleet's keys allow.",
                     "It needs %1 on %n instances, and is the only scheme that this fleet's keys allow.")(
                  best.instances, formatBytes(best.bytes));
}

/// What the scheme's figure leaves unsaid.
void annotate(Plan& plan, Scheme scheme) {
    const PlanRequest& request = plan.request;
    double overfull = 0;
    for (const auto& [size, lists] : request.workload.listsPerUser) {
        const double chance = missChance(scheme, request.config.settings, static_cast<double>(size));
        overfull += chance >= BloomGeometry::overfullChance ? lists : 0;
    }
    if (const double share = overfull * static_cast<double>(request.workload.users) / request.workload.lists();
        share >= 0.0005) {
        plan.notes.push_back(WORDING(
            "wouldOverfill", "As %1, %2 of the lists would be so full that they miss 1% or more of new messages.")(
            schemeNames(scheme), formatPercent(share)));
    }
    const auto overWeek =
        traitsOf(scheme).keepsDays ? planScheme(scheme, request, costOf(scheme, request, 8)).bytes : 0;
    if (overWeek > plan.of(scheme).bytes * 21 / 20) {
        std::string name(schemeNames(scheme));
        name.front() = static_cast<char>(std::toupper(name.front()));
        plan.notes.push_back(
            WORDING("costOverWeek", "%1 takes up to %2 if every list has ids from every day of the retention.")(
                name, formatBytes(overWeek)));
    }
}

void annotate(Plan& plan) {
    const PlanRequest& request = plan.request;
    std::ranges::for_each(allSchemes, [&](Scheme scheme) { annotate(plan, scheme); });
    if (request.workload.sizesCapped) {
        plan.notes.emplace_back(WORDING(
            "sizesCapped", "Some lists are in schemes that stop counting, so sets would take more than shown."));
    }
    if (const auto shape = request.config.shape()) {
        plan.notes.push_back(
            WORDING("plannedAfterMove",
                    "The service keeps its own %1 keys, so each scheme needs a move.")(storedSchemeNames(*shape)));
    }
    if (request.config.counters) {
        plan.notes.emplace_back(
            WORDING("countersIncluded", "The figures include the counters, which this fleet keeps in a second store."));
    }
    if (const SchemePlan& best = plan.of(plan.recommended); !best.fullestInstance.empty()) {
        plan.notes.push_back(
            WORDING("plannedForFullest", "Instances are counted so that the fullest fits. As %1 that is %2, with %3.")(
                schemeNames(best.scheme), best.fullestInstance, formatBytes(best.fullestBytes)));
    } else if (!request.imbalance) {
        plan.notes.emplace_back(
            WORDING("spreadAssumedEven",
                    "Lists are taken to spread evenly, unless an imbalance is given or a census shows one."));
    }
    if (!request.server.ok()) {
        plan.notes.push_back(WORDING("serverNotMeasured",
                                     "Keys could not be measured on this fleet: %1.")(request.server.error().phrase()));
    }
    const std::string product = request.server.ok() ? request.server.value().product : "";
    plan.notes.push_back(product.empty()
                             ? WORDING("modelLimits", "The model is of Redis 7.0, without replicas; "
                                                      "Redis 8 and Valkey mostly need less.")
                             : WORDING("measuredOn", "The model has the sizes of keys that were "
                                                     "measured on this fleet's %1, and leaves out replicas.")(product));
}

/// Holds the plan against the same workload under the present cap and retention.
void compareWithPresent(Plan& plan, PlanRequest present) {
    const Settings& wanted = plan.request.config.settings;
    present.config.settings = present.present.value_or(wanted);
    const Settings& now = present.config.settings;
    std::vector<Phrase> changes;
    if (now.retention != wanted.retention) {
        changes.push_back(WORDING("otherRetention", "a retention of %1 instead of %2")(describeSpan(wanted.retention),
                                                                                       describeSpan(now.retention)));
        plan.notes.push_back(
            present.workload.ages.total() > 0
                ? WORDING("retentionByAges", "Lists are scaled to the retention by the ages of their unread messages.")
                : WORDING("retentionEvenly", "Lists are scaled to the retention as if their messages came evenly."));
    }
    if (now.cap != wanted.cap) {
        changes.push_back(WORDING("otherCap", "a cap of %1 instead of %2")(wanted.cap, now.cap));
    }
    if (changes.empty()) {
        return;
    }
    for (SchemePlan& option : plan.schemes) {
        option.bytesSaved = planScheme(option.scheme, present, costOf(option.scheme, present)).bytes - option.bytes;
    }
    const SchemePlan& best = plan.of(plan.recommended);
    const std::int64_t saved = best.bytesSaved.value_or(0);
    plan.saving = (saved >= 0 ? WORDING("settingsSave", "With %1, %2 takes about %3 less, or %4.")
                              : WORDING("settingsCost", "With %1, %2 takes about %3 more, or %4."))(
        changes.size() == 1 ? changes[0] : WORDING("bothChanges", "%1 and %2")(changes[0], changes[1]),
        schemeNames(best.scheme), formatBytes(std::abs(saved)),
        formatPercent(static_cast<double>(std::abs(saved)) / static_cast<double>(best.bytes + saved), 0));
}

} // namespace

Capacity Capacity::of(const FleetStatus& status) {
    std::int64_t count = 0;
    std::optional<std::int64_t> smallest;
    std::map<std::string, std::int64_t> limits;
    for (const InstanceStatus& instance : status.instances) {
        if (instance.role == redis::Role::Primary && instance.store == StoreKind::Main) {
            ++count;
            if (instance.maxBytes) {
                smallest = std::min(*instance.maxBytes, smallest.value_or(*instance.maxBytes));
                limits[instance.address] = *instance.maxBytes;
            }
        }
    }
    return smallest ? Capacity{.instanceBytes = *smallest, .instances = count, .limits = limits} : Capacity{};
}

double Capacity::usableBytes(std::int64_t count) const {
    const double allowed = static_cast<double>(instanceBytes) * fill;
    return static_cast<double>(count) * std::max(allowed - emptyServerBytes, allowed / 10);
}

double Plan::bytesAfter(Scheme scheme, double months) const {
    return static_cast<double>(of(scheme).bytes) * std::pow(1 + request.monthlyGrowth, months);
}

double Plan::fullestBytesAfter(Scheme scheme, double months) const {
    return static_cast<double>(of(scheme).fullestBytes) * std::pow(1 + request.monthlyGrowth, months);
}

Phrase Plan::verdict(Scheme scheme) const {
    const SchemePlan& option = of(scheme);
    if (!option.available || !request.capacity.instances) {
        return option.available ? Phrase() : WORDING("notPossible", "not possible here");
    }
    if (option.monthsOfRoom == 0.0) {
        return WORDING("doesNotFit", "does not fit");
    }
    const auto months = static_cast<std::int64_t>(std::min(option.monthsOfRoom.value_or(120), 120.0));
    return months == 120 ? WORDING("fits", "fits")
           : months == 0 ? WORDING("lastsUnderAMonth", "lasts under a month")
                         : PLURAL("lastsMonths", "lasts %n month", "lasts %n months")(months);
}

footprint::Samples samplesFor(const PlanRequest& request) {
    return {.keyLength = keyLengthOf(KeyKind::Set, request), .textIdLength = request.workload.textIdLength};
}

Plan makePlan(PlanRequest request) {
    requireInput(request.workload.users >= 1 && request.workload.users <= Workload::mostUsers,
                 words::usersOutOfRange(Workload::mostUsers));
    requireInput(request.capacity.instanceBytes >= 1024,
                 WORDING("instanceTooSmall", "an instance must have at least 1 KiB"));
    requireInput(request.capacity.instances.value_or(1) >= 1,
                 WORDING("noInstances", "there must be at least one instance"));
    requireInput(request.capacity.fill >= 0.1 && request.capacity.fill <= 1,
                 WORDING("fillOutOfRange", "the fill must be from 10 to 100 percent"));
    requireInput(request.monthlyGrowth >= 0 && request.monthlyGrowth <= 1,
                 WORDING("growthOutOfRange", "growth must be from 0 to 100 percent a month"));
    requireInput(request.imbalance.value_or(0) >= 0 && request.imbalance.value_or(0) <= 100,
                 WORDING("imbalanceOutOfRange", "the imbalance must be from 0 to 10,000 percent"));
    Plan plan{request};
    const Config& config = plan.request.config;
    requireInput(config.settings.retention >= std::chrono::seconds(1) &&
                     config.settings.retention <= std::chrono::days(3650),
                 words::outOfRange("retention", "1s", "3650d"));
    plan.request.workload =
        request.workload.underRetention(request.present.value_or(config.settings).retention, config.settings.retention);
    for (const Scheme scheme : allSchemes) {
        plan.schemes.push_back(planScheme(scheme, plan.request, costOf(scheme, plan.request)));
        plan.schemes.back().available = layoutPlanned(config).supports(scheme, config.counters.has_value());
    }
    plan.textbookBloomBytes = std::llround(plan.request.workload.lists() * plan.request.config.settings.bloom.bits / 8);
    recommend(plan);
    compareWithPresent(plan, std::move(request));
    annotate(plan);
    return plan;
}

void resizeFilters(Settings& settings, std::optional<std::int64_t> cap, std::optional<double> errorRate) {
    if (!cap && !errorRate) {
        return;
    }
    const std::int64_t ids = cap.value_or(settings.cap);
    requireInput(ids >= 2 && ids <= 1000, words::outOfRange("cap", 2, 1000));
    settings.bloom = BloomGeometry::sizedFor(ids, errorRate.value_or(nominalErrorRate(settings)), settings.bloom.hash);
    settings.cap = ids;
}

double nominalErrorRate(const Settings& settings) {
    const double rate = missChance(Scheme::Bloom, settings, static_cast<double>(settings.cap));
    return std::clamp(QString::number(rate, 'e', 0).toDouble(), 1e-12, 0.5);
}

} // namespace unread::ops

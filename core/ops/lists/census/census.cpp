#include "ops/lists/census/census.h"

#include "ops/fleet/scan/pacer.h"
#include "ops/fleet/status/status.h"
#include "ops/lists/census/list_table_builder.h"
#include "ops/lists/census/tally.h"
#include "ops/settings/scan_evidence.h"
#include "unread/list_reader.h"
#include "unread/servers/type_register.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

namespace unread::ops {
namespace {

/// Wider than the 1.96 of a normal distribution, because list sizes are skewed.
constexpr double marginInDeviations = 2.6;
constexpr std::size_t usersLookedUp = 300;
constexpr std::size_t usersPerLookUp = 25;
constexpr Millis progressInterval{100};

void noteTypes(const Census& census, Fleet& fleet) {
    std::vector<std::string> types;
    for (const auto& [type, schemes] : census.byType) {
        // Timed lists are found without the register.
        if (!type.empty() && schemes.size() > schemes.count(Scheme::Timed)) {
            types.push_back(type);
        }
    }
    if (TypeRegister* registered = fleet.keyspace().typeRegister()) {
        registered->complete(types);
    }
}

/// The same fleet over connections of its own, on which replicas answer for their primaries.
std::unique_ptr<Fleet> throughReplicas(Fleet& fleet) {
    FleetSpec spec = fleet.spec();
    spec.config.readOnly = true;
    auto twin = std::make_unique<Fleet>(spec);
    twin->setResolution(fleet.resolution(), spec);
    for (const StoreKind store : twin->keyspace().stores()) {
        // The scan reports a store that cannot be reached.
        (void)attempt([&] { twin->keyspace().client(store).readFromReplicas(); });
    }
    return twin;
}

class CensusTaker {
public:
    CensusTaker(Fleet& fleet, const CensusOptions& options) : fleet_(fleet), options_(options), evidence_(fleet) {}

    std::shared_ptr<const Census> run() {
        const auto start = SteadyClock::now();
        census_->settings = fleet_.settings();
        census_->takenAt = systemTime();
        const auto primaries = fleet_.keyspace().client().primaries();
        keys_ = countKeys(fleet_);
        for (const auto& [node, keys] : keys_) {
            progress_.keysInAll += keys;
        }
        census_->failures = scanFleet(
            fleet_, {.fullSpeed = options_.fullSpeed, .stop = options_.stop, .assumeKeysAlone = !options_.sample},
            [this](const ScanPage& page) { return take(page); });
        census_->table = std::move(table_).finish();
        census_->cancelled = options_.stop.stop_requested();
        total(primaries);
        census_->mismatches = census_->cancelled || !census_->failures.empty() ? evidence_.mismatches()
                                                                               : evidence_.mismatchesAndMissingLists();
        census_->countersUnscanned = fleet_.config().counters && census_->failures.empty() && !census_->cancelled &&
                                     tallies_.size() < allPrimaries(fleet_).size();
        census_->duration = std::chrono::ceil<Millis>(SteadyClock::now() - start);
        return census_;
    }

private:
    InstanceTally& tallyOf(const redis::Node& node) {
        const std::lock_guard lock(mutex_);
        const auto keys = keys_.find(&node);
        return tallies_
            .try_emplace(&node, keys == keys_.end() ? std::nullopt : std::optional(keys->second), fleet_.settings().cap)
            .first->second;
    }

    bool take(const ScanPage& page) {
        InstanceTally& tally = tallyOf(*page.node);
        if (options_.sample && page.first && tally.ended()) {
            // Keys have moved here since. A sample need not find them, but is then no longer the whole.
            tally.stopEarly(*page.node);
            return false;
        }
        tally.addKeys(page);
        evidence_.add(page);
        {
            const std::lock_guard lock(mutex_);
            for (const ListInfo& list : page.lists) {
                if (list.onlyLastRead && list.onlyRemembers()) {
                    continue;
                }
                if (table_.add(list)) {
                    tally.addList(list, typeToTally(list.scheme, list.id.type));
                    noteGeometry(list);
                } else if (!options_.sample && (list.hasCounter || list.leftoverBytes)) {
                    amend(list, tally);
                }
            }
            progress_.keysSeen += std::ssize(page.keys) + std::ssize(page.otherKeys);
            progress_.lists = static_cast<std::int64_t>(table_.size());
            if (options_.onProgress && SteadyClock::now() >= nextProgress_) {
                nextProgress_ = SteadyClock::now() + progressInterval;
                options_.onProgress(progress_);
            }
        }
        if (page.last || !hasItsShare(*page.node, tally)) {
            return true;
        }
        tally.stopEarly(*page.node);
        return false;
    }

    /// For a list whose set or entry may have been taken for alone.
    void amend(ListInfo list, InstanceTally& tally) {
        const auto old = table_.replaceLone(list);
        if (!old) {
            return;
        }
        const auto counted =
            std::ranges::find_if(tallies_, [&](const auto& entry) { return entry.first->address() == old->instance; });
        (counted != tallies_.end() ? counted->second : tally).remove(*old, typeToTally(old->scheme, list.id.type));
        list.ages = old->scheme == Scheme::Timed ? MessageAges() : list.ages; // Those stay counted.
        tally.addList(list, typeToTally(list.scheme, list.id.type));
        noteGeometry(list);
    }

    /// A fleet may have a type for each conversation. Past the first of those, such lists are added up under "".
    std::string typeToTally(Scheme scheme, const std::string& type) {
        constexpr std::size_t mostFieldTypes = 1000;
        const bool isField = scheme == Scheme::Timed || scheme == Scheme::Hash;
        if (isField && fieldTypes_.size() < mostFieldTypes) {
            return *fieldTypes_.insert(type).first;
        }
        return !isField || fieldTypes_.contains(type) ? type : "";
    }

    void noteGeometry(const ListInfo& list) {
        constexpr std::size_t mostGeometries = 8;
        if (!list.geometry || list.geometry == census_->settings.bloom) {
            return;
        }
        std::vector<GeometryShare>& others = census_->otherGeometries;
        if (const auto known = std::ranges::find(others, *list.geometry, &GeometryShare::geometry);
            known != others.end()) {
            ++known->lists;
        } else if (others.size() < mostGeometries) {
            others.push_back({*list.geometry, 1, list.id});
        }
    }

    /// Each instance gives to a sample in proportion to its keys. One that holds few lists is not searched to the end.
    [[nodiscard]] bool hasItsShare(const redis::Node& node, const InstanceTally& tally) const {
        const auto keys = keys_.find(&node);
        if (!options_.sample || keys == keys_.end() || keys->second == 0) {
            return false;
        }
        const double share = static_cast<double>(*options_.sample) * static_cast<double>(keys->second) /
                             static_cast<double>(progress_.keysInAll);
        constexpr double mostKeysPerList = 20;
        return static_cast<double>(tally.listsSeen()) >= share ||
               static_cast<double>(tally.keysSeen()) >= std::max(1000.0, share * mostKeysPerList);
    }

    void total(std::vector<redis::Node*> order) {
        double listsVariance = 0;
        double bytesVariance = 0;
        double unexplained = 0;
        std::vector<std::pair<const redis::Node*, const InstanceTally*>> tallies;
        for (const auto& [node, tally] : tallies_) {
            tallies.emplace_back(node, &tally);
        }
        std::ranges::sort(tallies, {}, [&](const auto& entry) {
            return std::pair(std::ranges::find(order, entry.first) - order.begin(), entry.first->address());
        });
        for (const auto& [node, tally] : tallies) {
            tally->addTo(*census_, *node);
            census_->sampled = census_->sampled || tally->partial();
            listsVariance += tally->listsVariance();
            bytesVariance += tally->bytesVariance();
            unexplained += tally->unexplainedBytes();
        }
        noteTypes(*census_, fleet_);
        census_->users.value = static_cast<std::int64_t>(census_->table.userCount());
        census_->usersAtCap = census_->table.usersWithCountOf(census_->settings.cap);
        if (census_->sampled) {
            census_->lists.margin = std::llround(marginInDeviations * std::sqrt(listsVariance));
            census_->bytes.margin = std::llround(std::max(marginInDeviations * std::sqrt(bytesVariance), unexplained));
            estimateUsers(*order.front());
        }
    }

    /// A list whose user has n lists stands for 1/n of a user. So some of the sampled lists' users are looked up.
    void estimateUsers(redis::Node& pacedBy) {
        const ListTable& table = census_->table;
        const std::size_t wanted = std::min(table.size(), usersLookedUp);
        std::vector<std::string> users;
        for (std::size_t i = 0; i < wanted; ++i) {
            const auto user = table[static_cast<ListTable::Index>(i * table.size() / wanted)].user;
            if (user.size() <= longestUser && !user.empty()) {
                users.emplace_back(user);
            }
        }
        std::vector<std::string> types;
        for (const auto& [type, schemes] : census_->byType) {
            types.push_back(type);
        }
        std::erase(types, "");
        // The sample knows the types, so no other is taken for them.
        const bool typesKnown = fleet_.settings().types.empty() && types.size() <= mostTypes;
        std::vector<double> weights;
        Pacer pacer(pacedBy, false, {usersPerLookUp, usersPerLookUp});
        for (std::span rest(users); !rest.empty() && !options_.stop.stop_requested();) {
            const auto some = rest.first(std::min(rest.size(), pacer.flightSize()));
            rest = rest.subspan(some.size());
            const auto infos = pacer.inFlight(some.size(), 2, [&] {
                return ListReader(fleet_.keyspace())
                    .readUsers(some, std::span(types).first(typesKnown ? types.size() : 0));
            });
            for (const auto& info : infos) {
                if (info.ok()) {
                    weights.push_back(1.0 / static_cast<double>(std::max<std::size_t>(1, info.value().lists.size())));
                }
            }
        }
        const auto lists = static_cast<double>(census_->lists.value);
        if (weights.size() < 2) {
            census_->users.margin = census_->lists.value + census_->lists.margin;
            return;
        }
        const auto count = static_cast<double>(weights.size());
        const double mean = std::reduce(weights.begin(), weights.end()) / count;
        const double spread =
            std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) / count - mean * mean;
        census_->users.value = std::max<std::int64_t>(census_->users.value, std::llround(lists * mean));
        census_->users.margin =
            std::llround(std::hypot(marginInDeviations * lists * std::sqrt(std::max(0.0, spread) / (count - 1)),
                                    static_cast<double>(census_->lists.margin) * mean));
    }

    Fleet& fleet_;
    const CensusOptions& options_;
    ScanEvidence evidence_;
    std::map<const redis::Node*, std::int64_t> keys_;

    std::mutex mutex_;
    std::unordered_set<std::string> fieldTypes_;
    ListTableBuilder table_;
    std::shared_ptr<Census> census_ = std::make_shared<Census>();
    std::map<const redis::Node*, InstanceTally> tallies_;
    CensusProgress progress_;
    SteadyClock::time_point nextProgress_;
};

} // namespace

std::shared_ptr<const Census> takeCensus(Fleet& fleet, const CensusOptions& options) {
    if (options.sample && *options.sample < 1) {
        throw Error(ErrorKind::InvalidInput, WORDING("sampleTooSmall", "a sample needs at least 1 list"));
    }
    if (!options.fromReplicas) {
        return CensusTaker(fleet, options).run();
    }
    auto census = CensusTaker(*throughReplicas(fleet), options).run();
    noteTypes(*census, fleet);
    return census;
}

std::int64_t primariesWithReplicas(const FleetStatus& status) {
    return std::ranges::count_if(status.instances, [](const InstanceStatus& instance) {
        return instance.role == redis::Role::Primary && instance.info && instance.info->number("connected_slaves") > 0;
    });
}

} // namespace unread::ops

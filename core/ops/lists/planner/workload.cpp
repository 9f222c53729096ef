#include "ops/lists/planner/workload.h"

#include "ops/lists/census/census.h"
#include "ops/support/format.h"
#include "unread/tools/footprint.h"
#include "words/common.h"

#include <cmath>
#include <numbers>
#include <random>

namespace unread::ops {
namespace {

constexpr std::size_t usersSampled = 2000;
constexpr double readerShare = 0.7;
constexpr double readerListChance = 0.2;
constexpr std::int64_t readerIds = 5;

/// The chance of each size, for the lists of a user who never reads. Big sizes are taken in steps of 1%.
std::map<std::int64_t, double> logNormalSizes(std::int64_t median) {
    constexpr double sigma = 2;
    const std::int64_t longest = std::max<std::int64_t>(70'000, median);
    std::map<std::int64_t, double> chances;
    double below = 0;
    for (std::int64_t size = 1; size < longest; size += 1 + size / 100) {
        const double deviations = std::log((static_cast<double>(size) + 0.5) / static_cast<double>(median)) / sigma;
        const double upTo = std::erfc(-deviations / std::numbers::sqrt2) / 2;
        chances[size] = upTo - std::exchange(below, upTo);
    }
    chances[longest] = 1 - below;
    return chances;
}

void spreadSkewed(Workload& workload, std::int64_t types, std::int64_t median) {
    std::map<double, std::int64_t> sizeByRank;
    double rank = 0;
    for (const auto& [size, chance] : logNormalSizes(median)) {
        workload.listsPerUser[size] = (1 - readerShare) * static_cast<double>(types) * chance;
        sizeByRank[std::exchange(rank, rank + chance)] = size;
    }
    for (std::int64_t size = 1; size <= readerIds; ++size) {
        workload.listsPerUser[size] += readerShare * static_cast<double>(types) * readerListChance / readerIds;
    }
    std::mt19937_64 random(static_cast<std::uint64_t>(types));
    const auto draw = [&] { return std::generate_canonical<double, 53>(random); };
    for (std::size_t user = 0; user < usersSampled; ++user) {
        std::vector<std::int64_t>& sizes = workload.someUsers.emplace_back();
        for (std::int64_t type = 0; type < types; ++type) {
            if (static_cast<double>(user) >= readerShare * usersSampled) {
                sizes.push_back(std::prev(sizeByRank.upper_bound(draw()))->second);
            } else if (draw() < readerListChance) {
                sizes.push_back(1 + static_cast<std::int64_t>(draw() * readerIds));
            }
        }
    }
}

/// A list that was cleared is planned at its count: it would have those ids, had nobody stepped in.
std::int64_t plannedSize(const ListRow& row) {
    return std::clamp<std::int64_t>(row.setSize.value_or(row.size()), 1, Workload::mostIds);
}

/// A sample meets few lists of any one user, so its lists are dealt out again, to users with the average number.
std::vector<std::vector<std::int64_t>> regrouped(const std::vector<std::vector<std::int64_t>>& users, double perUser) {
    std::vector<std::vector<std::int64_t>> groups;
    double dealt = 0;
    for (const auto& sizes : users) {
        for (const std::int64_t size : sizes) {
            if (dealt >= static_cast<double>(groups.size()) * perUser) {
                groups.emplace_back();
            }
            groups.back().push_back(size);
            ++dealt;
        }
    }
    return groups;
}

std::vector<InstanceLoad> loadsOf(const Census& census) {
    std::map<std::string_view, InstanceLoad> seen;
    std::map<std::string_view, double> rows;
    std::vector<bool> met(census.table.userCount());
    for (ListTable::Index i = 0; i < census.table.size(); ++i) {
        const ListRow row = census.table[i];
        InstanceLoad& load = seen[row.instance];
        ++load.lists[plannedSize(row)];
        ++rows[row.instance];
        load.users += met[census.table.userOf(i)] ? 0 : 1;
        met[census.table.userOf(i)] = true;
    }
    std::vector<InstanceLoad> loads;
    for (const InstanceCensus& instance : census.instances) {
        if (instance.store != StoreKind::Main) {
            continue;
        }
        InstanceLoad& load = loads.emplace_back(std::move(seen[instance.address]));
        load.address = instance.address;
        // A sample may have seen more of one instance than of another.
        const double scale = static_cast<double>(instance.unread.lists) / std::max(1.0, rows[instance.address]);
        for (auto& [size, lists] : load.lists) {
            lists *= scale;
        }
        if (census.sampled) {
            load.users = static_cast<double>(instance.unread.lists) * static_cast<double>(census.users.value) /
                         static_cast<double>(census.lists.value);
        }
    }
    return loads;
}

/// How many messages are younger than `sevenths` of the retention, for each that is there now.
double shareYoungerThan(const MessageAges& ages, double sevenths) {
    constexpr std::size_t inRetention = MessageAges::buckets - 1;
    const std::int64_t all = ages.total() - ages.counts.back();
    if (all == 0) {
        return sevenths / inRetention;
    }
    double younger = 0;
    for (std::size_t i = 0; i < inRetention; ++i) {
        const double part = std::max(0.0, sevenths - static_cast<double>(i));
        younger += static_cast<double>(ages.counts.at(i)) * (i + 1 < inRetention ? std::min(1.0, part) : part);
    }
    return younger / static_cast<double>(all);
}

/// The chance that a list of that size keeps any message, and its likely size if it does.
std::pair<double, std::int64_t> thinned(std::int64_t size, double share) {
    const double survives = share >= 1 ? 1 : 1 - std::pow(1 - share, size);
    const double left = survives > 0 ? static_cast<double>(size) * share / survives : 1;
    return {survives, std::clamp<std::int64_t>(std::llround(left), 1, Workload::mostIds)};
}

std::map<std::int64_t, double> thinned(const std::map<std::int64_t, double>& lists, double share) {
    std::map<std::int64_t, double> left;
    for (const auto& [size, count] : lists) {
        const auto [survives, rest] = thinned(size, share);
        left[rest] += count * survives;
    }
    return left;
}

} // namespace

Workload Workload::underRetention(Millis from, Millis to) const {
    if (from == to) {
        return *this;
    }
    const double share =
        shareYoungerThan(ages, 7.0 * static_cast<double>(to.count()) / static_cast<double>(from.count()));
    Workload changed = *this;
    changed.listsPerUser = thinned(listsPerUser, share);
    for (InstanceLoad& load : changed.instances) {
        load.lists = thinned(load.lists, share);
    }
    // Fixed draws, so that the same figures give the same plan.
    std::mt19937_64 random(someUsers.size());
    changed.someUsers.clear();
    for (std::size_t user = 0; user < std::max(usersSampled, someUsers.size()); ++user) {
        std::vector<std::int64_t>& sizes = changed.someUsers.emplace_back();
        for (const std::int64_t size : someUsers[user % someUsers.size()]) {
            if (const auto [survives, rest] = thinned(size, share);
                std::generate_canonical<double, 53>(random) < survives) {
                sizes.push_back(rest);
            }
        }
    }
    return changed;
}

Workload Workload::typed(std::int64_t users, std::int64_t types, std::int64_t idsPerList, Spread spread) {
    requireInput(users >= 1 && users <= mostUsers, words::usersOutOfRange(mostUsers));
    requireInput(types >= 1 && std::cmp_less_equal(types, mostTypes),
                 PLURAL("typesOutOfRange", "types must be from 1 to %n", "types must be from 1 to %n")(mostTypes));
    requireInput(idsPerList >= 1 && idsPerList <= mostIds, PLURAL("idsOutOfRange", "ids per list must be from 1 to %n",
                                                                  "ids per list must be from 1 to %n")(mostIds));
    Workload workload{.users = users};
    if (spread == Spread::Skewed) {
        spreadSkewed(workload, types, idsPerList);
    } else {
        workload.listsPerUser[idsPerList] = static_cast<double>(types);
        workload.someUsers.emplace_back(static_cast<std::size_t>(types), idsPerList);
    }
    return workload;
}

Workload Workload::counted(const Census& census) {
    const ListTable& table = census.table;
    if (table.size() == 0) {
        throw Error(ErrorKind::InvalidInput, WORDING("nothingToPlanFrom", "the census found no lists to plan from"));
    }
    Workload workload{
        .users = std::max<std::int64_t>(1, census.users.value), .instances = loadsOf(census), .ages = census.ages};
    const auto rows = static_cast<double>(table.size());
    const double weight = static_cast<double>(census.lists.value) / rows / static_cast<double>(workload.users);
    const std::size_t stride = table.userCount() / usersSampled + 1;
    workload.someUsers.resize((table.userCount() + stride - 1) / stride);
    double userBytes = 0;
    double typeBytes = 0;
    std::int64_t smallSetIds = 0;
    std::int64_t smallSetBytes = 0;
    for (ListTable::Index i = 0; i < table.size(); ++i) {
        const ListRow row = table[i];
        const std::int64_t size = plannedSize(row);
        workload.listsPerUser[size] += weight;
        if (table.userOf(i) % stride == 0) {
            workload.someUsers[table.userOf(i) / stride].push_back(size);
        }
        userBytes += static_cast<double>(row.user.size());
        typeBytes += static_cast<double>(row.type.size());
        workload.sizesCapped = workload.sizesCapped || (!row.setSize && !traitsOf(row.scheme).keepsTimes &&
                                                        !isShape(row.scheme) && size >= census.settings.cap);
        if (row.setSize && !isShape(row.scheme) && size <= footprint::largestIntset && row.bytesMeasured) {
            const auto asNumbers = footprint::of(
                row.scheme, {row.user.size() + row.type.size() + 8, row.type.size(), size}, census.settings);
            smallSetIds += size;
            smallSetBytes += row.estimatedBytes - asNumbers.perList();
        }
    }
    if (census.sampled) {
        workload.someUsers = regrouped(workload.someUsers, weight * rows);
    }
    workload.userLength = static_cast<std::size_t>(std::lround(userBytes / rows));
    workload.typeLength = static_cast<std::size_t>(std::max(1L, std::lround(typeBytes / rows)));
    // Small sets that cost far more than numbers would must hold text.
    if (smallSetBytes > 32 * smallSetIds) {
        workload.textIdLength = 20;
    }
    return workload;
}

double Workload::lists() const {
    double perUser = 0;
    for (const auto& [size, count] : listsPerUser) {
        perUser += count;
    }
    return perUser * static_cast<double>(users);
}

} // namespace unread::ops

#include "bench/bench.h"
#include "demo/population.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

using demo::Population;

void measure(const std::string& what, std::optional<std::int64_t> target,
             const std::function<void(test::TestFleet&, std::int64_t users)>& load) {
    const std::int64_t users = scaled(20'000);
    test::TestFleet servers;
    servers.spec.config.settings.types = Population::types();
    const std::int64_t empty = servers.server().usedMemory();
    load(servers, users);
    std::this_thread::sleep_for(Seconds(1)); // The server finishes growing its tables.
    const std::int64_t bytes = (servers.server().usedMemory() - empty) / users;
    report("`used_memory` for each of " + ops::formatCount(users) + " reference users, " + what,
           ops::formatCount(bytes) + " bytes", target ? ops::formatCount(*target) : "",
           target ? std::optional(bytes <= *target) : std::nullopt);
}

/// Past the cap, more ids change the size of no bounded scheme.
constexpr Population cutShort{.longestList = 200};

/// A marker for each list; or for each of the ten types, whether or not the user has a message of it.
void loadWithMarkers(test::TestFleet& servers, std::int64_t users, bool everyType) {
    const auto fleet = servers.open(Scheme::Timed);
    const Timestamp read = systemTime() - std::chrono::hours(1);
    for (std::int64_t number = 0; number < users; ++number) {
        const demo::SyntheticUser user = Population{.longestList = 1}.user(number);
        std::vector<ReadMark> marks;
        for (const std::string& type : Population::types()) {
            if (everyType || std::ranges::count(user.lists, type, &demo::SyntheticList::type) > 0) {
                marks.push_back({user.name, type, read});
            }
        }
        std::ranges::for_each(fleet->store().markRead(marks), [](const auto& result) { (void)result.value(); });
    }
    demo::loadPopulation(fleet->store(), cutShort, users);
}

/// What a service would write by hand to keep times: each list's newest 100 ids, scored by the millisecond.
void loadSortedSets(test::TestFleet& servers, std::int64_t users) {
    std::int64_t time = unixMillis(systemTime());
    for (std::int64_t number = 0; number < users; ++number) {
        const demo::SyntheticUser user = Population{.longestList = 100}.user(number);
        std::vector<redis::Command> commands;
        for (const demo::SyntheticList& list : user.lists) {
            const std::string key = "unread:" + user.name + ":" + list.type;
            redis::Command add{"ZADD", key};
            std::ranges::for_each(list.ids, [&](const std::string& id) { add.add(++time).add(id); });
            commands.insert(commands.end(), {add, {"EXPIRE", key, "604800"}});
        }
        servers.server().node().pipeline(commands);
    }
}

void memoryPerUser() {
    for (const auto& [scheme, target] : std::map<Scheme, std::optional<std::int64_t>>{
             {Scheme::Set, 25'957}, {Scheme::SetCounter, std::nullopt}, {Scheme::Bloom, 2263}, {Scheme::Packed, 612}}) {
        measure("`" + std::string(schemeNames(scheme)) + "`", target, [chosen = scheme](auto& servers, auto users) {
            demo::loadPopulation(servers.open(chosen)->store(), traitsOf(chosen).bounded ? cutShort : Population(),
                                 users);
        });
    }
    measure("`timed`, every list with a marker", 1600,
            [](auto& servers, auto users) { loadWithMarkers(servers, users, false); });
    measure("`timed`, with markers for the types without a list too", std::nullopt,
            [](auto& servers, auto users) { loadWithMarkers(servers, users, true); });
    measure("a capped sorted set", std::nullopt, loadSortedSets);
}

} // namespace

UNREAD_BENCH(memoryPerUser)

} // namespace unread::bench

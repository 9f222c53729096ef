#include "bench/bench.h"
#include "demo/population.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

void memoryPerUser() {
    const std::int64_t users = scaled(20'000);
    const std::map<Scheme, std::int64_t> targets{{Scheme::Set, 25'957}, {Scheme::Bloom, 2263}, {Scheme::Packed, 612}};
    for (const Scheme scheme : allSchemes) {
        test::TestFleet servers;
        servers.spec.config.settings.types = demo::Population::types();
        const std::int64_t empty = servers.server().usedMemory();
        // Past the cap, more ids change the size of neither a filter nor a packed value.
        const demo::Population population{.longestList = traitsOf(scheme).listsIds ? 70'000 : 200};
        demo::loadPopulation(servers.open(scheme)->store(), population, users);
        std::this_thread::sleep_for(Seconds(1)); // The server finishes growing its tables.
        const std::int64_t bytes = (servers.server().usedMemory() - empty) / users;
        const auto target = targets.find(scheme);
        report("`used_memory` for each of " + ops::formatCount(users) + " reference users, `" +
                   std::string(schemeNames(scheme)) + "`",
               ops::formatCount(bytes) + " bytes", target == targets.end() ? "" : ops::formatCount(target->second),
               target == targets.end() ? std::nullopt : std::optional(bytes <= target->second));
    }
}

} // namespace

UNREAD_BENCH(memoryPerUser)

} // namespace unread::bench

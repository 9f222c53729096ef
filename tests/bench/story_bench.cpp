#include "bench/bench.h"
#include "demo/population.h"
#include "ops/support/format.h"
#include "redis/info.h"
#include "unread/list_reader.h"

#include <random>

namespace unread::bench {
namespace {

/// The same messages, in the same order, for every scheme, and the badges that they should leave.
struct Traffic {
    std::vector<Message> messages;
    std::vector<ListId> lists;
    std::vector<std::int64_t> counts;

    explicit Traffic(std::int64_t users) {
        for (std::int64_t number = 0; number < users; ++number) {
            const demo::SyntheticUser user = demo::Population{.longestList = 5000}.user(number);
            for (const demo::SyntheticList& list : user.lists) {
                lists.push_back({user.name, list.type});
                counts.push_back(std::ssize(list.ids));
                std::ranges::for_each(list.ids, [&](const auto& id) {
                    messages.push_back({user.name, list.type, id});
                });
            }
        }
        std::ranges::shuffle(messages, std::mt19937_64(1));
    }
};

void playUnder(const Traffic& traffic, Scheme scheme, const QString& policy, std::int64_t room) {
    test::TestFleet servers(1, {"--maxmemory-policy", policy});
    servers.spec.config.settings.types = demo::Population::types();
    test::TestServer& server = servers.server();
    server.call({"CONFIG", "SET", "maxmemory", std::to_string(server.usedMemory() + room)});
    const auto fleet = servers.open(scheme);

    std::int64_t refused = 0;
    std::vector<double> millis;
    for (std::span rest(traffic.messages); !rest.empty();) {
        const auto batch = rest.first(std::min<std::size_t>(rest.size(), 20));
        rest = rest.subspan(batch.size());
        const auto send = [&] {
            refused += std::ranges::count(fleet->store().record(batch), false, &Result<Recorded>::ok);
        };
        millis.push_back(timeOf(send).count() * 1000);
    }
    const auto evicted = redis::Info(server.call({"INFO", "stats"}).text()).number("evicted_keys").value_or(0);
    server.call({"CONFIG", "SET", "maxmemory", "0"});
    const auto found = ListReader(fleet->keyspace()).readCounts(traffic.lists);
    std::int64_t wrong = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        wrong +=
            fleet->store().badge(found[i].value().count.value_or(0)) == fleet->store().badge(traffic.counts[i]) ? 0 : 1;
    }
    report("`" + std::string(schemeNames(scheme)) + "` under `" + policy.toStdString() + "`",
           ops::formatCount(evicted) + " evictions, " + ops::formatCount(refused) + " refused writes, " +
               ops::formatCount(wrong) + " wrong badges, p99 " + fixed(quantile(millis, 0.99)) + " ms");
}

void sameTrafficUnderEachScheme() {
    const std::int64_t users = scaled(1500);
    const std::int64_t room = users * 4096;
    const Traffic traffic(users);
    report("The story", ops::formatCount(std::ssize(traffic.messages)) + " messages in batches of 20, for " +
                            ops::formatCount(std::ssize(traffic.lists)) + " lists, with " + ops::formatBytes(room) +
                            " of room under maxmemory");
    for (const char* policy : {"allkeys-lru", "noeviction"}) {
        for (const Scheme scheme : allSchemes) {
            playUnder(traffic, scheme, policy, room);
        }
    }
}

} // namespace

UNREAD_BENCH(sameTrafficUnderEachScheme)

} // namespace unread::bench

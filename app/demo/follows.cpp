#include "demo/follows.h"

#include "demo/population.h"

#include <random>

namespace unread::demo {

void loadFollowGraph(redis::Client& client) {
    constexpr std::uint64_t users = 60;
    constexpr std::uint64_t circle = 12;
    constexpr int picksPerUser = 18;
    std::map<std::string, std::set<std::string>> sets;
    std::mt19937_64 random(users);
    for (std::uint64_t user = 0; user < users; ++user) {
        const std::string name = Population::nameOf(static_cast<std::int64_t>(user));
        for (int pick = 0; pick < picksPerUser; ++pick) {
            // Half of the picks are in the user's own circle, and the rest lean towards the first users.
            const std::uint64_t reach = 1 + random() % users;
            const std::uint64_t other = pick % 2 == 0 ? user / circle * circle + random() % circle : random() % reach;
            if (other != user) {
                const std::string followed = Population::nameOf(static_cast<std::int64_t>(other));
                sets["follows:" + name].insert(followed);
                sets["fans:" + followed].insert(name);
            }
        }
    }
    std::vector<redis::Request> requests;
    redis::Command ranking{"ZADD", "most-followed"};
    for (const auto& [key, members] : sets) {
        requests.push_back({client.route(key), redis::Command{"SADD", key}.addAll(members)});
        if (key.starts_with("fans:")) {
            ranking.add(std::ssize(members)).add(key.substr(key.find(':') + 1));
        }
    }
    requests.push_back({client.route("most-followed"), ranking});
    for (const auto& reply : client.run(requests)) {
        reply.value();
    }
}

} // namespace unread::demo

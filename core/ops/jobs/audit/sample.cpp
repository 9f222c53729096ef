#include "ops/jobs/audit/sample.h"

#include "ops/fleet/scan/scanner.h"
#include "redis/scan.h"

#include <cmath>
#include <random>

namespace unread::ops {
namespace {

/// Keys lie in the order of their hashes, so those that follow any cursor are a fair sample.
std::vector<std::string> someUsersOn(redis::Node& node, const Keyspace& keyspace, std::size_t count,
                                     std::mt19937_64& random) {
    constexpr std::size_t mostKeysForEach = 50;
    redis::KeyScan scan(node);
    std::set<std::string> users;
    scan.jumpTo(random() >> 2U);
    const std::size_t page = std::clamp<std::size_t>(count, 10, 200);
    // The first end may come at once, and the scan then starts over.
    for (std::size_t keys = 0, ends = 0; users.size() < count && ends < 2 && keys < 1000 + count * mostKeysForEach;
         keys += page, ends += scan.done() ? 1U : 0U) {
        for (const std::string& key : scan.next(page)) {
            if (const auto parsed = keyspace.layout().parse(key); parsed && parsed->kind != KeyKind::Pin) {
                users.insert(parsed->user);
            }
        }
    }
    std::vector<std::string> some;
    std::sample(users.begin(), users.end(), std::back_inserter(some), count, random);
    return some;
}

double asReal(std::int64_t count) {
    return static_cast<double>(count);
}

} // namespace

AuditSample::AuditSample(Fleet& fleet, Truth& truth, std::int64_t size, std::span<const std::string> instances) {
    const std::int64_t half = (size + 1) / 2;
    std::mt19937_64 random(std::random_device{}());
    const auto keys = countKeys(fleet, instances);
    std::int64_t allKeys = 1;
    std::ranges::for_each(keys, [&](const auto& entry) { allKeys += entry.second; });
    std::vector<std::string> drawn;
    fleet.keyspace().client().avoidTouching();
    for (redis::Node* node : allPrimaries(fleet)) {
        const auto share = static_cast<std::size_t>(keys.contains(node) ? half * keys.at(node) / allKeys + 1 : 0);
        // If it does not answer, its users from the other side will show that.
        (void)attempt(
            [&] { std::ranges::move(someUsersOn(*node, fleet.keyspace(), share, random), std::back_inserter(drawn)); });
    }
    std::ranges::shuffle(drawn, random);
    sides_[0].users.insert(drawn.begin(), drawn.end());
    for (std::string& user : truth.someUsers(static_cast<std::size_t>(half), drawn)) {
        sides_[1].users.insert(std::move(user));
    }
}

std::vector<std::string> AuditSample::users() const {
    std::vector<std::string> all;
    std::ranges::set_union(sides_[0].users, sides_[1].users, std::back_inserter(all));
    return all;
}

void AuditSample::add(std::string_view user, bool onBothSides, AuditVerdict verdict) {
    for (Side& side : sides_) {
        if (side.users.contains(user)) {
            (onBothSides ? side.shared : side.own).add(verdict);
        }
    }
}

void AuditSample::estimate(AuditSummary& summary) const {
    // Both draws cover the users whom both sides have, and that puts them on one scale.
    const bool overlap = sides_[0].shared.compared > 0 && sides_[1].shared.compared > 0;
    double wrong = 0;
    double judged = 0;
    for (const Side& side : sides_) {
        const double scale = overlap ? 1 / asReal(side.shared.compared) : 1;
        for (const auto& [lists, weight] : {std::pair(side.shared, scale / 2), std::pair(side.own, scale)}) {
            wrong += weight * asReal(lists.wrong());
            judged += weight * asReal(lists.compared - lists.unsure);
        }
    }
    const double share = summary.wrongShare = judged > 0 ? wrong / judged : 0;
    // The far end of Wilson's interval. A user's lists go wrong together, so it is users that count.
    constexpr double z = 1.96;
    const double users = asReal(std::max<std::int64_t>(1, summary.users));
    const double middle = (share + z * z / (2 * users)) / (1 + z * z / users);
    summary.margin = std::abs(middle - share) +
                     z * std::sqrt(share * (1 - share) / users + z * z / (4 * users * users)) / (1 + z * z / users);
}

} // namespace unread::ops

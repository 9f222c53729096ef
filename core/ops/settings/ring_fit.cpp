#include "ops/settings/ring_fit.h"

#include "ops/support/format.h"
#include "redis/ring.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace unread::ops {
namespace {

using redis::RingNaming;
using redis::ShardBy;

/// A few stray keys are the doctor's `misplaced-list`. From this share on, other rules are tried.
constexpr double suspiciousShare = 0.1;
/// A wrong rule misplaces half the keys or more, and an added shard a third at most.
constexpr double hopelessShare = 0.35;
constexpr std::size_t fewestUsers = 8;
/// A rule is believed if it would fit so well by chance less than once in this many samples.
constexpr double leastOdds = 1000;

struct Fit {
    std::int64_t misses = 0;
    std::vector<std::size_t> order{}; ///< For each of the rule's shards, the address that has most of its keys.
    bool reordered = false;
};

const std::string& hashedText(const PlacedKey& key, ShardBy shardBy) {
    return shardBy == ShardBy::User ? key.user : key.name;
}

Fit fitOf(std::span<const PlacedKey> keys, const redis::ServerOptions& rule, bool mayReorder) {
    const redis::Ring ring(rule);
    const std::size_t count = rule.endpoints.size();
    std::vector<std::map<std::size_t, std::int64_t>> found(count);
    for (const PlacedKey& key : keys) {
        if (const auto shard = ring.find(hashedText(key, rule.shardBy))) {
            ++found[*shard][key.shard];
        }
    }
    Fit fit{std::ssize(keys)};
    for (std::size_t shard = 0; shard < count; ++shard) {
        const auto most = std::ranges::max_element(found[shard], {}, [](const auto& entry) { return entry.second; });
        fit.order.push_back(mayReorder && most != found[shard].end() ? most->first : shard);
        fit.reordered = fit.reordered || fit.order.back() != shard;
        fit.misses -= found[shard][fit.order.back()];
    }
    return std::set(fit.order.begin(), fit.order.end()).size() == count ? fit : Fit{std::ssize(keys)};
}

std::optional<Suggestion> betterRule(std::span<const PlacedKey> keys, std::size_t users, redis::ServerOptions rule,
                                     bool mayScatter, std::int64_t mostMisses) {
    const auto shards = static_cast<double>(rule.endpoints.size());
    const RingNaming present = rule.ringNaming;
    for (const bool mayReorder : {false, true}) {
        const double logOdds =
            static_cast<double>(users) * std::log(shards) - (mayReorder ? std::lgamma(shards + 1) : 0);
        for (const RingNaming ring : {present, RingNaming::Jedis210, RingNaming::Jedis29, RingNaming::JedisMd5,
                                      RingNaming::Crc32, RingNaming::Modulo, RingNaming::Ketama}) {
            for (const ShardBy shardBy : {ShardBy::User, ShardBy::Key}) {
                rule.ringNaming = ring;
                rule.shardBy = shardBy;
                if (logOdds < std::log(leastOdds) || (shardBy == ShardBy::Key && !mayScatter)) {
                    continue;
                }
                if (const Fit fit = fitOf(keys, rule, mayReorder); fit.misses <= mostMisses) {
                    return Suggestion{{{Setting::Ring, std::string(redis::ringNamingNames(ring))},
                                       {Setting::ShardBy, std::string(redis::shardByNames(shardBy))}},
                                      fit.reordered ? fit.order : std::vector<std::size_t>()};
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Mismatch> checkRing(std::span<const PlacedKey> keys, const redis::ServerOptions& servers,
                                  bool mayScatter) {
    const redis::Ring ring(servers);
    std::map<std::string_view, std::size_t> firstShardOfUser;
    std::int64_t strays = 0;
    std::int64_t apart = 0;
    for (const PlacedKey& key : keys) {
        strays += ring.find(hashedText(key, servers.shardBy)).value_or(key.shard) != key.shard ? 1 : 0;
        apart += firstShardOfUser.try_emplace(key.user, key.shard).first->second != key.shard ? 1 : 0;
    }
    const std::size_t users = firstShardOfUser.size();
    const bool scattered = mayScatter && apart > 2 && 3 * apart > std::ssize(keys) - static_cast<std::int64_t>(users);
    Mismatch mismatch{
        .kind = MismatchKind::Ring,
        .message = WORDING("ringDoesNotFit", "The ring does not fit where the keys lie"),
        .evidence = {PLURAL("ringMisses", "It would not find %1 of %n sampled key.",
                            "It would not find %1 of %n sampled keys.")(std::ssize(keys), formatCount(strays))},
        .refuses = Write::NewData};
    if (servers.ringNaming == RingNaming::Search) {
        mismatch.evidence = {WORDING("userKeysApart", "One user's keys lie on different shards.")};
        mismatch.suggestion.settings = {{Setting::ShardBy, "key"}};
        mismatch.remedy = words::setThis(mismatch.suggestion.settingsText());
        return scattered && servers.shardBy == ShardBy::User ? std::optional(mismatch) : std::nullopt;
    }
    const double share = static_cast<double>(strays) / static_cast<double>(std::max<std::size_t>(1, keys.size()));
    if (share < suspiciousShare) {
        return std::nullopt;
    }
    if (const auto better =
            betterRule(keys, users, servers, mayScatter, std::min<std::int64_t>(strays / 4, std::ssize(keys) / 10))) {
        mismatch.suggestion = *better;
        std::vector<std::string> urls;
        for (const std::size_t position : better->order) {
            urls.push_back(servers.endpoints[position].label());
        }
        mismatch.remedy = urls.empty() ? WORDING("keysFit", "They fit %1.")(better->settingsText())
                                       : WORDING("keysFitInOrder", "They fit %1, with urls in the order %2.")(
                                             better->settingsText(), words::joined(urls, words::comma));
        return mismatch;
    }
    for (std::size_t shard = 0; shard < servers.endpoints.size(); ++shard) {
        const auto lost = std::ranges::count_if(keys, [&](const PlacedKey& key) {
            return key.shard != shard && ring.find(hashedText(key, servers.shardBy)) == shard;
        });
        if (lost == strays && std::cmp_greater_equal(lost, fewestUsers) &&
            std::ranges::count(keys, shard, &PlacedKey::shard) == 0) {
            mismatch.remedy = WORDING(
                "emptyShard",
                "It looks for all of those on %1, which has no list. Check that it is one of the service's shards.")(
                servers.endpoints[shard].label());
            return mismatch;
        }
    }
    mismatch.suggestion.settings = {{Setting::Ring, "search"}, {Setting::ShardBy, scattered ? "key" : "user"}};
    mismatch.remedy =
        WORDING("noRuleFits", "No known rule fits. Check that urls has every shard, and the service's shard_names and "
                              "shard_weights; or set %1, which asks every shard.")(mismatch.suggestion.settingsText());
    return share >= hopelessShare && users >= fewestUsers ? std::optional(mismatch) : std::nullopt;
}

} // namespace unread::ops

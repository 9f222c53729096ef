#include "redis/options.h"

#include <algorithm>
#include <set>

namespace unread::redis {

void ServerOptions::validate() const {
    const auto require = [](bool holds, const std::string& message) {
        if (!holds) {
            throw Error(ErrorKind::InvalidInput, message);
        }
    };
    require(!endpoints.empty(), "urls must name at least one server");
    require(endpoints.size() <= 1000, "urls may name at most 1000 servers");
    require(mode != Mode::Single || endpoints.size() == 1, "mode \"single\" takes exactly one URL");
    std::set<std::string> seen;
    for (const auto& endpoint : endpoints) {
        require(seen.insert(endpoint.label()).second, "urls names " + endpoint.label() + " twice");
    }
    require(shardNames.empty() || std::set(shardNames.begin(), shardNames.end()).size() == endpoints.size(),
            "shard_names needs one distinct name for each URL");
    require(shardNames.size() <= endpoints.size(), "shard_names has more names than there are URLs");
    require(shardWeights.empty() || shardWeights.size() == endpoints.size(), "shard_weights needs one for each URL");
    require(std::all_of(shardWeights.begin(), shardWeights.end(), [](int w) { return w >= 1 && w <= 100; }),
            "shard_weights must be from 1 to 100");
    require(shardWeights.empty() || (ringNaming != RingNaming::Crc32 && ringNaming != RingNaming::Modulo),
            "shard_weights cannot apply to a ring that divides by the number of shards");
    require(ringNaming != RingNaming::Modulo || shardBy == ShardBy::User,
            "ring \"modulo\" takes the user as a number, so it cannot go with shard_by = \"key\"");
    require(timeout >= Millis(1) && timeout <= std::chrono::minutes(10), "timeout must be from 1ms to 10m");
    require(retryFor >= Millis(0) && retryFor <= std::chrono::minutes(10), "retry_for must be at most 10m");
    require(tls.keyFile.empty() || !tls.certFile.empty(), "tls_key needs tls_cert");
    require(tls == TlsOptions() || std::ranges::any_of(endpoints, &Endpoint::tls),
            "urls would be reached without TLS: there are tls_ settings, but no URL starts with rediss://");
    require(!ssh || (!ssh->destination.empty() && !ssh->destination.starts_with('-')),
            "ssh must be a destination such as \"ops@bastion\"");
}

} // namespace unread::redis

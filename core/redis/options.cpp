#include "redis/options.h"

#include "words/common.h"

#include <algorithm>
#include <set>

namespace unread::redis {

void ServerOptions::validate() const {

    requireInput(!endpoints.empty(), WORDING("noServer", "%1 must name at least one server")("urls"));
    requireInput(endpoints.size() <= 1000, WORDING("tooManyServers", "%1 may name at most 1000 servers")("urls"));
    requireInput(mode != Mode::Single || endpoints.size() == 1,
                 WORDING("singleTakesOne", "%1 \"single\" takes exactly one URL")("mode"));
    std::set<std::string> seen;
    for (const auto& endpoint : endpoints) {
        requireInput(seen.insert(endpoint.label()).second,
                     WORDING("namedTwice", "%1 names %2 twice")("urls", endpoint.label()));
    }
    requireInput(shardNames.empty() || std::set(shardNames.begin(), shardNames.end()).size() == endpoints.size(),
                 WORDING("nameForEachUrl", "%1 needs one distinct name for each URL")("shard_names"));
    requireInput(shardNames.size() <= endpoints.size(),
                 WORDING("moreNamesThanUrls", "%1 has more names than there are URLs")("shard_names"));
    requireInput(shardWeights.empty() || shardWeights.size() == endpoints.size(),
                 WORDING("oneForEachUrl", "%1 needs one for each URL")("shard_weights"));
    requireInput(std::all_of(shardWeights.begin(), shardWeights.end(), [](int w) { return w >= 1 && w <= 100; }),
                 words::outOfRange("shard_weights", "1", "100"));
    requireInput(shardWeights.empty() || (ringNaming != RingNaming::Crc32 && ringNaming != RingNaming::Modulo),
                 WORDING("weightsCannotApply",
                         "%1 cannot apply to a ring that divides by the number of shards")("shard_weights"));
    requireInput(ringNaming != RingNaming::Modulo || shardBy == ShardBy::User,
                 WORDING("moduloByKey",
                         "%1 \"modulo\" takes the user as a number, so it cannot go with shard_by = \"key\"")("ring"));
    requireInput(timeout >= Millis(1) && timeout <= std::chrono::minutes(10),
                 words::outOfRange("timeout", "1ms", "10m"));
    requireInput(retryFor >= Millis(0) && retryFor <= std::chrono::minutes(10),
                 WORDING("atMost", "%1 must be at most %2")("retry_for", "10m"));
    requireInput(tls.keyFile.empty() || !tls.certFile.empty(), words::needsKey("tls_key", "tls_cert"));
    requireInput(
        tls == TlsOptions() || std::ranges::any_of(endpoints, &Endpoint::tls),
        WORDING("tlsUnused",
                "%1 would be reached without TLS: there are tls_ settings, but no URL starts with rediss://")("urls"));
    requireInput(!ssh || (!ssh->destination.empty() && !ssh->destination.starts_with('-')),
                 WORDING("badDestination", "%1 must be a destination such as \"ops@bastion\"")("ssh"));
}

} // namespace unread::redis

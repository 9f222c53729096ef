#include "redis/options.h"

#include "words/redis.h"

#include <algorithm>
#include <set>

namespace unread::redis {

void ServerOptions::validate() const {

    requireInput(!endpoints.empty(), words::noServer("urls"));
    requireInput(endpoints.size() <= 1000, words::tooManyServers("urls"));
    requireInput(mode != Mode::Single || endpoints.size() == 1, words::singleTakesOne("mode"));
    std::set<std::string> seen;
    for (const auto& endpoint : endpoints) {
        requireInput(seen.insert(endpoint.label()).second, words::namedTwice("urls", endpoint.label()));
    }
    requireInput(shardNames.empty() || std::set(shardNames.begin(), shardNames.end()).size() == endpoints.size(),
                 words::nameForEachUrl("shard_names"));
    requireInput(shardNames.size() <= endpoints.size(), words::moreNamesThanUrls("shard_names"));
    requireInput(shardWeights.empty() || shardWeights.size() == endpoints.size(),
                 words::oneForEachUrl("shard_weights"));
    requireInput(std::all_of(shardWeights.begin(), shardWeights.end(), [](int w) { return w >= 1 && w <= 100; }),
                 words::outOfRange("shard_weights", "1", "100"));
    requireInput(shardWeights.empty() || (ringNaming != RingNaming::Crc32 && ringNaming != RingNaming::Modulo),
                 words::weightsCannotApply("shard_weights"));
    requireInput(ringNaming != RingNaming::Modulo || shardBy == ShardBy::User, words::moduloByKey("ring"));
    requireInput(timeout >= Millis(1) && timeout <= std::chrono::minutes(10),
                 words::outOfRange("timeout", "1ms", "10m"));
    requireInput(retryFor >= Millis(0) && retryFor <= std::chrono::minutes(10), words::atMost("retry_for", "10m"));
    requireInput(tls.keyFile.empty() || !tls.certFile.empty(), words::needsKey("tls_key", "tls_cert"));
    requireInput(tls == TlsOptions() || std::ranges::any_of(endpoints, &Endpoint::tls), words::tlsUnused("urls"));
    requireInput(!ssh || (!ssh->destination.empty() && !ssh->destination.starts_with('-')),
                 words::badDestination("ssh"));
}

} // namespace unread::redis

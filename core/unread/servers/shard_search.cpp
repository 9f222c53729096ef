#include "unread/servers/shard_search.h"

namespace unread {

std::vector<ShardsWithKeys> askEveryShard(redis::Client& client, std::span<const std::vector<std::string>> groups) {
    const std::vector<redis::Route> shards = client.routesOfShared("");
    std::vector<redis::Request> requests;
    for (const auto& keys : groups) {
        redis::Command exists{"EXISTS"};
        exists.addAll(keys);
        for (const redis::Route& shard : shards) {
            requests.push_back({shard, exists});
        }
    }
    const auto replies = client.run(requests);
    std::vector<ShardsWithKeys> holders(groups.size());
    for (std::size_t i = 0; i < replies.size(); ++i) {
        ShardsWithKeys& ofGroup = holders[i / shards.size()];
        if (!replies[i].ok()) {
            ofGroup.unreached = replies[i].error();
        } else if (replies[i].value().number > 0) {
            ofGroup.nodes.push_back(&client.node(requests[i].route));
        }
    }
    return holders;
}

} // namespace unread

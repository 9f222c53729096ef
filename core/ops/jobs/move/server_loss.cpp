#include "ops/jobs/move/server_loss.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/fleet/status/status.h"
#include "redis/parallel.h"
#include "words/common.h"

namespace unread::ops {
namespace {

ServerMark readMark(redis::Node& node) {
    const redis::Info info = readInfoWithCalls(node);
    if (!info.text("run_id")) {
        throw Error(ErrorKind::Denied, WORDING("runHidden", "%1 does not tell its run id")(node.address()));
    }
    // The second id changes when a replica is promoted, which also shows a failover there and back.
    const std::string run = info.text("run_id").value_or("") + info.text("master_replid2").value_or("");
    return {redis::sha1Hex(run).substr(0, 10), info.number("evicted_keys").value_or(0), info.flushCount(),
            info.number("total_commands_processed").value_or(0)};
}

} // namespace

Loss ServerLook::lossSince(std::span<const ServerMark> marks) const {
    if (!mark.ok() || marks.empty()) {
        return Loss::Unknown;
    }
    const ServerMark& now = mark.value();
    const auto then = std::ranges::find(marks, now.run, &ServerMark::run);
    return then == marks.end()                ? Loss::Restarted
           : then->commands > now.commands    ? Loss::CountersReset
           : then->flushes != now.flushes     ? Loss::Flushed
           : then->evictions != now.evictions ? Loss::Evicted
                                              : Loss::None;
}

Phrase ServerLook::describeLoss(std::span<const ServerMark> marks) const {
    switch (lossSince(marks)) {
    case Loss::None:
        return {};
    case Loss::Evicted:
        return WORDING("serverEvicted", "%1 has evicted keys.")(node->address());
    case Loss::Flushed:
        return WORDING("serverFlushed", "%1 has been flushed.")(node->address());
    case Loss::CountersReset:
        return WORDING("serverCountersReset",
                       "The counters of %1 have been reset, which would hide a flush or an eviction.")(node->address());
    case Loss::Restarted:
        return WORDING("serverRestarted", "%1 has restarted or failed over, and may have lost data.")(node->address());
    case Loss::Unknown:
        break;
    }
    return WORDING("lossUnknown", "It is not known whether %1 has lost data.")(node->address());
}

ServerLook lookAtServer(redis::Node& node) {
    return {&node, attempt([&] { return readMark(node); })};
}

std::vector<ServerLook> lookAtServers(Fleet& fleet) {
    const std::vector<redis::Node*> nodes = allPrimaries(fleet);
    std::vector<ServerLook> looks(nodes.size());
    inParallel(nodes.size(), [&](std::size_t i) { looks[i] = lookAtServer(*nodes[i]); });
    return looks;
}

std::vector<ServerMark> marksOf(std::span<const ServerLook> looks) {
    std::vector<ServerMark> marks;
    for (const ServerLook& look : looks) {
        if (look.mark.ok()) {
            marks.push_back(look.mark.value());
        }
    }
    return marks;
}

} // namespace unread::ops

#include "cli/commands/scanning.h"

#include "cli/frame/interrupt.h"
#include "cli/output/progress.h"
#include "ops/support/format.h"
#include "words/common.h"

namespace unread::cli {

Parameters scanParameters() {
    return {{"--sample N", "Stop after about this many lists, and estimate the totals"},
            {"--full-speed", "Do not rest between pages, at the cost of other clients' latency"},
            {"--replicas", "Read a replica instead of each primary that has one"}};
}

ops::CensusOptions readScanOptions(const Arguments& arguments) {
    return {.fullSpeed = arguments.has("--full-speed"),
            .sample = arguments.integer("--sample", 1),
            .fromReplicas = arguments.has("--replicas")};
}

std::shared_ptr<const ops::Census> censusWithProgress(Session& session, ops::CensusOptions options) {
    const ops::Operations operations = session.operations();
    const ops::FleetStatus status = ops::readFleetStatus(session.fleet());
    const auto warning = ops::scanWarning(status);
    if (warning && !options.fromReplicas) {
        warn(*warning);
    }
    if (!options.fromReplicas && !options.sample && ops::primariesWithReplicas(status) > 0) {
        warn("this scans the primaries; --replicas would read their replicas instead");
    }
    auto [census, kept] = [&] {
        ProgressLine line;
        options.onProgress = [&](const ops::CensusProgress& progress) {
            line.show({"Scanning", "keys", progress.keysSeen, progress.keysInAll});
        };
        return supervised([&](const std::stop_token& stop) {
            options.stop = stop;
            return operations.census(options);
        });
    }();
    if (!kept.ok()) {
        warn(std::string("the census's totals were not kept: ") + kept.error().what());
    }
    std::vector<std::string> readItself;
    for (const ops::InstanceCensus& instance : census->instances) {
        if (options.fromReplicas && instance.replica.empty()) {
            readItself.push_back(instance.address);
        }
    }
    if (!readItself.empty()) {
        warn(PLURAL("noReplicaToRead", "%n instance has no replica that could be read, so it was read itself: %1",
                    "%n instances have no replica that could be read, so they were read themselves: %1")(
            std::ssize(readItself), ops::someOf(readItself)));
        if (warning) {
            warn(*warning);
        }
    }
    std::ranges::for_each(ops::textsOf(census->mismatches), warn);
    return census;
}

} // namespace unread::cli

#include "cli/commands/scanning.h"

#include "cli/frame/interrupt.h"
#include "cli/output/progress.h"

namespace unread::cli {

Parameters scanParameters() {
    return {{"--sample N", "Stop after about this many lists, and estimate the totals"},
            {"--full-speed", "Do not rest between pages, at the cost of other clients' latency"}};
}

ops::CensusOptions readScanOptions(const Arguments& arguments) {
    return {arguments.has("--full-speed"), arguments.integer("--sample", 1)};
}

std::shared_ptr<const ops::Census> censusWithProgress(Session& session, ops::CensusOptions options) {
    const ops::Operations operations = session.operations();
    if (const auto warning = ops::scanWarning(ops::readFleetStatus(session.fleet()))) {
        warn(*warning);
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
    std::ranges::for_each(ops::textsOf(census->mismatches), warn);
    return census;
}

} // namespace unread::cli

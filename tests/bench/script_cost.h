#pragma once

#include "bench/bench.h"
#include "unread/schemes/scripts.h"
#include "unread/service/record_call.h"

namespace unread::bench {

/// The time that a server's process spends on calls, from INFO cpu. The calls are pipelined, so that the figure is the
/// script's and not the network's.
class ScriptCost {
public:
    ScriptCost(test::TestFleet& servers, Scheme scheme) : server_(servers.server()), fleet_(servers.open(scheme)) {}

    /// Microseconds for each script call.
    double of(const redis::Script& script, std::span<const ListCall> calls, std::size_t listsPerCall = 1) {
        return during(calls.size() / listsPerCall, [&] {
            for (const auto& reply : callListScript(fleet_->keyspace(), script, calls, listsPerCall)) {
                (void)reply.value();
            }
        });
    }

    double during(std::size_t calls, const std::function<void()>& work) {
        const Seconds before = cpuTimeOf(server_);
        work();
        return (cpuTimeOf(server_) - before).count() * 1e6 / static_cast<double>(calls);
    }

private:
    test::TestServer& server_;
    std::shared_ptr<ops::Fleet> fleet_;
};

inline void reportCost(const std::string& what, double ours, double theirs, const std::string& baseline,
                       std::optional<double> target) {
    const std::string figure =
        fixed(ours / theirs) + "× " + baseline + " (" + fixed(ours, 1) + " against " + fixed(theirs, 1) + " µs)";
    report(what, figure, target ? fixed(*target) + "×" : "",
           target ? std::optional(ours / theirs <= *target) : std::nullopt);
}

} // namespace unread::bench

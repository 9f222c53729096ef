#include "ops/jobs/memory_change.h"

#include "ops/fleet/scan/scanner.h"
#include "redis/parallel.h"

#include <thread>

namespace unread::ops {

redis::Info settledMemory(redis::Node& node) {
    const auto deadline = SteadyClock::now() + std::chrono::seconds(1);
    for (;; std::this_thread::sleep_for(Millis(5))) {
        redis::Info info(node.call({"INFO", "memory"}).text());
        if (info.number("lazyfree_pending_objects").value_or(0) == 0 || SteadyClock::now() > deadline) {
            return info;
        }
    }
}

bool mayEvictUnseen(redis::Node& node) {
    const auto limit = attempt([&] { return node.call({"CONFIG", "GET", "maxmemory"}).field("maxmemory"); });
    return !limit.ok() || limit.value() != "0";
}

std::vector<MemoryChange> measureMemory(Fleet& fleet) {
    const std::vector<redis::Node*> nodes = allPrimaries(fleet);
    std::vector<MemoryChange> memory(nodes.size());
    inParallel(nodes.size(), [&](std::size_t i) {
        memory[i].instance = nodes[i]->address();
        const auto measure = [&] {
            const redis::Info info = settledMemory(*nodes[i]);
            memory[i].before = info.usedBytes();
            memory[i].limit = info.maxBytes();
            memory[i].runId = redis::Info(nodes[i]->call({"INFO", "server"}).text()).text("run_id").value_or("");
        };
        if (const auto measured = attempt(measure); !measured.ok() && measured.error().kind() == ErrorKind::Denied) {
            memory[i].limitHidden = mayEvictUnseen(*nodes[i]);
        }
    });
    return memory;
}

} // namespace unread::ops

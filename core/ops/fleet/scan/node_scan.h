#pragma once

#include "ops/fleet/scan/scanner.h"

namespace unread::ops {

/// The kinds of key that a scan of any node of a store has taken for alone.
struct AssumedAlone {
    std::atomic<bool> sets = false;
    std::atomic<bool> hashes = false;
};

/// Scans one node to its end, or until `visit` or a stop ends it. Gives the error that cut it short.
[[nodiscard]] std::optional<Error> scanNode(Keyspace& keyspace, StoreKind store, redis::Node& node,
                                            const ScanOptions& options, const PageVisitor& visit,
                                            AssumedAlone& assumedAlone);

} // namespace unread::ops

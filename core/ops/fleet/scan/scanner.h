#pragma once

#include "ops/fleet/fleet.h"
#include "unread/tools/list_info.h"

#include <stop_token>

namespace unread::ops {

/// One SCAN page, sorted out.
struct ScanPage {
    StoreKind store = StoreKind::Main;
    redis::Node* node = nullptr;
    bool first = false; ///< The node's scan starts, or starts over, with this page.
    bool last = false;
    std::vector<ParsedKey> keys{};        ///< Those that belong to a user.
    std::vector<std::string> otherKeys{}; ///< Those that match no template.
    std::vector<ListInfo> lists{};
    /// What a paced scan spent on it, apart from the network and the rests.
    SteadyClock::duration timeWorked{0};
};

struct ScanOptions {
    bool fullSpeed = false;
    bool readLists = true;
    std::string pattern{};                ///< For SCAN's MATCH.
    std::vector<std::string> instances{}; ///< Only these. Empty for all.
    /// How long to wait for a failover or a moving slot. Other fleets are never waited for.
    Millis patience{3000};
    std::function<bool(const ParsedKey&)> wanted{}; ///< Leaves keys out before anything is asked about them.
    std::stop_token stop{};
    /// Where a node seems to hold only sets, or only timed lists, do not ask for the keys that could lie beside each.
    /// If the scan meets one after all, its list comes again, with a counter or leftovers. Only for a scan of all keys
    /// to their end.
    bool assumeKeysAlone = false;
};

/// Called on each node's own thread. False ends that node's scan.
using PageVisitor = std::function<bool(ScanPage&)>;

/// Scans the primaries of both stores at once, each at its own pace. Nodes that took keys over meanwhile are scanned
/// again, so no key that exists throughout is missed, though it may come more than once.
/// Gives an error for each instance whose keys may be missing. What `visit` throws ends that node's scan, and is
/// thrown on once the others have ended.
std::vector<Error> scanFleet(Fleet& fleet, const ScanOptions& options, const PageVisitor& visit);

/// The primaries of both stores, as far as they can be found.
[[nodiscard]] std::vector<redis::Node*> allPrimaries(Fleet& fleet);

/// How many keys each primary that answers holds.
[[nodiscard]] std::map<const redis::Node*, std::int64_t> countKeys(Fleet& fleet,
                                                                   std::span<const std::string> instances = {});

} // namespace unread::ops

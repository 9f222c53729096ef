#include "ops/lists/census/pins.h"

#include "ops/fleet/scan/scanner.h"

#include <algorithm>

namespace unread::ops {

PinList listPins(Fleet& fleet, const std::stop_token& stop) {
    Keyspace& keyspace = fleet.keyspace();
    PinList found;
    if (!keyspace.layout().has(KeyKind::Pin)) {
        return found;
    }
    std::mutex mutex;
    const ScanOptions options{.readLists = false,
                              .pattern = keyspace.layout().glob(KeyKind::Pin),
                              .wanted = [](const ParsedKey& key) { return key.kind == KeyKind::Pin; },
                              .stop = stop};
    const auto unreached = scanFleet(fleet, options, [&](const ScanPage& page) {
        std::vector<SchemeChoice> pins;
        for (const ParsedKey& key : page.keys) {
            const bool misplaced = keyspace.locate(KeyKind::Pin, {key.user}, page.node).route.fixed != nullptr;
            pins.push_back({key.user, misplaced ? page.node : nullptr});
        }
        const auto read = SchemeChoices(keyspace).read(pins);
        const std::lock_guard lock(mutex);
        for (const auto& pin : read) {
            if (!pin.ok()) {
                found.failures.push_back(pin.error());
            } else if (!pin.value().value.empty()) {
                found.pins.push_back(pin.value());
            }
        }
        return true;
    });
    found.failures.insert(found.failures.end(), unreached.begin(), unreached.end());
    const auto identity = [](const SchemeChoice& pin) { return std::tie(pin.user, pin.node); };
    std::ranges::sort(found.pins, {}, identity);
    found.pins.erase(std::ranges::unique(found.pins, {}, identity).begin(), found.pins.end());
    return found;
}

} // namespace unread::ops

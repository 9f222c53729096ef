#pragma once

#include "ops/keys/key_facts.h"

#include <stop_token>

namespace unread::ops {

struct KeySearch {
    std::string pattern{"*"}; ///< As SCAN's MATCH takes it.
    std::size_t most = 1'000'000;
    std::stop_token stop{}; ///< Stopping gives what was found so far.
    /// Is given the keys as they are found, from the scanning threads, one call at a time.
    std::function<void(std::span<const KeyFacts>)> onFound{};
};

struct FoundKeys {
    std::vector<KeyFacts> keys{}; ///< By name.
    bool limited = false;         ///< There are more than `most`.
    bool cancelled = false;
    std::vector<Error> failures{}; ///< Instances whose keys may be missing.

    [[nodiscard]] bool complete() const { return !limited && !cancelled && failures.empty(); }
};

/// Scans the primaries of both stores at once, each at its own pace. A plain name is looked up without a scan.
[[nodiscard]] FoundKeys searchKeys(Fleet& fleet, const KeySearch& search);

} // namespace unread::ops

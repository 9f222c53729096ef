#pragma once

#include "ops/fleet/fleet.h"
#include "unread/scheme_choices.h"

#include <stop_token>

namespace unread::ops {

struct PinList {
    std::vector<SchemeChoice> pins{}; ///< By user.
    std::vector<Error> failures{};
};

/// Scans for every user's pin.
[[nodiscard]] PinList listPins(Fleet& fleet, const std::stop_token& stop = {});

} // namespace unread::ops

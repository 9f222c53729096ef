#pragma once

#include "ops/fleet/status/status.h"

namespace unread::ops {

/// Tells a scan's commands from the rest, by one server's own counts of each command. So it sees any operator's scan.
///
/// A service also sends some of the reads that a scan does. During a scan it is taken to send as many of those, for
/// each of its other commands, as it did before.
class ScanMeter {
public:
    /// Gives each look but the first its `rates`.
    void measure(InstanceStatus& look);

private:
    struct Counts {
        Timestamp time{};
        std::int64_t all = 0;
        std::int64_t reads = 0;
        std::int64_t scans = 0;
    };

    std::optional<Counts> last_;
    bool scanned_ = false; ///< Before the last look.
    double readsPerOtherCommand_ = 0;
};

} // namespace unread::ops

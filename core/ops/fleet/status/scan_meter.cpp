#include "ops/fleet/status/scan_meter.h"

#include <cmath>

namespace unread::ops {

void ScanMeter::measure(InstanceStatus& look) {
    const auto all = look.info ? look.info->number("total_commands_processed") : std::nullopt;
    if (!all) {
        last_.reset();
        return;
    }
    Counts now{look.time, *all, 0, look.info->calls("scan")};
    for (const char* command : {"scan", "type", "pttl", "memory", "memory|usage", "exists", "scard", "sscan", "get",
                                "getrange", "hscan", "hrandfield", "hlen", "zcard", "zrange", "llen", "lrange"}) {
        now.reads += look.info->calls(command);
    }
    const std::optional<Counts> before = std::exchange(last_, now);
    // The counts fall at a restart.
    if (!before || now.time <= before->time || now.all < before->all || now.reads < before->reads) {
        return;
    }
    const auto reads = static_cast<double>(now.reads - before->reads);
    const double others = std::max(0.0, static_cast<double>(now.all - before->all) - reads);
    // The lists of a scan's last page are read after its last SCAN.
    const bool scanning = std::exchange(scanned_, now.scans > before->scans) || scanned_;
    if (!scanning && others > 0) {
        readsPerOtherCommand_ = reads / others;
    }
    const double ofScans = scanning ? std::max(0.0, reads - others * readsPerOtherCommand_) : 0;
    const double seconds = std::chrono::duration<double>(now.time - before->time).count();
    look.rates = {std::llround((others + reads - ofScans) / seconds), std::llround(ofScans / seconds)};
}

} // namespace unread::ops

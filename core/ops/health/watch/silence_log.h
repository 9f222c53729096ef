#pragma once

#include "ops/health/alerts/alert.h"
#include "ops/health/history/history.h"
#include "ops/jobs/log/job_log.h"

namespace unread::ops {

/// What the fleet's operators have acknowledged or silenced, as this computer knows it. Every call may wait for the
/// disk, and throws Storage.
class SilenceLog {
public:
    explicit SilenceLog(History& history) : history_(history) {}

    /// Each replaces an earlier one for the same subject and instance.
    void add(std::span<const Silence> silences);
    /// Ends the acknowledgements of trouble that is over.
    void noteEnded(std::string_view subject, const std::string& instance, Timestamp time, bool everywhere);
    [[nodiscard]] std::vector<Silence> standing(Timestamp now);

private:
    History& history_;
};

// The fleet's job log passes them between operators. These throw if no copy of it can be reached.
void shareSilence(JobLog& log, const FleetSpec& fleet, const Silence& silence);
[[nodiscard]] std::vector<Silence> sharedSilences(JobLog& log, const FleetSpec& fleet);

} // namespace unread::ops

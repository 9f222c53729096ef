#pragma once

#include "ops/jobs/work_item.h"
#include "ops/support/database.h"

namespace unread::ops {

struct Finding {
    std::string instance{};
    double rank = 0; ///< An instance's items are taken from the highest rank down.
    WorkItem item{};
};

/// The items that a job has found, kept in a scratch file so that their number costs no memory. Thread-safe.
class Findings {
public:
    explicit Findings(JobSubject subject = JobSubject::Lists);

    /// Items that the job has in hand already. They are left out if they are found again.
    void exclude(std::span<const WorkItem> items);
    void add(std::span<const Finding> findings);

    /// Gives each item once, however often it was found: by instance, then rank, then user.
    void each(const std::function<void(const std::string& instance, WorkItem& item)>& visit);

private:
    JobSubject subject_;
    Database database_;
};

} // namespace unread::ops

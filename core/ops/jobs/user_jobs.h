#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/journal.h"
#include "ops/jobs/work_item.h"

namespace unread::ops {

/// Whether that job changed a list of the user's, or their pin. With a type, only that list counts.
[[nodiscard]] bool jobTouched(Journal& journal, const JobReport& job, const std::string& user,
                              const std::optional<std::string>& type);

/// What a journal has of one user of one fleet, and of the fleet that was last moved into it.
class UserTraces {
public:
    UserTraces(Journal& journal, Fleet& fleet, std::string user);

    /// Of lists, keys and pins, which an undo could put back.
    [[nodiscard]] std::int64_t savedCopies() const { return savedCopies_; }
    /// Removes those copies from the file, and the user's name from the jobs' items, selections and remarks. Throws
    /// Busy, and changes nothing, if one of those jobs is running.
    void erase();

private:
    struct InJob {
        JobReport job{};
        bool beforeMove = false;
        std::vector<std::int64_t> chunks{};
    };

    void search(const FleetSpec& fleet, bool beforeMove);
    [[nodiscard]] bool isTheirs(const WorkItem& item, const InJob& in) const;
    void eraseItems(const InJob& found);
    void eraseName(JobReport job);

    Journal& journal_;
    Fleet& fleet_;
    std::string user_;
    std::vector<InJob> jobs_;
    std::int64_t savedCopies_ = 0;
};

} // namespace unread::ops

#pragma once

#include "ops/jobs/memory_headroom.h"
#include "unread/tools/id_holder.h"

namespace unread::ops {

/// Follows a big key that is written a page at a time. Its table doubles in one step, and for a moment both are held.
class PagedGrowth {
public:
    explicit PagedGrowth(std::int64_t members = 0) : members_(members) {}

    /// About how much room the next page needs.
    [[nodiscard]] std::int64_t add(std::span<const std::string> page) {
        const std::int64_t before = footprint::bucketBytes(members_);
        members_ += std::ssize(page);
        const std::int64_t after = footprint::bucketBytes(members_);
        return bytesOfMembers(page) + (after > before ? after : 0);
    }

private:
    std::int64_t members_;
};

} // namespace unread::ops

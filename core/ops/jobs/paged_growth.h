#pragma once

#include "ops/jobs/room.h"

#include <bit>

namespace unread::ops {

/// Follows a big key that is written a page at a time. Its table doubles in one step, and for a moment both are held.
class PagedGrowth {
public:
    /// About how much room the next page needs.
    [[nodiscard]] std::int64_t add(std::span<const std::string> page) {
        constexpr std::int64_t bytesPerBucket = 8;
        const std::size_t before = std::bit_ceil(members_);
        members_ += page.size();
        const std::size_t after = std::bit_ceil(members_);
        return bytesOfMembers(page) + (after > before ? static_cast<std::int64_t>(after) * bytesPerBucket : 0);
    }

private:
    std::size_t members_ = 0;
};

} // namespace unread::ops

#pragma once

#include "unread/tools/footprint.h"
#include "unread/tools/resident.h"

namespace unread {

/// What it costs to keep ids in one way, and how exact that is. The counter of a scheme that has one is not included.
struct IdHolder {
    /// One list, as MEMORY USAGE tells it.
    footprint::Cost (*cost)(const footprint::Shape& shape, const Settings& settings);
    /// What one user's lists of these sizes add to `used_memory`, each with ids from at most `days` different days.
    footprint::Resident (*resident)(std::span<const std::int64_t> lists, const footprint::NameLengths& lengths,
                                    const Settings& settings, std::int64_t days);
    double (*missChance)(const Settings& settings, double ids);
};

[[nodiscard]] const IdHolder& holderOf(Scheme scheme);

/// The chance that a list which was given that many ids takes a new one for a repeat.
[[nodiscard]] inline double missChance(Scheme scheme, const Settings& settings, double ids) {
    return holderOf(scheme).missChance(settings, ids);
}

namespace footprint {

/// What the allocator adds to the entry that MEMORY USAGE counts for each key.
inline constexpr std::int64_t entryRounding = 8;

/// A hash table's array of buckets.
[[nodiscard]] std::int64_t bucketBytes(std::int64_t entries);

} // namespace footprint
} // namespace unread

#pragma once

#include "ops/settings/mismatch.h"
#include "unread/tools/list_info.h"

namespace unread::ops {

/// What lists show of the retention, cap, scheme and filters that they were written with. Its size is bounded.
class ListEvidence {
public:
    explicit ListEvidence(const Keyspace& keyspace) : keyspace_(keyspace) {}

    void add(const ListInfo& list);
    [[nodiscard]] std::vector<Mismatch> mismatches() const;

    /// The scheme of most lists, and the longest lifetime rounded up. A start for a fleet that states neither.
    [[nodiscard]] Suggestion likelySettings() const;

private:
    /// The list with the highest figure so far.
    struct Extreme {
        std::int64_t figure = 0;
        ListId list{};

        void offer(std::int64_t value, const ListId& id);
    };

    void addFilter(const ListInfo& list, std::int64_t length, std::int64_t setBits);
    [[nodiscard]] Mismatch settingsMismatch() const;
    [[nodiscard]] Mismatch schemeMismatch() const;
    [[nodiscard]] Mismatch filterMismatch() const;

    const Keyspace& keyspace_;
    Extreme lifetime_;
    Extreme otherDayLength_;
    Extreme entryIds_;
    std::map<Scheme, std::int64_t> schemes_;

    // Of filters that do not record their geometry.
    Extreme tooLong_;
    Extreme longestFitting_;
    std::int64_t filtersTooLong_ = 0;
    std::int64_t filtersFitting_ = 0;
    std::int64_t setBits_ = 0;
    std::vector<double> hashesPerId_;
};

} // namespace unread::ops

#pragma once

#include "unread/list_editor.h"

namespace unread {

/// A small set, as it was read.
struct SmallSet {
    Target target{};
    std::vector<std::string> members{};
    std::int64_t expiresAt = 0; ///< Unix milliseconds, or 0 for never.

    /// What ListEditor::save() gives for a list that is this set alone.
    [[nodiscard]] SavedState savedState() const;
};

/// The short way from small sets to `packed`: plain reads, and then one script for each user. What it declines is
/// untouched, and left to ListEditor. A user's lists must follow each other, and come in one call. Thread-safe.
class SetPacker {
public:
    static constexpr std::int64_t mostMembers = 100;

    [[nodiscard]] static bool converts(Scheme from, Scheme to) { return from == Scheme::Set && to == Scheme::Packed; }

    explicit SetPacker(Keyspace& keyspace) : keyspace_(keyspace) {}

    /// Whether this fleet's keys and servers allow it.
    [[nodiscard]] bool possible();

    /// Empty for one that is declined.
    std::vector<Result<std::optional<SmallSet>>> read(std::span<const Target> targets);
    /// Empty for one that is declined. It goes ahead on a full server, so the sets must take more than their entries.
    std::vector<Result<std::optional<Edited>>> pack(std::span<const SmallSet* const> sets);

private:
    Keyspace& keyspace_;
};

} // namespace unread

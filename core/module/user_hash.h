#pragma once

#include "module/server.h"
#include "module/timed_events.h"

namespace unread::module {

/// One type's part of a user's hash.
struct UserList {
    TimedField value; ///< Pruned. If nothing is stored, it is empty but for the marker for all types.
    std::optional<Timestamp> userMarker{}; ///< That marker, unless this is the field which holds it.
    std::optional<Timestamp> storedEnd{};  ///< Of its field, if it has one. The key lasts as long.

    /// Whether it says anything that the marker for all types does not.
    [[nodiscard]] bool matters() const { return !value.isOnlyMarker() || value.marker > userMarker; }
};

/// The hash of a user's timed lists, as in `lua/lib/user_hash.lua`. What it does not give is left to the scripts.
class UserHash {
public:
    UserHash(const Server& server, Word key, Hash::Access access, const Rules& rules);

    /// Whether the key is such a hash or missing, with a sound marker for all types and room for that many more fields.
    /// If not, nothing else may be called.
    [[nodiscard]] bool isUsable(std::size_t newFields) const;
    /// Empty unless the field is missing, or is a timed list just as the scripts write them.
    [[nodiscard]] std::optional<UserList> list(Word type) const;
    /// The same for a field that has been fetched.
    [[nodiscard]] std::optional<UserList> list(std::string_view type, std::optional<std::string_view> field) const;
    /// Empty if the server will not list them.
    [[nodiscard]] std::optional<Hash::Fields> fields();

    /// Writes the list and makes the key last as long, or removes its field if it no longer matters.
    void save(Word type, const UserList& list);

private:
    [[nodiscard]] std::optional<TimedField> parseSound(std::string_view bytes) const;
    void dropEnded(int sampleSize);

    Hash hash_;
    Rules rules_;
    std::optional<TimedField> forAll_; ///< As stored. Empty if it or the key is not sound.
};

} // namespace unread::module

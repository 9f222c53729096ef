#pragma once

#include "unread/servers/shared_settings.h"

namespace unread::ops {

/// What an operator's write depends on. Each depends on all that the ones before it do.
enum class Write : std::uint8_t {
    Keys,    ///< It edits keys by name, and needs only the right servers.
    Lists,   ///< It changes lists where they lie, by the fleet's settings.
    NewData, ///< It goes by the ring and the encodings too: a message, a read or a pin.
};

enum class MismatchKind : std::uint8_t {
    Record,      ///< The published settings are other ones.
    Writer,      ///< A live writer has other settings.
    StoredLists, ///< Lists were written with other settings.
    Shards,      ///< An address is missing, extra, out of order, or no server of its own.
    LostRecord,  ///< A shard has no record, or an old one.
    Ring,        ///< Keys lie where the ring does not look.
    Ids,         ///< Members of sets are encoded otherwise.
    Filters,     ///< Another service's filters have another geometry.
    NoLists,     ///< The lists are under other names, or in another database.
    UnknownType,
    Retired, ///< A move out of the fleet has been finished.
};

/// A change to a fleet's description that would match what is stored.
struct Suggestion {
    SharedSettings settings{};
    std::vector<std::size_t> order{}; ///< The present positions of the addresses, in their right order.
    std::optional<int> database{};

    [[nodiscard]] bool empty() const { return settings.empty() && order.empty() && !database; }
    void applyTo(Config& config) const;
    /// Its settings as a fleet file would have them.
    [[nodiscard]] std::string settingsText() const;
};

/// One way in which the servers contradict a fleet's description.
struct Mismatch {
    MismatchKind kind = MismatchKind::Record;
    Phrase message{};               ///< A heading, without a full stop.
    std::vector<Phrase> evidence{}; ///< Sentences.
    Phrase remedy{};
    std::optional<Write> refuses{}; ///< This write and the later ones. Empty if it is only worth a warning.
    Suggestion suggestion{};

    /// All of it in one paragraph.
    [[nodiscard]] Phrase text() const;
};

[[nodiscard]] std::vector<Phrase> textsOf(const std::vector<Mismatch>& mismatches);

} // namespace unread::ops

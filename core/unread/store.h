#pragma once

#include "unread/servers/keyspace.h"

#include <memory>

namespace unread {

struct Message {
    std::string user{};
    std::string type{};
    std::string id{};
    std::optional<Timestamp> time{}; ///< When it happened, if not just now.
};

struct Recorded {
    bool isNew = false;     ///< The id was counted.
    std::int64_t count = 0; ///< The list's count afterwards.
    bool expired = false;   ///< The message is older than the retention, and was left out.
};

struct Retracted {
    bool removed = false;   ///< The list held the id.
    std::int64_t count = 0; ///< The list's count afterwards.
};

/// A user's counts by type.
using Counts = std::map<std::string, std::int64_t>;

/// Asks for one list, or all of a user's, to be marked read.
struct ReadMark {
    std::string user{};
    std::optional<std::string> type{};
};

/// Whether a Store tells the servers of itself and its settings, from its first write until it is destroyed.
enum class Announce : bool { No, Yes };

class Announcer;
class Backend;

/// De-duplicated unread counters, for a service to embed. One Store serves all threads.
///
/// Failures throw Error. After OutcomeUnknown a write may have been applied, and it is not repeated for you.
class Store {
public:
    /// Validates the configuration. Connects on first use. `clock` is this machine's; counts go by the servers'.
    explicit Store(Config config, Clock clock = systemTime, Announce announce = Announce::Yes);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    /// Counts the id unless the list remembers it.
    Recorded record(std::string_view user, std::string_view type, std::string_view id);
    /// Pipelines the messages to all their servers at once. Each gets its own result, in the same order.
    std::vector<Result<Recorded>> record(std::span<const Message> messages);

    std::int64_t count(std::string_view user, std::string_view type);
    /// All of the user's counts, without the empty lists.
    Counts counts(std::string_view user);
    /// Whether the id is remembered, and so would not be counted again. Bloom filters can say yes wrongly.
    bool contains(std::string_view user, std::string_view type, std::string_view id);

    /// Takes a message back: forgets the id, and lowers the count by one. A packed list at the cap keeps its count.
    /// Throws Unsupported for a list in a Bloom filter.
    Retracted retract(std::string_view user, std::string_view type, std::string_view id);

    /// Drops the list's ids and count. Returns the count that it had.
    std::int64_t markRead(std::string_view user, std::string_view type);
    /// The same for every type.
    std::int64_t markRead(std::string_view user);
    std::vector<Result<std::int64_t>> markRead(std::span<const ReadMark> marks);

    /// "7" or "99+".
    [[nodiscard]] std::string badge(std::int64_t count) const { return keyspace_.settings().badge(count); }

    /// For inspecting and changing lists, with ListReader, ListEditor and SchemeChoices.
    Keyspace& keyspace() { return keyspace_; }

private:
    friend class Moving;

    Keyspace keyspace_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<Announcer> announcer_;
};

} // namespace unread

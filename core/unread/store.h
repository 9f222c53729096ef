#pragma once

#include "unread/servers/keyspace.h"
#include "unread/servers/stats.h"

#include <memory>

namespace unread {

struct Message {
    std::string user{};
    std::string type{};
    std::string id{};
    std::optional<Timestamp> time{}; ///< When it was sent, or retracted. Without one it counts whenever it comes.
};

struct Recorded {
    bool isNew = false;     ///< The id was counted.
    std::int64_t count = 0; ///< The list's count afterwards.
    bool expired = false;   ///< The message is older than the retention, and was left out.
    bool stale = false;     ///< It was left out because it has expired, or a read or a retraction covers it.
};

struct Retracted {
    bool removed = false;   ///< The count has fallen.
    std::int64_t count = 0; ///< The list's count afterwards.
};

/// A user's counts by type.
using Counts = std::map<std::string, std::int64_t>;

[[nodiscard]] std::int64_t totalOf(const Counts& counts);

/// Asks for one list, or all of a user's, to be marked read.
struct ReadMark {
    std::string user{};
    std::optional<std::string> type{};
    std::optional<Timestamp> upTo{};
};

/// When an event happened, by the clock that dates the service's messages. It is taken to the millisecond.
using EventTime = std::optional<std::chrono::system_clock::time_point>;

/// Whether a Store tells the servers of itself and its settings, from its first write until it is destroyed.
enum class Announce : bool { No, Yes };

class Announcer;
class Backend;

/// De-duplicated unread counters, for a service to embed. One Store serves all threads.
///
/// With the times of events, a `timed` list gives the same count whatever their order, and however often each comes.
///
/// Failures throw Error. After OutcomeUnknown a write may have been applied. One that has a time, on a `timed` list,
/// has by then been sent again for as long as `retryFor` allows; no other is repeated for you.
class Store {
public:
    /// Validates the configuration. Connects on first use. `clock` is this machine's; counts go by the servers'.
    explicit Store(Config config, Clock clock = systemTime, Announce announce = Announce::Yes);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    /// Counts the id unless the list remembers it, or the message is stale.
    Recorded record(std::string_view user, std::string_view type, std::string_view id, EventTime at = {});
    /// Pipelines the messages to all their servers at once. Each gets its own result, in the same order.
    std::vector<Result<Recorded>> record(std::span<const Message> messages);

    std::int64_t count(std::string_view user, std::string_view type);
    /// All of the user's counts, without the empty lists.
    Counts counts(std::string_view user);
    /// The same for many users, in one round trip to each server.
    std::vector<Result<Counts>> countsMany(std::span<const std::string> users);
    /// The sum of the user's counts.
    std::int64_t total(std::string_view user) { return totalOf(counts(user)); }
    /// Whether the id is remembered, and so would not be counted again. Bloom filters can say yes wrongly.
    bool contains(std::string_view user, std::string_view type, std::string_view id);

    /// Takes a message back, as when it is deleted or read alone. A timed list remembers that, also if the message has
    /// yet to come. A packed list at the cap keeps its count. Throws Unsupported for a list in a Bloom filter.
    Retracted retract(std::string_view user, std::string_view type, std::string_view id, EventTime at = {});
    std::vector<Result<Retracted>> retractMany(std::span<const Message> messages);

    /// Drops the list's messages, but in a timed list not those after `upTo`. Returns by how much the count fell.
    std::int64_t markRead(std::string_view user, std::string_view type, EventTime upTo = {});
    /// The same for every type, also those that the user has yet to get.
    std::int64_t markRead(std::string_view user, EventTime upTo = {});
    std::vector<Result<std::int64_t>> markRead(std::span<const ReadMark> marks);

    /// Removes the user's lists, markers and pin.
    void erase(std::string_view user);

    /// "7" or "99+".
    [[nodiscard]] std::string badge(std::int64_t count) const { return keyspace_.settings().badge(count); }

    /// What it has counted of its calls, as it announces that.
    [[nodiscard]] Stats stats() const;

    /// For inspecting and changing lists, with ListReader, ListEditor and SchemeChoices.
    Keyspace& keyspace() { return keyspace_; }

private:
    friend class Moving;

    Keyspace keyspace_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<Announcer> announcer_;
};

} // namespace unread

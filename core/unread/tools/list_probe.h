#pragma once

#include "unread/schemes/user_key.h"
#include "unread/servers/batch.h"
#include "unread/tools/list_info.h"

namespace unread {

[[nodiscard]] redis::Command memoryUsageCommand(KeyKind kind, std::string_view key);

/// The questions about one key, and their answers.
class KeyProbe {
public:
    KeyProbe() = default;
    KeyProbe(KeyKind kind, KeyAddress address) : kind_(kind), address_(std::move(address)) {}

    /// Each asks at most once, and not at all for a kind of key that the fleet lacks.
    void askValue(Batch& batch);
    void askLifetimeAndBytes(Batch& batch);
    /// For a user's key, whose value is only its type: what it holds, or at least what it holds of that type.
    void askEntries(Batch& batch, std::optional<std::string> type = {});
    /// For a set: about `count` of its members.
    void askMembers(Batch& batch, std::int64_t count);
    /// Asks again, if the batch asks for that key's. Then this key never seems to outlast it by the wait between them.
    void askLifetimeAfter(const KeyProbe& other, Batch& batch);
    /// Takes the answers out of a batch that has run. Throws if the server failed.
    void collect(Batch& batch);

    [[nodiscard]] const KeyAddress& address() const { return address_; }
    [[nodiscard]] bool usable() const { return address_.client != nullptr; }
    [[nodiscard]] bool present() const { return present_; }
    [[nodiscard]] const redis::Reply& value() const { return value_; }
    [[nodiscard]] const std::vector<std::string>& members() const { return members_; }
    /// Of a user's key. Throws its problem, or Damaged for a packed value that is.
    [[nodiscard]] std::vector<Entry> entries(Timestamp now) const;
    [[nodiscard]] const std::optional<Error>& problem() const { return problem_; }
    [[nodiscard]] std::optional<Millis> ttl() const { return ttl_; }
    [[nodiscard]] bool neverExpires() const { return neverExpires_; }
    [[nodiscard]] std::optional<std::int64_t> bytes() const { return bytes_; }
    [[nodiscard]] redis::Node& node() const { return address_.client->node(address_.route); }
    /// An error from this key's server.
    [[nodiscard]] Error blame(ErrorKind kind, const Phrase& problem) const;

private:
    [[nodiscard]] redis::Command entriesCommand(const std::string& cursor) const;
    void takeEntries(Result<redis::Reply> reply);

    KeyKind kind_ = KeyKind::Set;
    KeyAddress address_;
    std::optional<std::string> onlyType_;
    std::optional<Batch::Ticket> valueTicket_;
    std::optional<Batch::Ticket> membersTicket_;
    std::optional<Batch::Ticket> entriesTicket_;
    std::optional<Batch::Ticket> laterTtlTicket_;
    std::optional<std::pair<Batch::Ticket, Batch::Ticket>> sizeTickets_;
    bool askedValue_ = false;
    bool askedSize_ = false;
    bool present_ = false;
    bool neverExpires_ = false;
    bool isHash_ = false;
    redis::Reply value_;
    std::vector<std::string> members_; ///< Or a hash's names and values in turn.
    std::optional<Error> problem_;
    std::optional<Millis> ttl_;
    std::optional<std::int64_t> bytes_;
};

/// The per-type keys of one list.
struct ListProbe {
    ListId id{};
    KeyProbe set{};
    KeyProbe filter{};
    KeyProbe counter{};

    [[nodiscard]] std::array<KeyProbe*, 3> keys() { return {&set, &filter, &counter}; }
    [[nodiscard]] bool present() const { return set.present() || filter.present() || counter.present(); }
    [[nodiscard]] bool counterAlone() const { return counter.present() && !set.present() && !filter.present(); }
};

/// Adds a key that is present to the list. `modelBytes` stands in where the server does not tell the key's.
void addKey(ListInfo& info, const KeyProbe& key, std::int64_t modelBytes, bool holdsIds);
/// Cuts a key's bytes down to one of its lists, which has `from` to `to` of its `parts`. The shares add up to the
/// whole.
void keepShare(ListInfo& list, std::int64_t from, std::int64_t to, std::int64_t parts);
/// Adds a list for each entry of the user's key that `whole` describes.
void addEntries(std::vector<ListInfo>& lists, const ListInfo& whole, std::span<const Entry> entries, Timestamp now,
                const Settings& settings);

/// What the keys mean, by the same table as `lua/lib/list.lua`. `next` is the user's pin, or else the default.
[[nodiscard]] ListInfo interpretList(const ListProbe& probe, Scheme next, const Keyspace& keyspace);

/// The lists in a user's key. One that cannot be read at all gives one list, of type "", with the problem.
[[nodiscard]] std::vector<ListInfo> interpretEntries(const std::string& user, const KeyProbe& key,
                                                     const Keyspace& keyspace);

} // namespace unread

#pragma once

#include "unread/servers/move_state.h"
#include "unread/store.h"

namespace unread {

class Follower;

/// A service's counters while its fleet is moved. It has the calls of a Store, and sends each to the old fleet, the new
/// one or both, as the phase that operators publish says. One Moving serves all threads.
///
/// A write that fails on the side that is not read fails no call. It is counted, and a compare finds it.
class Moving {
public:
    /// An old fleet that the service's own code writes. It is not given the events' times. What these throw is thrown
    /// on while that side is read.
    struct OwnCode {
        std::function<Recorded(std::string_view user, std::string_view type, std::string_view id)> record{};
        std::function<std::int64_t(std::string_view user, std::string_view type)> count{};
        std::function<void(std::string_view user, std::string_view type)> markRead{};
        /// Those in which the user has anything unread. Needed only if the new fleet's settings name no `types`.
        std::function<std::vector<std::string>(std::string_view user)> types{};
    };

    /// Reads the phase. Throws if that cannot be read, or the move is from another fleet. The stores must outlive this.
    Moving(Store& old, Store& fresh);
    /// The calls for all of a user's types need `types`, in the new fleet's settings or in `old`. While the old side is
    /// read, `retract` and `contains` throw Unsupported.
    Moving(OwnCode old, Store& fresh);
    Moving(const Moving&) = delete;
    Moving& operator=(const Moving&) = delete;
    ~Moving();

    Recorded record(std::string_view user, std::string_view type, std::string_view id, EventTime at = {});
    /// Each message gets its own result. An exception of the service's own code that is no Error is then an
    /// OutcomeUnknown, so that the other results are not lost.
    std::vector<Result<Recorded>> record(std::span<const Message> messages);
    std::int64_t count(std::string_view user, std::string_view type);
    Counts counts(std::string_view user);
    std::vector<Result<Counts>> countsMany(std::span<const std::string> users);
    std::int64_t total(std::string_view user) { return totalOf(counts(user)); }
    bool contains(std::string_view user, std::string_view type, std::string_view id);
    Retracted retract(std::string_view user, std::string_view type, std::string_view id, EventTime at = {});
    std::vector<Result<Retracted>> retractMany(std::span<const Message> messages);
    std::int64_t markRead(std::string_view user, std::string_view type, EventTime upTo = {});
    std::int64_t markRead(std::string_view user, EventTime upTo = {});
    /// The service's own code has every type marked read.
    void erase(std::string_view user);
    /// By the cap of the side that is read.
    [[nodiscard]] std::string badge(std::int64_t count) const { return storeRead().badge(count); }
    /// Those of the side that is read, or beside the service's own code, of the new one.
    [[nodiscard]] Stats stats() const { return storeRead().stats(); }

    [[nodiscard]] MovePhase phase() const;
    /// How many writes have failed on the side that was not read.
    [[nodiscard]] std::int64_t missedWrites() const;

private:
    Moving(Store* old, OwnCode own, Store& fresh);
    [[nodiscard]] bool readsNew();
    [[nodiscard]] const Store& storeRead() const;
    [[nodiscard]] bool shared(const MoveState& state, std::string_view user);
    template <class Value, class Write, class Old, class New>
    std::vector<Result<Value>> write(std::span<const Write> writes, const Old& onOld, const New& onNew);
    template <class Old, class New>
    auto writeOne(std::string_view user, EventTime time, const Old& onOld, const New& onNew);
    Store& oldStore(std::string_view call);
    std::int64_t markReadByOwnCode(std::string_view user, std::span<const std::string> types) const;
    std::vector<std::string> typesOf(std::string_view user);

    Store* old_;
    OwnCode own_;
    Store& new_;
    std::unique_ptr<Follower> follower_;
};

} // namespace unread

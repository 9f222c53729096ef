#pragma once

#include "tally.h"

#include <bitset>
#include <functional>
#include <vector>

namespace unread::test {

/// What one list must answer, whatever its scheme. Its ids are numbered from 0.
///
/// A list is usually in one known state. A write with an unknown outcome, or a failover, leaves several, and each later
/// answer rules some out. The calls that take an answer return false if it fits none, and then change nothing.
class ListModel {
public:
    static constexpr std::size_t ids = 128;
    static constexpr std::int64_t cap = 100;

    ListModel(std::int64_t firstId, Tally& tally) : firstId_(firstId), tally_(&tally) {}
    /// A copy on which answers can be tried, since it counts in another tally.
    ListModel(ListModel original, Tally& tally) : ListModel(std::move(original)) { tally_ = &tally; }

    [[nodiscard]] std::string id(std::size_t number) const;
    /// The least and the most that its count can be. Counts stop at the cap here.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> countRange() const;
    [[nodiscard]] std::string describe(std::size_t number) const;

    bool recorded(std::size_t number, bool isNew, std::int64_t count);
    bool retracted(std::size_t number, bool removed, std::int64_t count);
    bool counted(std::int64_t count);
    void markedRead();

    void perhapsRecorded(std::size_t number);
    void perhapsRetracted(std::size_t number);
    void perhapsMarkedRead();

    /// While this is on, a job may make the list forget its ids at any moment, or an undo bring them back.
    void allowForgetting(bool allowed);
    /// While this is on, the list may at any moment go back to a state that it has had since.
    void allowLoss(bool allowed);
    /// While this is on, the answers may come from another copy of the list, which has other false repeats.
    void allowOtherSide(bool allowed) { otherSide_ = allowed; }
    /// Goes on with ids that it has never had, if it is known to be empty.
    void takeOtherIds(std::int64_t firstId);
    [[nodiscard]] std::size_t stateCount() const { return states_.size(); }

private:
    struct State {
        std::int64_t count = 0;
        std::bitset<ids> held{};     ///< Must be repeats.
        std::bitset<ids> possible{}; ///< May be repeats. The others must be new, unless their hashes collide.
        std::bitset<ids> hashed{};   ///< Have been sent since the last read, so a filter may have their bits.
        std::int64_t lost = 0;       ///< Acknowledged writes that are missing if this is the true state.
        std::int64_t writes = 0;     ///< Acknowledged writes since losses were allowed.
    };

    bool advance(const std::function<bool(State&)>& change);
    [[nodiscard]] std::vector<State> statesOfOtherSide() const;
    void branch(const std::function<void(State&)>& change);
    void settle();
    static void addTo(std::vector<State>& states, const State& state);
    [[nodiscard]] bool sharesFingerprint(const State& state, std::size_t number) const;
    [[nodiscard]] bool fitsFilter(const State& state, std::size_t number) const;

    std::int64_t firstId_;
    Tally* tally_;
    std::vector<State> states_{State()};
    std::vector<State> earlier_; ///< Empty unless losses are allowed.
    bool forgetting_ = false;
    bool otherSide_ = false;
};

} // namespace unread::test

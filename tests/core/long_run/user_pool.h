#pragma once

#include "list_model.h"
#include "redis/options.h"

#include <deque>
#include <memory>
#include <mutex>

namespace unread::test {

/// What writers are told of the things that are being done to their fleet.
struct Conditions {
    enum class Forgetting : std::uint8_t { None, OneType, All };
    /// The only type whose ids most jobs may forget, so that the others stay exact under them.
    static constexpr const char* forgetfulType = "refund";

    std::string opening{}; ///< The request that opens the fleet, or the move.
    Forgetting forgetting = Forgetting::None;
    bool retracts = true;
    bool failingOver = false;
    bool full = false;
    bool paused = false;
    bool handsOver = true; ///< Users pass to another writer after each round.
    int resets = 0;        ///< Whenever this rises, every list is marked read, whatever it holds.
    Millis rest{0};        ///< After each round of calls.

    bool operator==(const Conditions&) const = default;
};

/// Some users with their models. One writer has them at a time.
struct UserGroup {
    static constexpr std::size_t users = 200;
    static constexpr std::array<const char*, 3> types{"trade", "item", Conditions::forgetfulType};

    std::string name;
    std::vector<ListModel> lists{};
    Conditions conditions{};
    std::size_t rounds = 0;
    std::atomic<std::int64_t> timesFollowed = 0;

    [[nodiscard]] std::string userName(std::size_t user) const { return name + "-" + std::to_string(user); }
};

/// One list to which all writers send the same few ids at the same time. Whatever the order, its count lies between the
/// ids that were acknowledged before a call and those that were sent by its end.
struct CrowdedList {
    static constexpr std::size_t ids = 40;

    std::string user;
    std::mutex mutex{};
    std::bitset<ids> sent{};
    std::bitset<ids> acknowledged{};
};

/// The users whom all writers share, and the conditions. Thread-safe.
class UserPool {
public:
    struct Turn {
        UserGroup* group = nullptr;
        Conditions conditions{};
        std::int64_t timesTold = 0;
        std::shared_ptr<CrowdedList> crowded{};
    };

    UserPool(std::size_t groups, unsigned seed, Tally& tally);

    void tell(const Conditions& conditions);
    [[nodiscard]] std::int64_t timesTold();
    /// Whether every group has had a round under the last conditions, or needs none.
    [[nodiscard]] bool allFollowed();
    /// Takes back the group that a writer had, if any, and gives it the one that has waited longest.
    Turn nextTurn(UserGroup* last);

    [[nodiscard]] std::deque<UserGroup>& groups() { return groups_; }

private:
    void startCrowdedList();

    std::deque<UserGroup> groups_;
    std::mutex mutex_;
    std::deque<UserGroup*> waiting_;
    Conditions conditions_;
    std::int64_t timesTold_ = 0;
    std::int64_t crowdedLists_ = 0;
    std::shared_ptr<CrowdedList> crowded_;
};

} // namespace unread::test

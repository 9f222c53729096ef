#include "user_pool.h"

#include <algorithm>
#include <random>

namespace unread::test {

UserPool::UserPool(std::size_t groups, unsigned seed, Tally& tally) {
    std::mt19937_64 random(seed);
    while (groups_.size() < groups) {
        UserGroup& group = groups_.emplace_back();
        group.name = "g" + std::to_string(groups_.size());
        while (group.lists.size() < UserGroup::users * UserGroup::types.size()) {
            group.lists.emplace_back(static_cast<std::int64_t>(random() >> 24U), tally);
        }
        waiting_.push_back(&group);
    }
    startCrowdedList();
}

void UserPool::startCrowdedList() {
    crowded_ = std::make_shared<CrowdedList>();
    crowded_->user = "crowded-" + std::to_string(++crowdedLists_);
}

void UserPool::tell(const Conditions& conditions) {
    const std::lock_guard lock(mutex_);
    conditions_ = conditions;
    ++timesTold_;
    startCrowdedList();
}

std::int64_t UserPool::timesTold() {
    const std::lock_guard lock(mutex_);
    return timesTold_;
}

bool UserPool::allFollowed() {
    const std::lock_guard lock(mutex_);
    return conditions_.paused ||
           std::ranges::all_of(groups_, [this](const UserGroup& group) { return group.timesFollowed == timesTold_; });
}

UserPool::Turn UserPool::nextTurn(UserGroup* last) {
    const std::lock_guard lock(mutex_);
    std::unique_lock ofList(crowded_->mutex);
    const bool full = crowded_->acknowledged.all();
    ofList.unlock();
    if (full) {
        startCrowdedList();
    }
    // Even without hand-overs, a group that nobody has must get its round under new conditions.
    const bool keeps = last != nullptr && !conditions_.handsOver && waiting_.front()->timesFollowed == timesTold_;
    if (!keeps) {
        if (last != nullptr) {
            waiting_.push_back(last);
        }
        last = waiting_.front();
        waiting_.pop_front();
    }
    return {last, conditions_, timesTold_, crowded_};
}

} // namespace unread::test

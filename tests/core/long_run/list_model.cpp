#include "list_model.h"

#include "support/test_fleet.h"

#include <set>
#include <utility>

namespace unread::test {

std::string ListModel::id(std::size_t number) const {
    return idOf(firstId_ + static_cast<std::int64_t>(number));
}

std::pair<std::int64_t, std::int64_t> ListModel::countRange() const {
    const auto [least, most] = std::ranges::minmax_element(states_, {}, &State::count);
    return {least->count, most->count};
}

std::string ListModel::describe(std::size_t number) const {
    std::string text;
    for (const State& state : states_) {
        text += " {count " + std::to_string(state.count) + ", " + std::to_string(state.held.count()) + " ids held, " +
                std::to_string(state.possible.count()) + " possible";
        if (number < ids) {
            text += state.held[number] ? "; this one held" : state.possible[number] ? "; this one possible" : "";
        }
        text += "}";
    }
    return text;
}

bool ListModel::recorded(std::size_t number, bool isNew, std::int64_t count) {
    std::optional<Counted> oddity;
    const bool certain = states_.size() == 1;
    const bool fits = advance([&](State& state) {
        if (isNew && state.held[number] && !sharesFingerprint(state, number)) {
            return false;
        }
        if (isNew && state.possible[number]) {
            oddity = Counted::Recounted;
        } else if (!isNew && !state.possible[number]) {
            if (sharesFingerprint(state, number)) {
                oddity = Counted::FalseInPacked;
            } else if (fitsFilter(state, number)) {
                oddity = state.count < cap ? Counted::FalseInFilter : Counted::FalseInFullFilter;
            } else {
                return false;
            }
        }
        state.count = std::min(cap, state.count + (isNew ? 1 : 0));
        state.writes += isNew ? 1 : 0;
        // A repeat does not show that the id is held, since it may be a false one.
        state.held[number] = state.held[number] || isNew;
        state.possible[number] = state.hashed[number] = true;
        return state.count == std::min(cap, count);
    });
    if (fits && certain && oddity) {
        tally_->add(*oddity);
    }
    return fits;
}

bool ListModel::retracted(std::size_t number, bool removed, std::int64_t count) {
    return advance([&](State& state) {
        // A timed list takes an id that it does not hold for one of those that it only counts.
        const bool onlyCounted = std::cmp_greater(state.count, state.held.count());
        if (removed ? !state.possible[number] && !onlyCounted : state.held[number]) {
            if (!sharesFingerprint(state, number)) {
                return false;
            }
            tally_->add(Counted::FalseInPacked);
        }
        if (removed) {
            // Of two ids with one fingerprint, the other may be the one that stays.
            const bool mayReturn = forgetting_ || sharesFingerprint(state, number);
            state.possible[number] = mayReturn;
            state.count = std::max<std::int64_t>(0, state.count - 1);
            ++state.writes;
        }
        state.held[number] = false;
        return state.count == count;
    });
}

bool ListModel::counted(std::int64_t count) {
    return advance([&](const State& state) { return state.count == std::min(cap, count); });
}

void ListModel::markedRead() {
    advance([](State& state) {
        state = {.lost = state.lost, .writes = state.writes + 1};
        return true;
    });
}

void ListModel::perhapsRecorded(std::size_t number) {
    branch([&](State& state) {
        state.count = std::min(cap, state.count + (state.held[number] ? 0 : 1));
        state.held[number] = state.possible[number] = state.hashed[number] = true;
    });
}

void ListModel::perhapsRetracted(std::size_t number) {
    branch([&](State& state) {
        state.count = std::max<std::int64_t>(
            0, state.count - (state.possible[number] || std::cmp_greater(state.count, state.held.count()) ? 1 : 0));
        state.held[number] = false;
        state.possible[number] = state.possible[number] && forgetting_;
    });
}

void ListModel::perhapsMarkedRead() {
    branch([](State& state) { state = {.lost = state.lost, .writes = state.writes}; });
}

void ListModel::allowForgetting(bool allowed) {
    forgetting_ = allowed;
    settle();
}

void ListModel::allowLoss(bool allowed) {
    if (!allowed) {
        earlier_.clear();
    } else if (earlier_.empty()) {
        earlier_ = states_;
    }
}

void ListModel::takeOtherIds(std::int64_t firstId) {
    if (earlier_.empty() && states_.size() == 1 && states_.front().hashed.none()) {
        firstId_ = firstId;
    }
}

bool ListModel::advance(const std::function<bool(State&)>& change) {
    std::vector<State> next;
    const auto tryEach = [&](const std::vector<State>& states) {
        for (State state : states) {
            if (change(state)) {
                addTo(next, state);
            }
        }
    };
    tryEach(states_);
    if (next.empty() && otherSide_) {
        tryEach(statesOfOtherSide());
        tally_->add(Counted::FalseOnOneSide, next.empty() ? 0 : 1);
    }
    if (next.empty()) {
        return false;
    }
    states_ = std::move(next);
    settle();
    return true;
}

/// One for each id whose hashes collide, counted where it was not, or the other way round.
std::vector<ListModel::State> ListModel::statesOfOtherSide() const {
    std::vector<State> others;
    for (const State& state : states_) {
        for (std::size_t number = 0; number < ids; ++number) {
            if (state.hashed[number] && (sharesFingerprint(state, number) || fitsFilter(state, number))) {
                for (const std::int64_t step : {-1, 1}) {
                    State& other = others.emplace_back(state);
                    other.count = std::clamp<std::int64_t>(state.count + step, 0, cap);
                    other.held[number] = false;
                }
            }
        }
    }
    return others;
}

void ListModel::branch(const std::function<void(State&)>& change) {
    for (State state : std::vector(states_)) {
        change(state);
        addTo(states_, state);
    }
    settle();
}

void ListModel::settle() {
    // The writes that every remaining state lacks are known to be lost.
    const State best = std::ranges::min(states_, {}, &State::lost);
    if (best.lost > 0) {
        tally_->add(Counted::NotReplicated, best.lost);
    }
    for (State& state : states_) {
        state.lost -= best.lost;
        // At the cap, a packed entry drops its oldest ids, and a migration keeps only some.
        if (forgetting_ || state.count == cap) {
            state.held.reset();
        }
    }
    if (!earlier_.empty()) {
        for (const State& state : states_) {
            addTo(earlier_, state);
        }
        for (State state : earlier_) {
            state.lost = std::max<std::int64_t>(0, best.writes - state.writes);
            addTo(states_, state);
        }
    }
}

void ListModel::addTo(std::vector<State>& states, const State& state) {
    const auto same = std::ranges::find_if(states, [&](const State& other) {
        return other.count == state.count && other.held == state.held && other.possible == state.possible;
    });
    if (same == states.end()) {
        states.push_back(state);
    } else {
        same->hashed |= state.hashed;
        same->lost = std::min(same->lost, state.lost);
        same->writes = std::max(same->writes, state.writes);
    }
}

bool ListModel::sharesFingerprint(const State& state, std::size_t number) const {
    const auto fingerprint = [this](std::size_t of) { return redis::sha1Hex(id(of)).substr(0, 6); };
    const std::string own = fingerprint(number);
    for (std::size_t other = 0; other < ids; ++other) {
        if (other != number && state.hashed[other] && fingerprint(other) == own) {
            return true;
        }
    }
    return false;
}

bool ListModel::fitsFilter(const State& state, std::size_t number) const {
    const BloomGeometry geometry;
    const auto own = geometry.offsets(id(number));
    std::set<std::uint32_t> missing(own.begin(), own.end());
    for (std::size_t other = 0; other < ids; ++other) {
        if (other != number && state.hashed[other]) {
            std::ranges::for_each(geometry.offsets(id(other)), [&](std::uint32_t bit) { missing.erase(bit); });
        }
    }
    return missing.empty();
}

} // namespace unread::test

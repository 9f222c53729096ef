#include "unread/moving.h"

#include "unread/service/follower.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

constexpr auto leaseRanOutText =
    WORDING("leaseRanOut",
            "no server has told the phase of the move for %1 seconds, so the write might reach only a retired fleet");

// Whether a write that succeeded has changed its list, as far as its result tells.

bool changedList(const Recorded& recorded) {
    return recorded.isNew;
}

bool changedList(const Retracted& retracted) {
    return retracted.removed;
}

bool changedList(std::int64_t /*countRead*/) {
    return true;
}

/// How one write went on each side. Empty for a side that was left unwritten.
template <class Value>
using Outcomes = BySide<std::optional<Result<Value>>>;

template <class Value>
bool mayHaveLanded(const std::optional<Result<Value>>& outcome) {
    return outcome && (outcome->ok() || outcome->error().kind() == ErrorKind::OutcomeUnknown);
}

template <class Value>
bool goesToNew(const MoveState& state, const Result<Value>& onOld) {
    // Where the new side has got only counts, it would count what the old side knows for a repeat.
    const bool heldBack =
        !onOld.ok() || (std::is_same_v<Value, Recorded> && !changedList(onOld.value()) && !state.repeats);
    return state.phase != MovePhase::Idle && (sideRead(state.phase) == Side::New || !heldBack);
}

/// Picks the caller's answer, and counts what may have left the sides apart. A dated write can change a timed list
/// without a sign in its result.
template <class Value>
Result<Value> settle(const MoveState* state, const Outcomes<Value>& outcomes, bool dated, Follower& follower) {
    if (state == nullptr) {
        follower.countUnsure();
        return Error(ErrorKind::OutcomeUnknown, leaseRanOutText(Follower::lease.count()));
    }
    const Side read = outcomes[sideRead(state->phase)] ? sideRead(state->phase) : otherSide(sideRead(state->phase));
    const Result<Value>& answer = outcomes[read].value();
    const std::optional<Result<Value>>& other = outcomes[otherSide(read)];
    if (writesBoth(state->phase) && !answer.ok() && (mayHaveLanded(outcomes[read]) || mayHaveLanded(other))) {
        follower.countUnsure();
    } else if (writesBoth(state->phase) && answer.ok() && (dated || changedList(answer.value())) && other &&
               !other->ok()) {
        follower.countMissed(otherSide(read));
    }
    return answer;
}

/// An exception of the service's own code that is no Error becomes an OutcomeUnknown, and is left in `thrown`.
template <class Work>
auto attemptOwnCode(const Work& work, std::exception_ptr& thrown) -> Result<decltype(work())> {
    try {
        return attempt(work);
    } catch (const std::exception& error) {
        thrown = std::current_exception();
        return Error(ErrorKind::OutcomeUnknown, printable(error.what()), Cause::OwnCode);
    }
}

} // namespace

Moving::Moving(Store& old, Store& fresh) : Moving(&old, {}, fresh) {}

Moving::Moving(OwnCode old, Store& fresh) : Moving(nullptr, std::move(old), fresh) {}

Moving::Moving(Store* old, OwnCode own, Store& fresh) : old_(old), own_(std::move(own)), new_(fresh) {
    requireInput(old_ != nullptr || (own_.record && own_.count && own_.markRead),
                 WORDING("ownCodeIncomplete", "the old side needs all of record, count and markRead"));
    const auto linkTo = [](Store* store) {
        return store != nullptr ? Follower::Link{&store->keyspace(), store->announcer_.get()} : Follower::Link();
    };
    follower_ = std::make_unique<Follower>(linkTo(old_), linkTo(&new_));
}

Moving::~Moving() = default;

MovePhase Moving::phase() const {
    return follower_->lastKnown()->phase;
}

std::int64_t Moving::missedWrites() const {
    return follower_->following().faults.allMissed();
}

bool Moving::readsNew() {
    (void)follower_->leased();
    return sideRead(phase()) == Side::New;
}

/// Such lists are written once.
bool Moving::shared(const MoveState& state, std::string_view user) {
    const auto shared = attempt(
        [&] { return old_ != nullptr && listsAreShared(old_->keyspace(), new_.keyspace(), state.shares, user); });
    return shared.ok() && shared.value();
}

/// Looks at the phase again after each side, since a process can be paused at any point, and for a whole move.
template <class Value, class Write, class Old, class New>
std::vector<Result<Value>> Moving::write(std::span<const Write> writes, const Old& onOld, const New& onNew) {
    std::vector<Outcomes<Value>> outcomes(writes.size());
    const auto writeSome = [&](Side side, const auto& send, const auto& wanted) {
        std::vector<Write> some;
        std::vector<std::size_t> positions;
        for (std::size_t i = 0; i < writes.size(); ++i) {
            if (wanted(writes[i].user, outcomes[i].old)) {
                some.push_back(writes[i]);
                positions.push_back(i);
            }
        }
        auto results = some.empty() ? std::vector<Result<Value>>() : send(some);
        for (std::size_t i = 0; i < some.size(); ++i) {
            outcomes[positions[i]][side] = std::move(results[i]);
        }
    };
    std::shared_ptr<const MoveState> state = follower_->leased();
    if (!state) {
        const Error refusal(ErrorKind::Unreachable, leaseRanOutText(Follower::lease.count()));
        return std::vector<Result<Value>>(writes.size(), refusal);
    }
    writeSome(Side::Old, onOld, [&](std::string_view user, const auto& /*none*/) {
        return state->phase != MovePhase::Finished && (state->phase != MovePhase::Switched || !shared(*state, user));
    });
    state = follower_->leased();
    if (state) {
        writeSome(Side::New, onNew, [&](std::string_view user, const auto& old) {
            return !old || (goesToNew(*state, *old) && !shared(*state, user));
        });
        state = follower_->leased();
    }
    std::vector<Result<Value>> results;
    results.reserve(writes.size());
    for (std::size_t i = 0; i < writes.size(); ++i) {
        results.push_back(settle(state.get(), outcomes[i], writes[i].time.has_value(), *follower_));
    }
    return results;
}

template <class Old, class New>
auto Moving::writeOne(std::string_view user, EventTime time, const Old& onOld, const New& onNew) {
    using Value = decltype(onNew());
    struct Write {
        std::string_view user;
        EventTime time;
    };
    const Write one{user, time};
    std::exception_ptr thrown;
    const Result<Value> result = write<Value, Write>(
        {&one, 1}, [&](const auto&) { return std::vector{attemptOwnCode(onOld, thrown)}; },
        [&](const auto&) { return std::vector{attempt(onNew)}; })[0];
    if (!result.ok() && result.error().cause() == Cause::OwnCode) {
        std::rethrow_exception(thrown);
    }
    return result.value();
}

Recorded Moving::record(std::string_view user, std::string_view type, std::string_view id, EventTime at) {
    return writeOne(
        user, at, [&] { return old_ != nullptr ? old_->record(user, type, id, at) : own_.record(user, type, id); },
        [&] { return new_.record(user, type, id, at); });
}

std::vector<Result<Recorded>> Moving::record(std::span<const Message> messages) {
    const auto onOld = [this](const std::vector<Message>& some) {
        if (old_ != nullptr) {
            return old_->record(some);
        }
        std::vector<Result<Recorded>> results;
        for (const Message& one : some) {
            std::exception_ptr dropped;
            results.push_back(attemptOwnCode([&] { return own_.record(one.user, one.type, one.id); }, dropped));
        }
        return results;
    };
    return write<Recorded>(messages, onOld, [this](const std::vector<Message>& some) { return new_.record(some); });
}

Store& Moving::oldStore(std::string_view call) {
    if (old_ == nullptr) {
        throw Error(ErrorKind::Unsupported, WORDING("ownCodeLacks", "the service's own code has no %1")(call));
    }
    return *old_;
}

std::vector<std::string> Moving::typesOf(std::string_view user) {
    const std::vector<std::string>& types = new_.keyspace().settings().types;
    if (types.empty() && !own_.types) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("ownCodeNeedsTypes",
                            "beside the service's own code, a call for every type needs types in the new fleet file"));
    }
    return types.empty() ? own_.types(user) : types;
}

std::int64_t Moving::count(std::string_view user, std::string_view type) {
    return readsNew() ? new_.count(user, type) : old_ != nullptr ? old_->count(user, type) : own_.count(user, type);
}

Counts Moving::counts(std::string_view user) {
    if (const bool onNew = readsNew(); onNew || old_ != nullptr) {
        return (onNew ? new_ : *old_).counts(user);
    }
    Counts counts;
    for (const std::string& type : typesOf(user)) {
        if (const std::int64_t count = own_.count(user, type); count > 0) {
            counts[type] = count;
        }
    }
    return counts;
}

std::vector<Result<Counts>> Moving::countsMany(std::span<const std::string> users) {
    if (const bool onNew = readsNew(); onNew || old_ != nullptr) {
        return (onNew ? new_ : *old_).countsMany(users);
    }
    std::vector<Result<Counts>> results;
    for (const std::string& user : users) {
        results.push_back(attempt([&] { return counts(user); }));
    }
    return results;
}

bool Moving::contains(std::string_view user, std::string_view type, std::string_view id) {
    return (readsNew() ? new_ : oldStore("contains")).contains(user, type, id);
}

Retracted Moving::retract(std::string_view user, std::string_view type, std::string_view id, EventTime at) {
    return writeOne(
        user, at, [&] { return oldStore("retract").retract(user, type, id, at); },
        [&] { return new_.retract(user, type, id, at); });
}

std::vector<Result<Retracted>> Moving::retractMany(std::span<const Message> messages) {
    const auto onOld = [this](const std::vector<Message>& some) {
        auto results = attempt([&] { return oldStore("retract").retractMany(some); });
        return results.ok() ? std::move(results).value() : std::vector<Result<Retracted>>(some.size(), results.error());
    };
    return write<Retracted>(messages, onOld, [this](const auto& some) { return new_.retractMany(some); });
}

std::int64_t Moving::markReadByOwnCode(std::string_view user, std::span<const std::string> types) const {
    std::int64_t had = 0;
    for (const std::string& type : types) {
        had += own_.count(user, type);
        own_.markRead(user, type);
    }
    return had;
}

std::int64_t Moving::markRead(std::string_view user, std::string_view type, EventTime upTo) {
    const auto onOld = [&] {
        return old_ != nullptr ? old_->markRead(user, type, upTo)
                               : markReadByOwnCode(user, std::array{std::string(type)});
    };
    return writeOne(user, upTo, onOld, [&] { return new_.markRead(user, type, upTo); });
}

std::int64_t Moving::markRead(std::string_view user, EventTime upTo) {
    return writeOne(
        user, upTo,
        [&] { return old_ != nullptr ? old_->markRead(user, upTo) : markReadByOwnCode(user, typesOf(user)); },
        [&] { return new_.markRead(user, upTo); });
}

void Moving::erase(std::string_view user) {
    const auto eraseIn = [&](Store& store) {
        store.erase(user);
        return std::int64_t{0};
    };
    writeOne(
        user, {}, [&] { return old_ != nullptr ? eraseIn(*old_) : markReadByOwnCode(user, typesOf(user)); },
        [&] { return eraseIn(new_); });
}

const Store& Moving::storeRead() const {
    return phase() >= MovePhase::Switched || old_ == nullptr ? new_ : *old_;
}

} // namespace unread

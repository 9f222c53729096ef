#include "unread/store.h"

#include "unread/schemes/scripts.h"
#include "unread/servers/list_call.h"
#include "unread/servers/type_register.h"
#include "unread/service/announcer.h"
#include "unread/service/backend.h"
#include "unread/service/record_call.h"

#include <algorithm>

namespace unread {

namespace {

/// Gives `work` what `check` makes of each item, and an item that it throws for that error.
template <class Value, class Item, class Check, class Work>
std::vector<Result<Value>> forValid(std::span<const Item> items, const Check& check, const Work& work) {
    std::vector<Result<Value>> results(items.size(), Value());
    std::vector<decltype(check(items.front()))> valid;
    std::vector<std::size_t> positions;
    valid.reserve(items.size());
    positions.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        try {
            valid.push_back(check(items[i]));
            positions.push_back(i);
        } catch (const Error& error) {
            results[i] = error;
        }
    }
    std::vector<Result<Value>> done = work(valid);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        results[positions[i]] = std::move(done[i]);
    }
    return results;
}

Meter::Outcome outcomeOf(const Message& message, const Result<Recorded>& result) {
    const Recorded recorded = result.ok() ? result.value() : Recorded();
    return {message.type, recorded.isNew   ? &CallCounts::fresh
                          : recorded.stale ? &CallCounts::stale
                                           : &CallCounts::repeats};
}

Meter::Outcome outcomeOf(const Message& message, const Result<Retracted>& /*result*/) {
    return {message.type, &CallCounts::retracts};
}

Meter::Outcome outcomeOf(const ReadMark& mark, const Result<std::int64_t>& /*result*/) {
    return {mark.type ? std::string_view(*mark.type) : "", &CallCounts::reads};
}

Meter::Outcome outcomeOf(const std::string& /*user*/, const Result<Counts>& /*result*/) {
    return {};
}

/// Like forValid(), and counts the call.
template <class Value, class Item, class Check, class Work>
std::vector<Result<Value>> metered(std::span<const Item> items, Meter& meter, const Check& check, const Work& work) {
    const auto began = SteadyClock::now();
    std::vector<Result<Value>> results = forValid<Value>(items, check, work);
    std::vector<Meter::Outcome> outcomes;
    outcomes.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        outcomes.emplace_back(outcomeOf(items[i], results[i])).error = results[i].ok() ? nullptr : &results[i].error();
    }
    meter.note(began, outcomes);
    return results;
}

/// The same for a call without items.
template <class Work>
auto meteredOnce(std::string_view type, Meter& meter, const Work& work) {
    const auto began = SteadyClock::now();
    const auto result = attempt(work);
    meter.note(began, std::array{Meter::Outcome{type, nullptr, result.ok() ? nullptr : &result.error()}});
    return result.value();
}

/// A writer whose calls all fail is announced too, so that operators see that.
template <class Value>
std::vector<Result<Value>> announced(std::vector<Result<Value>> writes, bool dated, Announcer& announcer) {
    if (std::ranges::any_of(writes,
                            [](const Result<Value>& one) { return one.ok() || !one.error().server().empty(); })) {
        announcer.start(dated);
    }
    return writes;
}

template <class Value, class Work>
std::vector<Result<Value>> writeMessages(std::span<const Message> messages, Keyspace& keyspace, Announcer& announcer,
                                         const Work& work) {
    const auto check = [&](const Message& message) {
        keyspace.requireWritable();
        validateUser(message.user);
        keyspace.validateKnownType(message.type);
        validateId(message.id);
        return &message;
    };
    const bool dated = std::ranges::any_of(messages, [](const Message& one) { return one.time.has_value(); });
    return announced(metered<Value>(messages, announcer.meter(), check, work), dated, announcer);
}

/// The types under which the user may have a list with keys of its own.
std::vector<std::string> typesOf(std::string_view user, Keyspace& keyspace, Announcer& announcer) {
    TypeRegister* registered = keyspace.typeRegister();
    if (registered == nullptr) {
        return keyspace.settings().types;
    }
    announcer.keepUp();
    std::vector<std::string> types = registered->of(user);
    if (types.size() > mostTypes && keyspace.config().atomic()) {
        std::vector<ListCall> calls;
        for (std::string& type : std::exchange(types, {})) {
            calls.push_back({{std::string(user), std::move(type)}});
        }
        const auto keys = callListScript(keyspace, scripts().hasKeys, calls, mostTypes);
        for (std::size_t i = 0; i < calls.size(); ++i) {
            if (keys[i].value().integer() > 0) {
                types.push_back(calls[i].list.type);
            }
        }
    }
    return types;
}

} // namespace

std::int64_t totalOf(const Counts& counts) {
    std::int64_t total = 0;
    for (const auto& [type, count] : counts) {
        total += count;
    }
    return total;
}

Store::Store(Config config, Clock clock, Announce announce)
    : keyspace_(std::move(config), std::move(clock)),
      backend_(keyspace_.config().atomic()  ? makeAtomicBackend(keyspace_)
               : keyspace_.config().shape() ? makeShapeBackend(keyspace_)
                                            : makeTwoStepBackend(keyspace_)),
      announcer_(std::make_unique<Announcer>(keyspace_, announce == Announce::Yes)) {}

Store::~Store() = default;

Recorded Store::record(std::string_view user, std::string_view type, std::string_view id, EventTime at) {
    const Message message{std::string(user), std::string(type), std::string(id), timestampOf(at)};
    return record({&message, 1}).front().value();
}

std::vector<Result<Recorded>> Store::record(std::span<const Message> messages) {
    return writeMessages<Recorded>(messages, keyspace_, *announcer_,
                                   [this](const auto& valid) { return backend_->record(valid); });
}

std::int64_t Store::count(std::string_view user, std::string_view type) {
    const ListId list{std::string(user), std::string(type)};
    keyspace_.validate(list);
    return meteredOnce(type, announcer_->meter(), [&] { return backend_->count(list); });
}

Counts Store::counts(std::string_view user) {
    const std::string name(user);
    return std::move(countsMany({&name, 1}).front()).value();
}

std::vector<Result<Counts>> Store::countsMany(std::span<const std::string> users) {
    // A shard whose register cannot be read is asked once, and not for each of its users.
    std::map<redis::Place, Error> failures;
    const auto listsOf = [&](const std::string& user) {
        validateUser(user);
        Backend::Reading lists{user, keyspace_.settings().types};
        if (keyspace_.typeRegister() == nullptr) {
            return lists;
        }
        const bool sharded = keyspace_.client().mode() == redis::Mode::Sharded;
        const redis::Place place = sharded ? keyspace_.client().route(user).place : 0;
        const auto known = failures.find(place);
        auto types =
            known != failures.end() ? known->second : attempt([&] { return typesOf(user, keyspace_, *announcer_); });
        if (!types.ok()) {
            throw Error(failures.emplace(place, types.error()).first->second);
        }
        lists.types = std::move(types).value();
        lists.types.emplace_back();
        return lists;
    };
    return metered<Counts>(users, announcer_->meter(), listsOf,
                           [this](const auto& valid) { return backend_->counts(valid); });
}

Retracted Store::retract(std::string_view user, std::string_view type, std::string_view id, EventTime at) {
    const Message message{std::string(user), std::string(type), std::string(id), timestampOf(at)};
    return retractMany({&message, 1}).front().value();
}

std::vector<Result<Retracted>> Store::retractMany(std::span<const Message> messages) {
    return writeMessages<Retracted>(messages, keyspace_, *announcer_,
                                    [this](const auto& valid) { return backend_->retract(valid); });
}

bool Store::contains(std::string_view user, std::string_view type, std::string_view id) {
    const ListId list{std::string(user), std::string(type)};
    keyspace_.validate(list);
    validateId(id);
    return meteredOnce(type, announcer_->meter(), [&] { return backend_->contains(list, id); });
}

std::int64_t Store::markRead(std::string_view user, std::string_view type, EventTime upTo) {
    const ReadMark mark{std::string(user), std::string(type), timestampOf(upTo)};
    return markRead({&mark, 1}).front().value();
}

std::int64_t Store::markRead(std::string_view user, EventTime upTo) {
    const ReadMark mark{std::string(user), std::nullopt, timestampOf(upTo)};
    return markRead(std::span(&mark, 1)).front().value();
}

std::vector<Result<std::int64_t>> Store::markRead(std::span<const ReadMark> marks) {
    const auto listsOf = [this](const ReadMark& mark) {
        keyspace_.requireWritable();
        validateUser(mark.user);
        Backend::Reading lists{mark.user, {}, mark.upTo};
        if (mark.type) {
            keyspace_.validateKnownType(*mark.type);
        } else {
            lists.types = typesOf(mark.user, keyspace_, *announcer_);
        }
        lists.types.push_back(mark.type.value_or(""));
        return lists;
    };
    const bool dated = std::ranges::any_of(marks, [](const ReadMark& mark) { return mark.upTo.has_value(); });
    return announced(metered<std::int64_t>(marks, announcer_->meter(), listsOf,
                                           [this](const auto& valid) { return backend_->markRead(valid); }),
                     dated, *announcer_);
}

void Store::erase(std::string_view user) {
    keyspace_.requireWritable();
    validateUser(user);
    meteredOnce("", announcer_->meter(), [&] {
        Backend::Reading lists{std::string(user), typesOf(user, keyspace_, *announcer_)};
        lists.types.emplace_back();
        backend_->erase(lists);
    });
    announcer_->start(false);
}

Stats Store::stats() const {
    return announcer_->meter().stats();
}

} // namespace unread

#include "unread/store.h"

#include "unread/schemes/scripts.h"
#include "unread/servers/list_call.h"
#include "unread/servers/type_register.h"
#include "unread/service/announcer.h"
#include "unread/service/backend.h"

#include <algorithm>

namespace unread {

namespace {

template <class Value>
void announceAfter(const std::vector<Result<Value>>& writes, Announcer& announcer) {
    if (std::ranges::any_of(writes, &Result<Value>::ok)) {
        announcer.start();
    }
}

/// The types under which the user may have a list.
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

Store::Store(Config config, Clock clock, Announce announce)
    : keyspace_(std::move(config), std::move(clock)),
      backend_(keyspace_.config().atomic() ? makeAtomicBackend(keyspace_) : makeTwoStepBackend(keyspace_)),
      announcer_(std::make_unique<Announcer>(keyspace_, announce == Announce::Yes)) {}

Store::~Store() = default;

Recorded Store::record(std::string_view user, std::string_view type, std::string_view id) {
    const Message message{std::string(user), std::string(type), std::string(id)};
    return record({&message, 1}).front().value();
}

std::vector<Result<Recorded>> Store::record(std::span<const Message> messages) {
    std::vector<Result<Recorded>> results(messages.size(), Recorded());
    std::vector<const Message*> valid;
    valid.reserve(messages.size());
    for (std::size_t i = 0; i < messages.size(); ++i) {
        try {
            keyspace_.requireWritable();
            validateUser(messages[i].user);
            keyspace_.validateKnownType(messages[i].type);
            validateId(messages[i].id);
            valid.push_back(&messages[i]);
        } catch (const Error& error) {
            results[i] = error;
        }
    }
    auto recorded = backend_->record(valid);
    announceAfter(recorded, *announcer_);
    for (std::size_t i = 0; i < valid.size(); ++i) {
        results[static_cast<std::size_t>(valid[i] - messages.data())] = std::move(recorded[i]);
    }
    return results;
}

std::int64_t Store::count(std::string_view user, std::string_view type) {
    const ListId list{std::string(user), std::string(type)};
    keyspace_.validate(list);
    return backend_->count(list);
}

Counts Store::counts(std::string_view user) {
    validateUser(user);
    std::vector<std::string> types = typesOf(user, keyspace_, *announcer_);
    if (keyspace_.typeRegister() != nullptr) {
        types.emplace_back();
    }
    return backend_->counts({std::string(user), std::move(types)});
}

Retracted Store::retract(std::string_view user, std::string_view type, std::string_view id) {
    const ListId list{std::string(user), std::string(type)};
    keyspace_.requireWritable();
    keyspace_.validate(list);
    validateId(id);
    const Retracted retracted = backend_->retract(list, id);
    announcer_->start();
    return retracted;
}

bool Store::contains(std::string_view user, std::string_view type, std::string_view id) {
    const ListId list{std::string(user), std::string(type)};
    keyspace_.validate(list);
    validateId(id);
    return backend_->contains(list, id);
}

std::int64_t Store::markRead(std::string_view user, std::string_view type) {
    const ReadMark mark{std::string(user), std::string(type)};
    return markRead({&mark, 1}).front().value();
}

std::int64_t Store::markRead(std::string_view user) {
    const ReadMark mark{std::string(user)};
    return markRead(std::span(&mark, 1)).front().value();
}

std::vector<Result<std::int64_t>> Store::markRead(std::span<const ReadMark> marks) {
    std::vector<Result<std::int64_t>> results(marks.size(), std::int64_t{0});
    std::vector<Backend::Reading> readings;
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        try {
            keyspace_.requireWritable();
            validateUser(marks[i].user);
            std::vector<std::string> types;
            if (const auto& type = marks[i].type) {
                keyspace_.validateKnownType(*type);
                types = {*type};
            } else {
                types = typesOf(marks[i].user, keyspace_, *announcer_);
                types.emplace_back();
            }
            readings.push_back({marks[i].user, std::move(types)});
            positions.push_back(i);
        } catch (const Error& error) {
            results[i] = error;
        }
    }
    auto counts = backend_->markRead(readings);
    announceAfter(counts, *announcer_);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        results[positions[i]] = std::move(counts[i]);
    }
    return results;
}

} // namespace unread

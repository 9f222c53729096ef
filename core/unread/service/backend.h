#pragma once

#include "unread/store.h"

namespace unread {

/// How a Store reaches its lists. Arguments have been validated.
class Backend {
public:
    /// Lists of one user, taken together. The type "" stands for every type in the user's key.
    struct Reading {
        std::string user{};
        std::vector<std::string> types{};
        std::optional<Timestamp> upTo{};
    };

    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    virtual std::vector<Result<Recorded>> record(std::span<const Message* const> messages) = 0;
    virtual std::int64_t count(const ListId& list) = 0;
    virtual bool contains(const ListId& list, std::string_view id) = 0;
    virtual std::vector<Result<std::int64_t>> markRead(std::span<const Reading> readings) = 0;
    virtual std::vector<Result<Counts>> counts(std::span<const Reading> users) = 0;
    virtual std::vector<Result<Retracted>> retract(std::span<const Message* const> messages) = 0;
    virtual void erase(const Reading& lists) = 0;
};

/// One script call per operation.
[[nodiscard]] std::unique_ptr<Backend> makeAtomicBackend(Keyspace& keyspace);

/// Ids first and the counter second, for a counter store or another service's keys.
[[nodiscard]] std::unique_ptr<Backend> makeTwoStepBackend(Keyspace& keyspace);

/// Plain reads of a service's keys in a shape. It refuses every write.
[[nodiscard]] std::unique_ptr<Backend> makeShapeBackend(Keyspace& keyspace);

} // namespace unread

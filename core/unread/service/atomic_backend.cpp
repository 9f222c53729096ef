#include "redis/parallel.h"
#include "unread/schemes/scripts.h"
#include "unread/service/backend.h"
#include "unread/service/record_call.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace unread {
namespace {

class AtomicBackend : public Backend {
public:
    explicit AtomicBackend(Keyspace& keyspace) : keyspace_(keyspace) {}

    std::vector<Result<Recorded>> record(std::span<const Message* const> messages) override {
        return write(
            scripts().record, messages, [this](const Message& one) { return recordCall(one, keyspace_.config()); },
            recordedFrom);
    }

    std::vector<Result<Retracted>> retract(std::span<const Message* const> messages) override {
        return write(
            scripts().retract, messages, [this](const Message& one) { return retractCall(one, keyspace_.config()); },
            retractedFrom);
    }

    std::int64_t count(const ListId& list) override { return ask(scripts().count, {list}); }

    bool contains(const ListId& list, std::string_view id) override {
        return ask(scripts().contains, {list, {storedId(keyspace_.config(), Scheme::Set, id)}}) == 1;
    }

    std::vector<Result<std::int64_t>> markRead(std::span<const Reading> readings) override {
        // One call for each reading, since a call changes all of its lists or none.
        std::vector<ListCall> calls;
        for (std::size_t i = 0; i < readings.size(); ++i) {
            for (const auto& type : readings[i].types) {
                calls.push_back({.list = {readings[i].user, type},
                                 .arguments = {timeArgument(readings[i].upTo)},
                                 .group = static_cast<int>(i),
                                 .dated = readings[i].upTo.has_value()});
            }
        }
        const auto replies = callListScript(keyspace_, scripts().read, calls, typesPerCall);
        std::vector<Result<std::int64_t>> totals(readings.size(), std::int64_t{0});
        for (std::size_t i = 0; i < calls.size(); ++i) {
            auto& total = totals[static_cast<std::size_t>(calls[i].group)];
            total = attempt([&] { return total.value() + replies[i].value().integer(); });
        }
        return totals;
    }

    std::vector<Result<Counts>> counts(std::span<const Reading> users) override {
        std::vector<ListCall> calls;
        std::vector<std::size_t> owners;
        // The script would take two parts of one user that follow each other for one.
        std::unordered_map<std::string_view, int> parts;
        for (std::size_t i = 0; i < users.size(); ++i) {
            for (std::span types(users[i].types); !types.empty();) {
                const auto some = types.first(std::min(typesPerCall, types.size()));
                calls.push_back({.list = {users[i].user, some.front()},
                                 .group = parts[users[i].user]++,
                                 .moreTypes = some.subspan(1)});
                owners.push_back(i);
                types = types.subspan(some.size());
            }
        }
        const auto replies = askForCounts(std::move(calls));
        std::vector<Result<Counts>> results(users.size(), Counts());
        for (std::size_t i = 0; i < replies.size(); ++i) {
            const auto added = attempt([&] {
                const redis::Reply& reply = replies[i].value();
                for (std::size_t at = 0; at < reply.array().size(); at += 2) {
                    results[owners[i]].value().emplace(reply.at(at).text(), reply.at(at + 1).integer());
                }
            });
            if (!added.ok()) {
                results[owners[i]] = added.error();
            }
        }
        return results;
    }

    void erase(const Reading& lists) override {
        std::vector<ListCall> calls;
        for (const auto& type : lists.types) {
            calls.push_back({{lists.user, type}});
        }
        for (const auto& reply : callListScript(keyspace_, scripts().erase, calls, typesPerCall)) {
            (void)reply.value();
        }
    }

private:
    static constexpr std::size_t typesPerCall = mostTypes + 1;
    static constexpr std::size_t listsPerCounts = 64;
    static constexpr std::size_t fewestToHalve = 10'000;
    /// For each shard or slot. With the usual keys, it is about what a node sends in one round trip.
    static constexpr std::size_t piecePerPlace = 12 * messagesPerCall;

    /// The script answers with a number for the users whom it had no time for, after others with thousands of types.
    std::vector<Result<redis::Reply>> askForCounts(std::vector<ListCall> calls) {
        std::vector<Result<redis::Reply>> replies(calls.size(), redis::Reply());
        std::vector<std::size_t> open(calls.size());
        std::iota(open.begin(), open.end(), 0);
        while (!calls.empty()) {
            auto answers = callListScript(keyspace_, scripts().counts, calls, listsPerCounts);
            const std::vector<std::size_t> sent = std::exchange(open, {});
            std::vector<ListCall> again;
            for (std::size_t i = 0; i < sent.size(); ++i) {
                if (answers[i].ok() && answers[i].value().kind == redis::Reply::Kind::Integer) {
                    open.push_back(sent[i]);
                    again.push_back(std::move(calls[i]));
                }
                replies[sent[i]] = std::move(answers[i]);
            }
            calls = std::move(again);
        }
        return replies;
    }

    /// Two threads take half of a huge batch's users each, and send them in pieces. So a server has work from one
    /// thread while the other prepares its next piece.
    template <class Value, class MakeCall>
    std::vector<Result<Value>> write(const redis::Script& script, std::span<const Message* const> messages,
                                     const MakeCall& makeCall, Value (*valueFrom)(const redis::Reply&)) {
        if (messages.size() < fewestToHalve) {
            return writeInOrder(script, messages, makeCall, valueFrom);
        }
        std::vector<Result<Value>> results(messages.size(), Value());
        inParallel(2, [&](std::size_t half) {
            std::vector<const Message*> piece;
            std::vector<std::size_t> positions;
            std::size_t pieceSize = piecePerPlace;
            for (std::size_t next = 0; next < messages.size(); piece.clear(), positions.clear()) {
                for (; next < messages.size() && piece.size() < pieceSize; ++next) {
                    if (std::hash<std::string>()(messages[next]->user) % 2 == half) {
                        piece.push_back(messages[next]);
                        positions.push_back(next);
                    }
                }
                auto done = writeInOrder(script, piece, makeCall, valueFrom);
                // After a failure the rest goes at once, or each piece would wait for a server that is down.
                const bool answered = !done.empty() && std::ranges::all_of(done, &Result<Value>::ok);
                pieceSize = answered ? piecePerPlace * keyspace_.client().placeCount() : messages.size();
                for (std::size_t i = 0; i < done.size(); ++i) {
                    results[positions[i]] = std::move(done[i]);
                }
            }
        });
        return results;
    }

    template <class Value, class MakeCall>
    std::vector<Result<Value>> writeInOrder(const redis::Script& script, std::span<const Message* const> messages,
                                            const MakeCall& makeCall, Value (*valueFrom)(const redis::Reply&)) {
        std::vector<ListCall> calls;
        calls.reserve(messages.size());
        for (const Message* message : messages) {
            calls.push_back(makeCall(*message));
        }
        // A retraction has no short path, and takes about four times as long.
        const std::size_t perCall = &script == &scripts().record ? messagesPerCall : messagesPerCall / 4;
        std::vector<Result<Value>> results;
        results.reserve(calls.size());
        for (const auto& reply : callListScript(keyspace_, script, calls, perCall)) {
            results.push_back(attempt([&] { return valueFrom(reply.value()); }));
        }
        return results;
    }

    std::int64_t ask(const redis::Script& script, const ListCall& call) {
        return callListScript(keyspace_, script, {&call, 1}, 1).front().value().integer();
    }

    Keyspace& keyspace_;
};

} // namespace

std::unique_ptr<Backend> makeAtomicBackend(Keyspace& keyspace) {
    return std::make_unique<AtomicBackend>(keyspace);
}

} // namespace unread

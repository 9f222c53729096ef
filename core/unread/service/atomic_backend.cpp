#include "unread/schemes/scripts.h"
#include "unread/service/backend.h"
#include "unread/service/record_call.h"

#include <algorithm>

namespace unread {
namespace {

class AtomicBackend : public Backend {
public:
    explicit AtomicBackend(Keyspace& keyspace) : keyspace_(keyspace) {}

    std::vector<Result<Recorded>> record(std::span<const Message* const> messages) override {
        std::vector<ListCall> calls;
        calls.reserve(messages.size());
        for (const Message* message : messages) {
            calls.push_back(recordCall(*message, keyspace_.config()));
        }
        std::vector<Result<Recorded>> results;
        results.reserve(calls.size());
        for (const auto& reply : callListScript(keyspace_, scripts().record, calls, messagesPerCall)) {
            results.push_back(attempt([&] { return recordedFrom(reply.value()); }));
        }
        return results;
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
                calls.push_back({.list = {readings[i].user, type}, .group = static_cast<int>(i)});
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

    Counts counts(const Reading& lists) override {
        std::vector<ListCall> calls;
        for (const auto& type : lists.types) {
            calls.push_back({{lists.user, type}});
        }
        Counts counts;
        for (std::size_t first = 0; first < calls.size(); first += typesPerCall) {
            const auto some = std::span(calls).subspan(first, std::min(typesPerCall, calls.size() - first));
            const redis::Reply reply = callUserScript(keyspace_, scripts().counts, some);
            for (std::size_t i = 0; i < reply.array().size(); i += 2) {
                counts.emplace(reply.at(i).text(), reply.at(i + 1).integer());
            }
        }
        return counts;
    }

    Retracted retract(const ListId& list, std::string_view id) override {
        const ListCall call{list, {storedId(keyspace_.config(), Scheme::Set, id)}};
        return retractedFrom(callListScript(keyspace_, scripts().retract, {&call, 1}, 1).front().value());
    }

private:
    static constexpr std::size_t typesPerCall = mostTypes + 1;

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

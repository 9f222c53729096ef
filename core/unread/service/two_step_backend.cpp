#include "unread/list_reader.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/batch.h"
#include "unread/service/backend.h"
#include "unread/service/record_call.h"
#include "words/common.h"

#include <algorithm>
#include <map>
#include <thread>

namespace unread {
namespace {

constexpr int idDropAttempts = 3;
/// How long another service may take between its first SADD and its first INCR.
constexpr Millis firstCountDelay(50);

/// The counter's side of one message.
struct CounterStep {
    std::size_t index = 0;
    KeyAddress counter{};
    Batch::Ticket count{};
    std::optional<Batch::Ticket> ttl{};
    Millis idsTtl{0};
    bool idsAreNew = false;
};

class TwoStepBackend : public Backend {
public:
    explicit TwoStepBackend(Keyspace& keyspace) : keyspace_(keyspace), reader_(keyspace) {}

    std::vector<Result<Recorded>> record(std::span<const Message* const> messages) override {
        std::vector<Result<Recorded>> results(messages.size(), Recorded());
        std::vector<ListCall> calls;
        std::vector<std::size_t> positions;
        std::vector<ListId> lists;
        for (const Message* message : messages) {
            lists.push_back({message->user, message->type});
        }
        const auto schemes = schemesBeforeWriting(lists);
        for (std::size_t i = 0; i < messages.size(); ++i) {
            if (schemes[i].ok()) {
                calls.push_back(recordCall(*messages[i], keyspace_.config(), schemes[i].value()));
                calls.back().dated = false; // No list of such a fleet is timed.
                positions.push_back(i);
            } else {
                results[i] = schemes[i].error();
            }
        }
        auto counted = countIds(calls, callListScript(keyspace_, scripts().record, calls, messagesPerCall));
        for (std::size_t i = 0; i < positions.size(); ++i) {
            results[positions[i]] = std::move(counted[i]);
        }
        return results;
    }

    std::int64_t count(const ListId& list) override { return countsOf({list}).front(); }

    std::vector<Result<Counts>> counts(std::span<const Reading> users) override {
        std::vector<Result<Counts>> results;
        for (const Reading& user : users) {
            results.push_back(attempt([&] { return countsOfUser(user); }));
        }
        return results;
    }

    std::vector<Result<Retracted>> retract(std::span<const Message* const> messages) override {
        std::vector<Result<Retracted>> results;
        for (const Message* message : messages) {
            results.push_back(attempt([&] { return retractOne(*message); }));
        }
        return results;
    }

    void erase(const Reading& lists) override {
        markOneRead(lists);
        if (keyspace_.layout().has(KeyKind::Pin)) {
            const KeyAddress pin = keyspace_.locate(KeyKind::Pin, {lists.user});
            pin.client->call(pin.route, {"UNLINK", pin.key});
        }
    }

    bool contains(const ListId& list, std::string_view id) override {
        ListCall call{list};
        if (keyspace_.config().externalWriters()) {
            call.externalScheme = reader_.read(list).scheme;
        }
        call.arguments = {storedId(keyspace_.config(), call.externalScheme, id)};
        return callListScript(keyspace_, scripts().contains, {&call, 1}, 1).front().value().integer() == 1;
    }

    std::vector<Result<std::int64_t>> markRead(std::span<const Reading> readings) override {
        std::vector<Result<std::int64_t>> results;
        for (const Reading& reading : readings) {
            results.push_back(attempt([&] { return markOneRead(reading); }));
        }
        return results;
    }

private:
    static std::vector<ListId> listsOf(const Reading& reading) {
        std::vector<ListId> lists;
        for (const auto& type : reading.types) {
            if (!type.empty()) {
                lists.push_back({reading.user, type});
            }
        }
        return lists;
    }

    Counts countsOfUser(const Reading& reading) {
        const std::vector<ListId> lists = listsOf(reading);
        const std::vector<std::int64_t> found = countsOf(lists);
        Counts counts;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            if (found[i] > 0) {
                counts[lists[i].type] = found[i];
            }
        }
        return counts;
    }

    Retracted retractOne(const Message& message) {
        const ListId list{message.user, message.type};
        const Scheme scheme = schemesBeforeWriting({list}).front().value();
        const ListCall call = retractCall({list.user, list.type, message.id}, keyspace_.config(), scheme);
        Retracted retracted =
            retractedFrom(callListScript(keyspace_, scripts().retract, {&call, 1}, 1).front().value());
        if (traitsOf(scheme).counted) {
            retracted.count = retracted.removed ? lowerCounter(list) : count(list);
        }
        return retracted;
    }

    std::vector<std::int64_t> countsOf(const std::vector<ListId>& lists) {
        std::vector<std::int64_t> counts;
        if (!keyspace_.config().counters) {
            for (const auto& info : reader_.readCounts(lists)) {
                info.value().requireCount();
                counts.push_back(info.value().count.value_or(0));
            }
            return counts;
        }
        // Only the counter store is asked, so badges outlive the other servers.
        Batch batch;
        std::vector<std::pair<Batch::Ticket, std::string>> counters;
        for (const ListId& list : lists) {
            const KeyAddress counter = keyspace_.locate(KeyKind::Counter, list);
            counters.emplace_back(batch.add("GET", counter), counter.key);
        }
        batch.run();
        for (const auto& [ticket, key] : counters) {
            counts.push_back(parseCounter(batch[ticket].value(), key).value_or(0));
        }
        return counts;
    }

    std::int64_t lowerCounter(const ListId& list) {
        const KeyAddress counter = keyspace_.locate(KeyKind::Counter, list);
        // The list may have been read meanwhile. The first gives a counter that DECR would start its lifetime.
        Batch batch;
        batch.add("SET", counter, {"0", "PX", std::to_string(keyspace_.settings().retention.count()), "NX"});
        const Batch::Ticket lowered = batch.add("DECR", counter);
        batch.run();
        if (!batch[lowered].ok()) {
            throw Error(ErrorKind::OutcomeUnknown,
                        WORDING("mayStillCount",
                                "%1; the id is forgotten, but may still be counted")(batch[lowered].error().phrase()));
        }
        const std::int64_t count = batch[lowered].value().integer();
        if (count < 0) {
            counter.client->call(counter.route, {"INCR", counter.key});
        }
        return std::max<std::int64_t>(0, count);
    }

    /// Reads each list first. That finds another service's scheme, and it finds a dead counter store or a bad
    /// counter before an id is remembered that could then never be counted.
    std::vector<Result<Scheme>> schemesBeforeWriting(const std::vector<ListId>& lists) {
        auto infos = reader_.readCounts(lists);
        const auto lacksCounter = [](const Result<ListInfo>& info) {
            return info.ok() && info.value().holdsIds && info.value().scheme == Scheme::Set;
        };
        if (keyspace_.config().externalWriters() && keyspace_.settings().scheme == Scheme::SetCounter &&
            std::ranges::any_of(infos, lacksCounter)) {
            std::this_thread::sleep_for(firstCountDelay);
            infos = reader_.readCounts(lists);
        }
        std::vector<Result<Scheme>> schemes;
        schemes.reserve(infos.size());
        for (const auto& info : infos) {
            schemes.push_back(attempt([&] {
                info.value().requireCount();
                return info.value().scheme;
            }));
        }
        refuseWhereCountersAreFull(lists, schemes);
        return schemes;
    }

    /// An empty SETRANGE changes nothing, but a full server refuses it as it would the INCR.
    void refuseWhereCountersAreFull(const std::vector<ListId>& lists, std::vector<Result<Scheme>>& schemes) {
        Batch batch;
        std::map<std::pair<redis::Place, redis::Node*>, Batch::Ticket> probes;
        std::vector<std::pair<std::size_t, Batch::Ticket>> waiting;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            if (!schemes[i].ok() || !traitsOf(schemes[i].value()).counted) {
                continue;
            }
            try {
                const KeyAddress counter = keyspace_.locate(KeyKind::Counter, lists[i]);
                counter.requireHome(lists[i].user);
                const auto [probe, first] = probes.try_emplace({counter.route.place, counter.route.fixed});
                if (first) {
                    probe->second = batch.add("SETRANGE", counter, {"0", ""});
                }
                waiting.emplace_back(i, probe->second);
            } catch (const Error& error) {
                schemes[i] = error;
            }
        }
        batch.run();
        for (const auto& [index, ticket] : waiting) {
            if (!batch[ticket].ok() && batch[ticket].error().kind() == ErrorKind::OutOfMemory) {
                schemes[index] = batch[ticket].error();
            }
        }
    }

    std::vector<Result<Recorded>> countIds(const std::vector<ListCall>& calls,
                                           const std::vector<Result<redis::Reply>>& replies) {
        std::vector<Result<Recorded>> results;
        std::vector<CounterStep> steps;
        Batch batch;
        for (std::size_t i = 0; i < calls.size(); ++i) {
            results.push_back(attempt([&] {
                const Recorded recorded = recordedFrom(replies[i].value());
                if (traitsOf(calls[i].externalScheme).counted) {
                    steps.push_back(queueCounter(batch, calls[i], replies[i].value(), i));
                }
                return recorded;
            }));
        }
        batch.run();
        Batch lifetimes;
        for (const CounterStep& step : steps) {
            Recorded& recorded = results[step.index].value();
            const auto count = attempt([&] {
                const redis::Reply& reply = batch[step.count].value();
                return recorded.isNew ? reply.integer() : parseCounter(reply, step.counter.key).value_or(0);
            });
            if (count.ok()) {
                recorded.count = count.value();
                if (recorded.isNew && recorded.count < 1) {
                    // The counter was below zero, and would have hidden this message.
                    recorded.count = 1;
                    lifetimes.add("SET", step.counter, {"1", "XX", "KEEPTTL"});
                }
                alignLifetimes(lifetimes, batch, step, calls[step.index]);
            } else if (recorded.isNew) {
                // Not Unreachable: trying again would be taken for a repeat.
                results[step.index] =
                    Error(ErrorKind::OutcomeUnknown,
                          WORDING("mayBeUncounted",
                                  "%1; the id is remembered, but may not have been counted")(count.error().phrase()));
            } else {
                results[step.index] = count.error();
            }
        }
        lifetimes.run();
        return results;
    }

    CounterStep queueCounter(Batch& batch, const ListCall& call, const redis::Reply& reply, std::size_t index) {
        CounterStep step{index, keyspace_.locate(KeyKind::Counter, call.list)};
        if (!recordedFrom(reply).isNew) {
            step.count = batch.add("GET", step.counter);
            return step;
        }
        step.idsTtl = Millis(reply.at(2).integer());
        step.idsAreNew = reply.at(3).integer() == 1;
        const std::string ttl = std::to_string(step.idsTtl.count());
        // Plain commands, because a counter store need not run scripts. The first gives a new counter its lifetime.
        batch.add("SET", step.counter, {"0", "PX", ttl, "NX"});
        step.count = batch.add("INCR", step.counter);
        if (keyspace_.settings().expiry == Expiry::Renew && call.arguments.back().empty()) {
            batch.add("PEXPIRE", step.counter, {ttl});
        } else {
            step.ttl = batch.add("PTTL", step.counter);
        }
        return step;
    }

    /// Ids that outlast their counter would swallow messages.
    void alignLifetimes(Batch& lifetimes, Batch& batch, const CounterStep& step, const ListCall& call) {
        if (!step.ttl || !batch[*step.ttl].ok()) {
            return;
        }
        const Millis counterTtl(batch[*step.ttl].value().number);
        const bool renews = keyspace_.settings().expiry == Expiry::Renew;
        if (counterTtl < Millis(0) || (renews && counterTtl < step.idsTtl)) {
            lifetimes.add("PEXPIRE", step.counter, {std::to_string(step.idsTtl.count())});
        } else if (!renews && step.idsAreNew) {
            for (const KeyAddress& ids : idKeys(call.list)) {
                lifetimes.add("PEXPIRE", ids, {std::to_string(counterTtl.count())});
            }
        }
    }

    std::vector<KeyAddress> idKeys(const ListId& list) {
        std::vector<KeyAddress> keys;
        for (const KeyKind kind : {KeyKind::Set, KeyKind::Filter}) {
            if (keyspace_.layout().has(kind)) {
                keys.push_back(keyspace_.locate(kind, list));
            }
        }
        return keys;
    }

    std::int64_t markOneRead(const Reading& reading) {
        std::vector<ListId> lists = listsOf(reading);
        // A list whose ids cannot be reached still has its badge reset; only a key of the wrong type stops that.
        std::int64_t total = 0;
        for (const auto& info : reader_.readCounts(lists)) {
            if (info.ok()) {
                const auto& problem = info.value().problem;
                if (problem && problem->kind() == ErrorKind::WrongType) {
                    throw Error(*problem);
                }
                total += info.value().count.value_or(0);
            }
        }
        const std::optional<Error> failure = dropCounters(lists);
        dropIds(lists);
        if (failure) {
            throw Error(*failure);
        }
        return total;
    }

    /// Leaves in `lists` those whose counter has gone, or may have. Their ids must follow, or they swallow messages.
    std::optional<Error> dropCounters(std::vector<ListId>& lists) {
        if (!keyspace_.layout().has(KeyKind::Counter)) {
            return std::nullopt;
        }
        Batch batch;
        std::vector<Batch::Ticket> tickets;
        tickets.reserve(lists.size());
        for (const ListId& list : lists) {
            tickets.push_back(batch.add("DEL", keyspace_.locate(KeyKind::Counter, list)));
        }
        batch.run();
        std::optional<Error> failure;
        std::vector<ListId> dropped;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            const auto& reply = batch[tickets[i]];
            if (!reply.ok()) {
                failure = reply.error();
            }
            if (reply.ok() || reply.error().kind() == ErrorKind::OutcomeUnknown) {
                dropped.push_back(lists[i]);
            }
        }
        lists = std::move(dropped);
        return failure;
    }

    void dropIds(const std::vector<ListId>& lists) {
        for (int tries = 1;; ++tries) {
            try {
                unlinkIds(lists);
                return;
            } catch (const Error& error) {
                if (tries == idDropAttempts) {
                    throw Error(
                        error.kind(),
                        WORDING(
                            "idsRemain",
                            "%1; the ids are still remembered and will swallow repeats, so mark the list read again")(
                            error.phrase()));
                }
            }
            std::this_thread::sleep_for(Millis(50) * tries);
        }
    }

    void unlinkIds(const std::vector<ListId>& lists) {
        Batch batch;
        std::vector<Batch::Ticket> tickets;
        for (const ListId& list : lists) {
            for (const KeyAddress& key : idKeys(list)) {
                tickets.push_back(batch.add("UNLINK", key));
            }
        }
        batch.run();
        for (const Batch::Ticket& ticket : tickets) {
            if (!batch[ticket].ok()) {
                throw Error(batch[ticket].error());
            }
        }
    }

    Keyspace& keyspace_;
    ListReader reader_;
};

} // namespace

std::unique_ptr<Backend> makeTwoStepBackend(Keyspace& keyspace) {
    return std::make_unique<TwoStepBackend>(keyspace);
}

} // namespace unread

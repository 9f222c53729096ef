#include "unread/tools/far_counter.h"

#include "unread/servers/batch.h"

#include <algorithm>

namespace unread {
namespace {

std::vector<Result<FarCounter>> readFarCountersOnce(Keyspace& keyspace, std::span<const Target> targets) {
    std::vector<Result<FarCounter>> counters(targets.size(), FarCounter());
    if (keyspace.config().atomic() || !keyspace.layout().has(KeyKind::Counter)) {
        return counters;
    }
    Batch batch;
    std::vector<std::pair<Batch::Ticket, Batch::Ticket>> tickets(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
        counters[i] = attempt([&] {
            const Target& target = targets[i];
            FarCounter counter{keyspace.locate(KeyKind::Counter, target.id,
                                               keyspace.config().keysLieTogether() ? target.node : nullptr)};
            tickets[i] = {batch.add("GET", counter.address), batch.add("PTTL", counter.address)};
            return counter;
        });
    }
    batch.run();
    for (std::size_t i = 0; i < targets.size(); ++i) {
        counters[i] = attempt([&] {
            FarCounter counter = counters[i].value();
            const redis::Reply& stored = batch[tickets[i].first].value();
            const std::string_view whole = trimmed(std::string_view(stored.bytes).substr(0, stored.bytes.find('.')));
            const std::int64_t count = whole.size() > 15 ? 0 : parseNumber<std::int64_t>(whole).value_or(0);
            const std::int64_t ttl = batch[tickets[i].second].value().integer();
            counter.present = !stored.isNil();
            counter.bad = counter.present && (count < 0 || !attempt([&] { return parseCounter(stored, ""); }).ok());
            counter.mark = {std::max<std::int64_t>(0, count), ttl < 0 ? 0 : unixMillis(systemTime()) + ttl};
            return counter;
        });
    }
    return counters;
}

} // namespace

/// A lifetime becomes an expiry time by our clock. After a stall that would be too late to match any other reading, so
/// they are read again then.
std::vector<Result<FarCounter>> readFarCounters(Keyspace& keyspace, std::span<const Target> targets) {
    const auto start = SteadyClock::now();
    auto counters = readFarCountersOnce(keyspace, targets);
    const bool stalled = SteadyClock::now() - start > roundTripSlack / 2;
    if (stalled && std::ranges::any_of(counters, &Result<FarCounter>::ok)) {
        return readFarCountersOnce(keyspace, targets);
    }
    return counters;
}

void FarCounter::write(const ListMark& wanted) {
    redis::Command set{"SET", address.key, std::to_string(wanted.count)};
    if (wanted.expiresAt != 0) {
        set.add("PX").add(std::max<std::int64_t>(1, wanted.expiresAt - unixMillis(systemTime())));
    }
    address.client->call(address.route, wanted.count > 0 ? std::move(set) : redis::Command{"UNLINK", address.key});
    mark = {wanted.count, wanted.count > 0 ? wanted.expiresAt : 0};
}

} // namespace unread

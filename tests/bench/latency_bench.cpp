#include "bench/bench.h"
#include "ops/fleet/status/instance_details.h"
#include "ops/jobs/engine/engine.h"
#include "ops/lists/census/census.h"

namespace unread::bench {
namespace {

void latencyOfAnotherClient() {
    test::TestFleet servers;
    servers.spec.config.settings.defaultRefresh = Millis(10);
    plantSmallSets(servers, scaled(50'000));
    const auto fleet = servers.open(Scheme::Set);
    for (std::int64_t user = 0; user < 400; ++user) {
        test::fill(fleet->store(), "hoarder" + std::to_string(user), "trade", user < 5 ? 70'000 : 90 + user * 2);
    }
    ops::Journal journal(servers.server().folder() + "/journal.sqlite");
    redis::Node& node = *fleet->keyspace().client().primaries().front();
    node.call({"CONFIG", "SET", "slowlog-log-slower-than", "10000"});
    node.call({"SLOWLOG", "RESET"});

    const auto during = [&](const std::function<void()>& work) {
        LatencyProbe probe(servers.server().url());
        work();
        return probe.p99Millis();
    };
    std::optional<ops::JobId> last;
    const auto job = [&](ops::JobKind kind, Scheme target = Scheme::Packed) {
        return [&, kind, target] {
            return during([&] {
                ops::JobControl control;
                const auto undoes = kind == ops::JobKind::Undo ? last : std::nullopt;
                last = ops::runJob(*fleet, {.kind = kind, .target = target, .undoes = undoes}, &journal, control).id;
            });
        };
    };
    test::TestFleet others;
    others.spec.config.settings.scheme = Scheme::Packed;
    others.spec.config.settings.types.clear();
    const auto copy = [&](test::TestServer& probed) {
        return [&] {
            others.flush();
            LatencyProbe probe(probed.url());
            ops::JobControl control;
            ops::runJob(*fleet, {.kind = ops::JobKind::Copy, .destination = others.open()}, &journal, control);
            const double p99 = probe.p99Millis();
            node.call({"DEL", "ur:move"}); // Until the move is forgotten, the fleet refuses the other jobs.
            return p99;
        };
    };
    const auto p99 =
        alternate(3, {[&] { return during([] { std::this_thread::sleep_for(Seconds(2)); }); },
                      [&] { return during([&] { (void)ops::takeCensus(*fleet); }); }, job(ops::JobKind::Migrate),
                      job(ops::JobKind::Undo), job(ops::JobKind::Migrate, Scheme::Bloom), job(ops::JobKind::Undo),
                      copy(servers.server()), copy(others.server())});
    const std::array names{"a census",
                           "a migration to `packed`",
                           "its undo",
                           "a migration to `bloom`",
                           "its undo",
                           "a move's copy, on the old server",
                           "the same, on the new one"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        report(std::string("Another client's p99 during ") + names.at(i),
               "up " + fixed(p99[i + 1] - p99[0], 1) + " ms, from " + fixed(p99[0], 1), "5 ms",
               p99[i + 1] - p99[0] <= 5);
    }
    const auto slow = ops::readSlowLog(node);
    report("Entries in a 10 ms slow log after all those, with 70,000-id sets", std::to_string(slow.size()), "0",
           slow.empty());
}

} // namespace

UNREAD_BENCH(latencyOfAnotherClient)

} // namespace unread::bench

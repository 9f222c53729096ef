#include "bench/bench.h"
#include "support/client_driver.h"

namespace unread::bench {
namespace {

void clientsAgainstTheirLibraries() {
    test::TestFleet servers;
    servers.spec.config.settings.scheme = Scheme::Packed;
    const std::int64_t count = scaled(10'000);
    for (const test::ClientKind kind : test::otherLanguages) {
        const auto client = test::ClientDriver::start(kind);
        client->open(servers.spec);
        const auto micros = [&](const std::string& way) {
            return [&, way] {
                servers.flush();
                const std::string request =
                    "time " + way + " " + servers.server().address() + " " + std::to_string(count);
                return std::stod(client->ask(request)) * 1e6 / static_cast<double>(count);
            };
        };
        const auto times = alternate(5, {micros("ours"), micros("bare"), micros("bits")});
        const auto compare = [&](const char* baseline, double theirs, double target) {
            report("Single record, " + std::string(test::clientKindNames(kind)),
                   fixed(times[0] / theirs) + "× the time of " + baseline + " (" + fixed(times[0], 0) + " against " +
                       fixed(theirs, 0) + " µs)",
                   fixed(target) + "×", times[0] / theirs <= target);
        };
        compare("a bare EVALSHA", times[1], 1.2);
        compare("14 GETBIT, 14 SETBIT, INCR", times[2], 1);
    }
}

} // namespace

UNREAD_BENCH(clientsAgainstTheirLibraries)

} // namespace unread::bench

#pragma once

#include "support/test_fleet.h"

#include <functional>
#include <thread>

namespace unread::bench {

using Seconds = std::chrono::duration<double>;

/// Files a case under the name of its source file, less `_bench.cpp`.
bool registerCase(const char* file, void (*run)()) noexcept;
[[nodiscard]] const std::map<std::string, void (*)()>& cases();

/// `count`, times UNREAD_BENCH_SCALE if that is set.
[[nodiscard]] std::int64_t scaled(std::int64_t count);

[[nodiscard]] Seconds timeOf(const std::function<void()>& work);

/// What the server's process has used so far, from INFO cpu.
[[nodiscard]] Seconds cpuTimeOf(test::TestServer& server);

/// Runs the contenders in turn, `rounds` times over, and gives the median of what each returned.
[[nodiscard]] std::vector<double> alternate(int rounds, const std::vector<std::function<double()>>& contenders);

/// Prints one line of the table. `holds` is empty for a figure without a target.
void report(const std::string& what, const std::string& figure, const std::string& target = {},
            std::optional<bool> holds = {});
[[nodiscard]] std::string fixed(double value, int decimals = 2);

/// Puts that many small lists of `set` on the fleet, five for each user, far faster than the Store could.
void plantSmallSets(test::TestFleet& servers, std::int64_t lists);

/// Another client's view of a server: it sends a PING every millisecond until it is asked for the result.
class LatencyProbe {
public:
    explicit LatencyProbe(const std::string& url);
    /// Stops it.
    [[nodiscard]] double p99Millis();

private:
    std::vector<double> millis_;
    std::jthread thread_;
};

[[nodiscard]] double quantile(std::vector<double> values, double share);

} // namespace unread::bench

#define UNREAD_BENCH(function)                                                                                         \
    [[maybe_unused]] static const bool function##Registered = unread::bench::registerCase(__FILE__, function);

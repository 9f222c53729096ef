#include "bench/bench.h"

#include "demo/population.h"
#include "redis/info.h"
#include "redis/ring.h"

#include <QFileInfo>

#include <iostream>

namespace unread::bench {
namespace {

std::map<std::string, void (*)()>& registeredCases() {
    static std::map<std::string, void (*)()> all;
    return all;
}

constexpr std::string_view plantingScript = R"(
for i = 7, #ARGV do
  for t = 2, 6 do
    local key = 'ur:{' .. ARGV[i] .. '}:s:' .. ARGV[t]
    for n = 1, 1 + (i + t) % 5 do
      redis.call('SADD', key, '5288' .. string.sub(ARGV[i], -9) .. t .. n)
    end
    redis.call('PEXPIRE', key, ARGV[1] - (i * 7919 + t * 104729) % 86400 * 1000)
  end
end)";

} // namespace

bool registerCase(const char* file, void (*run)()) noexcept {
    registeredCases().emplace(QFileInfo(file).fileName().remove("_bench.cpp").toStdString(), run);
    return true;
}

const std::map<std::string, void (*)()>& cases() {
    return registeredCases();
}

std::int64_t scaled(std::int64_t count) {
    const double scale = qEnvironmentVariable("UNREAD_BENCH_SCALE", "1").toDouble();
    return std::max<std::int64_t>(1, std::llround(static_cast<double>(count) * scale));
}

Seconds timeOf(const std::function<void()>& work) {
    const auto start = SteadyClock::now();
    work();
    return SteadyClock::now() - start;
}

Seconds cpuTimeOf(test::TestServer& server) {
    const redis::Info info(server.call({"INFO", "cpu"}).text());
    return Seconds(std::stod(info.text("used_cpu_user").value_or("")) +
                   std::stod(info.text("used_cpu_sys").value_or("")));
}

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(std::min(values.size() - 1, static_cast<std::size_t>(share * static_cast<double>(values.size()))));
}

std::vector<double> alternate(int rounds, const std::vector<std::function<double()>>& contenders) {
    std::vector<std::vector<double>> figures(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            figures[i].push_back(contenders[i]());
        }
    }
    std::vector<double> medians;
    medians.reserve(figures.size());
    for (const auto& runs : figures) {
        medians.push_back(quantile(runs, 0.5));
    }
    return medians;
}

void report(const std::string& what, const std::string& figure, const std::string& target, std::optional<bool> holds) {
    std::cout << "| " << what << " | " << figure << " | " << target
              << (!holds   ? ""
                  : *holds ? ": met"
                           : ": MISSED")
              << " |\n"
              << std::flush;
}

std::string fixed(double value, int decimals) {
    return QString::number(value, 'f', decimals).toStdString();
}

void plantSmallSets(test::TestFleet& servers, std::int64_t lists) {
    constexpr std::size_t usersPerCall = 500;
    const redis::Ring ring(servers.spec.config.servers);
    const auto& types = demo::Population::types();
    servers.spec.config.settings.types = types;
    std::vector<std::vector<std::string>> waiting(servers.size());
    const auto plant = [&](std::size_t shard) {
        redis::Command call{"EVAL", plantingScript, "0", "604800000"};
        servers.server(shard).call(call.addAll(std::span(types).first(5)).addAll(std::exchange(waiting[shard], {})));
    };
    for (std::int64_t number = 0; number < lists / 5; ++number) {
        const std::string user = demo::Population::nameOf(number);
        const std::size_t shard = ring.shardOf(user);
        waiting[shard].push_back(user);
        if (waiting[shard].size() == usersPerCall) {
            plant(shard);
        }
    }
    for (std::size_t shard = 0; shard < servers.size(); ++shard) {
        plant(shard);
    }
}

LatencyProbe::LatencyProbe(const std::string& url)
    : thread_([this, url](const std::stop_token& stop) {
          redis::Client client(test::testSpec({url}).config.servers);
          redis::Node& node = *client.primaries().front();
          // Time runs from when a PING was due, so that a stall counts for every one that it held up.
          for (auto due = SteadyClock::now(); !stop.stop_requested(); due += Millis(1)) {
              std::this_thread::sleep_until(due);
              node.call({"PING"});
              millis_.push_back(Seconds(SteadyClock::now() - due).count() * 1000);
          }
      }) {}

double LatencyProbe::p99Millis() {
    thread_ = {};
    return quantile(millis_, 0.99);
}

} // namespace unread::bench

#include "bench/bench.h"
#include "demo/population.h"
#include "ops/lists/census/census.h"
#include "ops/support/format.h"

namespace unread::bench {
namespace {

/// How often a sample's margin holds the truth. A server seeds its hashing anew when it starts, so the same data on
/// a new server gives an independent sample.
void marginsOfSamples() {
    constexpr int trials = 40;
    test::TestFleet source;
    source.spec.config.settings.types = demo::Population::types();
    demo::loadPopulation(source.open(Scheme::Set)->store(), {}, scaled(2500));
    const auto truth = ops::takeCensus(*source.open(), {.fullSpeed = true});
    source.server().call({"SAVE"});

    std::array<int, 3> held{};
    std::array<std::vector<double>, 3> widths;
    const std::array figures{&ops::Census::users, &ops::Census::lists, &ops::Census::bytes};
    for (int trial = 0; trial < trials; ++trial) {
        test::TestFleet copy(1, {"--dir", source.server().folder()});
        copy.spec.config.settings.types = demo::Population::types();
        while (!attempt([&] { return copy.server().call({"DBSIZE"}); }).ok()) {
            std::this_thread::sleep_for(Millis(20));
        }
        const auto whole = ops::takeCensus(*copy.open(), {.fullSpeed = true});
        const auto sample = ops::takeCensus(*copy.open(), {.sample = truth->lists.value / 10});
        for (std::size_t i = 0; i < figures.size(); ++i) {
            const ops::Estimate estimate = (*sample).*figures.at(i);
            const std::int64_t actual = ((*whole).*figures.at(i)).value;
            held.at(i) += std::abs(estimate.value - actual) <= estimate.margin ? 1 : 0;
            widths.at(i).push_back(static_cast<double>(estimate.margin) / static_cast<double>(actual));
        }
    }
    const std::array names{"users", "lists", "bytes"};
    for (std::size_t i = 0; i < figures.size(); ++i) {
        report(std::string("Error bar on ") + names.at(i) + ", from a tenth of the reference population's sets",
               "held in " + std::to_string(held.at(i)) + " of " + std::to_string(trials) + "; typically ±" +
                   ops::formatPercent(quantile(widths.at(i), 0.5), 0),
               "95%", held.at(i) * 100 >= trials * 95);
    }
}

} // namespace

UNREAD_BENCH(marginsOfSamples)

} // namespace unread::bench

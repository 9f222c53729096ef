#pragma once

#include "ops/jobs/job.h"

#include <QStringList>

namespace unread::test {

enum class Deployment : std::uint8_t {
    Ours,
    CounterStore,
    BeforeCounterStore, ///< The job's fleet has a counter store, and the lists were written without.
    External,
};

/// A small job, and the lists that it finds.
struct Scenario {
    std::string name{};
    Scheme scheme = Scheme::Set;
    ops::JobSpec spec{};
    QString command{}; ///< The same job on the command line.
    Deployment deployment = Deployment::Ours;
    std::optional<Scheme> movesTo{}; ///< For a move's jobs: the scheme of the new fleet, on a server of its own.
    bool bigSets = false;            ///< Some of the sets are saved in pages.
};

/// Every kind of job on every scheme that it applies to.
[[nodiscard]] std::vector<Scenario> allScenarios();

} // namespace unread::test

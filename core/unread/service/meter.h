#pragma once

#include "unread/servers/stats.h"

#include <mutex>

namespace unread {

/// Counts a writer's calls. Thread-safe.
class Meter {
public:
    using Figure = std::int64_t CallCounts::*;

    /// What became of one item of a call.
    struct Outcome {
        std::string_view type{};
        Figure figure = nullptr; ///< Null for a look-up, and for a failure.
        const Error* error = nullptr;
    };

    explicit Meter(const Config& config) : config_(config) {}

    /// Counts a call that has just ended. An item that was refused before it was sent is left out.
    void note(SteadyClock::time_point began, std::span<const Outcome> outcomes);
    [[nodiscard]] Stats stats() const;

private:
    void noteFailure(const Error& error);

    const Config& config_;
    SteadyClock::time_point started_ = SteadyClock::now();
    mutable std::mutex mutex_;
    Stats stats_;
};

} // namespace unread

#pragma once

#include "redis/options.h"

namespace unread::cli {

struct Progress {
    std::string activity{}; ///< "Scanning".
    std::string unit{};     ///< "keys". Empty for bytes.
    std::int64_t done = 0;
    std::int64_t total = 0;            ///< 0 while that is not known.
    std::optional<double> perSecond{}; ///< If empty, the average since the line was made.
};

/// Progress with its rate and the time left, on standard error. A terminal has one line that is redrawn and finally
/// erased; anything else gets a line every few seconds. Work that ends at once shows nothing.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const Progress& progress);

private:
    bool terminal_;
    bool drawn_ = false;
    SteadyClock::time_point started_ = SteadyClock::now();
    SteadyClock::time_point due_;
};

} // namespace unread::cli

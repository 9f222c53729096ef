#pragma once

#include "redis/options.h"

#include <mutex>
#include <vector>

namespace unread::redis {

/// How pipelines go to a distant server: in slices that follow each other on one connection without waiting for
/// replies. The server then works in short bursts, and a whole pipeline pays for one round trip. Thread-safe.
class PipelineSlicer {
public:
    using Duration = SteadyClock::duration;

    /// Applies a slicer, or none, to what this thread sends until the scope ends.
    class Scope {
    public:
        explicit Scope(PipelineSlicer* slicer);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        PipelineSlicer* outer_;
    };

    /// The server's time for what was sent.
    struct Load {
        Duration total{0};
        Duration perSlice{0}; ///< The median, in the pipeline where that was longest.
    };

    PipelineSlicer(std::size_t sliceCount, Duration sliceInterval, std::size_t mostUnanswered)
        : slices(sliceCount), interval(sliceInterval), ahead(mostUnanswered) {}

    /// Null outside a scope.
    [[nodiscard]] static PipelineSlicer* current();

    /// Takes the server's time for each slice of one pipeline.
    void note(std::vector<Duration> times);
    [[nodiscard]] Load load() const;

    const std::size_t slices;
    const Duration interval; ///< From the start of one slice to that of the next.
    const std::size_t ahead; ///< How many slices may be unanswered.

private:
    mutable std::mutex mutex_;
    Load load_;
};

} // namespace unread::redis

#include "redis/pipeline_slicer.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace unread::redis {
namespace {

PipelineSlicer*& spacingOfThread() {
    thread_local PipelineSlicer* slicer = nullptr;
    return slicer;
}

} // namespace

PipelineSlicer::Scope::Scope(PipelineSlicer* slicer) : outer_(std::exchange(spacingOfThread(), slicer)) {}

PipelineSlicer::Scope::~Scope() {
    spacingOfThread() = outer_;
}

PipelineSlicer* PipelineSlicer::current() {
    return spacingOfThread();
}

void PipelineSlicer::note(std::vector<Duration> times) {
    if (times.empty()) {
        return;
    }
    std::ranges::sort(times);
    const std::lock_guard lock(mutex_);
    load_.total += std::reduce(times.begin(), times.end());
    load_.perSlice = std::max(load_.perSlice, times[times.size() / 2]);
}

PipelineSlicer::Load PipelineSlicer::load() const {
    const std::lock_guard lock(mutex_);
    return load_;
}

} // namespace unread::redis

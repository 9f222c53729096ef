#pragma once

#include <utility>

namespace unread::redis {

/// While it lives, servers take no write from this thread, or from those that it starts with inParallel().
class ReadOnlyScope {
public:
    explicit ReadOnlyScope(bool readOnly = true) : outer_(std::exchange(flag(), readOnly)) {}
    ReadOnlyScope(const ReadOnlyScope&) = delete;
    ReadOnlyScope& operator=(const ReadOnlyScope&) = delete;
    ~ReadOnlyScope() { flag() = outer_; }

    [[nodiscard]] static bool active() { return flag(); }

private:
    static bool& flag() {
        thread_local bool readOnly = false;
        return readOnly;
    }

    bool outer_;
};

} // namespace unread::redis

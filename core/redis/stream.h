#pragma once

#include "redis/options.h"

#include <span>
#include <string_view>

namespace unread::redis {

/// A byte stream to one server. No call outlasts its deadline or raises SIGPIPE; failures throw Unreachable.
class Stream {
public:
    Stream() = default;
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    virtual ~Stream() = default;

    virtual void write(std::string_view bytes, Deadline deadline) = 0;
    /// Waits for at least one byte, and returns how many it put into `buffer`.
    virtual std::size_t read(std::span<char> buffer, Deadline deadline) = 0;
    /// Whether a read would not wait, because bytes have come or the peer has closed its end.
    [[nodiscard]] virtual bool readable() = 0;
};

} // namespace unread::redis

#pragma once

#include "redis/stream.h"

#include <memory>
#include <utility>

namespace unread::redis {

/// Owns a file descriptor, and keeps it from the programs that this one starts.
class Descriptor {
public:
    explicit Descriptor(int fd = -1);
    Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int get() const { return fd_; }

private:
    int fd_;
};

class Socket : public Stream {
public:
    explicit Socket(Descriptor descriptor);

    /// Connects over TCP, trying each address of the name, or to a Unix socket.
    static std::unique_ptr<Socket> connect(const Address& address, Millis timeout);

    void write(std::string_view bytes, Deadline deadline) override;
    std::size_t read(std::span<char> buffer, Deadline deadline) override;
    [[nodiscard]] bool readable() override;

private:
    Descriptor descriptor_;
};

} // namespace unread::redis

#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace unread::redis {

struct Address {
    std::string host{};     ///< A name, a bare IP address, or the path of a Unix socket.
    std::uint16_t port = 0; ///< 0 for a Unix socket.

    [[nodiscard]] bool isUnixSocket() const { return port == 0; }
    /// `host:port`, `[::1]:port` or the path.
    [[nodiscard]] std::string text() const;

    bool operator==(const Address&) const = default;
};

struct Credentials {
    std::string user{}; ///< Empty for the default user.
    std::string password{};

    bool operator==(const Credentials&) const = default;
};

/// What one URL says.
struct Endpoint {
    Address address{};
    bool tls = false;
    Credentials credentials{};
    int database = 0;

    /// The URL, always without the password.
    [[nodiscard]] std::string url() const;
    /// How output names the instance: the address, and `/N` for a database other than 0.
    [[nodiscard]] std::string label() const;

    bool operator==(const Endpoint&) const = default;
};

/// Reads `redis[s]://[user[:password]@]host[:port][/db]`, a bare `host[:port]`, `unix://[user[:password]@]/path[?db=N]`
/// or a bare `/path`. An error names the faulty part without quoting it, since it may be a misplaced password.
[[nodiscard]] Endpoint parseUrl(std::string_view url);

} // namespace unread::redis

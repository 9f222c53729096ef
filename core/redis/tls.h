#pragma once

#include "redis/stream.h"

#include <memory>

struct ssl_ctx_st;

namespace unread::redis {

/// The loaded authorities and client certificate of one group of servers.
class TlsContext {
public:
    /// Throws InvalidInput if a file cannot be loaded.
    explicit TlsContext(const TlsOptions& options);

    /// Shakes hands over `transport`, verifying the certificate for `host` or the configured server name.
    [[nodiscard]] std::unique_ptr<Stream> secure(std::unique_ptr<Stream> transport, const std::string& host,
                                                 Deadline deadline) const;

private:
    std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> context_;
    std::string serverName_;
};

} // namespace unread::redis

#pragma once

#include "redis/stream.h"

#include <memory>

namespace unread::redis {

/// How long the first reply through a new tunnel may take, the SSH login included.
inline constexpr Millis sshLoginTime{12000};

/// A stream to `target` through the system's `ssh -W`, so that the user's config, agent and known hosts apply.
/// It opens no local port, and `ssh` ends when its stream closes, even if this process is killed.
[[nodiscard]] std::unique_ptr<Stream> openSshTunnel(const SshOptions& options, const Address& target);

} // namespace unread::redis

#pragma once

#include "ops/support/child_process.h"
#include "redis/client.h"

#include <QTemporaryDir>

namespace unread::demo {

using ops::ChildProcess;

/// A loopback port that was free a moment ago.
[[nodiscard]] std::uint16_t freePort();

/// A real server on loopback that saves nothing.
class LocalServer {
public:
    /// `arguments` follow ours, as in `{"--maxmemory", "8mb"}`, and `%PORT%` in them is the port.
    /// `config` is the text of a configuration file, which a sentinel needs. Returns once the port is open.
    explicit LocalServer(QStringList arguments = {}, const QString& config = {});

    [[nodiscard]] std::uint16_t port() const { return port_; }
    [[nodiscard]] std::string address() const;
    [[nodiscard]] std::string url() const { return "redis://" + address(); }
    [[nodiscard]] QString folder() const { return folder_.path(); }

    void signal(int number);
    void kill();
    enum class From : bool { Nothing, SavedFile };
    /// Kills it, and starts it again on the same port.
    void restart(From from = From::Nothing);

private:
    [[nodiscard]] bool launch();
    [[nodiscard]] Error startFailure() const;

    QStringList arguments_;
    bool hasConfig_;
    QTemporaryDir folder_;
    std::uint16_t port_ = 0;
    std::optional<ChildProcess> process_;
};

} // namespace unread::demo

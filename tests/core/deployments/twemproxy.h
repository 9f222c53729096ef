#pragma once

#include "support/exercise.h"
#include "support/unreadctl.h"

namespace unread::test {

/// conda-forge has no twemproxy.
#define SKIP_WITHOUT_TWEMPROXY()                                                                                       \
    if (qEnvironmentVariableIsSet("UNREAD_TOOLS") && toolPath("nutcracker").isEmpty())                                 \
    QSKIP("twemproxy is not installed.")

/// A real twemproxy before the servers, with their names and weights from the spec.
class Twemproxy {
public:
    explicit Twemproxy(const redis::ServerOptions& servers, const std::string& extra = {}) {
        std::string config =
            "pool:\n  listen: 127.0.0.1:" + std::to_string(port_) + "\n  redis: true\n" + extra + "  servers:\n";
        for (std::size_t i = 0; i < servers.endpoints.size(); ++i) {
            config += "   - " + servers.endpoints[i].label() + ":" +
                      std::to_string(servers.shardWeights.empty() ? 1 : servers.shardWeights[i]) +
                      (servers.shardNames.empty() ? "" : " " + servers.shardNames[i]) + "\n";
        }
        const QString name = QString::number(port_);
        process_.emplace(toolPath("nutcracker"),
                         QStringList{"-c", scratchFile(config, name + ".yml"), "-a", "127.0.0.1", "-s",
                                     QString::number(demo::freePort())},
                         scratchFile("", name + ".log"));
        waitUntil("the proxy listens", [this] { return !call({"PING"}).isNil(); });
    }

    [[nodiscard]] std::string url() const { return "redis://127.0.0.1:" + std::to_string(port_); }
    redis::Reply call(const redis::Command& command) { return client_.seeds().front()->call(command); }

private:
    std::uint16_t port_ = demo::freePort();
    redis::Client client_{testSpec({url()}).config.servers};
    std::optional<demo::ChildProcess> process_;
};

} // namespace unread::test

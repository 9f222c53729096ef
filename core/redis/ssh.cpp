#include "redis/ssh.h"

#include "redis/socket.h"
#include "words/common.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

// POSIX leaves it to programs to declare this.
extern "C" char** environ; // NOLINT(readability-redundant-declaration)

namespace unread::redis {
namespace {

constexpr auto cannotStartSshText = WORDING("cannotStartSsh", "cannot start ssh: %1");

std::pair<Descriptor, Descriptor> socketPair() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        throw Error(ErrorKind::Unreachable, cannotStartSshText(std::system_category().message(errno)));
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

pid_t spawnSsh(const SshOptions& options, const Address& target, int data, int messages) {
    std::vector<std::string> words{
        "ssh", "-o", "BatchMode=yes", "-o", "ConnectTimeout=10", "-o", "ServerAliveInterval=30", "-W", target.text()};
    if (!options.configFile.empty()) {
        words.insert(words.end(), {"-F", options.configFile});
    }
    words.insert(words.end(), {"--", options.destination});
    std::vector<char*> argv(words.size() + 1, nullptr);
    std::transform(words.begin(), words.end(), argv.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, data, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, data, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    // Its own process group: Ctrl+C must stop a job in good order, not cut the tunnel under it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const int code = posix_spawnp(&child, "ssh", &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) {
        throw Error(ErrorKind::Unreachable, cannotStartSshText(std::system_category().message(code)));
    }
    return child;
}

class SshTunnel : public Stream {
public:
    SshTunnel(pid_t child, Descriptor data, Descriptor messages)
        : child_(child), data_(std::move(data)), messages_(std::move(messages)) {}

    ~SshTunnel() override {
        ::kill(child_, SIGKILL);
        while (::waitpid(child_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    void write(std::string_view bytes, Deadline deadline) override {
        try {
            data_.write(bytes, deadline);
        } catch (const Error& error) {
            throw explained(error);
        }
    }

    std::size_t read(std::span<char> buffer, Deadline deadline) override {
        try {
            return data_.read(buffer, deadline);
        } catch (const Error& error) {
            throw explained(error);
        }
    }

    [[nodiscard]] bool readable() override { return data_.readable(); }

private:
    /// What ssh itself said, such as "Host key verification failed", is the real cause.
    Error explained(const Error& error) {
        std::array<char, 2048> buffer{};
        const auto size = attempt([&] { return messages_.read(buffer, SteadyClock::now() + Millis(50)); });
        if (!size.ok()) {
            return error;
        }
        std::vector<std::string> said;
        for (const auto line : split(trimmed({buffer.data(), size.value()}), '\n')) {
            said.push_back(printable(trimmed(line)));
        }
        return {ErrorKind::Unreachable,
                WORDING("tunnelFailed", "the SSH tunnel failed: %1")(words::joined(said, words::then))};
    }

    pid_t child_;
    Socket data_;
    Socket messages_;
};

} // namespace

std::unique_ptr<Stream> openSshTunnel(const SshOptions& options, const Address& target) {
    auto [data, childData] = socketPair();
    auto [messages, childMessages] = socketPair();
    const pid_t child = spawnSsh(options, target, childData.get(), childMessages.get());
    return std::make_unique<SshTunnel>(child, std::move(data), std::move(messages));
}

} // namespace unread::redis

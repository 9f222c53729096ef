#include "demo/local_server.h"

#include <QFile>
#include <QRandomGenerator>
#include <QStandardPaths>

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <deque>
#include <future>
#include <system_error>
#include <thread>

namespace unread::demo {
namespace {

/// The kernel sends the parent-death signal when the thread that forked ends, not the process. So all children
/// come from this one thread, which never ends.
class ForkingThread {
public:
    static pid_t run(std::function<pid_t()> work) {
        static auto* const self = new ForkingThread;
        std::packaged_task<pid_t()> task(std::move(work));
        auto result = task.get_future();
        {
            const std::lock_guard lock(self->mutex_);
            self->tasks_.push_back(std::move(task));
        }
        self->wake_.notify_one();
        return result.get();
    }

private:
    ForkingThread() {
        std::thread([this] {
            sigset_t all;
            sigfillset(&all);
            pthread_sigmask(SIG_SETMASK, &all, nullptr);
            for (std::unique_lock lock(mutex_);; tasks_.pop_front()) {
                wake_.wait(lock, [this] { return !tasks_.empty(); });
                tasks_.front()();
            }
        }).detach();
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::packaged_task<pid_t()>> tasks_;
};

/// Runs between fork and exec, so it makes only async-signal-safe calls. A failure leaves its mark in the log.
[[noreturn]] void becomeChild(pid_t parent, int log, char* const* words) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() == parent) {
        setpgid(0, 0); // Ctrl-C is for the parent, which then ends its children in order.
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        closefrom(STDERR_FILENO + 1);
        for (int number = 1; number < NSIG; ++number) {
            (void)std::signal(number, SIG_DFL);
        }
        sigset_t none;
        sigemptyset(&none);
        pthread_sigmask(SIG_SETMASK, &none, nullptr);
        execv(words[0], words);
        constexpr std::string_view failure = "the program could not be executed\n";
        [[maybe_unused]] const auto written = write(STDERR_FILENO, failure.data(), failure.size());
    }
    _exit(127);
}

bool canBind(std::uint16_t port) {
    const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    const bool bound = bind(probe, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    close(probe);
    return bound;
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

ChildProcess::ChildProcess(const QString& program, const QStringList& arguments, const QString& log) {
    const QString path = QStandardPaths::findExecutable(program);
    if (path.isEmpty()) {
        throw Error(ErrorKind::Unsupported, "cannot find the program " + inQuotes(program.toStdString()));
    }
    QByteArrayList encoded{QFile::encodeName(path)};
    for (const QString& argument : arguments) {
        encoded += QFile::encodeName(argument);
    }
    std::vector<char*> words;
    for (QByteArray& word : encoded) {
        words.push_back(word.data());
    }
    words.push_back(nullptr);
    QFile output(log);
    if (!output.open(QIODevice::WriteOnly)) {
        throw Error(ErrorKind::Storage, ("cannot write " + log + ": " + output.errorString()).toStdString());
    }
    id_ = ForkingThread::run([&, parent = getpid(), descriptor = output.handle()] {
        const pid_t child = fork();
        if (child == 0) {
            becomeChild(parent, descriptor, words.data());
        } else if (child < 0) {
            throw Error(ErrorKind::Unsupported, "cannot start a process: " + std::system_category().message(errno));
        }
        return child;
    });
}

ChildProcess::~ChildProcess() {
    signal(SIGKILL);
    while (!reaped_ && waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool ChildProcess::running() {
    reaped_ = reaped_ || waitpid(id_, nullptr, WNOHANG) != 0;
    return !reaped_;
}

void ChildProcess::signal(int number) {
    if (running()) {
        ::kill(id_, number);
    }
}

std::uint16_t freePort() {
    // A cluster node also takes its port plus 10000. Both stay below 32768, where outgoing connections get theirs.
    for (int tries = 0; tries < 1000; ++tries) {
        const auto port = static_cast<std::uint16_t>(QRandomGenerator::system()->bounded(12000, 22000));
        if (canBind(port) && canBind(static_cast<std::uint16_t>(port + 10000))) {
            return port;
        }
    }
    throw Error(ErrorKind::Unsupported, "cannot find a free port on 127.0.0.1");
}

LocalServer::LocalServer(QStringList arguments, const QString& config)
    : arguments_(std::move(arguments)), hasConfig_(!config.isEmpty()) {
    QFile file(folder_.filePath("server.conf"));
    if (!folder_.isValid() || !file.open(QIODevice::WriteOnly) || file.write(config.toUtf8() + '\n') < 0) {
        throw Error(ErrorKind::Storage, "cannot write to the temporary folder");
    }
    file.close();
    for (int tries = 0; tries < 5; ++tries) {
        port_ = freePort();
        if (launch()) {
            return;
        }
    }
    throw startFailure();
}

std::string LocalServer::address() const {
    return "127.0.0.1:" + std::to_string(port_);
}

void LocalServer::signal(int number) {
    if (process_) {
        process_->signal(number);
    }
}

void LocalServer::kill() {
    process_.reset();
}

void LocalServer::restart() {
    kill();
    QFile::remove(folder_.filePath("dump.rdb"));
    if (!launch()) {
        throw startFailure();
    }
}

bool LocalServer::launch() {
    QStringList words{"--port", "%PORT%", "--bind", "127.0.0.1", "--dir", folder()};
    if (hasConfig_) {
        words.prepend(folder_.filePath("server.conf"));
    }
    if (!arguments_.contains("--sentinel")) {
        words += {"--save", "", "--appendonly", "no"};
    }
    words += arguments_;
    words.replaceInStrings("%PORT%", QString::number(port_));
    const QString log = folder_.filePath("server.log");
    process_.emplace(qEnvironmentVariable("UNREAD_REDIS_SERVER", "redis-server"), words, log);
    // The log tells that the port is this server's. A connection could reach another that took it first.
    const auto deadline = SteadyClock::now() + std::chrono::seconds(30);
    while (process_->running() && SteadyClock::now() < deadline) {
        const QByteArray said = contentsOf(log).toLower();
        if (said.contains("ready to accept connections") || said.contains("sentinel id is")) {
            return true;
        }
        std::this_thread::sleep_for(Millis(5));
    }
    process_.reset();
    return false;
}

Error LocalServer::startFailure() const {
    const QByteArray lastWords = contentsOf(folder_.filePath("server.log")).right(400).simplified();
    return {ErrorKind::Unreachable, "the server at " + address() + " did not start: " + lastWords.toStdString()};
}

} // namespace unread::demo

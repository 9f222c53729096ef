#pragma once

#include <QProcess>

#include <sys/types.h>

namespace unread::ops {

/// A QProcess that any thread can own, and that is killed when this process dies, even by SIGKILL.
class ChildProcess {
public:
    /// Its output goes to the file `log`. Throws if it cannot start.
    ChildProcess(const QString& program, const QStringList& arguments, const QString& log);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] bool running();
    void signal(int number);

private:
    pid_t id_ = 0;
    std::unique_ptr<QProcess> process_;
};

/// `UNREAD_REDIS_SERVER`, or else `redis-server`.
[[nodiscard]] QString redisServerProgram();

/// What a process has written to its log so far.
[[nodiscard]] QByteArray readLog(const QString& path);

} // namespace unread::ops

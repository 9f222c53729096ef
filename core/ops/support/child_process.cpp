#include "ops/support/child_process.h"

#include "ops/support/async.h"
#include "platform/system.h"
#include "redis/error.h"
#include "redis/text.h"
#include "words/common.h"

#include <QFile>
#include <QStandardPaths>
#include <QThreadPool>

#include <unistd.h>

#include <csignal>

namespace unread::ops {
namespace {

/// Becomes the program, and leaves a shell in its process group that waits for the end of standard input. That is a
/// pipe from this process, which closes however this process ends. The shell then kills the group.
constexpr auto killedWithParent = R"(exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL -- -$$; } & exec "$@" 3<&-)";

/// A QProcess belongs to the thread that made it. So they all live on this one, which never ends.
void onParentThread(const std::function<void()>& work) {
    static QThreadPool* const pool = [] {
        auto* one = new QThreadPool;
        one->setMaxThreadCount(1);
        one->setExpiryTimeout(-1);
        return one;
    }();
    runAndWait(*pool, work);
}

/// Runs between fork and exec, so it makes only async-signal-safe calls.
void becomeChild() {
    setpgid(0, 0); // Ctrl-C is for the parent, which then ends its children in order.
    platform::closeOtherDescriptorsOnExec();
    for (int number = 1; number < NSIG; ++number) {
        (void)std::signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

} // namespace

ChildProcess::ChildProcess(const QString& program, const QStringList& arguments, const QString& log) {
    const QString path = QStandardPaths::findExecutable(program);
    if (path.isEmpty()) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("noSuchProgram", "cannot find the program %1")(inQuotes(program.toStdString())));
    }
    onParentThread([&] {
        auto process = std::make_unique<QProcess>();
        process->setStandardOutputFile(log);
        process->setProcessChannelMode(QProcess::MergedChannels);
        process->setChildProcessModifier(becomeChild);
        process->start("/bin/sh", QStringList{"-c", killedWithParent, "sh", path} + arguments);
        if (!process->waitForStarted()) {
            throw Error(ErrorKind::Unsupported,
                        WORDING("cannotFork", "cannot start a process: %1")(process->errorString().toStdString()));
        }
        id_ = static_cast<pid_t>(process->processId());
        process_ = std::move(process);
    });
}

ChildProcess::~ChildProcess() {
    onParentThread([this] {
        process_->kill();
        process_->waitForFinished(-1);
        process_.reset();
    });
}

bool ChildProcess::running() {
    bool alive = false;
    onParentThread([&] { alive = !process_->waitForFinished(0) && process_->state() == QProcess::Running; });
    return alive;
}

void ChildProcess::signal(int number) {
    if (running()) {
        ::kill(id_, number);
    }
}

QString redisServerProgram() {
    return qEnvironmentVariable("UNREAD_REDIS_SERVER", "redis-server");
}

QByteArray readLog(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace unread::ops

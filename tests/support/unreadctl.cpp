#include "support/unreadctl.h"

#include "ops/support/paths.h"

#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <thread>
#include <unistd.h>

namespace unread::test {

QJsonValue CliResult::json() const {
    const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(out));
    if (!document.isObject()) {
        QTest::qFail(("not one JSON object: " + out + err).c_str(), __FILE__, __LINE__);
    }
    return document.object();
}

Unreadctl::Unreadctl(const QStringList& arguments, const QStringList& environment, const std::string& terminal) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.remove("UNREAD_PASSWORD");
    variables.insert("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    for (const QString& setting : environment) {
        variables.insert(setting.section('=', 0, 0), setting.section('=', 1));
    }
    setProcessEnvironment(variables);
    setChildProcessModifier([terminal] {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (!terminal.empty()) {
            // The first terminal that a session's leader opens becomes its own.
            ::open(terminal.c_str(), O_RDWR);
        }
    });
    start(QCoreApplication::applicationDirPath() + "/unreadctl", arguments);
    waitForStarted();
}

Unreadctl::~Unreadctl() {
    if (state() != NotRunning) {
        kill();
        waitForFinished();
    }
}

void Unreadctl::signal(int number) {
    if (processId() > 0) {
        ::kill(static_cast<pid_t>(processId()), number);
    }
}

CliResult Unreadctl::finish(std::string_view input) {
    constexpr int patienceMillis = 120'000;
    if (!input.empty()) {
        write(input.data(), std::ssize(input));
    }
    closeWriteChannel();
    waitForFinished(patienceMillis);
    return {state() == NotRunning && exitStatus() == NormalExit ? exitCode() : -1,
            readAllStandardOutput().toStdString(), readAllStandardError().toStdString()};
}

QString scratchFile(std::string_view contents, const QString& name) {
    static const QTemporaryDir folder;
    static std::atomic<int> count = 0;
    QString path = folder.filePath(QString::number(++count) + "/" + name);
    // A file's time can be a tick of the kernel behind, and an export must not seem older than what came before it.
    std::this_thread::sleep_for(std::chrono::milliseconds(12));
    ops::writeFileAtomically(path, contents);
    return path;
}

std::string contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

} // namespace unread::test

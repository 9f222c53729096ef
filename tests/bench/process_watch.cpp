#include "bench/process_watch.h"

#include <QDir>

#include <ctime>
#include <fstream>

namespace unread::bench {

double megabytesOf(qint64 process, const char* field) {
    std::ifstream status("/proc/" + std::to_string(process) + "/status");
    double kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word.starts_with(field)) {
            status >> kibibytes;
        }
    }
    return kibibytes * 1024 / 1e6;
}

Seconds cpuTimeOf(qint64 process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(static_cast<pid_t>(process), &clock) != 0 || clock_gettime(clock, &time) != 0) {
        throw Error(ErrorKind::Server, "the program has ended");
    }
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::int64_t descriptorsOf(qint64 process) {
    return QDir(QString("/proc/%1/fd").arg(process))
        .entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)
        .size();
}

Program::Program(const QString& name, const QStringList& arguments, const QString& loggingRules) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_LOGGING_RULES", loggingRules);
    setProcessEnvironment(environment);
    setProcessChannelMode(MergedChannels);
    start(UNREAD_BINARY_DIR "/bin/" + name, arguments);
    waitForStarted();
}

Program::~Program() {
    kill();
    waitForFinished();
}

void Program::letRun(Seconds time) {
    if (state() == NotRunning || waitForFinished(static_cast<int>(time.count() * 1000))) {
        throw Error(ErrorKind::Server, "the program ended: " + readAll().right(500).toStdString());
    }
}

} // namespace unread::bench

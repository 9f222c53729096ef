#pragma once

#include "bench/bench.h"

#include <QProcess>

namespace unread::bench {

/// A field of a process's status that is given in kB, such as VmRSS or its peak VmHWM, in MB. 0 once it has ended.
[[nodiscard]] double megabytesOf(qint64 process, const char* field);
[[nodiscard]] Seconds cpuTimeOf(qint64 process);
[[nodiscard]] std::int64_t descriptorsOf(qint64 process);

/// One of our programs, which is killed when this goes.
class Program : public QProcess {
public:
    Program(const QString& name, const QStringList& arguments, const QString& loggingRules = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() override;

    /// Throws if it ends before that time has passed.
    void letRun(Seconds time);
};

} // namespace unread::bench

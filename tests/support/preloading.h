#pragma once

#include <QByteArray>

namespace unread::test {

/// While it lives, the processes that start have that library preloaded too.
class Preloading {
public:
    explicit Preloading(const QByteArray& library) { qputenv("LD_PRELOAD", (before_ + ' ' + library).trimmed()); }
    Preloading(const Preloading&) = delete;
    Preloading& operator=(const Preloading&) = delete;
    ~Preloading() { qputenv("LD_PRELOAD", before_); }

private:
    QByteArray before_ = qgetenv("LD_PRELOAD");
};

} // namespace unread::test

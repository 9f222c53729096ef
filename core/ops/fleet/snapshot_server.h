#pragma once

#include "ops/support/child_process.h"
#include "redis/client.h"
#include "unread/schemes/clock.h"

#include <QTemporaryDir>

#include <stop_token>

namespace unread::ops {

/// A throw-away redis-server with one RDB file loaded. It listens only on a Unix socket in a private folder, never
/// writes to the file, and ends with this object or this process.
class SnapshotServer {
public:
    /// Returns once the file is loaded. Throws InvalidInput for a file that the server cannot load, Unsupported if
    /// there is no server program, or Cancelled.
    SnapshotServer(const QString& file, const std::stop_token& stop);

    [[nodiscard]] const QString& file() const { return file_; }
    [[nodiscard]] Timestamp taken() const { return taken_; }
    /// Whether the file is from before 7.2, and the server is not. They then differ much in what a set takes.
    [[nodiscard]] bool isLaterThanFile() const { return isLater_; }
    /// What the server that saved the file said of its version, and of its memory if it did.
    [[nodiscard]] const std::string& savedBy() const { return savedBy_; }
    [[nodiscard]] std::int64_t savedBytes() const { return savedBytes_; }
    /// With the database that has the most keys.
    [[nodiscard]] const redis::Endpoint& endpoint() const { return endpoint_; }

    /// Drops the keys of that database whose lifetimes have run out, and names each. Call it once, before any read.
    void dropExpired(int database, const std::function<void(const std::string& key)>& dropped,
                     const std::stop_token& stop);

private:
    void awaitLoading(const QString& log, const std::stop_token& stop);
    [[nodiscard]] redis::ServerOptions options(int database) const;

    QString file_;
    QTemporaryDir folder_;
    std::optional<ChildProcess> process_;
    redis::Endpoint endpoint_;
    Timestamp taken_;
    bool isLater_ = false;
    std::string savedBy_;
    std::int64_t savedBytes_ = 0;
};

} // namespace unread::ops

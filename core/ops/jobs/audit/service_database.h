#pragma once

#include "ops/jobs/truth_source.h"

#include <QSqlRecord>
#include <QVariant>

#include <memory>
#include <mutex>
#include <stop_token>

namespace unread::ops {

enum class SqlDialect : std::uint8_t { PostgreSql, MySql, Sqlite };

struct SqlAnswer {
    QSqlRecord columns{};
    std::vector<QVariantList> rows{};
};

/// One connection to the service's database, as a guest: each query runs in a read-only transaction under a time
/// limit. No message has the host, the user or the password in it. Thread-safe.
class ServiceDatabase {
public:
    static constexpr std::chrono::seconds statementTimeout{10};

    /// With `paced`, the database rests after each query for as long as that took.
    ServiceDatabase(const DatabaseSpec& spec, std::stop_token stop, bool paced);
    ServiceDatabase(const ServiceDatabase&) = delete;
    ServiceDatabase& operator=(const ServiceDatabase&) = delete;
    ~ServiceDatabase();

    [[nodiscard]] SqlDialect dialect() const { return dialect_; }
    /// Throws InvalidInput if the database refuses the statement, Unreachable, Unsupported or Cancelled.
    SqlAnswer ask(const QString& statement, const QVariantList& values = {});

private:
    class Connection;

    SqlDialect dialect_;
    std::stop_token stop_;
    bool paced_;
    std::mutex turn_;
    std::chrono::steady_clock::time_point restedAt_;
    std::shared_ptr<Connection> connection_;
};

} // namespace unread::ops

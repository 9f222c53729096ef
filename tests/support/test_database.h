#pragma once

#include "demo/local_server.h"
#include "ops/jobs/truth_source.h"

#include <QSqlDatabase>

namespace unread::test {

enum class DatabaseKind : std::uint8_t { Sqlite, PostgreSql, MariaDb };

/// A real database, on loopback, with the table `messages (user_id, type, id, sent_at, is_read)`.
class TestDatabase {
public:
    static constexpr const char* password = "s3cret pa$$/@word";
    static constexpr const char* query = "SELECT user_id, type, id, sent_at FROM messages WHERE is_read = 0";

    /// One that can write, for the thread that makes it.
    class Connection {
    public:
        explicit Connection(const TestDatabase& database);
        Connection(const Connection&) = delete;
        Connection& operator=(const Connection&) = delete;
        ~Connection();

        /// Gives the first value of the answer. Throws if it fails.
        QVariant run(const QString& statement, const QVariantList& values = {});
        void add(const std::string& user, const std::string& type, const std::string& id, Timestamp sent);

    private:
        DatabaseKind kind_;
        QSqlDatabase database_;
    };

    explicit TestDatabase(DatabaseKind kind);
    TestDatabase(const TestDatabase&) = delete;
    TestDatabase& operator=(const TestDatabase&) = delete;
    ~TestDatabase();

    /// Without the password.
    [[nodiscard]] std::string url() const;
    [[nodiscard]] ops::DatabaseSpec spec(const std::string& ownQuery = query) const {
        return {url(), ownQuery, password};
    }
    [[nodiscard]] std::uint16_t port() const { return port_; }
    void signal(int number) { process_->signal(number); }

private:
    /// Neither server runs as root.
    [[nodiscard]] QStringList asServer(const QStringList& command) const;
    void prepare(const QStringList& command) const;
    [[nodiscard]] QString fileWith(const QString& name, const QString& text) const;

    DatabaseKind kind_;
    QTemporaryDir folder_;
    std::uint16_t port_ = demo::freePort();
    std::optional<demo::ChildProcess> process_;
};

} // namespace unread::test

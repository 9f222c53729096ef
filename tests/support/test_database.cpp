#include "support/test_database.h"

#include "ops/support/paths.h"
#include "support/exercise.h"

#include <QSqlError>
#include <QSqlQuery>

#include <csignal>
#include <unistd.h>

namespace unread::test {
namespace {

constexpr uid_t nobody = 65534;

QString postgresProgram(const QString& name) {
    const QFileInfoList versions = QDir("/usr/lib/postgresql").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    const QString path = toolPath(name);
    return path.isEmpty() && !versions.empty() ? versions.back().filePath() + "/bin/" + name : path;
}

} // namespace

TestDatabase::TestDatabase(DatabaseKind kind) : kind_(kind) {
    if (kind != DatabaseKind::Sqlite && getuid() == 0 && chown(qPrintable(folder_.path()), nobody, nobody) != 0) {
        throw std::runtime_error("cannot hand the database its folder");
    }
    const QString data = folder_.filePath("data");
    QStringList server;
    if (kind == DatabaseKind::PostgreSql) {
        prepare({postgresProgram("initdb"), "-D", data, "-U", "reader", "-A", "scram-sha-256", "-E", "UTF8",
                 "--no-locale", "--no-sync", "--pwfile", fileWith("password", password)});
        server = {postgresProgram("postgres"),
                  "-D",
                  data,
                  "-h",
                  "127.0.0.1",
                  "-p",
                  QString::number(port_),
                  "-k",
                  "",
                  "-F",
                  "-c",
                  "timezone=Asia/Shanghai",
                  "-c",
                  "shared_buffers=16MB"};
    } else if (kind == DatabaseKind::MariaDb) {
        const QStringList options{"--no-defaults", "--datadir=" + data, "--innodb-log-file-size=8M",
                                  "--innodb-flush-log-at-trx-commit=0"};
        prepare(QStringList{"mariadb-install-db"} + options << "--skip-test-db"
                                                            << "--skip-name-resolve");
        const QString first = QString("CREATE DATABASE app CHARACTER SET utf8mb4;\nCREATE USER reader@'127.0.0.1' "
                                      "IDENTIFIED BY '%1';\nGRANT ALL ON app.* TO reader@'127.0.0.1';\n")
                                  .arg(password);
        server = QStringList{toolPath("mariadbd")} + options
                 << "--bind-address=127.0.0.1"
                 << "--port=" + QString::number(port_) << "--skip-name-resolve"
                 << "--socket=" + folder_.filePath("socket") << "--default-time-zone=+08:00"
                 << "--init-file=" + fileWith("first.sql", first);
    }
    if (!server.empty()) {
        server = asServer(server);
        process_.emplace(server.front(), server.mid(1), folder_.filePath("server.log"));
    }
    waitUntil("the database is up", [&] { return Connection(*this).run("SELECT 1") == 1; });
    const QString time = kind == DatabaseKind::PostgreSql ? "timestamptz" : "DATETIME(3)";
    Connection connection(*this);
    connection.run("CREATE TABLE messages (user_id varchar(100), type varchar(20), id varchar(40), sent_at " + time +
                   ", is_read integer DEFAULT 0, PRIMARY KEY (user_id, type, id))");
    if (kind == DatabaseKind::Sqlite) {
        connection.run("PRAGMA journal_mode = WAL");
    }
}

TestDatabase::~TestDatabase() {
    // Killed, PostgreSQL would leave its shared memory behind.
    if (process_ && kind_ == DatabaseKind::PostgreSql) {
        process_->signal(SIGCONT);
        process_->signal(SIGQUIT);
        for (int waits = 0; waits < 500 && process_->running(); ++waits) {
            std::this_thread::sleep_for(Millis(10));
        }
    }
}

std::string TestDatabase::url() const {
    const std::string server = "://reader@127.0.0.1:" + std::to_string(port_);
    return kind_ == DatabaseKind::PostgreSql ? "postgresql" + server + "/postgres"
           : kind_ == DatabaseKind::MariaDb  ? "mysql" + server + "/app"
                                             : "sqlite:" + folder_.filePath("app.sqlite").toStdString();
}

QStringList TestDatabase::asServer(const QStringList& command) const {
    const QString id = QString::number(nobody);
    return getuid() != 0 ? command : QStringList{"setpriv", "--reuid", id, "--regid", id, "--clear-groups"} + command;
}

void TestDatabase::prepare(const QStringList& command) const {
    const QStringList words = asServer(command);
    QProcess process;
    process.setWorkingDirectory(folder_.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(words.front(), words.mid(1));
    if (!process.waitForFinished(120'000) || process.exitCode() != 0) {
        throw std::runtime_error(command.front().toStdString() + " failed: " + process.readAll().toStdString());
    }
}

QString TestDatabase::fileWith(const QString& name, const QString& text) const {
    ops::writeFileAtomically(folder_.filePath(name), text.toStdString());
    QFile::setPermissions(folder_.filePath(name), QFile::ReadOwner | QFile::ReadOther);
    return folder_.filePath(name);
}

TestDatabase::Connection::Connection(const TestDatabase& database)
    : kind_(database.kind_),
      database_(QSqlDatabase::addDatabase(std::array{"QSQLITE", "QPSQL", "QMYSQL"}.at(static_cast<std::size_t>(kind_)),
                                          QUuid::createUuid().toString())) {
    const QUrl url(QString::fromStdString(database.url()));
    database_.setHostName(url.host());
    database_.setPort(url.port());
    database_.setDatabaseName(kind_ == DatabaseKind::Sqlite ? url.path() : url.path().mid(1));
    if (!database_.open(url.userName(), password)) {
        throw Error(ErrorKind::Unreachable, database_.lastError().text().toStdString());
    }
    if (kind_ == DatabaseKind::Sqlite) {
        run("PRAGMA synchronous = OFF");
    } else if (kind_ == DatabaseKind::MariaDb) {
        run("SET time_zone = DEFAULT");
    }
}

TestDatabase::Connection::~Connection() {
    const QString name = std::exchange(database_, {}).connectionName();
    QSqlDatabase::removeDatabase(name);
}

QVariant TestDatabase::Connection::run(const QString& statement, const QVariantList& values) {
    QSqlQuery running(database_);
    if (!values.empty() && running.prepare(statement)) {
        std::ranges::for_each(values, [&](const QVariant& value) { running.addBindValue(value); });
    }
    if (!(values.empty() ? running.exec(statement) : running.exec())) {
        throw std::runtime_error(running.lastError().text().toStdString());
    }
    return running.next() ? running.value(0) : QVariant();
}

void TestDatabase::Connection::add(const std::string& user, const std::string& type, const std::string& id,
                                   Timestamp sent) {
    const char* time = std::array{"strftime('%Y-%m-%d %H:%M:%f', ?, 'unixepoch')", "to_timestamp(CAST(? AS float8))",
                                  "FROM_UNIXTIME(CAST(? AS DECIMAL(15, 3)))"}
                           .at(static_cast<std::size_t>(kind_));
    run(QString("INSERT INTO messages VALUES (?, ?, ?, ") + time + ", 0)",
        {QString::fromStdString(user), QString::fromStdString(type), QString::fromStdString(id),
         QString::number(static_cast<double>(unixMillis(sent)) / 1000, 'f', 3)});
}

} // namespace unread::test

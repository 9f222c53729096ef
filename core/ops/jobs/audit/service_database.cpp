#include "ops/jobs/audit/service_database.h"

#include "ops/support/async.h"

#include <QRegularExpression>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrlQuery>
#include <QUuid>

#include <deque>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

Error databaseTooSlow() {
    return {ErrorKind::Unreachable,
            WORDING("queryTooSlow", "the database took over %1 s to answer; see that it can find a user's rows by "
                                    "an index")(ServiceDatabase::statementTimeout.count()),
            Cause::Timeout};
}

} // namespace

/// Qt's drivers cannot be interrupted, so they run on a thread that can be left behind if the database hangs.
class ServiceDatabase::Connection {
public:
    Connection(DatabaseSpec spec, SqlDialect dialect) : spec_(std::move(spec)), dialect_(dialect) {}

    std::future<Result<SqlAnswer>> post(const QString& statement, const QVariantList& values) {
        const std::lock_guard lock(mutex_);
        Task& task = tasks_.emplace_back([=, this] { return attempt([&] { return run(statement, values); }); });
        wake_.notify_one();
        return task.get_future();
    }

    void serve() {
        for (std::unique_lock lock(mutex_);; lock.lock()) {
            wake_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
            if (closing_) {
                break;
            }
            Task task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
        }
        QSqlDatabase::removeDatabase(name_);
        closed_.set_value();
    }

    void close() {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
        }
        wake_.notify_one();
        (void)closed_.get_future().wait_for(500ms);
    }

private:
    using Task = std::packaged_task<Result<SqlAnswer>()>;

    QSqlDatabase opened() {
        if (QSqlDatabase known = QSqlDatabase::database(name_, false); known.isOpen()) {
            return known;
        }
        const auto which = static_cast<std::size_t>(dialect_);
        const QString driver = std::array{"QPSQL", "QMYSQL", "QSQLITE"}.at(which);
        if (!QSqlDatabase::isDriverAvailable(driver)) {
            throw Error(ErrorKind::Unsupported,
                        WORDING("sqlDriverMissing",
                                "Qt's driver %1 is not installed; install it, or audit an export of the table")(
                            driver.toStdString()));
        }
        QSqlDatabase::removeDatabase(name_);
        QSqlDatabase database = QSqlDatabase::addDatabase(driver, name_);
        QStringList options{std::array{"connect_timeout=5;application_name=unread-console",
                                       "MYSQL_OPT_CONNECT_TIMEOUT=5;MYSQL_OPT_READ_TIMEOUT=15", "QSQLITE_OPEN_READONLY"}
                                .at(which)};
        if (dialect_ == SqlDialect::Sqlite) {
            database.setDatabaseName(QString::fromStdString(spec_.url).section(':', 1));
        } else {
            database.setHostName(url_.host());
            database.setPort(url_.port());
            database.setUserName(url_.userName());
            database.setPassword(QString::fromStdString(spec_.password));
            database.setDatabaseName(url_.path().mid(1));
            for (const auto& [name, value] : QUrlQuery(url_).queryItems(QUrl::FullyDecoded)) {
                options << name + '=' + value;
            }
        }
        database.setConnectOptions(options.join(';'));
        if (!database.open()) {
            throw Error(ErrorKind::Unreachable, WORDING("databaseUnopened", "cannot connect to the database: %1")(
                                                    withoutConnection(database.lastError())));
        }
        return database;
    }

    /// Later versions of Qt put the session in UTC, but a time without a zone is in the database's own.
    [[nodiscard]] QStringList opening() const {
        const QString millis = QString::number(Millis(statementTimeout).count());
        switch (dialect_) {
        case SqlDialect::PostgreSql:
            return {"BEGIN READ ONLY", "SET LOCAL statement_timeout = " + millis, "SET LOCAL TIME ZONE DEFAULT"};
        case SqlDialect::MySql:
            // MariaDB runs only the second comment, and MySQL only the first.
            return {QString("SET /*!50708 max_execution_time = %1, */ /*M! max_statement_time = %1 / 1000, */"
                            " autocommit = 1, time_zone = DEFAULT")
                        .arg(millis),
                    "START TRANSACTION READ ONLY"};
        case SqlDialect::Sqlite:
            break;
        }
        return {"BEGIN"};
    }

    SqlAnswer run(const QString& statement, const QVariantList& values) {
        QSqlDatabase database = opened();
        SqlAnswer answer;
        QSqlError failure;
        {
            QSqlQuery frame(database);
            QSqlQuery query(database);
            query.setForwardOnly(true);
            query.setNumericalPrecisionPolicy(QSql::HighPrecision);
            const QStringList first = opening();
            if (!std::ranges::all_of(first, [&](const QString& step) { return frame.exec(step); })) {
                failure = frame.lastError();
            } else if (query.prepare(statement)) {
                std::ranges::for_each(values, [&](const QVariant& value) { query.addBindValue(value); });
                if (query.exec()) {
                    answer.columns = query.record();
                }
            }
            while (query.next()) {
                QVariantList& row = answer.rows.emplace_back();
                for (int i = 0; i < answer.columns.count(); ++i) {
                    row << (query.isNull(i) ? QVariant() : query.value(i));
                }
            }
            failure = failure.isValid() ? failure : query.lastError();
            if (query.finish(); !frame.exec("ROLLBACK")) {
                throw Error(ErrorKind::Unreachable, WORDING("databaseLost", "the database stopped answering: %1")(
                                                        withoutConnection(frame.lastError())));
            }
        }
        if (failure.isValid()) {
            const bool slow = QStringList{"57014", "1969", "3024"}.contains(failure.nativeErrorCode());
            throw slow
                ? databaseTooSlow()
                : Error(ErrorKind::InvalidInput,
                        WORDING("queryRefused", "the database refused the query: %1")(withoutConnection(failure)));
        }
        return answer;
    }

    /// The first line of the message, less the addresses and the names by which we connect.
    [[nodiscard]] std::string withoutConnection(const QSqlError& error) const {
        static const QRegularExpression places(
            R"(connection to server (at|on socket) .*? failed: |'[^']*'@'[^']*'|\b\d+(\.\d+){3}\b(:\d+)?)");
        QString text = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
        text = text.section('\n', 0, 0).remove(places);
        for (const QString& name : {url_.host(), url_.userName(), url_.path().mid(1)}) {
            text.replace('"' + name + '"', "...")
                .replace('\'' + name + '\'', "...")
                .remove(name.isEmpty() ? QString() : "`" + name + "`.");
            text.replace('\'' + name + '.', "'");
        }
        return printable(text.simplified().toStdString());
    }

    DatabaseSpec spec_;
    SqlDialect dialect_;
    QUrl url_{QString::fromStdString(spec_.url)};
    QString name_ = QUuid::createUuid().toString();
    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Task> tasks_;
    bool closing_ = false;
    std::promise<void> closed_;
};

ServiceDatabase::ServiceDatabase(const DatabaseSpec& spec, std::stop_token stop, bool paced)
    : dialect_(spec.url.starts_with("sqlite:")    ? SqlDialect::Sqlite
               : spec.url.starts_with("postgres") ? SqlDialect::PostgreSql
                                                  : SqlDialect::MySql),
      stop_(std::move(stop)), paced_(paced), connection_(std::make_shared<Connection>(spec, dialect_)) {
    spec.validate();
    std::thread(&Connection::serve, connection_).detach();
}

ServiceDatabase::~ServiceDatabase() {
    connection_->close();
}

SqlAnswer ServiceDatabase::ask(const QString& statement, const QVariantList& values) {
    const std::lock_guard lock(turn_);
    sleepUnlessStopped(restedAt_ - SteadyClock::now(), stop_);
    const auto began = SteadyClock::now();
    auto answer = connection_->post(statement, values);
    while (answer.wait_for(50ms) != std::future_status::ready) {
        if (stop_.stop_requested()) {
            throw Error(ErrorKind::Cancelled, words::cancelled);
        }
        if (SteadyClock::now() > began + statementTimeout + 7s) {
            throw databaseTooSlow();
        }
    }
    restedAt_ = paced_ ? SteadyClock::now() + (SteadyClock::now() - began) : began;
    return answer.get().value();
}

} // namespace unread::ops

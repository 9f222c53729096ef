#include "ops/support/database.h"

#include "words/common.h"

#include <QDir>
#include <QSqlError>
#include <QUuid>

namespace unread::ops {
namespace {

Error storageError(const Phrase& name, const QSqlError& error) {
    const QString cause = error.databaseText().isEmpty() ? error.text() : error.databaseText();
    return {ErrorKind::Storage, WORDING("cannotUse", "cannot use %1: %2")(name, cause.toStdString())};
}

/// These files name users and their ids, so nobody else may read them. SQLite's side files follow suit.
void createPrivately(const QString& path) {
    QDir().mkpath(QFileInfo(path).absolutePath());
    // This fails if the file exists. Opening the database reports any other cause.
    (void)QFile(path).open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
}

} // namespace

bool SqlRows::next() {
    if (query_.next()) {
        return true;
    }
    if (query_.lastError().isValid()) {
        throw storageError(name_, query_.lastError());
    }
    return false;
}

std::optional<std::int64_t> SqlRows::optionalInteger(int column) const {
    return isNull(column) ? std::nullopt : std::optional(integer(column));
}

QSqlQuery& Sql::execute(std::string_view statement, std::initializer_list<QVariant> values) {
    auto found = prepared_.find(statement);
    if (found == prepared_.end()) {
        QSqlQuery fresh(connection_);
        fresh.setForwardOnly(true);
        if (!fresh.prepare(QString::fromUtf8(statement.data(), std::ssize(statement)))) {
            throw storageError(name_, fresh.lastError());
        }
        found = prepared_.emplace(statement, std::move(fresh)).first;
    }
    QSqlQuery& query = found->second;
    int position = 0;
    for (const QVariant& value : values) {
        query.bindValue(position++, value);
    }
    if (!query.exec()) {
        throw storageError(name_, query.lastError());
    }
    return query;
}

Database::Transaction::Transaction(Sql& sql) : sql_(sql) {
    sql_.run("BEGIN IMMEDIATE");
}

Database::Transaction::~Transaction() {
    if (open_) {
        // After some failures SQLite has rolled back already, and objects to this.
        (void)attempt([&] { return sql_.run("ROLLBACK"); });
    }
}

void Database::Transaction::commit() {
    sql_.run("COMMIT");
    open_ = false;
}

Database::Database(const QString& path, const Schema& schema)
    : connectionName_(QUuid::createUuid().toString()), thread_([this](const std::stop_token& stop) { serve(stop); }) {
    const auto task = std::make_shared<std::packaged_task<void()>>([&] { open(path, schema); });
    auto opened = task->get_future();
    enqueue([task] { (*task)(); });
    opened.get();
}

Database::~Database() = default;

void Database::open(const QString& path, const Schema& schema) {
    const Phrase name = path.isEmpty() ? schema.noun : words::then(schema.noun, path.toStdString());
    if (!path.isEmpty()) {
        createPrivately(path);
    }
    QSqlDatabase connection = QSqlDatabase::addDatabase("QSQLITE", connectionName_);
    connection.setDatabaseName(path);
    connection.setConnectOptions("QSQLITE_BUSY_TIMEOUT=20000");
    if (!connection.open()) {
        throw storageError(name, connection.lastError());
    }
    sql_ = std::make_unique<Sql>(connection, name);
    Sql& sql = *sql_;
    const auto knownVersion = [&] {
        const auto version = static_cast<std::size_t>(sql.integer("PRAGMA user_version"));
        if (version > schema.steps.size()) {
            throw Error(ErrorKind::Storage, words::laterDatabase(name, version));
        }
        return version;
    };
    const bool current = knownVersion() == schema.steps.size();
    if (!current) {
        sql.run("PRAGMA auto_vacuum = INCREMENTAL");
    }
    // Two processes that switch a new file to WAL at once fail without waiting for each other.
    for (int triesLeft = 50; !attempt([&] { return sql.run("PRAGMA journal_mode = WAL"); }).ok() && triesLeft > 0;
         --triesLeft) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    sql.run("PRAGMA secure_delete = ON");
    sql.run("PRAGMA journal_size_limit = 16777216");
    sql.run(schema.durable ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    if (!current) {
        Transaction transaction(sql);
        for (std::size_t step = knownVersion(); step < schema.steps.size(); ++step) {
            for (const auto statement : schema.steps[step]) {
                sql.run(statement);
            }
        }
        sql.run("PRAGMA user_version = " + std::to_string(schema.steps.size()));
        transaction.commit();
    }
}

void Database::enqueue(std::function<void()> task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    queued_.notify_one();
}

void Database::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (queued_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
        const auto task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
        lock.lock();
    }
    sql_.reset();
    QSqlDatabase::removeDatabase(connectionName_);
}

} // namespace unread::ops

#pragma once

#include "redis/error.h"
#include "words/phrase.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <thread>
#include <unordered_map>

namespace unread::ops {

/// The rows of one query. A `std::string` is a BLOB, so it holds any bytes.
class SqlRows {
public:
    explicit SqlRows(QSqlQuery& query, const Phrase& name) : query_(query), name_(name) {}
    SqlRows(const SqlRows&) = delete;
    SqlRows& operator=(const SqlRows&) = delete;
    ~SqlRows() { query_.finish(); }

    bool next();
    [[nodiscard]] bool isNull(int column) const { return query_.isNull(column); }
    [[nodiscard]] std::int64_t integer(int column) const { return query_.value(column).toLongLong(); }
    [[nodiscard]] std::optional<std::int64_t> optionalInteger(int column) const;
    [[nodiscard]] double real(int column) const { return query_.value(column).toDouble(); }
    [[nodiscard]] std::string bytes(int column) const { return query_.value(column).toByteArray().toStdString(); }

private:
    QSqlQuery& query_;
    const Phrase& name_;
};

/// Runs statements, each prepared once. Values only ever go in as parameters.
class Sql {
public:
    Sql(const QSqlDatabase& connection, Phrase name) : connection_(connection), name_(std::move(name)) {}

    template <class... Values>
    SqlRows query(std::string_view statement, const Values&... values) {
        return SqlRows(execute(statement, {bound(values)...}), name_);
    }

    /// The number of rows changed.
    template <class... Values>
    int run(std::string_view statement, const Values&... values) {
        QSqlQuery& done = execute(statement, {bound(values)...});
        const int changed = done.numRowsAffected();
        done.finish();
        return changed;
    }

    /// The first column of the first row; 0 if there is none.
    template <class... Values>
    std::int64_t integer(std::string_view statement, const Values&... values) {
        SqlRows rows = query(statement, values...);
        return rows.next() ? rows.integer(0) : 0;
    }

private:
    template <class Value>
    static QVariant bound(const Value& value) {
        if constexpr (std::is_enum_v<Value> || std::is_integral_v<Value>) {
            return static_cast<qlonglong>(value);
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            const std::string_view bytes(value);
            return QByteArray(bytes.empty() ? "" : bytes.data(), std::ssize(bytes));
        } else if constexpr (requires { value.has_value(); }) {
            return value ? bound(*value) : QVariant();
        } else {
            return value;
        }
    }

    QSqlQuery& execute(std::string_view statement, std::initializer_list<QVariant> values);

    QSqlDatabase connection_;
    Phrase name_;
    std::map<std::string, QSqlQuery, std::less<>> prepared_;
};

/// A SQLite file behind one connection on a thread of its own, so that any thread may use it and its memory does
/// not grow with their number. Failures throw Storage, and name the file.
class Database {
public:
    struct Schema {
        Phrase noun{}; ///< "the journal", for messages.
        /// Step i holds the statements that take format version i to i + 1. A later version is refused.
        std::vector<std::vector<std::string_view>> steps{};
        bool durable = true; ///< Whether a commit waits for the disk.
    };

    /// An empty path gives a scratch database that is gone with this object.
    Database(const QString& path, const Schema& schema);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    /// Runs `work(Sql&)` in a transaction that is rolled back if it throws.
    template <class Work>
    auto write(const Work& work) {
        return submit([&](Sql& sql) {
            Transaction transaction(sql);
            if constexpr (std::is_void_v<decltype(work(sql))>) {
                work(sql);
                transaction.commit();
            } else {
                auto value = work(sql);
                transaction.commit();
                return value;
            }
        });
    }

    /// Runs `work(Sql&)` outside any transaction.
    template <class Work>
    auto read(const Work& work) {
        return submit(work);
    }

private:
    class Transaction {
    public:
        explicit Transaction(Sql& sql);
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        ~Transaction();
        void commit();

    private:
        Sql& sql_;
        bool open_ = true;
    };

    template <class Work>
    auto submit(const Work& work) {
        auto task = std::make_shared<std::packaged_task<decltype(work(*sql_))()>>([&] { return work(*sql_); });
        auto result = task->get_future();
        enqueue([task] { (*task)(); });
        return result.get();
    }

    void enqueue(std::function<void()> task);
    void serve(const std::stop_token& stop);
    void open(const QString& path, const Schema& schema);

    QString connectionName_;
    std::unique_ptr<Sql> sql_;
    std::mutex mutex_;
    std::condition_variable_any queued_;
    std::deque<std::function<void()>> tasks_;
    std::jthread thread_;
};

} // namespace unread::ops

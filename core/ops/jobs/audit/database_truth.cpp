#include "ops/jobs/audit/database_truth.h"

#include "ops/jobs/audit/service_database.h"
#include "ops/jobs/replay/log_time.h"
#include "ops/support/csv/csv_reader.h"

#include <QRegularExpression>
#include <QSqlField>
#include <QUuid>

#include <cmath>

namespace unread::ops {
namespace {

/// The query without its comments and its last semicolon, so that it can stand inside another.
QString bareQuery(const std::string& typed, SqlDialect dialect) {
    const QRegularExpression pieces(
        QString(R"re('[^']*'|"[^"]*"|`[^`]*`|(--[^\n]*|/\*(?!\+).*?\*/|%1#[^\n]*)|(;)|(\?))re")
            .arg(dialect == SqlDialect::MySql ? "" : "^\\s*"),
        QRegularExpression::DotMatchesEverythingOption | QRegularExpression::MultilineOption);
    QString text = QString::fromStdString(typed).remove(QChar::ByteOrderMark).replace(QChar::Nbsp, ' ');
    text.replace("\r\n", "\n").replace('\r', '\n');
    qsizetype end = text.size();
    for (const QRegularExpressionMatch& piece : pieces.globalMatch(QString(text))) {
        requireInput(!piece.hasCaptured(3),
                     WORDING("queryHasMark", "a question mark in the query would be taken for a parameter; for "
                                             "PostgreSQL's operator, write jsonb_exists()"));
        end = piece.hasCaptured(2) ? std::min(end, piece.capturedStart()) : end;
        if (piece.hasCaptured(1) || piece.hasCaptured(2)) {
            text.replace(piece.capturedStart(), piece.capturedLength(), QString(piece.capturedLength(), ' '));
        }
    }
    requireInput(text.mid(end).trimmed().isEmpty(), WORDING("severalStatements", "the query must be one statement"));
    static const QRegularExpression limited(R"(\b(LIMIT\s+\d+(\s*,\s*\d+|\s+OFFSET\s+\d+)?|ROWS?\s+ONLY)\s*\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    requireInput(!limited.match(text).hasMatch(),
                 WORDING("queryHasLimit", "the query must give every unread message; remove its limit"));
    return text.trimmed();
}

bool isWholeNumber(QMetaType type) {
    return QList<int>{QMetaType::Int, QMetaType::UInt, QMetaType::LongLong, QMetaType::ULongLong}.contains(type.id());
}

std::string bytesOf(const QVariant& value) {
    if (value.typeId() == QMetaType::Double) {
        const double number = value.toDouble();
        requireInput(number == std::floor(number) && std::abs(number) < 0x1p53,
                     WORDING("nameIsReal", "a user or an id is a floating-point number; cast it to text"));
        return std::to_string(static_cast<std::int64_t>(number));
    }
    if (value.typeId() == QMetaType::QUuid) {
        return value.toUuid().toByteArray(QUuid::WithoutBraces).toStdString();
    }
    return (value.typeId() == QMetaType::QByteArray ? value.toByteArray() : value.toString().toUtf8()).toStdString();
}

class DatabaseTruth : public Truth {
public:
    DatabaseTruth(const DatabaseSpec& spec, Keyspace& keyspace, JobControl& control, bool fullSpeed)
        : keyspace_(keyspace), control_(control), database_(spec, control.stopToken(), !fullSpeed),
          from_(" FROM (" + bareQuery(spec.query, database_.dialect()) + ") AS truth") {
        learnColumns(database_.ask("SELECT *" + from_ + " LIMIT 1"));
        requireLookupWorks();
    }

    std::shared_ptr<Rows> gather(std::span<const std::string> users) override {
        constexpr std::size_t usersAtOnce = 200;
        auto rows = std::make_shared<Rows>();
        if (users.empty()) {
            gatherAll(*rows);
        }
        for (std::size_t first = 0; first < users.size(); first += usersAtOnce) {
            keep(askAbout(users.subspan(first, std::min(usersAtOnce, users.size() - first))), *rows);
        }
        return rows;
    }

    std::vector<TruthRows> rowsOf(std::span<const ListId> lists) override {
        std::set<std::string> users;
        std::ranges::for_each(lists, [&](const ListId& list) { users.insert(list.user); });
        return lists.empty() ? std::vector<TruthRows>()
                             : rowsIn(*gather(std::vector(users.begin(), users.end())), lists);
    }

    std::vector<std::string> someUsers(std::size_t count, std::span<const std::string> near) override {
        const std::size_t starts = std::min(near.size(), std::max<std::size_t>(1, count / 4));
        const QString distinct = "SELECT DISTINCT " + user_ + from_ + " WHERE " + user_;
        const QString limit = " LIMIT " + QString::number(count / std::max<std::size_t>(1, starts) + 1);
        std::set<std::string> users;
        const auto add = [&](const SqlAnswer& answer) {
            std::ranges::for_each(answer.rows, [&](const QVariantList& row) { users.insert(bytesOf(row.at(0))); });
        };
        for (const std::string& start : near.first(starts)) {
            if (const QVariantList values = valuesFor({&start, 1}); !values.empty()) {
                add(askWithNames(distinct + " > ? ORDER BY 1" + limit, {values.front()}));
            }
        }
        // No user follows one of Redis's if it is empty, or if it has only the last of them.
        add(database_.ask(distinct + " IS NOT NULL ORDER BY 1" + limit));
        return {users.begin(), users.end()};
    }

private:
    /// Columns are known by their names, or else by their order.
    void learnColumns(const SqlAnswer& first) {
        const QSqlRecord& columns = first.columns;
        std::array<int, 4> places{-1, columns.indexOf("type"), columns.indexOf("id"), columns.indexOf("time")};
        for (const std::string_view heading : userHeadings) {
            places[0] = places[0] < 0 ? columns.indexOf(QString::fromUtf8(heading)) : places[0];
        }
        if (std::ranges::min(std::span(places).first(3)) < 0) {
            const bool inOrder = std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int i) {
                return places.at(static_cast<std::size_t>(i)) < 0 || places.at(static_cast<std::size_t>(i)) == i;
            });
            requireInput(inOrder && (columns.count() == 3 || columns.count() == 4),
                         WORDING("queryColumns", "the query must give user, type, id and perhaps time, in that order "
                                                 "or under those names"));
            places = {0, 1, 2, 3};
        }
        places[3] = places[3] < 0 && columns.count() == 4 ? 6 - places[0] - places[1] - places[2] : places[3];
        const QChar quote = database_.dialect() == SqlDialect::MySql ? '`' : '"';
        const auto quoted = [&](int place) {
            return "truth." + (quote + columns.fieldName(place).replace(quote, QString(2, quote)) + quote);
        };
        user_ = quoted(places[0]);
        select_ = "SELECT " + user_ + ", " + quoted(places[1]) + ", " + quoted(places[2]);
        if (places[3] >= 0 && places[3] < columns.count()) {
            select_ += ", " + asSeconds(quoted(places[3]), columns.field(places[3]).metaType());
        }
        select_ += from_;
        const QMetaType type =
            first.rows.empty() ? columns.field(places[0]).metaType() : first.rows.front().at(places[0]).metaType();
        numbered_ = isWholeNumber(type);
        binary_ = type.id() == QMetaType::QByteArray;
    }

    /// If asking for a user gave none of their rows, every list would seem too high. A row may be read meanwhile.
    void requireLookupWorks() {
        for (int tries = 0; tries < 3; ++tries) {
            const SqlAnswer one = database_.ask(select_ + " WHERE " + user_ + " IS NOT NULL LIMIT 1");
            if (one.rows.empty() || !askAbout(std::array{bytesOf(one.rows.front().at(0))}).rows.empty()) {
                return;
            }
        }
        throw Error(ErrorKind::InvalidInput,
                    WORDING("usersNotFound", "the database does not find a user by the name that the query gives; "
                                             "cast that column to text"));
    }

    /// Only the database knows the zone of a time that names none.
    [[nodiscard]] QString asSeconds(const QString& column, QMetaType type) const {
        if (type.id() != QMetaType::QDateTime || database_.dialect() == SqlDialect::Sqlite) {
            return column;
        }
        return database_.dialect() == SqlDialect::MySql
                   ? "CAST(UNIX_TIMESTAMP(" + column + ") AS CHAR)"
                   : "CAST(EXTRACT(EPOCH FROM CAST(" + column + " AS timestamptz)) AS text)";
    }

    /// A name that is no number cannot be in a column of numbers, where the database would refuse it.
    [[nodiscard]] QVariantList valuesFor(std::span<const std::string> users) const {
        QVariantList values;
        for (const std::string& user : users) {
            const auto number = parseNumber<std::int64_t>(user);
            const bool sqlite = database_.dialect() == SqlDialect::Sqlite; // A column of its can hold both.
            if (number && std::to_string(*number) == user && (numbered_ || sqlite)) {
                values.insert(numbered_ ? 0 : values.size(), qlonglong{*number});
            } else if (const auto big = parseNumber<std::uint64_t>(user);
                       big && std::to_string(*big) == user && numbered_ && database_.dialect() == SqlDialect::MySql) {
                values << qulonglong{*big};
            }
            if (binary_) {
                values.prepend(QByteArray::fromStdString(user));
            } else if ((!numbered_ || sqlite) && user.find('\0') == std::string::npos) {
                values.insert(numbered_ ? values.size() : 0, QString::fromStdString(user));
            }
        }
        return values;
    }

    /// PostgreSQL refuses a name that its column's type cannot hold, such as one that is no UUID.
    SqlAnswer askWithNames(QString statement, const QVariantList& names) {
        const bool strict = database_.dialect() == SqlDialect::PostgreSql;
        const qsizetype where = statement.lastIndexOf(" WHERE ");
        if (strict && numbered_) {
            statement = statement.left(where) + statement.mid(where).replace('?', "CAST(? AS bigint)");
        }
        auto answer = attempt([&] { return database_.ask(statement, names); });
        if (strict && !numbered_ && !answer.ok() && answer.error().kind() == ErrorKind::InvalidInput) {
            return database_.ask(statement.left(where) + statement.mid(where).replace(user_, user_ + "::text"), names);
        }
        return std::move(answer).value();
    }

    SqlAnswer askAbout(std::span<const std::string> users) {
        const QVariantList values = valuesFor(users);
        const QString places = QStringList(values.size(), "?").join(", ");
        return values.empty() ? SqlAnswer()
                              : askWithNames(select_ + " WHERE " + user_ + " IN (" + places + ")", values);
    }

    void gatherAll(Rows& rows) {
        constexpr std::size_t rowsAtOnce = 20'000;
        const QString page = " ORDER BY " + user_ + " LIMIT " + QString::number(rowsAtOnce);
        control_.beginPhase(JobPhase::Starting, 0);
        for (SqlAnswer answer = database_.ask(select_ + page); keep(answer, rows), answer.rows.size() == rowsAtOnce;) {
            // The page may have ended amid its last user's rows. Those that come twice count once.
            const QVariant last = answer.rows.back().at(0);
            keep(database_.ask(select_ + " WHERE " + user_ + " = ?", {last}), rows);
            if (!control_.proceed()) {
                throw Error(ErrorKind::Cancelled, words::cancelled);
            }
            answer = database_.ask(select_ + " WHERE " + user_ + " > ?" + page, {last});
        }
    }

    void keep(const SqlAnswer& answer, Rows& rows) const {
        LogTimes times;
        const Timestamp now = keyspace_.now();
        for (const QVariantList& row : answer.rows) {
            try {
                requireInput(row.at(0).isValid() && row.at(1).isValid() && row.at(2).isValid(),
                             WORDING("rowWithNull", "its user, type or id is NULL"));
                const ListId list{bytesOf(row.at(0)), bytesOf(row.at(1))};
                const std::string id = bytesOf(row.at(2));
                keyspace_.validate(list);
                validateId(id);
                const bool dated = row.size() > 3 && !row.at(3).toString().isEmpty();
                const auto time = dated ? std::optional(timeOf(row.at(3), times)) : std::nullopt;
                requireInput(time <= now + std::chrono::minutes(5),
                             WORDING("rowInFuture", "its time is in the future, as if it were in another time zone"));
                rows.add({list.user, list.type, id, std::min<std::optional<Timestamp>>(time, now)});
            } catch (const Error& error) {
                throw error.kind() == ErrorKind::InvalidInput
                    ? Error(error.kind(), WORDING("badQueryRow", "the query gave a bad row: %1")(error.phrase()))
                    : error;
            }
        }
    }

    /// A number that is too big for seconds is milliseconds, and text that names no zone is UTC, as SQLite writes it.
    static Timestamp timeOf(const QVariant& value, LogTimes& times) {
        const std::string text = value.typeId() == QMetaType::Double
                                     ? QString::number(value.toDouble(), 'f', 6).toStdString()
                                     : bytesOf(value);
        if (const auto number = parseNumber<double>(text); number >= 1e11 && number < 1e14) {
            return Timestamp(Millis(static_cast<std::int64_t>(number.value_or(0))));
        }
        const LogTime parsed = times.parse(text);
        return parsed.local && text.find(':') != std::string::npos ? times.parse(text + 'Z').time : parsed.time;
    }

    Keyspace& keyspace_;
    JobControl& control_;
    ServiceDatabase database_;
    QString from_;
    QString user_;
    QString select_;
    bool numbered_ = false; ///< The users' column holds whole numbers.
    bool binary_ = false;   ///< It holds bytes.
};

} // namespace

std::unique_ptr<Truth> openDatabaseTruth(const DatabaseSpec& spec, Keyspace& keyspace, JobControl& control,
                                         bool fullSpeed) {
    return std::make_unique<DatabaseTruth>(spec, keyspace, control, fullSpeed);
}

} // namespace unread::ops

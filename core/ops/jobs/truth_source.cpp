#include "ops/jobs/truth_source.h"

#include "ops/support/json.h"
#include "redis/command.h"
#include "words/common.h"

#include <QDateTime>
#include <QFileInfo>
#include <QUrl>

namespace unread::ops {

DatabaseSpec DatabaseSpec::typed(std::string_view url, std::string query) {
    const QString text = QString::fromUtf8(url.data(), std::ssize(url)).trimmed();
    DatabaseSpec spec{.query = std::move(query)};
    if (text.startsWith("sqlite:")) {
        const QString path = text.mid(text.startsWith("sqlite://") ? 9 : 7);
        spec.url = ("sqlite:" + (path.isEmpty() ? path : QFileInfo(path).absoluteFilePath())).toStdString();
    } else {
        const QUrl parsed(text);
        spec.url = parsed.toString(QUrl::RemovePassword | QUrl::FullyEncoded).toStdString();
        spec.password = parsed.password(QUrl::FullyDecoded).toStdString();
    }
    spec.validate();
    return spec;
}

void DatabaseSpec::validate() const {
    constexpr std::size_t longestQuery = 64 << 10;
    const QUrl parsed(QString::fromStdString(url));
    const bool isServer = QStringList{"postgresql", "postgres", "mysql", "mariadb"}.contains(parsed.scheme()) &&
                          parsed.isValid() && parsed.path().size() > 1 && !parsed.hasFragment();
    requireInput(isServer || (url.starts_with("sqlite:") && url != "sqlite:"),
                 WORDING("badDatabaseUrl",
                         "the database must be postgresql://USER@HOST/NAME, mysql://USER@HOST/NAME or sqlite:PATH"));
    requireInput(!isServer || (parsed.password().isEmpty() && !parsed.query().contains("password=")),
                 WORDING("passwordInDatabaseUrl", "the database's URL must not hold a password"));
    requireInput(!trimmed(query).empty(),
                 WORDING("queryMissing", "the database needs a query that gives user, type, id and time"));
    requireInput(query.size() <= longestQuery, WORDING("queryTooLong", "the query is longer than 64 KiB"));
}

TruthSource TruthSource::stamped() const {
    TruthSource now = *this;
    if (const QFileInfo facts(file); !file.isEmpty() && facts.isFile()) {
        now.file = facts.absoluteFilePath();
        now.stamp = std::to_string(facts.size()) + ' ' + std::to_string(facts.lastModified().toMSecsSinceEpoch());
    } else if (database && isDatabase()) {
        now.stamp = redis::sha1Hex(database->query);
    }
    requireInput(stamp.empty() || stamp == now.stamp,
                 isDatabase() ? WORDING("queryChanged", "the job began with another query; start a new repair")()
                              : WORDING("exportChanged", "%1 has changed since the job began; start a new repair")(
                                    printable(file.toStdString())));
    return now;
}

QJsonObject TruthSource::toJson() const {
    QJsonObject json{{"file", file}, {"current", current}, {"given", given.has_value()}, {"stamp", storedText(stamp)}};
    putOptional(json, "as_of_ms", asOf ? std::optional(unixMillis(*asOf)) : std::nullopt);
    return json;
}

TruthSource TruthSource::fromJson(const QJsonObject& json) {
    const auto asOf = optionalFrom<std::int64_t>(json["as_of_ms"]);
    return {.file = json["file"].toString(),
            .asOf = asOf ? std::optional(Timestamp(Millis(*asOf))) : std::nullopt,
            .current = json["current"].toBool(),
            .given = json["given"].toBool() ? std::optional(GivenList()) : std::nullopt,
            .stamp = textFrom(json["stamp"])};
}

} // namespace unread::ops

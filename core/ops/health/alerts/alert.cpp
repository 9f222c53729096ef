#include "ops/health/alerts/alert.h"

#include "ops/support/format.h"
#include "ops/support/json.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>

namespace unread::ops {
namespace {

QJsonValue textOrNull(std::string_view text) {
    return text.empty() ? QJsonValue() : QString::fromUtf8(text.data(), std::ssize(text));
}

} // namespace

Phrase Silence::describe() const {
    const Phrase head = acknowledged
                            ? WORDING("acknowledgedBy", "Acknowledged by %1")(printable(who))
                            : WORDING("silencedBy", "Silenced by %1 until %2")(printable(who), formatTime(until));
    return note.empty() ? head : words::at(head, printable(note));
}

QJsonObject Silence::toJson() const {
    return {{"subject", textOrNull(subject)},
            {"instance", textOrNull(instance)},
            {"who", textOrNull(who)},
            {"note", textOrNull(note)},
            {"made_ms", qint64{unixMillis(made)}},
            {"until_ms", qint64{unixMillis(until)}},
            {"acknowledged", textOrNull(acknowledged ? severityNames(*acknowledged) : "")},
            {"mark", qint64{mark}}};
}

Silence Silence::fromJson(const QJsonObject& json) {
    const auto text = [&](const char* key) { return json[key].toString().toStdString(); };
    const auto time = [&](const char* key) { return Timestamp(Millis(json[key].toInteger())); };
    return {text("subject"),
            text("instance"),
            text("who"),
            text("note"),
            time("made_ms"),
            time("until_ms"),
            severityNames.find(text("acknowledged")),
            json["mark"].toInteger()};
}

void Concern::applySilences(std::string_view subject, std::span<const Silence> silences, Timestamp now) {
    const auto covering = std::ranges::find_if(silences, [&](const Silence& one) {
        return one.subject == subject && (one.instance.empty() || one.instance == instance) && now < one.until &&
               (!one.acknowledged || (severity <= one.acknowledged && mark == one.mark));
    });
    silence = covering != silences.end() ? std::optional(*covering) : std::nullopt;
}

QJsonObject Concern::toJson() const {
    QJsonArray lines;
    for (const Phrase& line : evidence) {
        lines.append(textOrNull(line));
    }
    return {{"severity", textOrNull(severityNames(severity))},
            {"message", textOrNull(message)},
            {"evidence", lines},
            {"remedy", textOrNull(remedy)},
            {"instance", textOrNull(instance)},
            {"fix", textOrNull(fix ? traitsOf(*fix).title : Phrase())},
            {"silenced", silence ? QJsonValue(silence->toJson()) : QJsonValue()}};
}

QJsonObject WatchEvent::toJson() const {
    QJsonObject json{{"time", textOrNull(formatTime(time))},
                     {"event", textOrNull(eventKindNames(kind))},
                     {"severity", textOrNull(severityNames(severity))},
                     {"message", textOrNull(message)},
                     {"alert", textOrNull(alert ? alertKindNames(*alert) : "")},
                     {"instance", textOrNull(instance)},
                     {"job", job ? QJsonValue(qint64{*job}) : QJsonValue()}};
    if (silenced) {
        json["silenced"] = true;
    }
    return json;
}

std::string WatchEvent::stored() const {
    QJsonObject json = toJson();
    json["phrase"] = storedPhrase(message);
    return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

WatchEvent WatchEvent::fromStored(const std::string& stored) {
    const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(stored)).object();
    const auto text = [&](const char* key) { return json[key].toString().toStdString(); };
    return {Timestamp(Millis(QDateTime::fromString(json["time"].toString(), Qt::ISODate).toMSecsSinceEpoch())),
            eventKindNames.find(text("event")).value_or(EventKind::Problem),
            severityNames.find(text("severity")).value_or(Severity::Info),
            json.contains("phrase") ? phraseFrom(json["phrase"]) : Phrase::verbatim(text("message")),
            alertKindNames.find(text("alert")),
            text("instance"),
            json["job"].isDouble() ? std::optional<JobId>(json["job"].toInteger()) : std::nullopt,
            json["silenced"].toBool()};
}

} // namespace unread::ops

#include "ops/health/watch/silence_log.h"

#include "ops/support/database.h"
#include "redis/command.h"

#include <QJsonDocument>

namespace unread::ops {
namespace {

std::string nameOfSilence(std::string_view subject, const std::string& instance) {
    return redis::sha1Hex(std::string(subject) + ' ' + instance).substr(0, 16);
}

std::string compactText(const QJsonObject& json) {
    return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

QJsonObject objectIn(const std::string& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
}

} // namespace

void SilenceLog::add(std::span<const Silence> silences) {
    if (silences.empty()) {
        return;
    }
    history_.database().write([&](Sql& sql) {
        for (const Silence& silence : silences) {
            sql.run("INSERT INTO silences VALUES (?, ?, ?, 0, ?) ON CONFLICT (fleet, name) DO UPDATE SET"
                    " time = excluded.time, ended = 0, silence = excluded.silence WHERE excluded.time > time",
                    history_.fleet(), nameOfSilence(silence.subject, silence.instance), unixMillis(silence.made),
                    compactText(silence.toJson()));
        }
    });
}

void SilenceLog::noteEnded(std::string_view subject, const std::string& instance, Timestamp time, bool everywhere) {
    history_.database().write([&](Sql& sql) {
        sql.run("UPDATE silences SET ended = 1 WHERE fleet = ? AND name IN (?, ?) AND time <= ?", history_.fleet(),
                nameOfSilence(subject, instance), nameOfSilence(subject, everywhere ? "" : instance), unixMillis(time));
    });
}

std::vector<Silence> SilenceLog::standing(Timestamp now) {
    return history_.database().read([&](Sql& sql) {
        std::vector<Silence> found;
        for (SqlRows rows =
                 sql.query("SELECT silence, ended FROM silences WHERE fleet = ? ORDER BY time DESC", history_.fleet());
             rows.next();) {
            // One with a mark is for what has happened already, and so it outlasts the alert.
            Silence silence = Silence::fromJson(objectIn(rows.bytes(0)));
            if (now < silence.until && (rows.integer(1) == 0 || !silence.acknowledged || silence.mark != 0)) {
                found.push_back(std::move(silence));
            }
        }
        return found;
    });
}

void shareSilence(JobLog& log, const FleetSpec& fleet, const Silence& silence) {
    QJsonObject json = silence.toJson();
    json["fleet"] = QString::fromStdString(fleet.id);
    log.writeSilence(nameOfSilence(silence.subject, silence.instance) + fleet.id, compactText(json));
}

std::vector<Silence> sharedSilences(JobLog& log, const FleetSpec& fleet) {
    std::vector<Silence> found;
    for (const std::string& body : log.silences()) {
        const QJsonObject json = objectIn(body);
        if (const std::string id = json["fleet"].toString().toStdString();
            id == fleet.id || id.empty() || fleet.id.empty()) {
            found.push_back(Silence::fromJson(json));
        }
    }
    return found;
}

} // namespace unread::ops

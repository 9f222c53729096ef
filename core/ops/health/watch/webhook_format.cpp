#include "ops/health/watch/webhook_format.h"

#include "ops/support/format.h"
#include "words/common.h"

#include <QJsonDocument>
#include <QMessageAuthenticationCode>
#include <QUrlQuery>

namespace unread::ops {
namespace {

/// At three bytes a character, this fits in the shortest message.
constexpr qsizetype longestChatLine = 600;

struct ServiceLimits {
    qsizetype messageBytes;
    Millis rest;
};

/// DingTalk and WeCom take 20 messages a minute, Feishu 100, and the others one a second.
ServiceLimits limitsOf(WebhookFormat format) {
    switch (format) {
    case WebhookFormat::Slack:
    case WebhookFormat::GoogleChat:
        return {3900, Millis(1100)};
    case WebhookFormat::DingTalk:
        return {15'000, Millis(3200)};
    case WebhookFormat::Feishu:
        return {15'000, Millis(700)};
    case WebhookFormat::WeCom:
        return {2000, Millis(3200)};
    case WebhookFormat::Json:
        break;
    }
    return {0, Millis(0)};
}

QString lineOf(const std::string& fleetName, const WatchEvent& event, Timestamp now) {
    const std::string_view label = event.kind == EventKind::Cleared ? "cleared" : severityNames(event.severity);
    const bool late = event.time != Timestamp() && now - event.time > std::chrono::minutes(2);
    return QString::fromStdString(printable(fleetName) + " [" + std::string(label) + "] " + event.message.english() +
                                  (late ? " (at " + formatTime(event.time) + ")" : ""));
}

QString withEntities(QString line) {
    return line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
}

/// These services read angle brackets as mentions and links, and have no escape for them.
QString withoutBrackets(const QString& line) {
    return line.left(longestChatLine).replace('<', u'‹').replace('>', u'›');
}

QByteArray signature(const QByteArray& message, const QByteArray& key) {
    return QMessageAuthenticationCode::hash(message, key, QCryptographicHash::Sha256).toBase64();
}

} // namespace

WebhookFormat WebhookTarget::formatInUse() const {
    if (format) {
        return *format;
    }
    // The paths are the same on every region's host, and behind a relay.
    const QUrl address(QString::fromStdString(url));
    const QString path = address.path();
    return path == "/robot/send"                                                  ? WebhookFormat::DingTalk
           : path.startsWith("/open-apis/bot/v2/hook/")                           ? WebhookFormat::Feishu
           : path == "/cgi-bin/webhook/send"                                      ? WebhookFormat::WeCom
           : path.startsWith("/v1/spaces/") && path.endsWith("/messages")         ? WebhookFormat::GoogleChat
           : address.host() == "hooks.slack.com" && path.startsWith("/services/") ? WebhookFormat::Slack
                                                                                  : WebhookFormat::Json;
}

Millis restBetweenPosts(WebhookFormat format) {
    return limitsOf(format).rest;
}

WebhookPost webhookPost(const WebhookTarget& target, const std::string& fleetName, std::span<const WatchEvent> events,
                        Timestamp now) {
    const WebhookFormat format = target.formatInUse();
    const auto line = [&](std::size_t i) {
        const QString plain = lineOf(fleetName, events[i], now);
        return format == WebhookFormat::Json || format == WebhookFormat::Slack ? withEntities(plain)
                                                                               : withoutBrackets(plain);
    };
    QString text = line(0);
    std::size_t count = 1;
    for (; count < events.size() && (text + '\n' + line(count)).toUtf8().size() <= limitsOf(format).messageBytes;
         ++count) {
        text += '\n' + line(count);
    }
    const QByteArray secret = QByteArray::fromStdString(target.secret);
    QUrl url(QString::fromStdString(target.url));
    QJsonObject json;
    switch (format) {
    case WebhookFormat::Json:
        json = events.front().toJson();
        json["version"] = 1;
        json["fleet"] = displayText(fleetName);
        [[fallthrough]];
    case WebhookFormat::Slack:
    case WebhookFormat::GoogleChat:
        json["text"] = text;
        break;
    case WebhookFormat::DingTalk:
    case WebhookFormat::WeCom:
        json = {{"msgtype", "text"}, {"text", QJsonObject{{"content", text}}}};
        break;
    case WebhookFormat::Feishu:
        json = {{"msg_type", "text"}, {"content", QJsonObject{{"text", text}}}};
        break;
    }
    if (format == WebhookFormat::DingTalk && !secret.isEmpty()) {
        const QByteArray millis = QByteArray::number(qint64{unixMillis(now)});
        QUrlQuery query(url);
        query.addQueryItem("timestamp", millis);
        query.addQueryItem("sign", signature(millis + '\n' + secret, secret).toPercentEncoding());
        url.setQuery(query);
    } else if (format == WebhookFormat::Feishu && !secret.isEmpty()) {
        // Feishu makes the same string its key, and signs an empty message.
        const QByteArray seconds = QByteArray::number(qint64{unixMillis(now) / 1000});
        json["timestamp"] = QString(seconds);
        json["sign"] = QString(signature({}, seconds + '\n' + secret));
    }
    return {url, QJsonDocument(json).toJson(QJsonDocument::Compact), count};
}

std::optional<WebhookRefusal> refusalIn(const WebhookTarget& target, const QByteArray& body) {
    const WebhookFormat format = target.formatInUse();
    if (format != WebhookFormat::DingTalk && format != WebhookFormat::Feishu && format != WebhookFormat::WeCom) {
        return std::nullopt;
    }
    const QJsonObject json = QJsonDocument::fromJson(body).object();
    const bool feishu = format == WebhookFormat::Feishu;
    bool given = false;
    const int code = json[feishu ? "code" : "errcode"].toVariant().toInt(&given);
    if (!given) {
        return WebhookRefusal{WORDING("notThatService", "its answer is not one of %1")(webhookFormatNames(format))};
    }
    // Busy, or too many messages a minute: for any of them, for DingTalk (three codes), Feishu and WeCom (two).
    constexpr std::array passingCodes{-1, 130101, 410100, 660026, 11232, 45009, 45033};
    // WeCom appends a hint with the caller's address and a link.
    const QString message = json[feishu ? "msg" : "errmsg"].toString().section(", hint:", 0, 0).left(200);
    // Feishu also gives this code for a post that it cannot read.
    const bool tooMany = feishu && code == 9499 && message.contains("too many", Qt::CaseInsensitive);
    return code == 0 ? std::nullopt
                     : std::optional(WebhookRefusal{WORDING("serviceCode", "it answered with code %1, %2")(
                                                        code, printable(message.toStdString())),
                                                    tooMany || std::ranges::count(passingCodes, code) > 0});
}

} // namespace unread::ops

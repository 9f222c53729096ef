#include "ops/health/watch/webhook.h"

#include "ops/support/format.h"
#include "words/alerts.h"

#include <QJsonDocument>
#include <QMetaEnum>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace unread::ops {
namespace {

constexpr std::size_t longestQueue = 500;
constexpr int usualTries = 3;
constexpr std::chrono::hours alertPatience{1};
constexpr Millis longestRest = std::chrono::minutes(1);
constexpr std::chrono::seconds deliveryDeadline{10};

/// Qt's own message would quote the whole URL.
Phrase causeOf(const QNetworkReply& reply, int status) {
    if (status != 0) {
        return words::httpStatus(status);
    }
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
        return words::connectionRefused;
    case QNetworkReply::HostNotFoundError:
        return words::noSuchHost;
    case QNetworkReply::OperationCanceledError:
        return words::noAnswerInTime;
    case QNetworkReply::SslHandshakeFailedError:
        return words::handshakeFailed;
    default:
        return Phrase::verbatim(QMetaEnum::fromType<QNetworkReply::NetworkError>().valueToKey(reply.error()));
    }
}

} // namespace

Webhook::Webhook(std::string fleetName, Millis retryAfter, QObject* parent)
    : QObject(parent), fleetName_(std::move(fleetName)), retryAfter_(retryAfter) {}

void Webhook::post(const std::string& url, const WatchEvent& event) {
    if (queue_.size() >= longestQueue) {
        Q_EMIT failed(words::webhookBehind);
        return;
    }
    QJsonObject json = event.toJson();
    json["version"] = 1;
    json["fleet"] = displayText(fleetName_);
    // Chat services show this field, and read these three characters as markup.
    const std::string_view label = event.kind == EventKind::Cleared ? "cleared" : severityNames(event.severity);
    json["text"] =
        QString::fromStdString(printable(fleetName_) + " [" + std::string(label) + "] " + event.message.english())
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
    queue_.push_back({QUrl(QString::fromStdString(url)), QJsonDocument(json).toJson(QJsonDocument::Compact),
                      SteadyClock::now() + (event.alert ? alertPatience : std::chrono::hours(0))});
    if (queue_.size() == 1) {
        sendFirst();
    }
}

void Webhook::sendFirst() {
    if (network_ == nullptr) {
        network_ = new QNetworkAccessManager(this);
        network_->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    }
    QNetworkRequest request(queue_.front().url);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    request.setHeader(QNetworkRequest::UserAgentHeader, "unread-console/" UNREAD_VERSION);
    QNetworkReply* reply = network_->post(request, queue_.front().body);
    QTimer::singleShot(deliveryDeadline, reply, &QNetworkReply::abort);
    connect(reply, &QNetworkReply::readyRead, reply, [reply] { reply->skip(reply->bytesAvailable()); });
    connect(reply, &QNetworkReply::finished, this, [this, reply] {
        reply->deleteLater();
        settle(*reply);
    });
}

void Webhook::settle(const QNetworkReply& reply) {
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const bool passing = status == 0 || status == 429 || status >= 500;
    const std::string host = queue_.front().url.host().toStdString();
    const int tries = ++queue_.front().tries;
    if (passing && (tries < usualTries || SteadyClock::now() < queue_.front().worthTryingUntil)) {
        QTimer::singleShot(std::min(retryAfter_ * tries, longestRest), this, &Webhook::sendFirst);
        if (tries == usualTries) {
            Q_EMIT failed(words::webhookOverdue(host, causeOf(reply, status)));
        }
        return;
    }
    queue_.pop_front();
    if (!queue_.empty()) {
        sendFirst();
    }
    if (status / 100 == 2) {
        Q_EMIT delivered();
    } else {
        Q_EMIT failed(words::webhookFailed(host, causeOf(reply, status)));
    }
}

} // namespace unread::ops

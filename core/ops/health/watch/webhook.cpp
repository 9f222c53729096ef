#include "ops/health/watch/webhook.h"

#include "words/common.h"

#include <QMetaEnum>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace unread::ops {
namespace {

constexpr std::size_t longestQueue = 500;
constexpr int usualTries = 3;
constexpr qint64 longestAnswer = 1 << 16;
constexpr Millis longestRest = std::chrono::minutes(1);
constexpr std::chrono::seconds deliveryDeadline{10};

/// Qt's own message would quote the whole URL.
Phrase causeOf(const QNetworkReply& reply, int status) {
    if (status != 0) {
        return WORDING("httpStatus", "it answered with status %1")(status);
    }
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
        return WORDING("connectionRefused", "the connection was refused");
    case QNetworkReply::HostNotFoundError:
        return WORDING("noSuchHost", "there is no such host");
    case QNetworkReply::OperationCanceledError:
        return WORDING("noAnswerInTime", "it did not answer in time");
    case QNetworkReply::SslHandshakeFailedError:
        return WORDING("handshakeFailed", "its certificate or TLS version was not accepted");
    default:
        return Phrase::verbatim(QMetaEnum::fromType<QNetworkReply::NetworkError>().valueToKey(reply.error()));
    }
}

} // namespace

Webhook::Webhook(std::string fleetName, Millis retryAfter, QObject* parent)
    : QObject(parent), fleetName_(std::move(fleetName)), retryAfter_(retryAfter) {}

void Webhook::post(const WebhookTarget& target, const WatchEvent& event, std::int64_t ticket) {
    if (queue_.size() >= longestQueue) {
        Q_EMIT settled(ticket);
        Q_EMIT failed(WORDING("webhookBehind", "the webhook is too far behind, and events are being dropped"));
        return;
    }
    queue_.push_back({target, event, ticket});
    if (queue_.size() == 1) {
        // The events of a burst come a moment apart.
        sendAfter(std::min(restBetweenPosts(target.formatInUse()), Millis(500)));
    }
}

void Webhook::postTest(const WebhookTarget& target) {
    post(target, {systemTime(), EventKind::Test, Severity::Info, WORDING("testEvent", "A test from Unread Console")});
}

void Webhook::redirect(const WebhookTarget& target) {
    for (Delivery& delivery : queue_) {
        delivery.target = target;
    }
}

void Webhook::sendAfter(Millis wait) {
    const auto allowed = lastPost_ + restBetweenPosts(queue_.front().target.formatInUse());
    QTimer::singleShot(std::max(wait, std::chrono::ceil<Millis>(allowed - SteadyClock::now())), Qt::PreciseTimer, this,
                       &Webhook::sendFirst);
}

void Webhook::sendFirst() {
    for (; !queue_.empty() && queue_.front().target.url.empty(); queue_.pop_front()) {
        Q_EMIT settled(queue_.front().ticket);
    }
    if (queue_.empty()) {
        return;
    }
    if (network_ == nullptr) {
        network_ = new QNetworkAccessManager(this);
        network_->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    }
    // A test goes alone, since it may be for another URL.
    const auto isTest = [](const Delivery& delivery) { return delivery.event.kind == EventKind::Test; };
    std::vector<WatchEvent> events;
    std::ranges::transform(queue_.begin(), std::max(queue_.begin() + 1, std::ranges::find_if(queue_, isTest)),
                           std::back_inserter(events), &Delivery::event);
    const WebhookPost post = webhookPost(queue_.front().target, fleetName_, events, systemTime());
    QNetworkRequest request(post.url);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    request.setHeader(QNetworkRequest::UserAgentHeader, "unread-console/" UNREAD_VERSION);
    QNetworkReply* reply = network_->post(request, post.body);
    QTimer::singleShot(deliveryDeadline, reply, &QNetworkReply::abort);
    connect(reply, &QNetworkReply::readyRead, reply, [reply] {
        if (reply->bytesAvailable() > longestAnswer) {
            reply->skip(reply->bytesAvailable());
        }
    });
    connect(reply, &QNetworkReply::finished, this, [this, reply, count = post.events] {
        reply->deleteLater();
        settle(*reply, count);
    });
}

void Webhook::settle(QNetworkReply& reply, std::size_t events) {
    lastPost_ = SteadyClock::now();
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    Delivery& delivery = queue_.front();
    std::optional<WebhookRefusal> refusal = refusalIn(delivery.target, reply.isOpen() ? reply.readAll() : QByteArray());
    if (status / 100 != 2 && !(refusal && refusal->passing)) {
        refusal = {causeOf(reply, status), status == 0 || status == 429 || status >= 500};
    }
    const std::string host = reply.url().host().toStdString();
    const int tries = ++delivery.tries;
    const bool worthIt =
        delivery.event.kind != EventKind::Test && systemTime() - queue_.at(events - 1).event.time < patience;
    if (refusal && refusal->passing && (tries < usualTries || worthIt)) {
        sendAfter(std::min(retryAfter_ * tries, longestRest));
        if (tries == usualTries) {
            Q_EMIT failed(
                WORDING("webhookOverdue", "the webhook at %1 has not taken an event yet: %2")(host, refusal->cause));
        }
        return;
    }
    for (; events > 0; --events, queue_.pop_front()) {
        Q_EMIT settled(queue_.front().ticket);
    }
    if (!queue_.empty()) {
        sendAfter(Millis(0));
    }
    if (refusal) {
        Q_EMIT failed(WORDING("webhookFailed", "the webhook at %1 did not take an event: %2")(host, refusal->cause));
    } else {
        Q_EMIT delivered();
    }
}

} // namespace unread::ops

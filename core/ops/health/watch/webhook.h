#pragma once

#include "ops/health/alerts/alert.h"

#include <QObject>
#include <QUrl>

#include <deque>

class QNetworkAccessManager;
class QNetworkReply;

namespace unread::ops {

/// Posts events as JSON, one at a time and in order. One that fails for a passing reason is tried three times,
/// and one about an alert for an hour.
class Webhook : public QObject {
    Q_OBJECT

public:
    explicit Webhook(std::string fleetName, Millis retryAfter = std::chrono::seconds(5), QObject* parent = nullptr);

    void post(const std::string& url, const WatchEvent& event);

Q_SIGNALS:
    void delivered();
    /// An event was given up on, or is overdue. The reason names the host, and no more of the URL.
    void failed(const unread::Phrase& reason);

private:
    struct Delivery {
        QUrl url;
        QByteArray body;
        SteadyClock::time_point worthTryingUntil;
        int tries = 0;
    };

    void sendFirst();
    void settle(const QNetworkReply& reply);

    std::string fleetName_;
    Millis retryAfter_;
    QNetworkAccessManager* network_ = nullptr;
    std::deque<Delivery> queue_;
};

} // namespace unread::ops

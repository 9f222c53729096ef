#pragma once

#include "ops/health/watch/webhook_format.h"

#include <QObject>

#include <deque>

class QNetworkAccessManager;
class QNetworkReply;

namespace unread::ops {

/// Posts events in order, and to a chat service a burst as one message. One that fails for a passing reason is tried
/// for a day, and a test three times.
class Webhook : public QObject {
    Q_OBJECT

public:
    static constexpr std::chrono::hours patience{24};

    explicit Webhook(std::string fleetName, Millis retryAfter = std::chrono::seconds(5), QObject* parent = nullptr);

    /// `ticket` comes back with `settled`.
    void post(const WebhookTarget& target, const WatchEvent& event, std::int64_t ticket = 0);
    void postTest(const WebhookTarget& target);
    /// For what is still waiting, after the rules have changed. Without a URL it is dropped.
    void redirect(const WebhookTarget& target);

Q_SIGNALS:
    void delivered();
    /// The event was delivered or given up on.
    void settled(std::int64_t ticket);
    /// An event was given up on, or is overdue. The reason names the host, and no more of the URL.
    void failed(const unread::Phrase& reason);

private:
    struct Delivery {
        WebhookTarget target;
        WatchEvent event;
        std::int64_t ticket;
        int tries = 0;
    };

    /// Once the service's rate allows it, and no sooner than `wait`.
    void sendAfter(Millis wait);
    void sendFirst();
    /// For the first `events` of the queue.
    void settle(QNetworkReply& reply, std::size_t events);

    std::string fleetName_;
    Millis retryAfter_;
    QNetworkAccessManager* network_ = nullptr;
    std::deque<Delivery> queue_;
    SteadyClock::time_point lastPost_;
};

} // namespace unread::ops

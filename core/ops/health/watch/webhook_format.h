#pragma once

#include "ops/health/alerts/alert.h"

#include <QUrl>

// What each chat service wants to be sent, and how it refuses.
namespace unread::ops {

enum class WebhookFormat : std::uint8_t { Json, Slack, GoogleChat, DingTalk, Feishu, WeCom };
inline constexpr EnumNames<WebhookFormat, 6> webhookFormatNames{
    "format", {"json", "slack", "google-chat", "dingtalk", "feishu", "wecom"}};

struct WebhookTarget {
    std::string url{};
    std::optional<WebhookFormat> format{}; ///< Empty to tell it from the URL.
    std::string secret{};                  ///< For a DingTalk or Feishu bot that wants its messages signed.

    [[nodiscard]] WebhookFormat formatInUse() const;
};

struct WebhookPost {
    QUrl url;
    QByteArray body;
    std::size_t events = 1; ///< How many it tells of.
};

/// Tells of the first event, and for a chat service of as many more as fit in one message. A signature holds `now` and
/// is good for an hour, so make the post afresh for each try.
[[nodiscard]] WebhookPost webhookPost(const WebhookTarget& target, const std::string& fleetName,
                                      std::span<const WatchEvent> events, Timestamp now);

/// The least time from one post to the next that keeps under the service's rate.
[[nodiscard]] Millis restBetweenPosts(WebhookFormat format);

struct WebhookRefusal {
    Phrase cause{};
    bool passing = false;
};

/// What a service says in the body of its reply. Empty if it took the post.
[[nodiscard]] std::optional<WebhookRefusal> refusalIn(const WebhookTarget& target, const QByteArray& body);

} // namespace unread::ops

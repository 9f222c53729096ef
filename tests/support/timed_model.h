#pragma once

#include "unread/store.h"

namespace unread::test {

/// Something that a service's queue delivers.
struct DatedEvent {
    enum class Kind : std::uint8_t { Message, Read, Retraction };

    Kind kind = Kind::Message;
    std::string user{};
    std::string type{}; ///< Empty for a read of every type.
    std::string id{};
    Timestamp time{};

    /// For a ClientDriver.
    [[nodiscard]] std::string request() const {
        const char* verb = kind == Kind::Message ? " record " : kind == Kind::Read ? " read " : " retract ";
        return "at " + std::to_string(unixMillis(time)) + verb + user + (type.empty() ? "" : " " + type) +
               (kind == Kind::Read ? "" : " " + id);
    }
};

/// What timed lists must count. It keeps the latest time of every event for ever, so it knows no order.
class TimedModel {
public:
    explicit TimedModel(Millis retention = Settings().retention) : retention_(retention) {}

    void take(const DatedEvent& event) {
        List& list = users_[event.user][event.type];
        Timestamp& latest = event.kind == DatedEvent::Kind::Message ? list.sent[event.id]
                            : event.kind == DatedEvent::Kind::Read  ? list.read
                                                                    : list.retracted[event.id];
        latest = std::max(latest, event.time);
    }

    [[nodiscard]] bool isStale(const DatedEvent& message, Timestamp now) {
        auto& lists = users_[message.user];
        List& list = lists[message.type];
        return message.time <= std::max({now - retention_, list.read, lists[""].read, list.retracted[message.id]});
    }

    [[nodiscard]] Counts counts(const std::string& user, Timestamp now) {
        Counts counts;
        for (const auto& [type, list] : users_[user]) {
            for (const auto& [id, time] : list.sent) {
                if (!isStale({.user = user, .type = type, .id = id, .time = time}, now)) {
                    ++counts[type];
                }
            }
        }
        return counts;
    }

private:
    struct List {
        std::map<std::string, Timestamp> sent{};
        std::map<std::string, Timestamp> retracted{};
        Timestamp read{};
    };

    Millis retention_;
    std::map<std::string, std::map<std::string, List>> users_;
};

} // namespace unread::test

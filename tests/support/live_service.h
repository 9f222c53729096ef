#pragma once

#include "support/fault_proxy.h"
#include "support/test_database.h"
#include "support/test_fleet.h"

#include <random>

namespace unread::test {

/// A synthetic service that knows what is unread. It writes each event to its database, if it has one, and then to
/// Redis through one of two writers. Like a real one, it carries on when a write fails.
class LiveService {
public:
    /// Gives each of that many users a few messages.
    LiveService(TestFleet& servers, int users, const TestDatabase* database = nullptr);

    /// Has messages, reads and retractions come from a thread of its own, about 200 a second.
    void start();
    void stop() { thread_ = {}; }

    /// While it is set, the second writer's calls to the last shard time out.
    std::atomic<bool> timesOut = false;
    /// Delivers that many messages again which were read long ago: with their times, or as if they were new.
    void replayOldMessages(int count, bool dated);

    /// What is unread now, as a CSV file.
    [[nodiscard]] std::string exported();
    /// The users whose counts in Redis differ from that. Events wait meanwhile.
    [[nodiscard]] std::set<std::string> wrongUsers();

private:
    using Unread = std::map<std::string, Timestamp>;

    Timestamp nextTime();
    void send(const ListId& list, Timestamp time, Store& store, TestDatabase::Connection* database);
    void step(TestDatabase::Connection* database);
    ListId anyList();

    int users_;
    const TestDatabase* database_;
    Config config_;
    FaultProxy proxy_;
    Store healthy_;
    Store flaky_;
    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, Unread> unread_;
    std::vector<Message> read_;
    std::mt19937 random_{26};
    std::int64_t lastId_ = 0;
    Timestamp lastTime_;
    std::jthread thread_;
};

} // namespace unread::test

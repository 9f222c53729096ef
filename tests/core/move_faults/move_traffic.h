#pragma once

#include "support/client_driver.h"

#include <random>
#include <set>

namespace unread::test {

/// A queue of messages and reads for users whom all writers share, and a model of what their badges must be.
/// A call that fails is delivered again, and its user gets nothing else until then.
class MoveTraffic {
public:
    MoveTraffic(std::mt19937& random, bool repeats) : random_(random), repeats_(repeats) {}

    /// Adds that many users, each with a few messages.
    void addUsers(ClientDriver& writer, int count);
    void send(ClientDriver& writer, int calls);
    /// Messages for users who get nothing else until finishBatch() is given the answer.
    [[nodiscard]] std::string beginBatch(int users);
    void finishBatch(const std::string& answer);
    /// Both writers send a message to the same user at the same time.
    void race(ClientProcess& one, ClientProcess& other);
    /// Delivers the failed calls again. Throws if they keep failing.
    void redeliver(ClientDriver& writer);

    [[nodiscard]] std::vector<std::string> users() const;
    /// The users who have been sent something since this was last called.
    std::set<std::string> takeTouched() { return std::exchange(touched_, {}); }
    /// The users whose badge, as the writer gives it, is not the model's, each with both.
    [[nodiscard]] std::map<std::string, std::string> wrongBadges(ClientDriver& writer) const;

private:
    std::string anyFreeUser();
    std::string nextMessage(const std::string& user);

    std::mt19937& random_;
    bool repeats_;
    std::int64_t nextId_ = 0;
    std::map<std::string, std::set<std::string>> unread_;
    std::multimap<std::string, std::string> failed_; ///< By user, the request.
    std::vector<std::pair<std::string, std::string>> batch_;
    std::set<std::string> touched_;
};

} // namespace unread::test

#include "move_traffic.h"

#include "support/test_fleet.h"

#include <thread>

namespace unread::test {
namespace {

bool isFailedCall(std::string_view answer) {
    return answer.empty() || std::isupper(answer.front()) != 0;
}

} // namespace

std::string MoveTraffic::anyFreeUser() {
    for (;;) {
        std::string user = "u" + std::to_string(random_() % unread_.size());
        if (!failed_.contains(user) &&
            std::ranges::count(batch_, user, [](const auto& one) { return one.first; }) == 0) {
            return user;
        }
    }
}

/// With repeats, a user's ids come from a few, so that they also come again after a read.
std::string MoveTraffic::nextMessage(const std::string& user) {
    const std::string id = idOf(repeats_ ? static_cast<std::int64_t>(random_() % 8) : nextId_++);
    unread_[user].insert(id);
    touched_.insert(user);
    return user + " trade " + id;
}

void MoveTraffic::addUsers(ClientDriver& writer, int count) {
    for (int i = 0; i < count; ++i) {
        const std::string user = "u" + std::to_string(unread_.size());
        for (int message = 0; message < 3; ++message) {
            const std::string request = "record " + nextMessage(user);
            if (isFailedCall(writer.ask(request))) {
                failed_.emplace(user, request);
                break;
            }
        }
    }
}

void MoveTraffic::send(ClientDriver& writer, int calls) {
    for (int i = 0; i < calls; ++i) {
        const std::string user = anyFreeUser();
        const bool reads = random_() % 5 == 0;
        if (reads) {
            unread_[user].clear();
            touched_.insert(user);
        }
        const std::string request = reads ? "read " + user + " trade" : "record " + nextMessage(user);
        if (isFailedCall(writer.ask(request))) {
            failed_.emplace(user, request);
        }
    }
}

std::string MoveTraffic::beginBatch(int users) {
    std::string request = "many";
    while (std::ssize(batch_) < users) {
        const std::string user = anyFreeUser();
        request += " " + batch_.emplace_back(user, nextMessage(user)).second + " 0";
    }
    return request;
}

void MoveTraffic::finishBatch(const std::string& answer) {
    const auto answers = split(answer, ',');
    for (std::size_t i = 0; i < batch_.size(); ++i) {
        if (answers.size() != batch_.size() || isFailedCall(trimmed(answers[i]))) {
            failed_.emplace(batch_[i].first, "record " + batch_[i].second);
        }
    }
    batch_.clear();
}

void MoveTraffic::race(ClientProcess& one, ClientProcess& other) {
    const std::string user = anyFreeUser();
    const std::array<std::string, 2> requests{"record " + nextMessage(user), "record " + nextMessage(user)};
    one.send(requests[0]);
    other.send(requests[1]);
    const std::array answers{one.receive(), other.receive()};
    for (std::size_t i = 0; i < answers.size(); ++i) {
        if (isFailedCall(answers.at(i))) {
            failed_.emplace(user, requests.at(i));
        }
    }
}

void MoveTraffic::redeliver(ClientDriver& writer) {
    std::string answer;
    for (int tries = 0; !failed_.empty(); ++tries) {
        if (tries == 20) {
            throw std::runtime_error(failed_.begin()->second + " keeps failing: " + answer);
        }
        std::this_thread::sleep_for(Millis(tries == 0 ? 0 : 500));
        std::erase_if(failed_, [&](const auto& call) { return !isFailedCall(answer = writer.ask(call.second)); });
    }
}

std::vector<std::string> MoveTraffic::users() const {
    std::vector<std::string> all;
    std::ranges::transform(unread_, std::back_inserter(all), [](const auto& entry) { return entry.first; });
    return all;
}

std::map<std::string, std::string> MoveTraffic::wrongBadges(ClientDriver& writer) const {
    std::map<std::string, std::string> wrong;
    for (const auto& [user, ids] : unread_) {
        const bool inFlight = std::ranges::count(batch_, user, [](const auto& one) { return one.first; }) > 0;
        if (const std::string answer = writer.ask("count " + user + " trade");
            !inFlight && answer != std::to_string(ids.size())) {
            wrong[user] = answer + ", not " + std::to_string(ids.size());
        }
    }
    return wrong;
}

} // namespace unread::test

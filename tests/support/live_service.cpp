#include "support/live_service.h"

namespace unread::test {
namespace {

using namespace std::chrono_literals;

Config throughProxy(Config config, const FaultProxy& proxy) {
    config.servers.endpoints.back() = redis::parseUrl(proxy.url());
    config.servers.timeout = 1s;
    config.servers.retryFor = 0ms;
    return config;
}

std::string userNumbered(std::size_t number) {
    return std::to_string(1000 + number);
}

} // namespace

LiveService::LiveService(TestFleet& servers, int users, const TestDatabase* database)
    : users_(users), database_(database), config_(servers.spec.config),
      proxy_(servers.server(servers.size() - 1).port(),
             [this](std::string_view /*name*/, std::string_view command) {
                 if (!timesOut || command.find("ur:{") == std::string_view::npos) {
                     return FaultProxy::Verdict::Pass;
                 }
                 std::this_thread::sleep_for(1200ms);
                 return FaultProxy::Verdict::CutBefore;
             }),
      healthy_(config_), flaky_(throughProxy(config_, proxy_)) {
    const auto connection = database != nullptr ? std::make_unique<TestDatabase::Connection>(*database) : nullptr;
    const Timestamp then = systemTime() - 1h;
    for (int i = 0; i < 3 * users; ++i) {
        const ListId list = anyList();
        if (i < users) {
            read_.push_back({list.user, list.type, idOf(++lastId_), then - 1h});
            healthy_.markRead(list.user, list.type, then - 30min);
        } else {
            send(list, then + Millis(i), healthy_, connection.get());
        }
    }
}

ListId LiveService::anyList() {
    return {userNumbered(random_() % static_cast<std::size_t>(users_)), config_.settings.types.at(random_() % 3)};
}

Timestamp LiveService::nextTime() {
    return lastTime_ = std::max(systemTime(), lastTime_ + 1ms);
}

void LiveService::send(const ListId& list, Timestamp time, Store& store, TestDatabase::Connection* database) {
    const std::string id = idOf(++lastId_);
    unread_[{list.user, list.type}][id] = time;
    if (database != nullptr) {
        database->add(list.user, list.type, id, time);
    }
    (void)attempt([&] { return store.record(list.user, list.type, id, time); });
}

void LiveService::step(TestDatabase::Connection* database) {
    const std::lock_guard lock(mutex_);
    const ListId list = anyList();
    Store& store = random_() % 4 == 0 ? flaky_ : healthy_;
    Unread& unread = unread_[{list.user, list.type}];
    const auto markRead = [&](const std::string& ids) {
        if (database != nullptr) {
            database->run("UPDATE messages SET is_read = 1 WHERE user_id = ? AND type = ? AND id LIKE ?",
                          {list.user.c_str(), list.type.c_str(), ids.c_str()});
        }
    };
    if (const auto dice = random_() % 20; dice < 16) {
        send(list, nextTime(), store, database);
    } else if (dice < 19 || unread.empty() || config_.scheme() == Scheme::Bloom) {
        unread.clear();
        markRead("%");
        // Some reads come without their time.
        (void)attempt([&] { return store.markRead(list.user, list.type, dice == 16 ? EventTime() : nextTime()); });
    } else {
        const std::string id = unread.extract(unread.begin()).key();
        markRead(id);
        (void)attempt([&] { return store.retract(list.user, list.type, id, nextTime()); });
    }
}

void LiveService::start() {
    thread_ = std::jthread([this](const std::stop_token& stop) {
        const auto connection = database_ != nullptr ? std::make_unique<TestDatabase::Connection>(*database_) : nullptr;
        while (!stop.stop_requested()) {
            step(connection.get());
            std::this_thread::sleep_for(4ms);
        }
    });
}

void LiveService::replayOldMessages(int count, bool dated) {
    const std::lock_guard lock(mutex_);
    std::vector<Message> again(read_.begin(), read_.begin() + count);
    std::ranges::for_each(again, [&](Message& message) { message.time = dated ? message.time : std::nullopt; });
    (void)healthy_.record(again);
}

std::string LiveService::exported() {
    const std::lock_guard lock(mutex_);
    std::string text = "user,type,id,time\n";
    for (const auto& [list, unread] : unread_) {
        for (const auto& [id, time] : unread) {
            const QDateTime sent = QDateTime::fromMSecsSinceEpoch(unixMillis(time)).toUTC();
            text +=
                list.first + ',' + list.second + ',' + id + ',' + sent.toString(Qt::ISODateWithMs).toStdString() + '\n';
        }
    }
    return text;
}

std::set<std::string> LiveService::wrongUsers() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> users;
    while (std::ssize(users) < users_) {
        users.push_back(userNumbered(users.size()));
    }
    auto counts = Store(config_, systemTime, Announce::No).countsMany(users);
    std::set<std::string> wrong;
    for (std::size_t i = 0; i < users.size(); ++i) {
        for (const std::string& type : config_.settings.types) {
            if (healthy_.badge(counts[i].value()[type]) != healthy_.badge(std::ssize(unread_[{users[i], type}]))) {
                wrong.insert(users[i]);
            }
        }
    }
    return wrong;
}

} // namespace unread::test

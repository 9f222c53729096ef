#include "support/test_fleet.h"

#include "fleetfile/fleet_file.h"
#include "ops/support/paths.h"
#include "redis/info.h"
#include "redis/ring.h"

#include <QDir>

namespace unread::test {
namespace {

redis::ServerOptions ownConnection(const std::string& url, const redis::Credentials& login) {
    redis::ServerOptions options = testSpec({url}).config.servers;
    options.mode = redis::Mode::Single;
    options.credentials = login;
    return options;
}

/// A save point that is never reached, so that the doctor takes the server for one with persistence.
QStringList withSavePoint(const QStringList& arguments) {
    return arguments.contains("--sentinel") ? arguments : QStringList{"--save", "86400", "2000000000"} + arguments;
}

} // namespace

TestServer::TestServer(const QStringList& arguments, const QString& config, const redis::Credentials& login)
    : LocalServer(withSavePoint(arguments), config), client_(ownConnection(url(), login)) {}

redis::Reply TestServer::call(const redis::Command& command) {
    return node().call(command);
}

std::int64_t TestServer::usedMemory() {
    return redis::Info(call({"INFO", "memory"}).text()).number("used_memory").value_or(0);
}

std::map<std::string, std::string> TestServer::dumpBesideJobLog() {
    auto values = dump();
    values.erase(std::string(jobLogKey));
    return values;
}

std::map<std::string, std::string> TestServer::dump() {
    std::map<std::string, std::string> values;
    for (const std::string& key : call({"KEYS", "*"}).texts()) {
        values[key] = call({"DUMP", key}).optionalText().value_or("");
    }
    return values;
}

void TestServer::makeFull(double share) {
    const auto limit = static_cast<std::int64_t>(static_cast<double>(usedMemory()) * share);
    call({"CONFIG", "SET", "maxmemory-policy", "noeviction"});
    call({"CONFIG", "SET", "maxmemory", std::to_string(limit)});
}

TestFleet::TestFleet(std::size_t shards, const QStringList& arguments) {
    std::vector<std::string> urls;
    while (servers_.size() < shards) {
        urls.push_back(servers_.emplace_back(std::make_unique<TestServer>(arguments))->url());
    }
    spec = testSpec(urls);
}

std::shared_ptr<ops::Fleet> TestFleet::open(Clock clock) const {
    return std::make_shared<ops::Fleet>(spec, std::move(clock));
}

std::shared_ptr<ops::Fleet> TestFleet::open(Scheme scheme, Clock clock) const {
    FleetSpec writer = spec;
    writer.config.settings.scheme = scheme;
    return std::make_shared<ops::Fleet>(std::move(writer), std::move(clock));
}

QString TestFleet::file() const {
    QString path = QDir(servers_.front()->folder()).filePath("fleet.toml");
    // A program that was started a moment ago may be reading it, and must never find it empty.
    ops::writeFileAtomically(path, formatFleetFile(spec));
    return path;
}

TestServer& TestFleet::serverOf(std::string_view user) {
    return server(redis::Ring(spec.config.servers).shardOf(user));
}

std::string TestFleet::userOn(std::size_t index) const {
    const redis::Ring ring(spec.config.servers);
    for (int number = 0; number < 100000; ++number) {
        if (std::string user = "user" + std::to_string(number); ring.shardOf(user) == index) {
            return user;
        }
    }
    throw Error(ErrorKind::InvalidInput, "the fleet has no such shard");
}

void TestFleet::flush() {
    for (const auto& server : servers_) {
        server->call({"FLUSHALL"});
    }
}

FleetSpec testSpec(const std::vector<std::string>& urls) {
    FleetSpec spec = fleetFromUrls(urls);
    spec.name = "test";
    spec.config.servers.timeout = std::chrono::seconds(10);
    spec.config.settings.types = {"trade", "item", "refund"};
    return spec;
}

std::string idOf(std::int64_t number) {
    return std::to_string(528'800'000'000'000 + number);
}

void fill(Store& store, const std::string& user, const std::string& type, std::int64_t count, std::int64_t first) {
    std::vector<Message> messages;
    for (std::int64_t number = first; number < first + count; ++number) {
        messages.push_back({user, type, idOf(number)});
    }
    for (const auto& result : store.record(messages)) {
        (void)result.value();
    }
}

} // namespace unread::test

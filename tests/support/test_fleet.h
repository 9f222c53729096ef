#pragma once

#include "demo/local_server.h"
#include "ops/fleet/fleet.h"

namespace unread::test {

/// A real server, with a connection of the test's own.
class TestServer : public demo::LocalServer {
public:
    explicit TestServer(const QStringList& arguments = {}, const QString& config = {},
                        const redis::Credentials& login = {});

    redis::Node& node() { return *client_.primaries().front(); }
    redis::Reply call(const redis::Command& command);
    std::int64_t integer(const redis::Command& command) { return call(command).integer(); }
    std::int64_t usedMemory();
    std::int64_t announcements() {
        return std::ranges::count_if(call({"SMEMBERS", announcementsKey}).texts(),
                                     [](const std::string& member) { return member.starts_with("1 "); });
    }
    std::int64_t keysBesideJobLog() { return integer({"DBSIZE"}) - integer({"EXISTS", jobLogKey, typesKey}); }
    /// Every key with its DUMP, for showing that nothing changed.
    std::map<std::string, std::string> dump();
    /// The same for a job that was started, which leaves its mark in the log whatever comes of it.
    std::map<std::string, std::string> dumpBesideJobLog();
    /// Sets `noeviction` and a limit of `share` of the memory in use, so that it refuses writes.
    void makeFull(double share = 0.5);

private:
    redis::Client client_;
};

/// Real servers as a single or sharded fleet, with the types trade, item and refund, and timeouts for a busy machine.
class TestFleet {
public:
    explicit TestFleet(std::size_t shards = 1, const QStringList& arguments = {});

    /// Change it before `open`.
    FleetSpec spec;

    [[nodiscard]] std::shared_ptr<ops::Fleet> open(Clock clock = systemTime) const;
    /// The fleet as seen by a writer whose configured scheme is `scheme`.
    [[nodiscard]] std::shared_ptr<ops::Fleet> open(Scheme scheme, Clock clock = systemTime) const;
    /// Writes `spec` to a temporary fleet file, and gives its path.
    [[nodiscard]] QString file() const;

    [[nodiscard]] std::size_t size() const { return servers_.size(); }
    TestServer& server(std::size_t index = 0) { return *servers_.at(index); }
    TestServer& serverOf(std::string_view user);
    /// A user whom the ring puts on that shard.
    [[nodiscard]] std::string userOn(std::size_t index) const;
    void flush();

private:
    std::vector<std::unique_ptr<TestServer>> servers_;
};

[[nodiscard]] inline std::int64_t keysMatching(TestServer& server, const std::string& pattern) {
    return std::ssize(server.call({"KEYS", pattern}).array());
}

/// The spec that TestFleet uses, for servers of any kind.
[[nodiscard]] FleetSpec testSpec(const std::vector<std::string>& urls);

/// The 15-digit id with that number.
[[nodiscard]] std::string idOf(std::int64_t number);

/// Records `count` distinct ids, numbered from `first`.
void fill(Store& store, const std::string& user, const std::string& type, std::int64_t count, std::int64_t first = 0);

} // namespace unread::test

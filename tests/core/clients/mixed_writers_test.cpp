#include "clients.h"
#include "ops/operations/publish.h"
#include "support/unreadctl.h"
#include "unread/list_reader.h"

#include <future>
#include <latch>
#include <random>

using namespace unread;
using namespace unread::test;

/// Services in all three languages on one fleet.
class MixedWritersTest : public QObject {
    Q_OBJECT

    static constexpr int users = 150;

    /// Each writer retracts only its own ids, and all record the shared ones, so the outcome has one right value.
    struct Tally {
        std::map<int, std::set<std::string>> held{};
        std::int64_t news = 0;
        std::int64_t removals = 0;
    };

    static Tally write(ClientDriver& client, const std::string& name, const std::atomic<bool>& migrated) {
        std::mt19937 random(static_cast<unsigned>(qHash(QString::fromStdString(name), 1)));
        Tally tally;
        for (int after = 0; after < 300; after += migrated ? 1 : 0) {
            const int user = static_cast<int>(random() % users);
            const bool shared = random() % 3 == 0;
            const std::string id = (shared ? "shared" : name) + std::to_string(random() % 8);
            const bool retracts = !shared && random() % 3 == 0;
            const std::string request = (retracts ? "retract " : "record ") + std::to_string(user) + " trade " + id;
            const std::string answer = client.ask(request);
            const bool changes = retracts ? tally.held[user].erase(id) > 0 : tally.held[user].insert(id).second;
            const std::string expected = retracts ? (changes ? "removed" : "absent") : changes ? "new" : "repeat";
            // Another writer may have been first with a shared id.
            if (!answer.starts_with(expected) && !(shared && answer.starts_with("repeat"))) {
                throw std::runtime_error(name + ": " + request + " gave " + answer);
            }
            tally.news += answer.starts_with("new") ? 1 : 0;
            tally.removals += answer.starts_with("removed") ? 1 : 0;
        }
        return tally;
    }

private Q_SLOTS:
    void allWriteToTheSameUsersDuringAMigration() {
        TestFleet servers(2);
        servers.spec.config.settings.scheme = Scheme::Set;
        Operator console(servers.spec);
        ops::publishFleet(console.fleet);
        for (int user = 0; user < users; ++user) {
            fill(console.store(), std::to_string(user), "trade", 3);
        }
        const std::string open = "open " + servers.file().toStdString();
        std::latch ready(std::ssize(clientKindNames.words));
        std::atomic<bool> migrated = false;
        std::vector<std::future<Tally>> writers;
        for (const std::string_view name : clientKindNames.words) {
            writers.push_back(std::async(std::launch::async, [&, name] {
                const auto client = ClientDriver::start(clientKindNames.parse(name));
                const auto opened = attempt([&] { return client->ask(open); });
                ready.arrive_and_wait();
                requireInput(opened.value() == "ok", Phrase::verbatim(opened.value()));
                return write(*client, std::string(name), migrated);
            }));
        }
        ready.wait();
        const auto jobs = attempt([&] {
            const ops::JobReport counted = console.run(migrating(Scheme::SetCounter));
            return std::array{counted, console.run(undoing(counted)), console.run(migrating(Scheme::Packed))};
        });
        migrated = true;

        Tally all;
        for (auto& writer : writers) {
            Tally tally = writer.get();
            for (auto& [user, ids] : tally.held) {
                all.held[user].merge(ids);
            }
            all.news += tally.news - tally.removals;
        }
        for (const ops::JobReport& job : jobs.value()) {
            VERIFY_DONE(job);
        }
        for (int user = 0; user < users; ++user) {
            const ListInfo list = console.list(std::to_string(user));
            QCOMPARE(list.scheme, Scheme::Packed);
            QCOMPARE(list.count, 3 + std::ssize(all.held[user]));
            all.news -= std::ssize(all.held[user]);
        }
        QCOMPARE(all.news, 0);
    }
};

UNREAD_SUITE(MixedWritersTest)
#include "mixed_writers_test.moc"

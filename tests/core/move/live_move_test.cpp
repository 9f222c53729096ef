#include "move_fixture.h"
#include "support/client_driver.h"
#include "support/test_cluster.h"

#include <deque>
#include <future>
#include <random>

using namespace unread;
using namespace unread::test;

/// Whole moves under live writers, each of which holds every answer against a model.
class LiveMoveTest : public QObject {
    Q_OBJECT

    static constexpr int usersPerWriter = 400;
    static constexpr std::size_t cap = 100;

    /// One instance of a service, with users of its own.
    class Writer {
    public:
        Writer(ClientKind kind, std::string opening, bool retracts)
            : name_("w" + std::to_string(static_cast<int>(kind)) + "u"), retracts_(retracts),
              done_(
                  std::async(std::launch::async, [this, kind, opening = std::move(opening)] { run(kind, opening); })) {}
        Writer(const Writer&) = delete;
        Writer& operator=(const Writer&) = delete;
        ~Writer() { stop_ = true; }

        /// Returns once it has made that many more calls, and throws if one went wrong.
        void awaitCalls(int more) {
            for (const int target = calls_ + more; calls_ < target;) {
                if (done_.wait_for(Millis(10)) == std::future_status::ready) {
                    done_.get();
                }
            }
        }
        void finish() {
            stop_ = true;
            done_.get();
        }

    private:
        void expect(const std::string& request, const std::string& word, std::size_t count) {
            const std::string answer = client_->ask(request);
            const auto number = parseNumber<std::size_t>(std::string_view(answer).substr(answer.rfind(' ') + 1));
            if (!answer.starts_with(word) || !number || std::min(*number, cap) != std::min(count, cap)) {
                throw std::runtime_error(request + " gave " + answer + ", not " + word + " " + std::to_string(count) +
                                         ", in " + client_->ask("phase"));
            }
        }

        void act(std::mt19937& random) {
            // A few users are hot, so that the copy meets lists that change under it.
            const auto user = static_cast<int>(random() % (random() % 2 == 0 ? 4 : usersPerWriter));
            const std::string list = name_ + std::to_string(user) + " trade";
            std::set<std::string>& ids = model_[user];
            const std::string id = idOf(static_cast<std::int64_t>(random() % 60));
            if (const auto roll = random() % 20; roll < 2) {
                expect(roll == 0 ? "read " + list : "read " + name_ + std::to_string(user), "",
                       std::exchange(ids, {}).size());
            } else if (roll < 7) {
                expect("count " + list, "", ids.size());
            } else if (roll < 9 && retracts_) {
                const bool held = ids.erase(id) > 0;
                expect("retract " + list + " " + id, held ? "removed" : "absent", ids.size());
            } else {
                const bool isNew = ids.insert(id).second;
                expect(roll < 12 ? "many " + list + " " + id + " 0" : "record " + list + " " + id,
                       isNew ? "new" : "repeat", ids.size());
            }
        }

        void run(ClientKind kind, const std::string& opening) {
            client_ = ClientDriver::start(kind);
            const auto ended = qScopeGuard([this] { client_.reset(); });
            if (const std::string answer = client_->ask(opening); answer != "ok") {
                throw std::runtime_error(answer);
            }
            std::string batch = "many";
            for (int user = 0; user < usersPerWriter; ++user) {
                for (int id = 0; id < 2; ++id) {
                    batch += " " + name_ + std::to_string(user) + " trade " + idOf(id) + " 0";
                    model_[user].insert(idOf(id));
                }
            }
            client_->ask(batch);
            for (std::mt19937 random(static_cast<unsigned>(kind)); !stop_; ++calls_) {
                act(random);
                std::this_thread::sleep_for(Millis(2));
            }
            for (const auto& [user, ids] : model_) {
                expect("count " + name_ + std::to_string(user) + " trade", "", ids.size());
            }
            expect("phase", "finished", 0);
        }

        std::string name_;
        bool retracts_;
        std::unique_ptr<ClientDriver> client_;
        std::map<int, std::set<std::string>> model_;
        std::atomic<int> calls_ = 0;
        std::atomic<bool> stop_ = false;
        std::future<void> done_;
    };

    static void killDuringCopy(const MoveFiles& move) {
        // The job's lists are in the journal by this point, and the first chunk has been copied.
        for (int point = 6;; point += 2) {
            const CliResult result =
                Unreadctl(move.command("copy --apply"),
                          {"LD_PRELOAD=" UNREAD_KILL_SWITCH, "UNREAD_KILL_AT=" + QString::number(point)})
                    .finish();
            QVERIFY2(result.status == -1, result.err.c_str());
            if (runCli({"--json", "--fleet", move.from, "jobs"}).json()["jobs"][0]["changed"].toInt() > 0) {
                return;
            }
        }
    }

    static void moveUnder(std::deque<Writer>& writers, const MoveFiles& move) {
        const auto after = [&](const QString& step, const char* phase) {
            const QJsonValue json = move.take(step);
            QCOMPARE(json["phase"], phase);
            std::ranges::for_each(writers, [](Writer& writer) { writer.awaitCalls(60); });
        };
        after("status", "idle");
        waitUntil("all are known",
                  [&] { return move.take("status")["writers"].toArray().size() == std::ssize(writers); });
        killDuringCopy(move);
        const int killed = runCli({"--json", "--fleet", move.from, "jobs"}).json()["jobs"][0]["job"].toInt();
        QCOMPARE(move.take("copy --apply")["job"], killed);
        after("compare --repair", "copying");
        after("switch --apply", "switched");
        after("back --apply", "copying");
        after("compare --repair", "copying");
        after("switch --apply", "switched");
        after("finish --apply --drop-old --full-speed", "finished");
        std::ranges::for_each(writers, &Writer::finish);
    }

    static void moveWithEveryClient(const MoveFiles& move) {
        std::deque<Writer> writers;
        for (const std::string_view name : clientKindNames.words) {
            writers.emplace_back(clientKindNames.parse(name), move.movingRequest(), true);
        }
        moveUnder(writers, move);
    }

private Q_SLOTS:
    void aJavaServiceOnShardedJedisToPackedOnTheSameServers() {
        TestFleet servers(3);
        FleetSpec old = inScheme(withOwnSets(servers.spec), Scheme::SetCounter);
        old.config.keys->patterns[KeyKind::Counter] = "cnt:<user>:<type>";
        old.config.servers.shardBy = redis::ShardBy::Key;
        const MoveFiles move(old, inScheme(servers.spec, Scheme::Packed));
        std::deque<Writer> writers;
        writers.emplace_back(ClientKind::ShardedJedis,
                             "moving own:" + servers.server(0).address() + "," + servers.server(1).address() + "," +
                                 servers.server(2).address() + " " + move.to.toStdString(),
                             false);
        moveUnder(writers, move);
        for (std::size_t i = 0; i < servers.size(); ++i) {
            QCOMPARE(servers.server(i).integer({"DBSIZE"}), keysMatching(servers.server(i), "ur:*"));
        }
    }

    void servicesWithTheirOwnCodeToOtherServers() {
        TestFleet old;
        const TestFleet fresh(2);
        const MoveFiles move(withOwnSets(old.spec), inScheme(fresh.spec, Scheme::Packed));
        std::deque<Writer> writers;
        for (const ClientKind kind : {ClientKind::Cpp, ClientKind::Python, ClientKind::Asyncio}) {
            writers.emplace_back(kind, "moving own:" + old.server().address() + " " + move.to.toStdString(), false);
        }
        moveUnder(writers, move);
        QCOMPARE(old.server().keysBesideJobLog(), old.server().integer({"EXISTS", moveKey}));
    }

    void threeShardsToFour() {
        TestFleet servers(4);
        servers.spec = inScheme(servers.spec, Scheme::Packed);
        moveWithEveryClient({firstShards(servers, 3), servers.spec});
    }

    void fourShardsToThree() {
        TestFleet servers(4);
        servers.spec = inScheme(servers.spec, Scheme::SetCounter);
        servers.spec.config.servers.ringNaming = redis::RingNaming::Crc32;
        moveWithEveryClient({servers.spec, firstShards(servers, 3)});
        QCOMPARE(keysMatching(servers.server(3), "ur:{*"), 0);
    }

    void aRingToACluster() {
        const TestFleet servers(2);
        const TestCluster cluster(false);
        moveWithEveryClient({inScheme(servers.spec, Scheme::Set), inScheme(cluster.spec(), Scheme::Packed)});
    }
};

UNREAD_SUITE(LiveMoveTest)
#include "live_move_test.moc"

#include "support/job_fixture.h"
#include "support/suite.h"

#include <random>

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// Writes for users of its own, and checks every answer against what it has sent.
class CheckingWriter {
public:
    CheckingWriter(std::shared_ptr<Fleet> fleet, unsigned seed)
        : fleet_(std::move(fleet)), seed_(seed), random_(seed) {}

    /// `forgettings` is odd while a job that forgets ids runs, and grows at each start and end of one.
    void step(const std::atomic<int>& forgettings) {
        const ListId list{std::to_string(seed_) + "-" + std::to_string(random_() % 12),
                          random_() % 2 == 0 ? "trade" : "item"};
        Model& model = models_[list.user + "/" + list.type];
        Store& store = fleet_->store();
        if (random_() % 25 == 0) {
            check(store.markRead(list.user, list.type), model.count);
            model = {};
            return;
        }
        const std::string id = idOf(static_cast<std::int64_t>(random_() % 40));
        const int before = forgettings;
        const Recorded recorded = store.record(list.user, list.type, id);
        const auto [seen, fresh] = model.seenAt.try_emplace(id, before);
        const bool mayBeForgotten = seen->second % 2 == 1 || seen->second != forgettings;
        if (!fresh && recorded.isNew && !mayBeForgotten) {
            ++faults;
        }
        collisions += fresh && !recorded.isNew ? 1 : 0;
        seen->second = recorded.isNew ? before : seen->second;
        model.count += recorded.isNew ? 1 : 0;
        check(recorded.count, model.count);
        ++messages;
    }

    void addBadges(ListFigures& badges) const {
        for (const auto& [list, model] : models_) {
            if (model.count > 0) {
                badges[list] = fleet_->store().badge(model.count);
            }
        }
    }

    int faults = 0;
    int collisions = 0;
    std::atomic<int> messages = 0;

private:
    struct Model {
        std::int64_t count = 0;
        std::map<std::string, int> seenAt{};
    };

    void check(std::int64_t count, std::int64_t expected) {
        faults += fleet_->store().badge(count) == fleet_->store().badge(expected) ? 0 : 1;
    }

    std::shared_ptr<Fleet> fleet_;
    unsigned seed_;
    std::mt19937 random_;
    std::map<std::string, Model> models_;
};

class LiveJobsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void badgesMatchTheModelWhileJobsCycleTheSchemes() {
        JobFixture rig(3);
        std::atomic<int> forgettings = 0;
        std::deque<CheckingWriter> writers;
        std::vector<std::jthread> threads;
        for (unsigned seed = 1; seed <= 3; ++seed) {
            threads.emplace_back(
                [&, &writer = writers.emplace_back(rig.servers.open(), seed)](const std::stop_token& stop) {
                    while (!stop.stop_requested()) {
                        writer.step(forgettings);
                    }
                });
        }
        std::mt19937 random(3);
        std::int64_t changed = 0;
        for (int round = 0; round < 24; ++round) {
            QTRY_VERIFY_WITH_TIMEOUT(writers.front().messages > round * 150, 30'000);
            const bool forgets = round % 3 == 2;
            const Scheme target = allSchemes.at(random() % allSchemes.size());
            forgettings += forgets ? 1 : 0;
            const JobReport done = rig.run(round % 12 == 5 ? clearing() : migrating(target, {}, forgets));
            VERIFY_DONE(done);
            if (round % 4 == 1) {
                VERIFY_DONE(rig.run(undoing(done)));
            }
            forgettings += forgets ? 1 : 0;
            changed += done.totals.changed;
        }
        threads.clear();

        ListFigures expected;
        for (const CheckingWriter& writer : writers) {
            QCOMPARE(writer.faults, 0);
            // With at most 40 ids, a filter or a fingerprint errs a few times in a million.
            QVERIFY(writer.collisions <= 2);
            writer.addBadges(expected);
        }
        QVERIFY(changed > 500);
        QCOMPARE(badgesOf(*rig.fleet), expected);
    }
};

UNREAD_SUITE(LiveJobsTest)
#include "live_jobs_test.moc"

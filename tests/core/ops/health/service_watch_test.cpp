#include "ops/health/watch/metrics.h"
#include "ops/health/watch/silence_log.h"
#include "support/looks.h"
#include "support/suite.h"
#include "support/test_fleet.h"

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// The history and the alerts of a service, from synthetic announcements.
class ServiceWatchTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;
    FleetSpec spec_ = testSpec({"127.0.0.1:1"});
    FleetFiles files_;
    Timestamp now_;
    std::map<std::string, Announcement> writers_;
    std::optional<HealthEvaluator> evaluator_;
    HealthEvaluator::Round last_;
    std::vector<WatchEvent> told_; ///< What the webhook was to hear.

    void startWriter(const std::string& host) {
        writers_[host] = {.token = randomId(), .host = host, .client = "C++", .stats = Stats()};
    }

    /// Looks every 4 s for that long, while each host's writer adds its figures for each look.
    void pass(Millis span, const std::map<std::string, Stats>& each, HealthEvaluator::Input input = {}) {
        for (const Timestamp end = now_ + span; now_ < end;) {
            now_ += 4s;
            WriterLook look{now_};
            for (auto& [host, writer] : writers_) {
                if (writer.stats) {
                    writer.stats->add(each.contains(host) ? each.at(host) : Stats()).add({4s});
                }
                look.writers.push_back(writer);
            }
            input.now = now_;
            input.looks = {lookAt(now_)};
            input.status = {.instances = input.looks, .news = {.writers = std::make_shared<const WriterLook>(look)}};
            last_ = evaluator_->evaluate(input);
            std::ranges::transform(last_.forWebhook, std::back_inserter(told_), &Undelivered::event);
        }
    }

    static Stats calls(CallCounts counts) {
        Stats stats{.types = {{"trade", counts}}};
        if (counts.failures > 0) {
            stats.failures[{FailureKind::Timeout, 2, "10.0.0.2:6379"}] = counts.failures;
        }
        stats.latency[3] = counts.writes();
        return stats;
    }

    Traffic lastMinutes(int minutes) {
        return TrafficLog(*last_.state.history).read(now_ - 1min * minutes, now_, now_);
    }

    [[nodiscard]] const Concern* standing(AlertKind kind) const {
        const auto alert = std::ranges::find(last_.state.alerts, kind, &Alert::kind);
        return alert != last_.state.alerts.end() ? &alert->concern : nullptr;
    }

    [[nodiscard]] HealthEvaluator::Input saying(std::optional<Severity> acknowledged, Millis length) const {
        return {.silences = {{"writer-errors", "", "ann@desk", "on it", now_, now_ + length, acknowledged}}};
    }

private Q_SLOTS:
    void init() {
        evaluator_.reset();
        folder_.emplace();
        files_ = {folder_->filePath("history.sqlite"), folder_->filePath("rules.json")};
        saveRules(files_.rules, {.webhook = "http://127.0.0.1:1/"});
        evaluator_.emplace(spec_, files_);
        now_ = someMidnight;
        writers_.clear();
        told_.clear();
        startWriter("web-1");
        startWriter("web-2");
    }

    void neitherARestartNorAnOldWriterMakesASpike() {
        writers_["web-2"].stats->add(calls({.fresh = 1'000'000})).add({24h});
        const std::map<std::string, Stats> steady{{"web-1", calls({.fresh = 40})}, {"web-2", calls({.fresh = 40})}};
        pass(1min, steady);
        QCOMPARE(last_.state.callsByHost.at("web-2").total().fresh, 14 * 40);
        startWriter("web-1");
        pass(1min, steady);
        evaluator_.emplace(spec_, files_);
        pass(1min, steady);
        const Traffic traffic = lastMinutes(5);
        QVERIFY(traffic.points.size() >= 15);
        for (const TrafficPoint& point : traffic.points) {
            QVERIFY(std::abs(point.perSecond(point.calls.fresh) - 20) <= 0.5);
        }
        QCOMPARE(traffic.hosts.at(0).stats->total().fresh, 45 * 40);
        QCOMPARE(traffic.hosts.at(1).stats->total().fresh, 44 * 40);
        QCOMPARE(lastMinutes(6 * 60).total()->total().fresh, 89 * 40);
        QVERIFY(traffic.surges().empty() && last_.state.alerts.empty());
    }

    void aSecondWatcherDoublesNothing() {
        pass(20s, {{"web-1", calls({.fresh = 10})}});
        for (const Millis later : {-1s, 0s, 1s}) {
            TrafficLog(*last_.state.history).note({now_ + later, {writers_["web-1"]}});
        }
        QCOMPARE(lastMinutes(1).total()->total().fresh, 50);
    }

    void timeThatNobodyWatchedIsAGap() {
        pass(1min, {{"web-1", calls({.fresh = 10})}});
        now_ += 10min;
        writers_["web-1"].stats->add(calls({.fresh = 5000})).add({10min});
        writers_["web-2"].stats->add({10min});
        pass(1min, {{"web-1", calls({.fresh = 10})}});
        const Traffic traffic = lastMinutes(30);
        QCOMPARE(std::ranges::count(traffic.points, true, &TrafficPoint::afterGap), 1);
        QVERIFY(std::ranges::all_of(traffic.points, [](const TrafficPoint& point) { return point.calls.fresh <= 30; }));
        QCOMPARE(traffic.total()->total().fresh, 5300);
        QCOMPARE(lastMinutes(5).total()->total().fresh, 140);
        VERIFY_CONTAINS(traffic.gaps().at(0), "watched for 2 min");
    }

    void aWriterWithoutCountersIsUnknown() {
        writers_["web-2"].stats.reset();
        pass(2min, {{"web-1", calls({.fresh = 40})}});
        pass(2min, {});
        QVERIFY(!lastMinutes(1).hosts.at(1).stats);
        QCOMPARE(lastMinutes(1).hosts.at(0).stats->total(), CallCounts());
        QVERIFY(standing(AlertKind::TrafficStopped) == nullptr);
        QVERIFY(!holdsText(formatMetrics(spec_, {}, last_.state), "web-2"));
    }

    void aWriterWithoutCountersMayShareItsHost() {
        writers_["old"] = {.token = randomId(), .host = "web-1"};
        pass(2min, {{"web-1", calls({.fresh = 40})}});
        pass(2min, {});
        QVERIFY(standing(AlertKind::TrafficStopped) == nullptr);
    }

    void aWriterThatWasCutOffFromEveryShardTellsOfItsFailures() {
        pass(20s, {{"web-2", calls({.fresh = 40})}});
        Announcement cutOff = writers_.extract("web-2").mapped();
        pass(3min, {{"web-1", calls({.fresh = 40})}});
        cutOff.stats->add(calls({.failures = 900})).add({3min});
        writers_["web-2"] = cutOff;
        pass(12s, {{"web-1", calls({.fresh = 40})}});
        QVERIFY(standing(AlertKind::WriterErrors) != nullptr);
    }

    void failingCallsNameTheirHostShardAndKind() {
        pass(1min, {{"web-1", calls({.fresh = 100})}, {"web-2", calls({.fresh = 100})}});
        pass(12s, {{"web-1", calls({.fresh = 100})}, {"web-2", calls({.fresh = 50, .failures = 50})}});
        const Concern* concern = standing(AlertKind::WriterErrors);
        QVERIFY(concern != nullptr);
        QCOMPARE(concern->message, "Calls are failing on web-2: 150 timeouts on shard 2 (10.0.0.2:6379)");
        QCOMPARE(concern->severity, Severity::Critical);
        const std::string metrics = formatMetrics(spec_, {}, last_.state);
        VERIFY_CONTAINS(
            metrics,
            R"(unread_call_failures_total{fleet="test",host="web-2",kind="timeout",shard="2",address="10.0.0.2:6379"} 150)");
        VERIFY_CONTAINS(metrics, R"(unread_calls_total{fleet="test",host="web-1",type="trade",outcome="new"} 1700)");
        VERIFY_CONTAINS(metrics, R"(unread_calls_within_total{fleet="test",host="web-1",le="0.001"} 1700)");
        pass(2min, {{"web-1", calls({.fresh = 100})}});
        QVERIFY(last_.state.alerts.empty());
        QCOMPARE(told_.size(), 2U);
    }

    void aFewFailuresAmongManyCallsRaiseNothing() {
        pass(1min, {{"web-1", calls({.fresh = 10'000, .failures = 1})}});
        QVERIFY(last_.state.alerts.empty());
    }

    void aSurgeOfStaleMessagesStandsOut() {
        const Stats usual = calls({.fresh = 40, .repeats = 20, .stale = 1});
        pass(1min, {{"web-1", usual}, {"web-2", usual}});
        pass(20s, {{"web-1", usual}, {"web-2", calls({.fresh = 40, .repeats = 20, .stale = 300})}});
        pass(20s, {{"web-1", Stats().add(usual, 10)}, {"web-2", usual}});
        const std::vector<Surge> surges = lastMinutes(5).surges();
        QCOMPARE(surges.size(), 1U);
        QCOMPARE(surges[0].describe(), "A surge of stale messages: 1,505 in 20 s, most from web-2.");
        QVERIFY(last_.troubled);
    }

    void trafficThatStopsRaisesAnAlertUntilItResumes() {
        pass(2min, {{"web-1", calls({.fresh = 40})}});
        writers_.clear();
        pass(48s, {});
        QVERIFY(standing(AlertKind::TrafficStopped) != nullptr);
        QCOMPARE(standing(AlertKind::TrafficStopped)->evidence.at(0), "No writer is running.");
        now_ += 5h;
        evaluator_.emplace(spec_, files_);
        pass(1min, {});
        QVERIFY(standing(AlertKind::TrafficStopped) != nullptr);
        startWriter("web-1");
        pass(4s, {{"web-1", calls({.reads = 1})}});
        QVERIFY(last_.state.alerts.empty());
        QCOMPARE(told_.back().kind, EventKind::Cleared);
    }

    void aQuietServiceHasNotStopped() {
        for (int i = 0; i < 5; ++i) {
            pass(4s, {{"web-1", calls({.fresh = 3})}});
            pass(2min, {});
        }
        QVERIFY(told_.empty());
    }

    void wrongBadgesStandUntilARepair() {
        const AuditSummary found{now_, {1000, 30, 0, 0}, 400, 25, {}, {}, 0.03, 0.02};
        pass(4s, {}, {.audit = found});
        QCOMPARE(standing(AlertKind::WrongBadges)->message, "About 3.0% of the badges are wrong");
        QCOMPARE(last_.state.audit.summary, found);
        VERIFY_CONTAINS(formatMetrics(spec_, {}, last_.state), "unread_badges_wrong_ratio{fleet=\"test\"} 0.03");
        last_.state.history->recordRepair(now_);
        // A sample that began before the repair says nothing either.
        pass(4s, {}, {.audit = AuditSummary{now_ - 1s, found.lists, 400, 25, {}, {}, 0.03}});
        QVERIFY(last_.state.alerts.empty() && !last_.state.audit.summary);
    }

    void aSilencedAlertIsToldOnceTheSilenceEnds() {
        const std::map<std::string, Stats> failing{{"web-1", calls({.fresh = 50, .failures = 50})}};
        pass(1min, failing, saying(std::nullopt, 2min));
        QCOMPARE(standing(AlertKind::WriterErrors)->silence->note, "on it");
        QVERIFY(told_.empty());
        QVERIFY(last_.state.recent.at(0).silenced);
        pass(2min, failing);
        QCOMPARE(told_.size(), 1U);
        QCOMPARE(told_[0].kind, EventKind::Raised);
    }

    void anAcknowledgementEndsWhenTheTroubleDoesOrGetsWorse() {
        const std::map<std::string, Stats> slight{{"web-1", calls({.fresh = 1000, .failures = 2})}};
        pass(1min, slight);
        pass(4s, slight, saying(Severity::Warning, 24h));
        QVERIFY(standing(AlertKind::WriterErrors)->silence);
        pass(1min, {{"web-1", calls({.fresh = 50, .failures = 500})}});
        QVERIFY(!standing(AlertKind::WriterErrors)->silence);
        QCOMPARE(told_.back().severity, Severity::Critical);

        const HealthEvaluator::Input shared = saying(Severity::Critical, 24h);
        pass(3min, {{"web-1", calls({.fresh = 1000})}}, shared);
        pass(1min, slight, shared);
        QVERIFY(!standing(AlertKind::WriterErrors)->silence);
        QCOMPARE(told_.back().kind, EventKind::Raised);
    }
};

UNREAD_SUITE(ServiceWatchTest)
#include "service_watch_test.moc"

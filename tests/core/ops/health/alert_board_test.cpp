#include "ops/health/alerts/alert_board.h"
#include "support/looks.h"
#include "support/suite.h"

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

class AlertBoardTest : public QObject {
    Q_OBJECT

    Config config_;
    std::optional<AlertBoard> board_;
    Thresholds thresholds_;
    FillForecast forecast_;
    Timestamp now_;

    /// Looks once a second, and gives what was told, as in "raised memory warning; ".
    std::string watch(int seconds, const std::function<void(InstanceStatus&, int)>& shape = {}) {
        std::string told;
        for (int second = 0; second < seconds; ++second) {
            InstanceStatus look = lookAt(now_ += 1s);
            if (shape) {
                shape(look, second);
            }
            for (const WatchEvent& event : board_->observe(look, forecast_, thresholds_)) {
                told.append(eventKindNames(event.kind)).append(" ").append(alertKindNames(*event.alert));
                told.append(" ").append(severityNames(event.severity)).append("; ");
            }
        }
        return told;
    }

    std::string holdAt(int permille, int seconds) {
        return watch(seconds, [=](InstanceStatus& look, int) { look.usedBytes = permille * mebibyte; });
    }

    static void down(InstanceStatus& look, int) { look = failedLookAt(look.time, true); }

private Q_SLOTS:
    void init() {
        board_.emplace(config_);
        thresholds_ = {};
        forecast_ = {};
        now_ = someMidnight;
    }

    void memoryRisesAndFallsThroughItsMarks() {
        QCOMPARE(holdAt(790, 100), "");
        QCOMPARE(holdAt(810, 10), "raised memory warning; ");
        QCOMPARE(holdAt(960, 10), "changed memory critical; ");
        const Alert alert = board_->alerts().at(0);
        QCOMPARE(alert.concern.message, "a:1 is at 96% of its memory limit");
        QCOMPARE(alert.since, someMidnight + 101s);
        QCOMPARE(alert.concern.fix->below, 0.6);
        QCOMPARE(alert.concern.fix->selection.instances.at(0), "a:1");
        QCOMPARE(holdAt(850, 40), "changed memory warning; ");
        QCOMPARE(holdAt(500, 40), "cleared memory info; ");
        QVERIFY(board_->alerts().empty());
    }

    void doesNotFlap() {
        QCOMPARE(holdAt(990, 4) + holdAt(500, 4) + holdAt(990, 4) + holdAt(500, 4), "");
        std::string told;
        for (int round = 0; round < 20; ++round) {
            told += holdAt(805, 60) + holdAt(785, 60) + holdAt(805, 1) + holdAt(400, 20);
        }
        QCOMPARE(told, "raised memory warning; ");
    }

    void followsEditedThresholds() {
        thresholds_.memoryWarning = 0.3;
        thresholds_.raiseAfter = 0s;
        QCOMPARE(holdAt(310, 1), "raised memory warning; ");
        QVERIFY(board_->alerts().at(0).concern.fix->below < 0.3);
    }

    void anOutageIsOneAlertAndClearsNoOther() {
        holdAt(900, 10);
        QCOMPARE(watch(100, down), "raised down critical; ");
        QCOMPARE(board_->alerts().size(), 2U);
        QCOMPARE(board_->alerts()[0].kind, AlertKind::Down);
        QCOMPARE(holdAt(900, 100), "cleared down info; ");
    }

    void timeToFullComesFromTheForecast() {
        forecast_ = {Prospect::Filling, 20h, 30h, 40h};
        QCOMPARE(watch(60), "");
        forecast_ = {Prospect::Filling, 2h, 3h};
        QCOMPARE(watch(60), "");
        forecast_.latest = 4h;
        QCOMPARE(watch(60), "raised time-to-full warning; ");
        forecast_ = {Prospect::Filling, 20h, 30h, 40h};
        QCOMPARE(watch(60), "");
        forecast_ = {Prospect::Full};
        QCOMPARE(watch(60), "changed time-to-full critical; ");
        forecast_ = {Prospect::NotGrowing};
        QCOMPARE(watch(60), "cleared time-to-full info; ");
    }

    void onlyNewEvictionsCount() {
        const auto total = [](std::int64_t keys) {
            return [=](InstanceStatus& look, int) { look.evictedKeys = keys; };
        };
        QCOMPARE(watch(100, total(5000)), "");
        QCOMPARE(watch(20, total(5003)), "raised evictions critical; ");
        QCOMPARE(board_->alerts().at(0).concern.message, "a:1 evicted 3 keys in the last minute");
        QCOMPARE(watch(100, total(5003)), "cleared evictions info; ");
        QCOMPARE(watch(100, total(0)), "");
    }

    void latencyIsHeldAgainstTheClientTimeout() {
        QCOMPARE(watch(60, [](InstanceStatus& look, int second) { look.latency = second % 5 == 0 ? 290ms : 1ms; }), "");
        QCOMPARE(watch(60, [](InstanceStatus& look, int) { look.latency = 160ms; }), "raised latency warning; ");
        QCOMPARE(watch(60,
                       [](InstanceStatus& look, int second) {
                           if (second % 3 == 0) {
                               down(look, second);
                           }
                       }),
                 "changed latency critical; ");
        QCOMPARE(watch(60), "cleared latency info; ");
    }

    void settlesWhatAnEarlierRunLeft() {
        board_->inherit("a:1", AlertKind::Memory);
        board_->inherit("a:1", AlertKind::Down);
        QVERIFY(board_->alerts().empty());
        QCOMPARE(holdAt(900, 60), "raised memory warning; cleared down info; ");
        QCOMPARE(board_->keepOnly({"b:2"}, now_).at(0).message, "a:1 has left the fleet");
        QVERIFY(board_->alerts().empty());
    }
};

UNREAD_SUITE(AlertBoardTest)
#include "alert_board_test.moc"

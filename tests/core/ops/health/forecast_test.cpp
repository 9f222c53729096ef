#include "ops/health/forecast/forecast.h"
#include "support/looks.h"
#include "support/suite.h"

#include <numbers>

#include <random>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

namespace {

constexpr std::int64_t forecastLimit = 1000 * mebibyte;
constexpr double hour = 3600;
constexpr double day = 24 * hour;

/// The share of the limit in use, by the seconds since the start.
using Course = std::function<double(double)>;
using Readings = std::vector<MemoryReading>;

double wave(double time, double phase = 0) {
    return std::sin(2 * std::numbers::pi * (time / day + phase));
}

/// Readings with a tenth of a percent of noise, up to `length` or the first that is full.
Readings readingsOf(const Course& course, double length, double every, std::uint64_t seed = 1) {
    std::mt19937_64 random(seed);
    std::normal_distribution<double> noise(0, 0.001);
    Readings readings;
    for (int i = 0; i * every <= length && (readings.empty() || readings.back().usedBytes < forecastLimit); ++i) {
        readings.push_back({someMidnight + Millis(std::llround(i * every * 1000)),
                            std::llround((course(i * every) + noise(random)) * forecastLimit)});
    }
    return readings;
}

FillForecast forecastOf(const Course& course, double length, double every) {
    MemoryTrail trail;
    for (const MemoryReading& reading : readingsOf(course, length, every)) {
        trail.add(reading);
    }
    return forecastFull(trail.readings(), forecastLimit);
}

/// Forecasts made along runs that ended full, against what then happened.
struct BackTest {
    std::vector<double> errors;
    int asked = 0;
    int inRange = 0;

    /// Asks 20 times, from `from` of the way until just before the end.
    void run(const Readings& readings, std::int64_t limit, double from) {
        MemoryTrail trail;
        std::size_t fed = 0;
        for (int i = 0; i < 20; ++i) {
            const auto upTo = static_cast<std::size_t>(std::lerp(from, 0.97, i / 19.0) * double(readings.size()));
            for (; fed < upTo; ++fed) {
                trail.add(readings[fed]);
            }
            const FillForecast forecast = forecastFull(trail.readings(), limit);
            const Millis actual = readings.back().time - readings[fed - 1].time;
            asked += forecast.prospect == Prospect::Full ? 0 : 1;
            if (forecast.prospect == Prospect::Filling) {
                errors.push_back(std::abs(std::chrono::duration<double>(forecast.likely) / actual - 1));
                inRange += forecast.soonest <= actual && actual <= forecast.latest.value_or(actual) ? 1 : 0;
            }
        }
    }

    void verify(double medianErrorAllowed) {
        QVERIFY(!errors.empty());
        std::ranges::sort(errors);
        const auto answered = static_cast<double>(errors.size());
        qInfo("answered %.0f%%, median error %.1f%%, 90th percentile %.1f%%, within the range %.0f%%",
              100 * answered / asked, 100 * errors[errors.size() / 2], 100 * errors[errors.size() * 9 / 10],
              100 * inRange / answered);
        QVERIFY(answered >= 0.9 * asked);
        QVERIFY(errors[errors.size() / 2] <= medianErrorAllowed);
        QVERIFY(inRange >= 0.8 * answered);
    }
};

struct Scenario {
    const char* name;
    double every;
    double askFrom;
    /// Given a number from 0 to 1 that varies the run.
    std::function<Course(double)> course;
};

std::vector<Scenario> scenarios() {
    return {
        {"steady, over an hour", 2, 0.1,
         [](double v) { return [=](double t) { return 0.5 + (0.4 + 0.2 * v) * t / hour; }; }},
        {"steady, over ten days", 600, 0.1,
         [](double v) { return [=](double t) { return 0.5 + (0.04 + 0.02 * v) * t / day; }; }},
        {"daily cycle", 600, 0.25,
         [](double v) { return [=](double t) { return 0.5 + 0.03 * t / day + 0.06 * wave(t, v); }; }},
        {"after a cleanup", 30, 0.42,
         [](double v) {
             return
                 [=](double t) { return 0.6 + t / day - 0.3 * std::clamp((t - 6 * hour) / (30 + 600 * v), 0.0, 1.0); };
         }},
        {"after a restart", 30, 0.25,
         [](double v) { return [=](double t) { return t < (5 + v) * hour ? 0.6 + t / day : t / day - 0.2; }; }},
        {"hourly batches", 120, 0.2,
         [](double v) { return [=](double t) { return 0.4 + 0.012 * std::floor(t / hour + v); }; }},
        {"after a surge begins", 10, 0.8,
         [](double v) {
             return [=](double t) { return 0.5 + 0.02 * t / day + (3.5 + v) * std::max(0.0, t / day - 0.42); };
         }},
        {"wandering pace", 300, 0.1,
         [](double v) {
             return
                 [=](double t) { return 0.4 + 0.1 * t / day + 0.01 * wave(t / 2.7, v) + 0.003 * wave(t * 1.7, 3 * v); };
         }},
    };
}

} // namespace

class ForecastTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void saysWhenItCannotSay() {
        QCOMPARE(forecastFull({}, forecastLimit).describe(), "too little data");
        QCOMPARE(forecastOf([](double t) { return 0.5 + t / 1000; }, 10, 1).describe(), "too little data");
        QCOMPARE(forecastFull(readingsOf([](double t) { return t / 1000; }, 100, 1), {}).describe(), "no limit");
        QCOMPARE(forecastOf([](double) { return 0.999; }, 3, 1).describe(), "full");

        Readings creeping;
        for (int second = 0; second < 120; ++second) {
            creeping.push_back({someMidnight + 1s * second, 500 * mebibyte + 1000 * second});
        }
        QCOMPARE(forecastFull(creeping, forecastLimit).describe(), "too little data");
    }

    void seesNoGrowthWhereThereIsNone_data() {
        QTest::addColumn<Course>("course");
        QTest::addColumn<double>("length");
        const auto row = [](const char* name, double length, const Course& course) {
            QTest::newRow(name) << course << length;
        };
        row("flat for minutes", 300, [](double) { return 0.7; });
        row("flat for days", 5 * day, [](double) { return 0.9; });
        row("shrinking", hour, [](double t) { return 0.9 - t / day; });
        row("one step up", hour, [](double t) { return t < 3000 ? 0.3 : 0.8; });
        row("spikes", hour, [](double t) { return std::fmod(t, 400) > 390 ? 0.95 : 0.7; });
        row("up and down in steps", 6 * hour, [](double t) { return std::fmod(t, hour) > 1800 ? 0.8 : 0.7; });
        row("levelled off", 12 * hour, [](double t) { return 0.5 + std::min(t, 10 * hour) / day; });
        row("flat since a migration", 290, [](double t) { return t < 200 ? 0.68 + t / 3600 : 0.28; });
        for (const double phase : {0.0, 0.25, 0.5, 0.8}) {
            QTest::addRow("daily cycle at %.2f", phase)
                << Course([=](double t) { return 0.8 + 0.12 * wave(t, phase); }) << 4 * day;
        }
    }

    void seesNoGrowthWhereThereIsNone() {
        QFETCH(Course, course);
        QFETCH(double, length);
        QCOMPARE(forecastOf(course, length, std::max(1.0, length / 4000)).describe(), "not growing");
    }

    void keepsItsPaceJustAfterADrop() {
        const FillForecast forecast = forecastOf([](double t) { return 0.6 + t / 2000 - (t > 590 ? 0.5 : 0); }, 600, 1);
        QCOMPARE(forecast.prospect, Prospect::Filling);
        QVERIFY2(forecast.likely > 1100s && forecast.likely < 1300s, forecast.describe().english().c_str());
    }

    void isNeverCalmWhileGrowingThroughACleanupAndItsUndo() {
        const Course course = [](double t) { return 0.68 + t / 4000 - (t > 80 ? 0.3 : 0) + (t > 120 ? 0.23 : 0); };
        for (int length = 60; length < 240; length += 3) {
            QVERIFY2(forecastOf(course, length, 1).prospect != Prospect::NotGrowing,
                     qPrintable(QString::number(length)));
        }
    }

    void seesTonightsPeakFromThisMorningsTrough() {
        const Course course = [](double t) { return 0.8 + 0.02 * t / day + 0.12 * wave(t); };
        const FillForecast forecast = forecastOf(course, 3.75 * day, 300);
        const Millis actual = readingsOf(course, 9 * day, 300).back().time - (someMidnight + 90h);
        QVERIFY2(actual < 12h && std::chrono::abs(forecast.likely - actual) < 1h,
                 forecast.describe().english().c_str());
    }

    void describesARange() {
        QCOMPARE((FillForecast{Prospect::Filling, 200min, 4h, 290min}.describe()), "full in 3 to 5 h");
        QCOMPARE((FillForecast{Prospect::Filling, 9min, 10min, 700s}.describe()), "full in 9 to 12 min");
        QCOMPARE((FillForecast{Prospect::Filling, 100h, 200h}.describe()), "full in 4 d or more");
    }

    void aTrailStaysShortAndSurvivesAClockSetBack() {
        MemoryTrail trail;
        Timestamp time = someMidnight;
        for (; time < someMidnight + 9 * 24h; time += time < someMidnight + 214h ? 1min : 1s) {
            trail.add({time, 1});
        }
        QVERIFY(trail.readings().size() < 2500);
        QVERIFY(time - trail.readings().front().time > 167h);
        trail.add({time - 1h, 2});
        QVERIFY(std::ranges::is_sorted(trail.readings(), {}, &MemoryReading::time));
        QCOMPARE(trail.readings().back().usedBytes, 2);
    }

    void backTestOnSyntheticSeries_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t i = 0; i < scenarios().size(); ++i) {
            QTest::newRow(scenarios()[i].name) << i;
        }
    }

    void backTestOnSyntheticSeries() {
        QFETCH(std::size_t, index);
        const Scenario scenario = scenarios().at(index);
        BackTest test;
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            test.run(readingsOf(scenario.course(static_cast<double>(seed) / 8), 60 * day, scenario.every, seed),
                     forecastLimit, scenario.askFrom);
        }
        test.verify(0.15);
    }

    /// What `unreadctl watch` recorded of the demo's filling instance, whose traffic is synthetic, until it was full.
    void backTestOnRecordedDemoTraffic() {
        constexpr std::int64_t recordedLimit = 7340032;
        QFile file(UNREAD_SOURCE_DIR "/tests/core/ops/health/demo_traffic.csv");
        QVERIFY(file.open(QIODevice::ReadOnly));
        Readings readings;
        for (file.readLine(); !file.atEnd();) {
            const QByteArrayList cells = file.readLine().trimmed().split(',');
            readings.push_back({someMidnight + Millis(cells.at(0).toLongLong()), cells.at(1).toLongLong()});
        }
        BackTest test;
        test.run(readings, recordedLimit, 0.07);
        test.verify(0.15);
    }
};

UNREAD_SUITE(ForecastTest)
#include "forecast_test.moc"

#include "ops/health/watch/rules.h"
#include "ops/support/paths.h"
#include "support/suite.h"

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;

class RulesTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    WatchRules read(std::string_view text) {
        writeFileAtomically(folder_.filePath("typed.json"), text);
        return loadRules(folder_.filePath("typed.json"));
    }

private Q_SLOTS:
    void everySettingSurvivesSaving() {
        const QString path = folder_.filePath("new/rules.json");
        QCOMPARE(loadRules(path), WatchRules());
        QVERIFY(!WatchRules().cleanup.enabled);
        const WatchRules rules{{0.57, 0.915, 6h, 90s, 50, 0.25, 0s, 2min},
                               "https://hooks.example/T/secret",
                               {true, std::nullopt, 3h + 30min, 12h, 0.55, 72h, {"trade", "订单\xff"}, true}};
        saveRules(path, rules);
        QCOMPARE(loadRules(path), rules);
        QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }

    void readsAFileAsEditorsSaveIt() {
        const WatchRules rules =
            read("\xEF\xBB\xBF{\r\n\t\"cleanup_at_time\": \"3:05\", \"full_warning\": \"2 days\"\r\n}");
        QCOMPARE(rules.cleanup.timeOfDay, 185min);
        QCOMPARE(rules.thresholds.fullWarning, 48h);
    }

    void namesWhatIsWrong_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("syntax") << "{\n\"cleanup\": yes}"
                                << "line 2";
        QTest::newRow("later") << R"({"version": 2, "new": 1})"
                               << "later release";
        QTest::newRow("typo") << R"({"memory_warn": 70})"
                              << "unknown setting 'memory_warn'";
        QTest::newRow("ratio") << R"({"memory_warning_percent": 0.8})"
                               << "from 1 to 100 percent";
        QTest::newRow("text") << R"({"memory_warning_percent": "80%"})"
                              << "memory_warning_percent: must be";
        QTest::newRow("order") << R"({"memory_warning_percent": 99})"
                               << "above the critical";
        QTest::newRow("unitless") << R"({"raise_after": 5})"
                                  << "raise_after: must be a duration";
        QTest::newRow("time") << R"({"cleanup_at_time": "3pm"})"
                              << "24-hour clock";
        QTest::newRow("target") << R"({"cleanup_below_percent": 95})"
                                << "under its watermark";
        QTest::newRow("never") << R"({"cleanup": true, "cleanup_at_percent": null})"
                               << "watermark or a time";
        QTest::newRow("webhook") << R"({"webhook": "hooks.example/secret"})"
                                 << "http://";
        QTest::newRow("huge") << QString(2 << 20, ' ') << "1 MiB";
    }

    void namesWhatIsWrong() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const Error error = test::thrownBy([&] { return read(text.toStdString()); });
        VERIFY_CONTAINS(error.what(), cause.toStdString());
        VERIFY_CONTAINS(error.what(), "typed.json");
        VERIFY_FAILS(saveRules(folder_.filePath("typed.json"), {}), InvalidInput, cause.toStdString());
        QVERIFY(!test::holdsText(error.what(), "secret"));
    }
};

UNREAD_SUITE(RulesTest)
#include "rules_test.moc"

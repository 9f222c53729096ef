#include "ops/support/paths.h"
#include "support/http.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "support/unreadctl.h"

#include <csignal>

using namespace unread;
using namespace unread::test;

class CliHealthTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 30'000;

    static QJsonValue findingOf(const CliResult& result, const QString& check) {
        const QJsonArray findings = result.json()["findings"].toArray();
        const auto found = std::find_if(findings.begin(), findings.end(),
                                        [&](const QJsonValue& one) { return one["check"] == check; });
        return found == findings.end() ? QJsonValue() : *found;
    }

private Q_SLOTS:
    void doctorPassesAHealthyFleet() {
        TestFleet servers(2);
        fill(servers.open()->store(), "ann", "trade", 5);
        const CliResult result = runCli({"--fleet", servers.file(), "--json", "doctor"});
        VERIFY_EXIT(result, 0);
        QCOMPARE(result.json()["findings"], QJsonArray());
        const std::string text = runCli({"--fleet", servers.file(), "doctor"}).out;
        VERIFY_CONTAINS(text, "Badges have not been checked");
        VERIFY_CONTAINS(text, "29 checks: 24 passed, 1 could not run in full, 4 not applicable.");
    }

    void doctorsCommandsFixWhatItFinds() {
        TestFleet servers;
        const auto doctor = [&] { return runCli({"--fleet", servers.file(), "--json", "doctor"}); };
        fill(servers.open(Scheme::Set)->store(), "hoarder", "trade", 1500);
        fill(servers.open(Scheme::Bloom)->store(), "flooded", "trade", 400);
        VERIFY_EXIT(doctor(), 0);
        fill(servers.open(Scheme::Bloom)->store(), "ann", "trade", 50);
        servers.server().call({"SET", "ur:{ann}:c:trade", "1", "KEEPTTL"});

        const CliResult sick = doctor();
        VERIFY_EXIT(sick, 1);
        QCOMPARE(sick.json()["findings"][0]["severity"], "critical");
        for (const char* check : {"stuck-badge", "big-set", "overfull-filter"}) {
            const QJsonValue finding = findingOf(sick, check);
            QVERIFY2(!finding["message"].toString().isEmpty() && !finding["remedy"].toString().isEmpty(), check);
            VERIFY_EXIT(runCli(QStringList{"--fleet", servers.file()} + finding["commands"][0].toString().split(' ')
                               << "--apply"),
                        0);
        }
        QCOMPARE(doctor().json()["findings"], QJsonArray());
    }

    void doctorFailsOnADeadFleetAndSaysWhatItCouldNotCheck() {
        TestFleet servers;
        servers.server().kill();
        const CliResult result = runCli({"--url", QString::fromStdString(servers.server().url()), "doctor"});
        VERIFY_EXIT(result, 1);
        VERIFY_CONTAINS(result.out, "critical [instance-down] " + servers.server().address());
        VERIFY_CONTAINS(result.out, "27 could not run in full");
    }

    void planFromFiguresNeedsNoServer() {
        const QStringList figures{"plan", "--users", "5000000", "--types", "10", "--ids-per-list", "100"};
        const CliResult result = runCli(figures + QStringList{"--json"});
        VERIFY_EXIT(result, 0);
        QCOMPARE(result.json()["schemes"].toObject().keys(),
                 (QStringList{"bloom", "packed", "set", "set-counter", "timed"}));
        QVERIFY(std::abs(result.json()["schemes"]["bloom"]["bytes"].toDouble() / (1 << 30) - 24) < 1);
        QCOMPARE(result.json()["schemes"]["bloom"]["instances"], 30);
        VERIFY_CONTAINS(runCli(figures).out, "gives 11.2 GiB of bits");
        VERIFY_CONTAINS(runCli(figures + QStringList{"--instances", "30", "--growth", "5"}).out, "lasts 6 months");
        const QJsonValue uneven = runCli(figures + QStringList{"--imbalance", "50", "--json"}).json();
        QCOMPARE(uneven["schemes"]["packed"]["instances"], 33);
        QCOMPARE(uneven["schemes"]["packed"]["imbalance"], 0.5);

        TestFleet dead;
        dead.server().kill();
        QCOMPARE(runCli({"--fleet", dead.file(), "--json", "plan", "--users", "10"}).json()["lists"], 30);
        VERIFY_EXIT(runCli({"--fleet", dead.file(), "plan"}), 1);
    }

    void planFromACensus() {
        TestFleet servers(2, {"--maxmemory", "64mb"});
        fill(servers.open()->store(), "ann", "trade", 5);
        fill(servers.open()->store(), "bob", "trade", 50);
        const QJsonValue plan = runCli({"--fleet", servers.file(), "--json", "plan"}).json();
        QCOMPARE(plan["users"], 2);
        QCOMPARE(plan["instance_bytes"], 64 << 20);
        QCOMPARE(plan["schemes"]["set"]["fullest_instance"].toString().toStdString(),
                 servers.serverOf("bob").node().address());
        QVERIFY(plan["schemes"]["set"]["fullest_bytes"].toDouble() > plan["schemes"]["set"]["bytes"].toDouble() / 2);
    }

    void badUsageNamesItsCause_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no figures") << "plan"
                                    << "--users";
        QTest::newRow("no users") << "plan --users 0"
                                  << "--users must be";
        QTest::newRow("rate") << "plan --users 5 --error-rate 2"
                              << "error_rate";
        QTest::newRow("cap") << "plan --users 5 --cap 5000"
                             << "cap must be";
        QTest::newRow("listen") << "FLEET watch --listen nowhere"
                                << "give a port";
        QTest::newRow("interval") << "FLEET watch --interval 1h"
                                  << "--interval";
        QTest::newRow("no rules") << "FLEET watch --rules missing.json"
                                  << "missing.json";
        QTest::newRow("bad rules") << "FLEET doctor --rules " + scratchFile("{\"x\":1}", "x.json") << "unknown setting";
    }

    void badUsageNamesItsCause() {
        QFETCH(QString, command);
        QFETCH(QString, cause);
        const TestFleet servers;
        const CliResult result = runCli(command.replace("FLEET", "--fleet " + servers.file()).split(' '));
        VERIFY_EXIT(result, 2);
        VERIFY_CONTAINS(result.err, cause.toStdString());
    }

    void watchAlertsServesMetricsAndRescues() {
        TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "hoarder", "trade", 50'000);
        servers.server().makeFull(1.1);
        WebhookSink sink;
        QJsonObject rules = runCli({"--fleet", servers.file(), "watch", "--show-rules"}).json().toObject();
        rules["raise_after"] = rules["clear_after"] = "0s";
        rules["webhook"] = QString::fromStdString(sink.url());
        const QString path = scratchFile("", "rules.json");
        const auto save = [&] { ops::writeFileAtomically(path, QJsonDocument(rules).toJson().toStdString()); };
        save();
        const std::uint16_t port = demo::freePort();
        Unreadctl watch({"--fleet", servers.file(), "--json", "watch", "--interval", "100ms", "--rules", path,
                         "--listen", QString::number(port)});
        const auto heard = [&](const char* event) {
            return std::ranges::any_of(sink.posts, [&](const QJsonObject& post) {
                return post["event"] == event && (post["alert"] == "memory" || post["alert"].isNull());
            });
        };
        QTRY_VERIFY_WITH_TIMEOUT(heard("raised"), patience);
        VERIFY_CONTAINS(httpExchange(port), "address=\"" + servers.server().address() + "\",alert=\"memory\"");

        rules["cleanup"] = true;
        rules["cleanup_at_percent"] = 80;
        save();
        QTRY_VERIFY_WITH_TIMEOUT(heard("cleanup-ended") && heard("cleared"), patience);
        QCOMPARE(servers.open()->store().count("hoarder", "trade"), 50'000);
        QCOMPARE(runCli({"--fleet", servers.file(), "--json", "jobs"}).json()["jobs"].toArray().size(), 1);

        watch.signal(SIGTERM);
        const CliResult result = watch.finish();
        VERIFY_EXIT(result, 0);
        VERIFY_CONTAINS(result.err, "http://127.0.0.1:" + std::to_string(port));
        QVERIFY(!holdsText(result.out + result.err, "secret-token"));
        for (const QByteArray& line : QByteArray::fromStdString(result.out).trimmed().split('\n')) {
            QVERIFY2(QJsonDocument::fromJson(line)["event"].isString(), line);
        }
    }
};

UNREAD_SUITE(CliHealthTest)
#include "cli_health_test.moc"

#include "platform/keyring.h"
#include "support/live_service.h"
#include "support/unreadctl.h"
#include "ui/jobs/job_runner.h"
#include "ui/support/console.h"
#include "ui/widgets/card.h"

#include <QAbstractItemView>
#include <QPlainTextEdit>

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::test;

/// Two incidents under live writers, from the first alert to the last badge, with the usual rules.
class WrongBadgesTest : public QObject {
    Q_OBJECT

    static constexpr int aMinute = 60'000;

    /// In the open audit dialog: counts the wrong users, and repairs them while the service goes on.
    static void repair(Console& console, LiveService& service, const QString& picture) {
        const auto wrong = static_cast<double>(service.wrongUsers().size());
        QVERIFY(wrong > 100);
        const int counted = console.find<ui::Stat>("auditUsers").value().remove(',').toInt();
        // Users read meanwhile, and that puts some of them right.
        QVERIFY2(std::abs(counted / wrong - 1) < 0.2, qPrintable(QString("%1 of %2").arg(counted).arg(wrong)));
        console.screenshot(picture);
        console.click("jobApply");
        QTRY_VERIFY_WITH_TIMEOUT(console.visible("jobDialog") == nullptr, aMinute);
        QTRY_VERIFY_WITH_TIMEOUT(console.session().part<ui::JobRunner>().active().empty(), aMinute);
        QCOMPARE(service.wrongUsers(), std::set<std::string>());
    }

    static void noticeTraceCountAndRepair(bool fromExport) {
        TestFleet servers(3);
        const auto database = fromExport ? nullptr : std::make_unique<TestDatabase>(DatabaseKind::PostgreSql);
        LiveService service(servers, 2000, database.get());
        service.start();
        Console console(servers);
        console.showPage("service");
        if (database) {
            console.click("serviceDatabase");
            console.type("databaseUrl", QString::fromStdString(database->url()));
            console.type("databasePassword", TestDatabase::password);
            if (platform::builtWithKeyring()) {
                console.click("databaseKeep");
            }
            console.find<QPlainTextEdit>("databaseQuery").setPlainText(TestDatabase::query);
            console.click("databaseSave");
            EVENTUALLY_CONTAINS(console.text("badgesRight"), "100%");
        } else {
            EVENTUALLY_CONTAINS(console.text("badgesRight"), "Not checked");
        }
        QTest::qWait(20'000);
        const auto exportAMinuteAgo = [&] {
            QString file = scratchFile(service.exported());
            QTest::qWait(aMinute);
            return file;
        };

        // One host times out on the last shard, and one consumer replays old messages.
        service.timesOut = true;
        service.replayOldMessages(700, true);
        service.replayOldMessages(700, false);
        const auto began = SteadyClock::now();
        QTRY_VERIFY_WITH_TIMEOUT(console.visible("serviceTrouble") != nullptr &&
                                     console.visible("serviceSurge") != nullptr &&
                                     (fromExport || console.visible("serviceBadges") != nullptr),
                                 aMinute);
        QVERIFY(SteadyClock::now() - began < 1min);
        const QString host = QSysInfo::machineHostName();
        EVENTUALLY_CONTAINS(console.text("serviceTrouble"), "Calls are failing on " + host);
        EVENTUALLY_CONTAINS(console.text("serviceTrouble"), "timeouts on shard 3");
        EVENTUALLY_CONTAINS(console.text("serviceSurge"), "most from " + host);
        console.screenshot(fromExport ? "service-incident-unchecked" : "service-incident");
        service.timesOut = false;
        QTest::qWait(2500);
        QString file = fromExport ? exportAMinuteAgo() : QString();
        console.click("serviceAudit");
        if (fromExport) {
            console.type("auditFile", file);
        }
        repair(console, service, "audit-incident");

        // A shard restarts empty.
        const QString shard = QString::fromStdString(servers.server(0).address());
        console.showPage("health");
        servers.server(0).restart();
        QTRY_VERIFY_WITH_TIMEOUT(console.text("problems").contains(shard + " has lost"), aMinute);
        console.screenshot("health-data-lost");
        QTest::qWait(2500);
        file = fromExport ? exportAMinuteAgo() : QString();
        console.click("fix data-lost " + shard);
        if (fromExport) {
            console.type("auditFile", file);
        }
        QCOMPARE(columnText(console.find<QAbstractItemView>("auditInstances"), 0), QStringList{shard});
        repair(console, service, "audit-shard");

        console.click("silence data-lost " + shard);
        console.type("silenceNote", "repaired");
        console.click("silenceConfirm");
        EVENTUALLY(!console.text("problems").contains(shard + " has lost"));
        console.showPage("service");
        if (database) {
            EVENTUALLY_CONTAINS(console.text("badgesRight"), "100%");
        }
        console.screenshot("service-repaired");
    }

private Q_SLOTS:
    // Not rows of one function, which would share its five minutes.
    void withAnExportThatIsAMinuteOld() { noticeTraceCountAndRepair(true); }
    void withPostgreSql() { noticeTraceCountAndRepair(false); }
};

UNREAD_SUITE(WrongBadgesTest)
#include "wrong_badges_test.moc"

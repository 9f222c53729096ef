#include "platform/keyring.h"
#include "ui/connect/connect_steps.h"

#include <QDirIterator>
#include <QLineEdit>
#include <QStatusBar>

namespace unread::test {
namespace {

constexpr const char* secret = "s3cret pass";

struct LockedServer : TestServer {
    LockedServer() : TestServer({"--requirepass", secret}, {}, {"", secret}) {}
};

bool anyFileHoldsTheSecret() {
    ops::waitForBackground();
    for (const QString& folder : {ops::configFolder(), ops::dataFolder()}) {
        for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            if (QFile file(files.next()); file.open(QIODevice::ReadOnly) && file.readAll().contains("s3cret")) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

class FleetShelfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { hideKeyring(); }
    void cleanup() { removeSavedFleets(); }

    void switchesAndRemovesFleets() {
        TestFleet first;
        TestFleet second(2);
        first.spec.color = "#e5484d";
        second.spec.config.readOnly = true;
        const QString prod = saveAs(first.spec, "prod");
        const QString staging = saveAs(second.spec, "staging & <i>测试</i>");
        ops::writeFileAtomically(ops::newFleetPath("broken"), "[servers]\nurl = 1\n");
        Console console;
        EVENTUALLY_CONTAINS(console.text("savedFleets"), "staging & <i>测试</i>");
        console.screenshot("welcome-saved");
        console.click("open-prod");
        EVENTUALLY(allUp(console));
        QCOMPARE(console.session().file(), prod);
        console.trigger("switchTo-broken");
        EVENTUALLY_CONTAINS(console.text("windowProblem"), "broken.toml");
        QCOMPARE(console.session().file(), prod);
        console.trigger("switchTo-staging-i-测试-i");
        EVENTUALLY_EQUAL(console.session().file(), staging);
        EVENTUALLY_EQUAL(console.text("readOnlyBadge"), "Read-only");

        console.trigger("allFleetsAction");
        console.click("remove-prod");
        console.screenshot("fleet-remove");
        console.click("removeFleetDialogCancel");
        QVERIFY(QFile::exists(prod));
        console.click("remove-prod");
        console.click("removeFleetConfirm");
        EVENTUALLY(!QFile::exists(prod));
        EVENTUALLY(console.visible("open-prod") == nullptr);
    }

    void savesThenEditsTheOpenFleet() {
        const TestFleet servers;
        const Console console(servers);
        console.trigger("saveFleetAction");
        console.type("fleetNameField", "kept");
        console.click("connectSave");
        EVENTUALLY(console.session().file().endsWith("kept.toml"));
        console.trigger("editFleetAction");
        console.click("fleetReadOnly");
        console.click("connectSave");
        EVENTUALLY(console.session().readOnly());
        QCOMPARE(ops::savedFleets().size(), 1);
    }

    void aPastedPasswordIsHiddenAndAskedForWithoutAKeyring() {
        const LockedServer server;
        {
            Console console;
            startConnecting(console, server.address());
            console.click("connectTest");
            EVENTUALLY_CONTAINS(console.text("connectionCheck"), "needs a password");
            paste(console, "serversUrls", "redis://:s3cret%20pass@" + server.address());
            EVENTUALLY_EQUAL(console.find<QLineEdit>("serversPassword").text(), secret);
            QCOMPARE(console.find<QPlainTextEdit>("serversUrls").toPlainText().toStdString(), server.url());
            console.type("fleetNameField", "locked");
            console.click("connectSave");
            EVENTUALLY(allUp(console));
            EVENTUALLY_CONTAINS(console.window.statusBar()->currentMessage(),
                                platform::builtWithKeyring() ? "keyring is not available" : "made without QtKeychain");
            console.window.closeFleet();
            console.click("open-locked");
            EVENTUALLY(allUp(console));
        }
        Console later;
        later.click("open-locked");
        later.type("passwordField", "wrong", true);
        EVENTUALLY_CONTAINS(later.text("passwordRefusal"), "refused");
        later.screenshot("password-refused");
        QVERIFY(later.window.session() == nullptr);
        later.type("passwordField", secret, true);
        EVENTUALLY(allUp(later));
        QVERIFY(!anyFileHoldsTheSecret());
    }

    void takesThePasswordFromTheEnvironment() {
        const LockedServer server;
        qputenv("UNREAD_TEST_PASSWORD", secret);
        const Console console;
        startConnecting(console, server.address());
        console.choose("serversSource", "Environment");
        console.type("serversVariable", "s3cret");
        console.click("connectSave");
        QVERIFY(console.text("connectAdvice").contains("not set"));
        QVERIFY(!console.text().contains("s3cret"));
        console.type("serversVariable", "$UNREAD_TEST_PASSWORD");
        console.click("connectSave");
        EVENTUALLY(allUp(console));
        QCOMPARE(ops::savedFleets().at(0).spec.value().secrets.at(SecretSlot::Servers).variable,
                 "UNREAD_TEST_PASSWORD");
        QVERIFY(!anyFileHoldsTheSecret());
    }

    void givingUpAPromptKeepsTheOpenFleet() {
        const TestFleet open;
        const LockedServer server;
        FleetSpec locked = testSpec({server.url()});
        locked.secrets[SecretSlot::Servers] = {SecretSource::Kind::Prompt};
        (void)saveAs(locked, "locked");
        const Console console(open);
        console.trigger("switchTo-locked");
        console.click("passwordDialogCancel");
        QVERIFY(console.session().spec() == open.spec);
    }

    void aRefusedPasswordIsAskedForAgain() {
        const LockedServer server;
        const Console console(testSpec({"redis://:outdated@" + server.address()}));
        EVENTUALLY_CONTAINS(console.text("passwordDialog"), "refused");
        QVERIFY(!console.text().contains("outdated"));
        console.type("passwordField", secret, true);
        EVENTUALLY(allUp(console));
    }

    void asksForTheSentinelsPasswordAndThenTheServers() {
        const LockedServer primary;
        const TestServer sentinel(
            {"--sentinel"},
            QString("requirepass watch\nsentinel monitor main 127.0.0.1 %1 1\nsentinel auth-pass main \"%2\"\n")
                .arg(primary.port())
                .arg(secret),
            {"", "watch"});
        FleetSpec spec = testSpec({sentinel.url()});
        spec.config.servers.mode = redis::Mode::Sentinel;
        const Console console(spec);
        EVENTUALLY_CONTAINS(console.text("passwordDialog"), "Password for the sentinels");
        console.type("passwordField", "watch", true);
        EVENTUALLY_CONTAINS(console.text("passwordDialog"), "Password for the servers");
        console.type("passwordField", secret, true);
        EVENTUALLY(allUp(console));
        QCOMPARE(console.session().status().instances.at(0).address, primary.address());
    }
};

UNREAD_SUITE(FleetShelfTest)

} // namespace unread::test

#include "fleet_shelf_test.moc"

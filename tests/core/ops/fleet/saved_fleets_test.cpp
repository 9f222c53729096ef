#include "ops/fleet/keyring.h"
#include "ops/fleet/saved_fleets.h"
#include "ops/support/paths.h"
#include "support/suite.h"

namespace unread::test {

class SavedFleetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QDir(ops::configFolder()).removeRecursively(); }

    void listsByNameAndKeepsBrokenFilesInSight() {
        QVERIFY(ops::savedFleets().empty());
        FleetSpec spec = fleetFromUrls({"127.0.0.1:7001"});
        for (const char* name : {"staging", "Alpha", "推送/../prod"}) {
            spec.name = name;
            ops::saveFleet(spec, ops::newFleetPath(name));
        }
        ops::writeFileAtomically(ops::newFleetPath("broken"), "nonsense = 1\n");
        const auto fleets = ops::savedFleets();
        QCOMPARE(fleets.size(), 4);
        QCOMPARE(fleets[0].spec.value().name, "Alpha");
        VERIFY_CONTAINS(fleets[1].spec.error().what(), "broken.toml");
        QCOMPARE(fleets[3].path, ops::configFolder() + "/fleets/推送-prod.toml");
        QVERIFY(ops::newFleetPath("Staging").endsWith("/staging-2.toml"));
        QVERIFY(ops::newFleetPath("..").endsWith("/fleets/fleet.toml"));
        ops::removeFleet(fleets[1].path);
        QCOMPARE(ops::savedFleets().size(), 3);
    }

    void neverWritesAPassword() {
        FleetSpec spec = fleetFromUrls({"redis://ops:hunter2@127.0.0.1:7001", "redis://ops:hunter2@127.0.0.1:7002"});
        ops::liftPasswords(spec);
        QCOMPARE(spec.config.servers.credentials.password, "hunter2");
        QCOMPARE(spec.config.servers.endpoints[1].credentials, redis::Credentials("ops", ""));
        spec.secrets[SecretSlot::Servers] = {SecretSource::Kind::Keyring};
        QFile file(ops::newFleetPath("prod"));
        ops::saveFleet(spec, file.fileName());
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(!file.readAll().contains("hunter2"));
        QCOMPARE(ops::savedFleets().at(0).spec.value().missingSecrets(), std::vector{SecretSlot::Servers});
    }

    void refusesWhatCannotBeSaved() {
        FleetSpec spec = fleetFromUrls({"redis://:one@127.0.0.1:7001", "redis://:two@127.0.0.1:7002"});
        VERIFY_FAILS(ops::liftPasswords(spec), InvalidInput, "127.0.0.1:7002 differs");
        spec.config.settings.cap = 1;
        VERIFY_FAILS(ops::saveFleet(spec, ops::newFleetPath("bad")), InvalidInput, "cap");
        QVERIFY(ops::savedFleets().empty());
    }

    void answersEmptyWithoutAKeyring() {
        // A bus address with nothing behind it, so that the test never meets the developer's own keyring.
        const QTemporaryDir folder;
        qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + folder.filePath("bus").toUtf8());
        const FleetSpec spec = fleetFromUrls({"127.0.0.1:7001"});
        QStringList answers;
        platform::writeKeyring(ops::keyringEntry(spec, SecretSlot::Servers), "x", this,
                               [&](bool stored) { answers << (stored ? "stored" : "not stored"); });
        platform::readKeyring(ops::keyringEntry(spec, SecretSlot::Servers), this,
                              [&](const auto& found) { answers << (found ? "found" : "none"); });
        QVERIFY(answers.isEmpty());
        QTRY_COMPARE_WITH_TIMEOUT(answers, QStringList({"not stored", "none"}), 60'000);
    }
};

UNREAD_SUITE(SavedFleetsTest)

} // namespace unread::test

#include "saved_fleets_test.moc"

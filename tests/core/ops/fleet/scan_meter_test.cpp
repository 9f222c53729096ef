#include "ops/fleet/status/scan_meter.h"
#include "ops/lists/census/census.h"
#include "support/suite.h"
#include "support/test_fleet.h"

using namespace unread;
using namespace unread::test;

class ScanMeterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tellsACensusFromTheServicesCalls_data() {
        QTest::addColumn<Scheme>("scheme");
        QTest::newRow("set") << Scheme::Set;
        QTest::newRow("timed") << Scheme::Timed;
    }

    void tellsACensusFromTheServicesCalls() {
        QFETCH(const Scheme, scheme);
        const TestFleet servers;
        const auto fleet = servers.open(scheme);
        for (int user = 0; user < 3000; ++user) {
            fill(fleet->store(), std::to_string(user), "trade", 1);
        }
        ops::ScanMeter meter;
        Timestamp time = systemTime();
        // One look a second, whatever the machine's speed.
        const auto look = [&] {
            ops::InstanceStatus status = ops::readFleetStatus(*fleet).instances.at(0);
            status.time = time += std::chrono::seconds(1);
            meter.measure(status);
            return status.rates;
        };
        QVERIFY(!look());
        fill(fleet->store(), "ann", "trade", 200);
        const ops::CommandRates quiet = look().value();
        QCOMPARE(quiet.scans, 0);

        fill(fleet->store(), "bob", "trade", 200);
        (void)ops::takeCensus(*fleet, {});
        const ops::CommandRates busy = look().value();
        QVERIFY(busy.scans >= 3000);
        QVERIFY2(std::abs(busy.service - quiet.service) < quiet.service / 5,
                 qPrintable(QString("%1, %2").arg(busy.service).arg(quiet.service)));
    }
};

UNREAD_SUITE(ScanMeterTest)
#include "scan_meter_test.moc"

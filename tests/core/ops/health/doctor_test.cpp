#include "ops/health/doctor/doctor.h"
#include "ops/jobs/engine/engine.h"
#include "redis/info.h"
#include "support/suite.h"
#include "support/test_fleet.h"

using namespace std::chrono_literals;
using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// Each test starts from a healthy fleet, which `init` shows every check to be silent on.
class DoctorTest : public QObject {
    Q_OBJECT

    std::optional<TestFleet> servers_;

    static Diagnosis examine(const FleetSpec& spec) {
        FleetSpec guest = spec;
        guest.config.readOnly = true;
        Fleet fleet(guest);
        return diagnose(fleet, attempt([&] { return takeCensus(fleet, {.fullSpeed = true}); }), {}, {}, {},
                        {.audit = AuditSummary{systemTime(), {.compared = 1}}});
    }

    static CheckState stateOf(const Diagnosis& diagnosis, const std::string& check) {
        return std::ranges::find(diagnosis.checks, check, &CheckResult::name)->state;
    }

    /// All that the check says, on one line.
    static std::string said(const Diagnosis& diagnosis, const std::string& check) {
        std::string text;
        for (const auto& [name, concern] : diagnosis.findings) {
            if (name == check && !concern.remedy.empty()) {
                text += std::string(severityNames(concern.severity)) + ": " + concern.message.english();
                for (const Phrase& line : concern.evidence) {
                    text += " | " + line.english();
                }
            }
        }
        return text;
    }

    std::string said(const std::string& check) { return said(examine(servers_->spec), check); }

    /// Runs the job that the finding offers, and gives what the check says then.
    std::string afterItsFix(const std::string& check) {
        const auto findings = examine(servers_->spec).findings;
        JobControl control;
        runJob(*servers_->open(), std::ranges::find(findings, check, &DoctorFinding::check)->concern.fix.value(),
               nullptr, control);
        return said(check);
    }

    void plant(Scheme scheme, const std::string& user, std::int64_t ids) {
        fill(servers_->open(scheme)->store(), user, "trade", ids);
    }

    void configure(std::size_t shard, const char* name, const std::string& value) {
        servers_->server(shard).call({"CONFIG", "SET", name, value});
    }

private Q_SLOTS:
    void init() {
        servers_.emplace(2, QStringList{"--maxmemory", "64mb"});
        servers_->spec.poolIdle = 5h;
        for (const Scheme scheme : allSchemes) {
            for (const std::int64_t ids : {1, 7, 100, 130}) {
                plant(scheme, std::string(schemeNames(scheme)) + std::to_string(ids), ids);
            }
        }
        const Diagnosis healthy = examine(servers_->spec);
        QVERIFY2(healthy.findings.empty(),
                 healthy.findings.empty() ? "" : healthy.findings[0].concern.message.english().c_str());
        for (const CheckResult& check : healthy.checks) {
            const bool idle = check.name == "open-slot" || check.name == "lost-record" || check.name == "encoded-ids";
            QCOMPARE(check.state, idle ? CheckState::NotApplicable : CheckState::Passed);
        }
    }

    void cleanup() { servers_.reset(); }

    void aDeadInstanceIsCriticalAndHidesNothing() {
        servers_->server(1).kill();
        const Diagnosis diagnosis = examine(servers_->spec);
        QVERIFY(diagnosis.critical());
        VERIFY_CONTAINS(said(diagnosis, "instance-down"), "critical: " + servers_->server(1).address() + " is down");
        VERIFY_CONTAINS(said(diagnosis, "not-checked"), "Could not run in full: writes-refused, data-lost");
        QCOMPARE(std::ranges::count(diagnosis.checks, CheckState::Passed, &CheckResult::state), 1); // The audit.
    }

    void memoryPressure() {
        plant(Scheme::Set, servers_->userOn(0), 50'000);
        servers_->server(0).makeFull(0.9);
        VERIFY_CONTAINS(said("memory-pressure"), "critical: " + servers_->server(0).address() + " is at ");
        QCOMPARE(afterItsFix("memory-pressure"), "");
    }

    void evicting() {
        configure(0, "maxmemory-policy", "allkeys-random");
        configure(0, "maxmemory", "1");
        QTRY_COMPARE(servers_->server(0).integer({"DBSIZE"}), 0);
        VERIFY_CONTAINS(said("evicting"), "critical: " + servers_->server(0).address() + " evicted ");
        configure(0, "maxmemory", "64mb");
        VERIFY_CONTAINS(said("evicting"), "warning: ");
    }

    void evictionPolicy() {
        configure(1, "maxmemory-policy", "volatile-lru");
        VERIFY_CONTAINS(said("eviction-policy"), "badges vanish | volatile-lru: " + servers_->server(1).address());
        configure(1, "maxmemory", "0");
        VERIFY_CONTAINS(said("eviction-policy"), "info: ");
    }

    void withACounterStoreOnlyItsPolicyMatters() {
        servers_->flush();
        TestServer counters({"--maxmemory", "64mb"});
        servers_->spec.config.counters = testSpec({counters.url()}).config.servers;
        configure(0, "maxmemory-policy", "allkeys-lru");
        plant(Scheme::SetCounter, "ann", 20);
        QCOMPARE(said("eviction-policy") + said("stuck-badge"), "");
        counters.call({"CONFIG", "SET", "maxmemory-policy", "allkeys-lru"});
        counters.call({"FLUSHALL"});
        VERIFY_CONTAINS(said("eviction-policy"), counters.address());
        VERIFY_CONTAINS(said("stuck-badge"), "no counter");
        QCOMPARE(afterItsFix("stuck-badge"), "");
    }

    void idleTimeout() {
        configure(0, "timeout", "300");
        configure(1, "timeout", "300");
        VERIFY_CONTAINS(said("idle-timeout"), "warning: Idle connections are closed by 2 instances");
        servers_->spec.poolIdle = 1min;
        QCOMPARE(said("idle-timeout"), "");
        servers_->spec.poolIdle.reset();
        VERIFY_CONTAINS(said("not-checked"), "no clients.pool_idle");
        configure(1, "timeout", "0");
        VERIFY_CONTAINS(said("idle-timeout"), "different times | timeout 0 (never): " + servers_->server(1).address());
    }

    /// The second server is a copy of the program with another last digit in its version.
    void mixedVersions() {
        const QByteArray program = qgetenv("UNREAD_REDIS_SERVER");
        const auto restore = qScopeGuard(
            [&] { program.isEmpty() ? qunsetenv("UNREAD_REDIS_SERVER") : qputenv("UNREAD_REDIS_SERVER", program); });
        const redis::Info info(servers_->server().call({"INFO"}).text());
        const QByteArray version = QByteArray::fromStdString(*info.product()).split(' ').last() + '\0';
        QFile original(QString("/proc/%1/exe").arg(info.number("process_id").value_or(0)));
        // Some builds look for their libraries in ../lib.
        const QDir folder(servers_->server().folder());
        folder.mkdir("bin");
        QFile::link(QFileInfo(original.symLinkTarget()).dir().filePath("../lib"), folder.filePath("lib"));
        QFile copy(folder.filePath("bin/redis-server"));
        QVERIFY(original.open(QIODevice::ReadOnly) && copy.open(QIODevice::WriteOnly));
        QByteArray other = version;
        other[other.size() - 2] ^= 1;
        copy.write(original.readAll().replace(version, other));
        copy.setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        copy.close();
        qputenv("UNREAD_REDIS_SERVER", copy.fileName().toLocal8Bit());
        const TestServer odd;
        VERIFY_CONTAINS(said(examine(testSpec({servers_->server().url(), odd.url()})), "mixed-versions"),
                        other.chopped(1).toStdString() + ": " + odd.address());
    }

    void bigSetAndShardSkew() {
        const std::string user = servers_->userOn(1);
        // On a busy machine the other servers have slow entries too, which could crowd this one's out.
        for (std::size_t i = 0; i < servers_->size(); ++i) {
            configure(i, "slowlog-log-slower-than", i == 1 ? "0" : "-1");
            servers_->server(i).call({"SLOWLOG", "RESET"});
        }
        plant(Scheme::Set, user, 8000);
        const Diagnosis diagnosis = examine(servers_->spec);
        VERIFY_CONTAINS(said(diagnosis, "big-set"),
                        "User '" + user + "', trade, on " + servers_->server(1).address() + ": 8,000 ids");
        VERIFY_CONTAINS(said(diagnosis, "big-set"), "Slow log of " + servers_->server(1).address());
        VERIFY_CONTAINS(said(diagnosis, "shard-skew"), "User '" + user + "' takes");
        QCOMPARE(afterItsFix("big-set"), "");
        QCOMPARE(said("shard-skew"), "");
        QCOMPARE(servers_->open()->store().count(user, "trade"), 8000);
    }

    void overfullFilter() {
        plant(Scheme::Bloom, "ann", 400);
        VERIFY_CONTAINS(said("overfull-filter"), "info: 1 filter is overfull, but its badge reads 99+ already");
        servers_->serverOf("ann").call({"SET", "ur:{ann}:c:trade", "99", "KEEPTTL"});
        VERIFY_CONTAINS(said("overfull-filter"), "warning: 1 filter so full");
        QCOMPARE(afterItsFix("overfull-filter"), "");
    }

    void filterGeometry() {
        FleetSpec other = servers_->spec;
        other.config.settings.scheme = Scheme::Bloom;
        other.config.settings.bloom = {320, 14};
        fill(Fleet(other).store(), "ann", "trade", 20);
        VERIFY_CONTAINS(said("filter-geometry"),
                        "1 filter with 320 bits and 14 sha1 hashes, such as that of user 'ann'");
        QCOMPARE(said("stuck-badge"), "");
    }

    void aCounterThatIsGone() {
        servers_->serverOf("bloom7").call({"DEL", "ur:{bloom7}:c:trade"});
        VERIFY_CONTAINS(said("stuck-badge"), "critical: 1 list with ids remembered but no counter | User 'bloom7'");
        QCOMPARE(afterItsFix("stuck-badge"), "");
        QVERIFY(servers_->open()->store().record("bloom7", "trade", idOf(0)).isNew);
    }

    void aCounterThatIsFarTooLow() {
        for (const std::string user : {"bloom100", "set-counter100"}) {
            servers_->serverOf(user).call({"SET", "ur:{" + user + "}:c:trade", "2", "KEEPTTL"});
        }
        VERIFY_CONTAINS(said("stuck-badge"), "critical: 2 lists with a count far below");
        QCOMPARE(afterItsFix("stuck-badge"), "");
        QCOMPARE(servers_->open()->store().record("bloom100", "trade", idOf(0)).count, 3);
    }

    void aBadgeThatWasStuckOnlyInTheCensusIsNotReported() {
        servers_->serverOf("bloom7").call({"DEL", "ur:{bloom7}:c:trade"});
        const auto fleet = servers_->open();
        const auto census = takeCensus(*fleet);
        fleet->store().markRead("bloom7");
        QCOMPARE(said(diagnose(*fleet, census), "stuck-badge"), "");
    }

    void noExpiry() {
        servers_->serverOf("set7").call({"PERSIST", "ur:{set7}:s:trade"});
        VERIFY_CONTAINS(said("no-expiry"), "1 list with a key that never expires | User 'set7'");
        QCOMPARE(afterItsFix("no-expiry"), "");
    }

    void misplacedList() {
        std::ranges::reverse(servers_->spec.config.servers.endpoints);
        VERIFY_CONTAINS(said("misplaced-list"), "20 lists stored where the ring does not look");
    }

    void damagedList() {
        servers_->serverOf("ann").call({"SET", "ur:{ann}:s:trade", "text", "EX", "100"});
        VERIFY_CONTAINS(said("damaged-list"), "holds a string, not a set");
    }

    void openSlot() {
        const QStringList clustered{"--cluster-enabled", "yes"};
        TestServer owner(clustered);
        TestServer other(clustered);
        redis::Command claim{"CLUSTER", "ADDSLOTS"};
        for (std::int64_t slot = 0; slot < 16384; ++slot) {
            claim.add(slot);
        }
        owner.call(claim);
        owner.call({"CLUSTER", "MEET", "127.0.0.1", std::to_string(other.port())});
        const std::string otherId = other.call({"CLUSTER", "MYID"}).text();
        QTRY_VERIFY_WITH_TIMEOUT(holdsText(owner.call({"CLUSTER", "NODES"}).text(), otherId), 30'000);
        FleetSpec spec = testSpec({owner.url()});
        spec.config.servers.mode = redis::Mode::Cluster;
        QCOMPARE(stateOf(examine(spec), "open-slot"), CheckState::Passed);
        owner.call({"CLUSTER", "SETSLOT", "93", "MIGRATING", otherId});
        VERIFY_CONTAINS(said(examine(spec), "open-slot"), owner.address() + " is migrating slot 93");
    }

    void aBlockedCommandCostsOnlyItsCheck() {
        TestServer hosted({"--rename-command", "CONFIG", "", "--rename-command", "SLOWLOG", ""});
        const FleetSpec spec = testSpec({hosted.url()});
        fill(Fleet(spec).store(), "ann", "trade", 500);
        const Diagnosis diagnosis = examine(spec);
        QCOMPARE(stateOf(diagnosis, "idle-timeout"), CheckState::Incomplete);
        QCOMPARE(stateOf(diagnosis, "eviction-policy"), CheckState::Passed);
        VERIFY_CONTAINS(said(diagnosis, "not-checked"),
                        "info: Could not run in full: no-persistence, idle-timeout | " + hosted.address());
    }
};

UNREAD_SUITE(DoctorTest)
#include "doctor_test.moc"

#include "fleetfile/fleet_file.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "support/unreadctl.h"

#include <fcntl.h>
#include <unistd.h>

namespace unread::test {

class CliUsageTest : public QObject {
    Q_OBJECT

    TestFleet fleet_;
    TestServer locked_{{"--requirepass", "hunter2"}, {}, {"", "hunter2"}};

    [[nodiscard]] QString lockedUrl() const { return QString::fromStdString(locked_.url()); }

    [[nodiscard]] QString lockedFleet(SecretSource source) const {
        FleetSpec spec = testSpec({locked_.url()});
        spec.secrets[SecretSlot::Servers] = std::move(source);
        return scratchFile(formatFleetFile(spec), "fleet.toml");
    }

private Q_SLOTS:
    void initTestCase() { fill(fleet_.open(Scheme::Set)->store(), "42", "trade", 3); }

    void refusesBadUsage_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QString& line, const QString& cause) {
            QTest::addRow("%s", qPrintable(line.left(60))) << line.split(' ') << cause;
        };
        row("--read-only", "command is required");
        row("stats", "unknown command");
        row("status --verbose", "unknown option '--verbose'");
        row("record 42 trade", "ID is required");
        row("record 42 trade 1 2", "too many arguments");
        row("record 42 trades 1", "'trades'");
        row("record  trade 1", "the user must not be empty");
        row("record 42 trade " + QString(1025, 'x'), "the limit is 1024");
        row("read 42 ", "the type must not be empty");
        row("read 42 trades", "'trades'");
        row("clear --apply", "say which lists");
        row("clear --apply --user ", "the user must not be empty");
        row("clear --apply --all --user 42", "--all");
        row("clear --apply --all --min-size 0", "--all");
        row("clear --all --apply=false", "--apply");
        row("clear --apply --min-size 1,000", "--min-size");
        row("clear --apply --min-size -1", "--min-size");
        row("clear --apply --min-size 1 --min-size 2", "--min-size");
        row("clear --apply --min-fill 60", "--min-fill");
        row("clear --apply --min-fill nan", "--min-fill");
        row("clear --apply --idle 3", "--idle");
        row("clear --apply --instance nowhere", "no instance");
        row("clear --apply --users-from -", "names no users");
        row("clear --apply --users-from missing.csv", "missing.csv");
        row("migrate --all --apply", "--to is required");
        row("migrate --all --apply --to cuckoo", "set, set-counter, bloom, packed");
        row("cleanup --apply --below 0.8", "--below");
        row("cleanup --apply --below 101", "--below");
        row("census --sample 0", "--sample");
        row("default-scheme cuckoo", "unknown scheme");
        row("undo 999 --apply", "no job 999");
        row("resume first", "JOB");
        row("replay . --apply", "cannot read");
        row("status --url 127.0.0.1:1", "either --fleet");
        row("demo", "neither --fleet");
    }

    void refusesBadUsage() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const auto before = fleet_.server().dump();
        const CliResult result = runCli(QStringList{"--json", "--fleet", fleet_.file()} + arguments);
        VERIFY_EXIT(result, 2);
        VERIFY_CONTAINS(result.err, cause.toStdString());
        QVERIFY(result.json()["error"].toString().contains(cause));
        QVERIFY(fleet_.server().dump() == before);
    }

    void namesTheLineOfABadFleetFile() {
        const CliResult result = runCli({"status", "--fleet", scratchFile("[servers]\nurl = 1\n", "fleet.toml")});
        VERIFY_EXIT(result, 2);
        VERIFY_CONTAINS(result.err, "line 2");
        QCOMPARE(result.out, "");
    }

    void helpsWithoutAFleet() {
        const CliResult help = runCli({"migrate", "--help"});
        VERIFY_EXIT(help, 0);
        VERIFY_CONTAINS(help.out, "--forget-ids");
        VERIFY_CONTAINS(runCli({"--help"}).out, "census");
        QCOMPARE(runCli({"--version"}).out, "unreadctl " UNREAD_VERSION "\n");
    }

    void refusesEveryWriteWhenReadOnly() {
        const auto before = fleet_.server().dump();
        for (const QString line : {"record 42 trade 9", "read 42", "clear --all --apply", "default-scheme set",
                                   "unpin 42", "replay - --apply", "migrate --to bloom --all --apply --no-journal"}) {
            const CliResult result = runCli(line.split(' ') << "--read-only"
                                                            << "--fleet" << fleet_.file());
            VERIFY_EXIT(result, 1);
            VERIFY_CONTAINS(result.err, "read-only");
        }
        VERIFY_EXIT(runCli({"--read-only", "--fleet", fleet_.file(), "clear", "--all"}), 0);
        QVERIFY(fleet_.server().dump() == before);
    }

    void neverRepeatsAPassword() {
        const QString url = lockedUrl().replace("//", "//ops:s3cret@");
        for (const QString line :
             {"--url URL status", "--url URL/x status", "--url URL inspect 42", "--fleet URL status", "status URL",
              "URL status", "--url URL status --password=s3cret", "--url URL status -a s3cret", "-as3cret status",
              "--ask-password s3cret status", "--ask-password=s3cret status", "--url URL replay URL",
              "--url URL clear --instance URL/9", "--url URL census --top URL"}) {
            const CliResult result = runCli(QString(line).replace("URL", url).split(' ') << "--json");
            QVERIFY2(result.status > 0 && !holdsText(result.out + result.err, "s3cret"), result.err.c_str());
        }
    }

    void takesPasswordsFromTheEnvironment() {
        const CliResult refused = runCli({"--url", lockedUrl(), "--json", "status"});
        VERIFY_EXIT(refused, 1);
        QCOMPARE(refused.json()["instances"][0]["state"], "refused");
        VERIFY_EXIT(Unreadctl({"--url", lockedUrl(), "status"}, {"UNREAD_PASSWORD=hunter2"}).finish(), 0);

        const QStringList named{"status", "--fleet", lockedFleet({SecretSource::Kind::Environment, "PUSH_SECRET"})};
        VERIFY_EXIT(Unreadctl(named, {"PUSH_SECRET=hunter2"}).finish(), 0);
        VERIFY_CONTAINS(runCli(named).err, "PUSH_SECRET");

        const QStringList keyring{"status", "--fleet", lockedFleet({SecretSource::Kind::Keyring})};
        VERIFY_EXIT(Unreadctl(keyring, {"UNREAD_PASSWORD=hunter2"}).finish(), 0);
        const CliResult unasked = runCli(keyring, "hunter2\n");
        VERIFY_EXIT(unasked, 2);
        VERIFY_CONTAINS(unasked.err, "no terminal");
    }

    void asksOnTheTerminalWithoutEcho() {
        QFile terminal;
        QVERIFY(terminal.open(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK),
                              QIODevice::ReadWrite | QIODevice::Unbuffered, QFile::AutoCloseHandle));
        std::array<char, 64> name{};
        QCOMPARE(unlockpt(terminal.handle()), 0);
        QCOMPARE(ptsname_r(terminal.handle(), name.data(), name.size()), 0);
        std::string shown;
        const auto screen = [&] {
            std::array<char, 256> bytes{};
            const auto size = ::read(terminal.handle(), bytes.data(), bytes.size());
            return shown.append(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
        };

        Unreadctl status({"--url", lockedUrl(), "--ask-password", "status"}, {}, name.data());
        QTRY_VERIFY_WITH_TIMEOUT(holdsText(screen(), "Password for"), 30'000);
        terminal.write("hunter2\n");
        VERIFY_EXIT(status.finish(), 0);
        QVERIFY(!holdsText(screen(), "hunter2"));
    }
};

} // namespace unread::test

using unread::test::CliUsageTest;
UNREAD_SUITE(CliUsageTest)
#include "cli_usage_test.moc"

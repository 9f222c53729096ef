#include "ops/jobs/log/job_log.h"
#include "support/cli_fleet.h"
#include "support/http.h"
#include "support/suite.h"

#include <QFileInfo>

using namespace unread;
using namespace unread::test;

/// Operators with home folders of their own, on one fleet.
class CliTeamTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> homes_;
    std::optional<TestFleet> servers_;

    TestFleet& servers() { return servers_ ? *servers_ : servers_.emplace(2); }
    QString path(const QString& name) { return (homes_ ? *homes_ : homes_.emplace()).filePath(name); }
    QStringList environmentOf(const QString& who) {
        return {"UNREAD_OPERATOR=" + who, "XDG_DATA_HOME=" + path(who), "XDG_CONFIG_HOME=" + path(who)};
    }
    QStringList words(const QString& command) { return fileOf(servers()) + command.split(' '); }
    CliResult as(const QString& who, const QString& command) {
        return Unreadctl(words(command), environmentOf(who)).finish();
    }
    QJsonValue newestJob(const QString& who) { return as(who, "jobs").json()["jobs"][0]; }

private Q_SLOTS:
    void cleanup() {
        servers_.reset();
        homes_.reset();
    }

    void aColleagueSeesAJobAndUndoesItFromItsFile() {
        const auto fleet = servers().open(Scheme::Set);
        fill(fleet->store(), "secret-hoarder", "trade", 3000);
        fill(fleet->store(), "other", "trade", 2000);
        VERIFY_EXIT(as("first", "publish --apply"), 0);
        VERIFY_EXIT(as("second", "clear --user other --apply"), 0);
        servers().serverOf("secret-hoarder").makeFull();
        VERIFY_EXIT(as("first", "migrate --to packed --user secret-hoarder --apply --reason paged"), 0);

        const QJsonValue seen = newestJob("second");
        QCOMPARE(seen["operator"], "first");
        QCOMPARE(seen["reason"], "paged");
        QCOMPARE(seen["title"], "Migrate the lists of 1 user to packed");
        QCOMPARE(seen["state"], "done");
        QCOMPARE(seen["local"], false);
        QVERIFY(seen["job"].isNull() && seen["bytes_freed"].toInteger() > 50'000);
        QCOMPARE(newestJob("first")["local"], true);
        for (std::size_t shard = 0; shard < 2; ++shard) {
            const auto members = servers().server(shard).call({"SMEMBERS", "ur:jobs"}).texts();
            QCOMPARE(members.size(), 3U);
            QVERIFY(std::ranges::none_of(members, [](const auto& member) { return holdsText(member, "hoarder"); }));
        }
        VERIFY_CONTAINS(as("second", "undo --apply " + seen["name"].toString()).err, "is in the journal of first");

        const CliResult exported = as("first", "export-job 1 " + path("job"));
        VERIFY_CONTAINS(exported.err, "holds users' names");
        QCOMPARE(QFileInfo(path("job")).permissions() & (QFile::ReadGroup | QFile::ReadOther), 0);
        const std::string before = contentsOf(path("job"));
        QCOMPARE(as("second", "import-job " + path("job")).json()["job"], 2);
        QCOMPARE(as("second", "import-job " + path("job")).json()["job"], 2);
        QCOMPARE(contentsOf(path("job")), before);
        QCOMPARE(as("second", "jobs").json()["jobs"].toArray().size(), 2);

        servers().serverOf("secret-hoarder").call({"CONFIG", "SET", "maxmemory", "0"});
        // Under other names for the same servers.
        VERIFY_EXIT(
            Unreadctl(urlsOf(servers(), {}, "localhost") + QStringList{"undo", "2", "--apply"}, environmentOf("second"))
                .finish(),
            0);
        QCOMPARE(servers().serverOf("secret-hoarder").integer({"SCARD", "ur:{secret-hoarder}:s:trade"}), 3000);
        QCOMPARE(newestJob("first")["title"], "Undo: Migrate the lists of 1 user to packed");
        QCOMPARE(as("first", "jobs 1").json()["state"], "undone");
        VERIFY_CONTAINS(as("first", "undo 1 --apply").err, "has been undone already");
        QCOMPARE(as("second", "undo 1 --apply").json()["changed"], 1);
    }

    void badFilesAreRefusedAndNothingIsLost() {
        fill(servers().open(Scheme::Set)->store(), "ann", "trade", 900);
        VERIFY_EXIT(as("first", "clear --user ann --apply"), 0);
        VERIFY_EXIT(as("first", "export-job 1 " + path("job")), 0);
        const std::string whole = contentsOf(path("job"));
        for (const std::string& contents :
             {std::string(), std::string("user\n42\n"), whole.substr(0, whole.size() / 2)}) {
            const CliResult result = as("second", "import-job " + scratchFile(contents));
            VERIFY_EXIT(result, 2);
            VERIFY_CONTAINS(result.err, "is not a file from export-job");
        }
        VERIFY_CONTAINS(as("first", "export-job 1 " + path("first/unread-console/journal.sqlite")).err,
                        "the journal itself");
        VERIFY_EXIT(as("first", "read ann"), 0);
        VERIFY_CONTAINS(as("first", "export-job 2 " + path("job")).err, "nothing to hand over");
        QCOMPARE(contentsOf(path("job")), whole);
        servers_.reset();
        VERIFY_CONTAINS(as("second", "import-job " + path("job")).err, "a job of another fleet");
    }

    void anotherProcessesJobIsPausedResumedAndCancelled() {
        // A replay from a pipe runs for as long as the pipe is open.
        Unreadctl replay(words("replay - --apply"), environmentOf("first"));
        replay.write("user,type,id\nann,trade,1\n");
        QTRY_COMPARE_WITH_TIMEOUT(newestJob("second")["state"], "running", 30'000);
        const QString name = newestJob("second")["name"].toString();
        QCOMPARE(as("second", "pause " + name).json()["progress"]["paused"], true);
        QCOMPARE(as("second", "resume " + name).json()["progress"]["paused"], false);
        VERIFY_EXIT(as("second", "--read-only cancel " + name), 1);
        QCOMPARE(as("second", "cancel " + name).json()["state"], "cancelled");
        QCOMPARE(replay.finish().json()["notes"][0], "second cancelled it.");
        VERIFY_CONTAINS(as("second", "pause " + name).err, "is cancelled, not running");
    }

    void aKilledJobShowsAsInterruptedAndTheLogStaysShort() {
        const auto fleet = servers().open();
        ops::JobLog log(*fleet);
        for (int i = 0; i < ops::JobLog::mostJobs + 20; ++i) {
            log.write({.name = "0000000a-" + std::to_string(i), .state = ops::JobState::Running});
        }
        QCOMPARE(std::ssize(log.read()), ops::JobLog::mostJobs);
        QCOMPARE(log.read().front().state, ops::JobState::Running);
        servers().server(0).kill();
        // The log's remaining lifetime tells how long ago it was written.
        servers().server(1).call(
            {"PEXPIRE", "ur:jobs", std::to_string(servers().server(1).integer({"PTTL", "ur:jobs"}) - 20'000)});
        QCOMPARE(log.read().front().state, ops::JobState::Interrupted);
    }

    void aJobRunsThoughTheLogCannotBeWritten() {
        fill(servers().open()->store(), "ann", "trade", 3);
        servers().server(0).call({"SET", "ur:jobs", "x"});
        servers().server(1).call({"SET", "ur:jobs", "x"});
        const CliResult result = as("first", "clear --user ann --apply");
        VERIFY_EXIT(result, 0);
        VERIFY_CONTAINS(result.err, "Other operators cannot see this");
        QCOMPARE(newestJob("first")["job"], 1);
    }

    void theReportKeepsUsersTextAsText() {
        fill(servers().open(Scheme::Set)->store(), "<script>alert(1)</script>", "trade", 3000);
        fill(servers().open(Scheme::Set)->store(), "ann", "trade", 1500);
        VERIFY_EXIT(as("first", "clear --user ann --apply --reason <img/src=x>&"), 0);
        QCOMPARE(as("second", "report --since 1h " + path("r.html")).json()["file"], path("r.html"));
        const std::string page = contentsOf(path("r.html"));
        for (const char* part : {"&lt;script&gt;alert(1)", "&lt;img/src=x&gt;&amp;", "Clear the lists of 1 user",
                                 "did not watch the fleet"}) {
            VERIFY_CONTAINS(page, part);
        }
        for (const char* part : {"<script", "<img", "<link", "http:", "https:"}) {
            QVERIFY2(!holdsText(page, part), part);
        }
        VERIFY_EXIT(as("second", "report --since 3h --until 1h " + path("r.html")), 0);
        VERIFY_CONTAINS(contentsOf(path("r.html")), "No job ran in this time");
        VERIFY_EXIT(as("second", "report --since 40d " + path("r.html")), 2);
    }

    void aLimitIsPreviewedSetAndLogged() {
        TestServer& server = servers().server(1);
        const QString command = "set-limit " + QString::fromStdString(server.address());
        const auto setting = [&](const char* name) { return server.call({"CONFIG", "GET", name}).at(1).text(); };
        QCOMPARE(as("first", command + " 1.5GiB").json()["max_bytes"], 1'610'612'736);
        VERIFY_EXIT(as("first", command + " 512 --apply"), 2);
        VERIFY_EXIT(as("first", command + " 64mb --apply --read-only"), 1);
        QCOMPARE(setting("maxmemory"), "0");
        QCOMPARE(as("first", command + " 64mb --policy volatile-lru --apply --reason peak").json()["applied"], true);
        QCOMPARE(setting("maxmemory"), "67108864");
        QCOMPARE(setting("maxmemory-policy"), "volatile-lru");
        QCOMPARE(newestJob("second")["kind"], "set-limit");
        QCOMPARE(newestJob("second")["notes"][0], "It was no limit, with the policy noeviction.");

        server.call({"SET", "big", std::string(4'000'000, 'x'), "EX", "1000"});
        VERIFY_CONTAINS(as("first", command + " 2mb --apply").err, "would evict");
        VERIFY_EXIT(as("first", command + " 2mb --policy noeviction --apply"), 0);
        QCOMPARE(server.integer({"EXISTS", "big"}), 1);
    }

    void anInstanceShowsItsInfoAndClients() {
        const QString address = QString::fromStdString(servers().server().address());
        const QJsonObject info = as("first", "info " + address + " MAXMEMORY").json()["info"].toObject();
        QCOMPARE(info["maxmemory_policy"], "noeviction");
        QVERIFY(!info.contains("uptime_in_seconds"));
        const QJsonValue host = as("first", "clients " + address).json()["hosts"][0];
        QCOMPARE(host["host"], "127.0.0.1");
        QCOMPARE_GE(host["by_idle_time"][0].toInt(), 1);
    }

    void explainAndCensusAnswerATicket() {
        const auto fleet = servers().open(Scheme::Set);
        for (const char* type : {"trade", "item", "refund"}) {
            fill(fleet->store(), "wide", type, 300);
        }
        fill(fleet->store(), "tall", "item", 500);
        const QJsonValue users = as("first", "census --by user").json()["top_users"];
        QCOMPARE(users[0]["user"], "wide");
        QCOMPARE(users[0]["list_count"], 3);
        QCOMPARE(users[1]["biggest_type"], "item");
        QCOMPARE(users[1]["bytes"], users[1]["biggest_bytes"]);

        VERIFY_EXIT(as("first", "explain tall item --ids-from - --fix retract --apply"), 2);
        const QString explain = "explain tall item --ids-from " + scratchFile(idOf(0) + "\nnew\n");
        const QJsonValue found = as("first", explain + " --fix record").json();
        QCOMPARE(found["missing"], QJsonArray{"new"});
        QCOMPARE(found["extra"], 499);
        QCOMPARE(as("first", explain + " --fix record --fix retract --apply").json()["count"], 2);
        QCOMPARE(newestJob("second")["title"], "Repair 1 list from given ids");
    }

    void aWebhookIsSentATest() {
        WebhookSink sink;
        sink.answers = {R"({"errcode":310000,"errmsg":"keywords not in content"})"};
        const QString rules =
            scratchFile("{\"webhook\": \"" + sink.url("/robot/send?access_token=hidden") + "\"}", "rules.json");
        Unreadctl test(words("test-webhook --rules " + rules));
        QTRY_COMPARE_WITH_TIMEOUT(sink.posts.size(), 1, 30'000);
        const CliResult result = test.finish();
        VERIFY_EXIT(result, 1);
        VERIFY_CONTAINS(result.err, "code 310000, keywords not in content");
        QVERIFY(!holdsText(result.err, "hidden"));
    }
};

UNREAD_SUITE(CliTeamTest)
#include "cli_team_test.moc"

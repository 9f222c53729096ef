#include "clients.h"
#include "core/move/move_fixture.h"
#include "ops/operations/publish.h"
#include "support/server_clock.h"
#include "support/source_files.h"
#include "unread/scheme_choices.h"

#include <QTcpSocket>

#include <csignal>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// How the Python and Java clients start, live and stop inside a service.
class ClientLifetimeTest : public QObject {
    Q_OBJECT

    Clients clients_;

    static void startPython(QProcess& process, const char* function, const TestFleet& servers) {
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(commandFor(ClientKind::Python).front(),
                      {UNREAD_SOURCE_DIR "/tests/support/drivers/lifetimes.py", function, servers.file()});
    }

    /// All that it prints, warnings too.
    static std::string runPython(const char* function, const TestFleet& servers) {
        QProcess process;
        startPython(process, function, servers);
        const bool ended = process.waitForFinished(60'000);
        return process.readAll().simplified().toStdString() + (ended ? "" : " and it never ends");
    }

    static std::string fetch(std::uint16_t port, const std::string& request) {
        QTcpSocket socket;
        const auto listens = [&] {
            socket.connectToHost("127.0.0.1", port);
            return socket.waitForConnected();
        };
        if (!QTest::qWaitFor(listens, 120'000)) {
            return "the service does not listen";
        }
        socket.write(QByteArray::fromStdString(request + " HTTP/1.0\r\n\r\n"));
        socket.waitForDisconnected();
        return socket.readAll().toStdString();
    }

    static QStringList exampleCommand(const QString& example, TestFleet& servers, const QString& port) {
        const QString folder = UNREAD_SOURCE_DIR "/resources/examples";
        const QStringList python = commandFor(ClientKind::Python);
        if (example == "Spring Boot") {
            return {"java",
                    "-XX:TieredStopAtLevel=1",
                    "-jar",
                    builtClients() + "/spring-boot/badge-service-1.jar",
                    "--server.address=127.0.0.1",
                    "--server.port=" + port,
                    "--spring.data.redis.host=127.0.0.1",
                    "--spring.data.redis.port=" + QString::number(servers.server().port())};
        }
        if (example == "FastAPI") {
            return QStringList{"env", "FLEET_FILE=" + servers.file()} + python +
                   QStringList{"-B", "-m", "uvicorn", "--app-dir", folder, "--port", port, "fastapi_service:app"};
        }
        return (example == "Python" ? python + QStringList{folder + "/service.py"}
                                    : commandFor(ClientKind::Jedis) << "BadgeService")
               << servers.file() << port;
    }

private Q_SLOTS:
    void cleanup() { clients_.closeAll(); }

    void aLazyClientStartsWhileItsServersAreDown_data() { Clients::addRows(); }
    void aLazyClientStartsWhileItsServersAreDown() {
        ClientDriver& client = clients_.current();
        TestFleet old;
        const TestFleet fresh;
        const MoveFiles move(old.spec, fresh.spec);
        for (const QString& files : {move.from, move.to + " " + move.from}) {
            old.server().kill();
            VERIFY_ANSWER(client, "lazy " + files.toStdString(), "ok");
            VERIFY_CONTAINS(client.ask("record u trade a"), "Unreachable | ");
            old.server().restart();
            VERIFY_ANSWER(client, "record u trade a", "new 1");
        }
        client.ask("close");
    }

    void nowIsTheServers() {
        ServerClock clock;
        auto servers = clock.start<TestFleet>();
        servers.spec.config.settings.scheme = Scheme::Packed;
        for (const Millis lead : {Millis(9 * 24h), Millis(-6min), Millis(-9 * 24h)}) {
            servers.flush();
            clock.lead(lead);
            int count = 0;
            for (const std::string_view name : clientKindNames.words) {
                ClientDriver& client = clients_[clientKindNames.parse(name)];
                QCOMPARE(client.open(servers.spec), "ok");
                VERIFY_ANSWER(client, "record u trade " + std::string(name), "new " + std::to_string(++count));
            }
            const std::int64_t left = servers.server().integer({"PTTL", "ur:{u}"});
            QVERIFY(left > Millis(7 * 24h - 1min).count() && left <= Millis(8 * 24h).count());
            const QJsonValue list = runCli({"--json", "--fleet", servers.file(), "inspect", "u"}).json()["lists"][0];
            QCOMPARE(list["count"], count);
            clients_.closeAll();
        }
    }

    void anAsyncioClientOutlivesItsLoopsAndALoopThatIsHeld() {
        TestFleet servers;
        ops::publishFleet(*servers.open());
        QCOMPARE(runPython("loops", servers), "1 2 3 4 5 6");
        QCOMPARE(servers.server().announcements(), 2);
        servers.spec.config.servers.timeout = 390ms;
        QCOMPARE(runPython("held", servers), "20");
    }

    void forkedWorkersWithdrawAndTakeThePresentDefault() {
        TestFleet servers;
        QCOMPARE(runPython("workers", servers), "6");
        QCOMPARE(servers.server().announcements(), 0);

        QProcess process;
        startPython(process, "idle_child", servers);
        QVERIFY(process.waitForReadyRead());
        SchemeChoices(servers.open()->keyspace()).setDefaultScheme(Scheme::Packed);
        QVERIFY(process.waitForFinished());
        QCOMPARE(servers.server().integer({"EXISTS", "ur:{child}"}), 1);
    }

    void aLiveWriterIsFoundAmongThousandsThatWereKilled() {
        TestFleet servers;
        Store writer(servers.spec.config);
        writer.record("u", "trade", "a");
        waitUntil("it is announced", [&] { return servers.server().announcements() == 1; });
        for (const ClientKind kind : otherLanguages) {
            servers.server().call(
                {"EVAL", "for i = 1, 3000 do redis.call('SADD', 'ur:writers', '1 1000 token=' .. i) end", "0"});
            VERIFY_ANSWER(clients_[kind], "over client " + servers.server().address(), "ok");
        }
        const std::int64_t before = servers.server().integer({"SCARD", announcementsKey});
        waitUntil("hundreds are cleared away", [&] {
            return servers.server().integer({"SCARD", announcementsKey}) < before - 200;
        });
        clients_.closeAll();
    }

    void anExhaustedJedisPoolIsWaitedForOnce() {
        TestFleet servers;
        ops::publishFleet(*servers.open());
        const auto client = ClientDriver::start(ClientKind::Jedis);
        VERIFY_ANSWER(*client, "over connection " + servers.server().address(), "ok");
        VERIFY_ANSWER(*client, "record u trade a", "new 1");
        constexpr int poolSize = 8;
        for (int i = 0; i < poolSize; ++i) {
            VERIFY_ANSWER(*client, "borrow", "ok");
        }
        const auto began = SteadyClock::now();
        VERIFY_CONTAINS(client->ask("record u trade b"), "Unreachable");
        QVERIFY(SteadyClock::now() - began < Millis(3900)); // One wait takes 2 s.
        VERIFY_ANSWER(*client, "return", "ok");
        VERIFY_ANSWER(*client, "record u trade b", "new 2");
    }

    void lettuceClosesAtOnceAndInSilence() {
        TestFleet servers;
        ops::publishFleet(*servers.open());
        ClientProcess client(ClientKind::Lettuce);
        for (int i = 0; i < 5; ++i) {
            QCOMPARE(client.open(servers.spec), "ok");
            VERIFY_ANSWER(client, "read u", "0");
        }
        client.ask("close");
        QVERIFY(!holdsText(client.complaints(), "closed"));
        // The second time, its upkeep has tried to connect again.
        for (const std::string wait : {"0", "2500"}) {
            VERIFY_ANSWER(client, "over client " + servers.server().address(), "ok");
            VERIFY_ANSWER(client, "read u", "0");
            QCOMPARE_LT(std::stod(client.ask("stop " + wait)), 1.5);
        }
    }

    void namesAndResultsSuitAService_data() { Clients::addRows(); }
    void namesAndResultsSuitAService() {
        ClientDriver& client = clients_.current();
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Set;
        QCOMPARE(client.open(servers.spec), "ok");
        VERIFY_ANSWER(client, "uuid", "new 1");
        VERIFY_ANSWER(client, "contains 123e4567-e89b-12d3-a456-426614174000 trade 7", "yes");
        if (Clients::currentKind() >= ClientKind::Jedis) {
            const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(client.ask("json")));
            QCOMPARE(json[0].toObject(),
                     QJsonObject({{"new", true}, {"count", 1}, {"expired", false}, {"stale", false}}));
            QCOMPARE(json[1].toObject(), QJsonObject({{"removed", true}, {"count", 0}}));
            QVERIFY(json[2][0]["ok"] == true && json[2][0]["value"]["count"] == 1);
            QCOMPARE(json[2][1]["error"].toObject().keys(), QStringList({"kind", "message"}));
        }
        client.ask("close");
    }

    void anExampleServiceStartsWithoutRedisWorksAndStops_data() {
        QTest::addColumn<QString>("example");
        for (const char* example : {"Python", "Java", "FastAPI", "Spring Boot"}) {
            QTest::newRow(example) << example;
        }
    }
    void anExampleServiceStartsWithoutRedisWorksAndStops() {
        QFETCH(const QString, example);
        TestFleet servers;
        servers.spec.config.settings.scheme = Scheme::Packed;
        servers.server().kill();
        const std::uint16_t port = demo::freePort();
        const QStringList command = exampleCommand(example, servers, QString::number(port));
        demo::ChildProcess service(command.front(), command.mid(1), scratchFile("", "service.log"));
        VERIFY_CONTAINS(fetch(port, "POST /42/trade/a"), " 503");

        servers.server().restart();
        ops::publishFleet(*servers.open());
        const auto badge = [&](const std::string& request) {
            const QString answer = QString::fromStdString(fetch(port, request));
            const auto found = QRegularExpression(R"(trade\W+(\d+))").match(answer);
            return found.hasMatch() ? found.captured(1) : answer.section(' ', 1, 1).trimmed();
        };
        QCOMPARE(badge("POST /42/trade/a"), "1");
        QCOMPARE(badge("POST /42/trade/b"), "2");
        QCOMPARE(badge("DELETE /42/trade/a"), "1");
        QCOMPARE(badge("GET /42"), "1");
        VERIFY_CONTAINS(fetch(port, "POST /42/spam/a"), " 400");
        QCOMPARE(badge("DELETE /42/trade"), "200");
        service.signal(SIGTERM);
        QTRY_VERIFY_WITH_TIMEOUT(!service.running(), 15'000);
    }

    void theManualQuotesTheExamples() {
        const auto squeezed = [](const std::string& text) { return QString::fromStdString(text).simplified(); };
        const QString examples =
            squeezed(sourceFile("resources/examples/fastapi_service.py")) +
            squeezed(sourceFile("resources/examples/spring-boot/src/main/java/badges/Badges.java"));
        for (const char* language : {"python", "java"}) {
            QVERIFY2(examples.contains(squeezed(codeBlocks("clients.md", language).at(1))), language);
        }
    }
};

UNREAD_SUITE(ClientLifetimeTest)
#include "client_lifetime_test.moc"

#include "support/exercise.h"
#include "support/fault_proxy.h"
#include "support/test_cluster.h"

#include <QTcpServer>

using namespace unread;
using namespace unread::test;

class TransportTest : public QObject {
    Q_OBJECT

    const TestCertificates certificates_;

    [[nodiscard]] FleetSpec overTls(const demo::LocalServer& server) const {
        FleetSpec spec = testSpec({"rediss://" + server.address()});
        spec.config.servers.tls = certificates_.client();
        return spec;
    }

    static std::int64_t recordWith(const FleetSpec& spec) { return Store(spec.config).record("u", "trade", "a").count; }

private Q_SLOTS:
    void tlsWithAPrivateAuthorityAndAClientCertificate() {
        const demo::LocalServer server(certificates_.serverArguments());
        exerciseFleet(overTls(server), 1);
    }

    void tlsVerifiesBothSides() {
        const demo::LocalServer server(certificates_.serverArguments());
        const auto recordUsing = [&](const redis::TlsOptions& tls) {
            FleetSpec spec = overTls(server);
            spec.config.servers.mode = redis::Mode::Single;
            spec.config.servers.tls = tls;
            return recordWith(spec);
        };
        const auto file = [&](const char* name) { return certificates_.file(name); };
        const std::string ca = file("ca.pem");
        const std::string cert = file("client.pem");
        const std::string key = file("client.key");
        VERIFY_FAILS(recordUsing({"", cert, key}), Auth, "certificate was not accepted");
        VERIFY_FAILS(recordUsing({file("stranger.pem"), cert, key}), Auth, "certificate was not accepted");
        VERIFY_FAILS(recordUsing({ca, cert, key, "other.test"}), Auth, "hostname mismatch");
        VERIFY_FAILS(recordUsing({ca, cert, key, "127.0.0.2"}), Auth, "IP address mismatch");
        VERIFY_FAILS(recordUsing({ca}), Auth, "client certificate");
        VERIFY_FAILS(recordUsing({ca, file("stranger.pem"), file("stranger.key")}), Auth, "client certificate");
        VERIFY_FAILS(recordUsing({file("absent.pem")}), InvalidInput, "no such file");
        VERIFY_FAILS(recordUsing({ca, cert, file("stranger.key")}), InvalidInput, "tls_key");
        QCOMPARE(recordUsing({ca, cert, key, "redis.test"}), 1);

        FleetSpec byName = overTls(server);
        byName.config.servers.endpoints.front().address.host = "localhost";
        VERIFY_FAILS(recordWith(byName), Auth, "hostname mismatch");
    }

    void saysWhenOnlyOneSideSpeaksTls() {
        const demo::LocalServer secure(certificates_.serverArguments());
        VERIFY_FAILS(recordWith(testSpec({secure.url()})), Unreachable, "rediss://");
        const demo::LocalServer plain;
        FleetSpec spec = overTls(plain);
        spec.config.servers.timeout = Millis(500);
        VERIFY_FAILS(recordWith(spec), Unreachable, "is TLS on");
    }

    void tlsSurvivesAClosedConnection() {
        const demo::LocalServer server(certificates_.serverArguments());
        Store store(overTls(server).config);
        store.record("u", "trade", "a");
        QCOMPARE(redis::Client(overTls(server).config.servers).call({}, {"CLIENT", "KILL", "TYPE", "normal"}).integer(),
                 1);
        QCOMPARE(store.record("u", "trade", "b").count, 2);
        // A read that is on its way when the server closes the session is sent again.
        redis::Client client(overTls(server).config.servers);
        client.call({}, {"PING"});
        const std::array<redis::Request, 2> requests{{{{}, {"QUIT"}}, {{}, {"GET", "absent"}}}};
        QVERIFY(client.run(requests).back().value().isNil());
    }

    void onlyReadsGoAgainToANodeThatHangsUp() {
        const demo::LocalServer server;
        std::atomic<int> cuts = 0;
        const FaultProxy proxy(server.port(), [&](std::string_view, std::string_view command) {
            return holdsText(command, "counter") && cuts-- > 0 ? FaultProxy::Verdict::CutAfter
                                                               : FaultProxy::Verdict::Pass;
        });
        redis::Client client(testSpec({proxy.url()}).config.servers);
        redis::Node& node = *client.primaries().at(0);
        cuts = 1;
        VERIFY_FAILS(node.call({"INCR", "counter"}), OutcomeUnknown, "may or may not");
        cuts = 1;
        QCOMPARE(node.call({"GET", "counter"}).text(), "1");
        cuts = 2;
        VERIFY_FAILS(node.call({"GET", "counter"}), Unreachable, "closed");
    }

    void ipv6() {
        if (!QTcpServer().listen(QHostAddress::LocalHostIPv6)) {
            QSKIP("This machine has no IPv6 loopback.");
        }
        const demo::LocalServer server({"--bind", "::1"});
        exerciseFleet(testSpec({"redis://[::1]:" + std::to_string(server.port())}), 1);
    }

    void unixSocketsAndDatabasesAsShards() {
        const QTemporaryDir folder;
        const QString socket = folder.filePath("redis.sock");
        TestServer server({"--unixsocket", socket});
        exerciseFleet(testSpec({"unix://" + socket.toStdString() + "?db=1", server.url() + "/2"}), 2);
        QCOMPARE(server.keysBesideJobLog(), 0);
    }

    void sshReachesEveryNodeOfATlsCluster() {
        const TestSshd sshd;
        TestCluster cluster(false, &certificates_);
        FleetSpec spec = cluster.spec();
        spec.config.servers.ssh = sshd.options();
        exerciseFleet(spec, 3);
        for (std::size_t i = 0; i < 3; ++i) {
            QVERIFY(sshd.forwardedTo(cluster.server(i).port()));
        }
    }

    void sshSaysWhyItFailed() {
        const TestSshd sshd;
        TestServer server;
        const auto through = [&](const char* alias) {
            FleetSpec spec = testSpec({server.url()});
            spec.config.servers.ssh = sshd.options(alias);
            return spec;
        };
        VERIFY_FAILS(recordWith(through("unknown-host")), Unreachable, "Host key verification failed");
        VERIFY_FAILS(recordWith(through("wrong-key")), Unreachable, "Permission denied");
        Store store(through("bastion").config);
        QCOMPARE(store.record("u", "trade", "a").count, 1);
        server.kill();
        VERIFY_FAILS(recordWith(through("bastion")), Unreachable, "Connection refused");
        server.restart();
        QCOMPARE(store.record("u", "trade", "b").count, 1);
    }
};

UNREAD_SUITE(TransportTest)
#include "transport_test.moc"

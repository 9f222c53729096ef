#include "clients.h"
#include "fleetfile/fleet_file.h"
#include "fleetfile/server_settings.h"
#include "ops/operations/publish.h"
#include "support/unreadctl.h"
#include "unread/scheme_choices.h"
#include "unread/servers/fleet_record.h"

using namespace unread;
using namespace unread::test;

/// Where the Python and Java clients take their settings from, and what they tell the servers.
class ClientSettingsTest : public QObject {
    Q_OBJECT

    Clients clients_;

    /// What the client announces must be what the library makes of the same file.
    static void verifyAnnounces(ClientDriver& client, const std::string& file, ops::Fleet& fleet) {
        const SharedSettings expected = sharedSettingsOf(withServerSettings(parseFleetFile(file, "")).config);
        const auto theirs = [&] {
            std::vector<Announcement> writers = readFleetFacts(fleet.keyspace()).writers();
            std::erase_if(writers, [](const Announcement& one) { return one.client.starts_with("C++"); });
            return writers;
        };
        QCOMPARE(client.openText(file), "ok");
        VERIFY_ANSWER(client, "read 1 trade", "0");
        waitUntil("it announces itself on every shard", [&] {
            return std::ranges::all_of(readFleetFacts(fleet.keyspace()).shards, [](const ShardFacts& shard) {
                return std::ranges::any_of(shard.writers,
                                           [](const auto& one) { return !one.client.starts_with("C++"); });
            });
        });
        const Announcement writer = theirs().at(0);
        for (const auto& [setting, text] : expected) {
            QCOMPARE(std::string(settingNames(setting)) + "=" + writer.settings.at(setting),
                     std::string(settingNames(setting)) + "=" + text);
        }
        QVERIFY(writer.client == "Python " UNREAD_VERSION || writer.client == "Java " UNREAD_VERSION);
        QCOMPARE(writer.host, QSysInfo::machineHostName().toStdString());
        client.ask("close");
        QVERIFY(theirs().empty());
    }

private Q_SLOTS:
    void cleanup() { clients_.closeAll(); }

    void theFileThenTheRecordThenTheWritersThenTheDefault_data() { Clients::addRows(); }
    void theFileThenTheRecordThenTheWritersThenTheDefault() {
        ClientDriver& client = clients_.current();
        TestFleet servers(2);
        const std::string urls = "[servers]\nurls = ['" + servers.server(0).url() + "', '" +
                                 servers.server(1).address() + "']\ntimeout = '10s'\n";
        const auto looker = servers.open();
        for (const char* more :
             {"", "ring = 'ketama'\nshard_weights = [1, 1]\n", "ring = 'Jedis-2.9'\nshard_weights = [11, 1]\n",
              "[unread]\ntypes = ['trade', 'z, %', '订单', 'B']\nretention = '1.5 Hours 30m'\nexpiry = 'fixed'\n",
              "[unread]\ncap = 777\n[bloom]\nerror_rate = 0.003\n", "[bloom]\nhash = 'jedis-murmur'\n",
              "[bloom]\nbits = 4000\nhashes = 3\n",
              "[keys]\nwriters = 'scripts'\npin = 'p <user>'\nset = '<type>,<user>'"}) {
            verifyAnnounces(client, urls + more, *looker);
        }

        servers.flush();
        Config& config = servers.spec.config;
        config.servers.ringNaming = redis::RingNaming::Crc32;
        config.settings.cap = 7;
        config.settings.retention = std::chrono::hours(5);
        config.settings.bloom.bits = 999;
        {
            Store writer(config);
            writer.record("2", "trade", "a");
            waitUntil("the writer announces itself", [&] {
                return std::ranges::none_of(readFleetFacts(looker->keyspace()).shards,
                                            [](const ShardFacts& shard) { return shard.writers.empty(); });
            });
            verifyAnnounces(client, urls, *looker);
        }
        ops::publishFleet(*servers.open());
        for (const char* more : {"", "[unread]\ncap = 50\n", "[unread]\ncap = 7\n"}) {
            verifyAnnounces(client, urls + more, *looker);
        }
        servers.flush();
        config.keys = KeyTemplates{{{KeyKind::Set, "x:<user>:<type>"}}, Writers::Scripts};
        ops::publishFleet(*servers.open());
        for (const char* more : {"[keys]\nwriters = 'scripts'\n", "[unread]\ncap = 7\n"}) {
            verifyAnnounces(client, urls + more, *looker);
        }
    }

    void pythonTakesEnumsByTheirValues() {
        for (const ClientKind kind : {ClientKind::Python, ClientKind::Asyncio}) {
            TestFleet servers;
            servers.spec.config.settings.types = {};
            QCOMPARE(clients_[kind].open(servers.spec), "ok");
            VERIFY_ANSWER(clients_[kind], "odd", "InvalidInput, InvalidInput, InvalidInput, repeat 1");
            clients_.closeAll();
        }
    }

    void followsTheDefaultSchemeWithoutARestart() {
        TestFleet servers;
        for (const ClientKind kind : otherLanguages) {
            QCOMPARE(clients_[kind].open(servers.spec), "ok");
        }
        clients_[ClientKind::Python].ask("fork 4 child trade a");
        SchemeChoices(servers.open()->keyspace()).setDefaultScheme(Scheme::Packed);
        for (const ClientKind kind : otherLanguages) {
            waitUntil("it starts a packed list", [&] {
                clients_[kind].ask("read u");
                clients_[kind].ask("record u trade a");
                return servers.server().integer({"EXISTS", "ur:{u}"}) == 1;
            });
        }
        waitUntil("a forked child does too", [&] { return servers.server().integer({"EXISTS", "ur:{child}"}) == 1; });

        servers.server().call({"SET", "ur:default", "from-a-later-release"});
        for (const ClientKind kind : otherLanguages) {
            QCOMPARE(clients_[kind].open(servers.spec), "ok");
            VERIFY_ANSWER(clients_[kind], "record " + std::string(clientKindNames(kind)) + " trade a", "new 1");
        }
        clients_.closeAll();
    }

    void aFileThatCannotBeUsedSaysWhy_data() { Clients::addRows(); }
    void aFileThatCannotBeUsedSaysWhy() {
        ClientDriver& client = clients_.current();
        TestServer server;
        const std::string urls = "[servers]\nurls = ['" + server.url() + "']\ntimeout = '10s'\n";
        for (const auto& [text, kind, words] : std::vector<std::array<std::string, 3>>{
                 {urls + "ssh = 'bastion'", "Unsupported", "ssh"},
                 {urls + "password_from = 'keyring'", "Unsupported", "password_from"},
                 {urls + "[counters]\nurls = ['" + server.url() + "/1']", "Unsupported", "counters"},
                 {urls + "[keys]\nset = 'u:<user>:<type>'", "Unsupported", "external"},
                 {urls + "[keys]\nwriters = 'scripts'\nset = 'u:<user>'", "InvalidInput", "set template"},
                 {urls + "[unread]\nretension = '1d'", "InvalidInput", "retension"},
                 {urls + "[unread]\nretention = '7'", "InvalidInput", "retention"},
                 {urls + "[unread]\nretention = '1M'", "InvalidInput", "retention"},
                 {urls + "[unread]\ncap = '9'", "InvalidInput", "cap"},
                 {urls + "[unread]\ncap = 1001", "InvalidInput", "cap must be from 2 to 1000"},
                 {urls + "[unread]\nscheme = 'pakced'", "InvalidInput", "scheme"},
                 {urls + "[unread]\nexpiry = 'never'", "InvalidInput", "renew, fixed"},
                 {urls + "[bloom]\nbits = 10", "InvalidInput", "hashes"},
                 {urls + "password_env = 'TEST_NOT_SET'", "InvalidInput", "password_env"},
                 {urls + "tls_ca = 'ca.pem'", "InvalidInput", "rediss"},
                 {"version = 2\n" + urls, "InvalidInput", "upgrade"},
                 {"name = '\xe9'\n" + urls, "InvalidInput", "UTF-8"},
                 {"[servers]\nurls = ['redis://:secret@']", "InvalidInput", "address 1"},
                 {"[servers\n", "InvalidInput", "client.toml"},
                 {urls + std::string(300'000, '#'), "InvalidInput", "256 KiB"}}) {
            const std::string answer = client.openText(text);
            VERIFY_CONTAINS(answer, kind + " | ");
            VERIFY_CONTAINS(answer, words);
            QVERIFY(!holdsText(answer, "secret"));
        }
        QCOMPARE(client.openText("\xEF\xBB\xBFread_only = true\r\n" + urls), "ok");
        VERIFY_ANSWER(client, "count u trade", "0");
        VERIFY_CONTAINS(client.ask("record u trade a"), "ReadOnly | ");
        client.ask("close");
        QCOMPARE(server.integer({"DBSIZE"}), 0);
        server.call({"SET", "ur:fleet", "2 later=yes"});
        VERIFY_CONTAINS(client.openText(urls), "Damaged | ");
    }
};

UNREAD_SUITE(ClientSettingsTest)
#include "client_settings_test.moc"

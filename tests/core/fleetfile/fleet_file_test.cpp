#include "fleetfile/duration.h"
#include "fleetfile/fleet_file.h"
#include "support/source_files.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;
using namespace std::string_literals;

class FleetFileTest : public QObject {
    Q_OBJECT

    const std::string least_ = "[servers]\nurls = [\"127.0.0.1:7001\"]\n";

    static FleetSpec parse(const std::string& text) { return parseFleetFile(text, "/etc/fleets/prod.toml"); }

    static std::string labelsOf(std::string_view pasted) {
        std::string labels;
        for (const auto& endpoint : parsePastedUrls(pasted)) {
            labels += endpoint.label() + " ";
        }
        return labels;
    }

private Q_SLOTS:
    void onlyUrlsIsRequired() {
        QVERIFY(parse(least_) == fleetFromUrls({"127.0.0.1:7001"}));
        QCOMPARE(parse(least_).displayName(), "127.0.0.1:7001");
        const Settings usual{.types = {"trade", "item", "refund"}};
        QVERIFY(parse(sourceFile("resources/examples/sharded.toml")).config.settings == usual);
    }

    void everyExampleReadsAndWritesBack() {
        std::vector<std::string> texts = codeBlocks("fleet-file.md", "toml");
        for (const auto& file : std::filesystem::directory_iterator(UNREAD_SOURCE_DIR "/resources/examples")) {
            if (file.path().extension() == ".toml") {
                texts.push_back(sourceFile("resources/examples/" + file.path().filename().string()));
            }
        }
        QVERIFY(texts.size() >= 5);
        for (const auto& text : texts) {
            QVERIFY2(parse(formatFleetFile(parse(text))) == parse(text), text.c_str());
        }
    }

    void writesEverySettingAndNoPassword() {
        FleetSpec spec = fleetFromUrls({"rediss://ops@[::1]:7001/2", "unix:///run/a.sock?db=1"});
        spec.name = "生产 \"a\"\\\n'b'";
        spec.color = "#00ff7f";
        spec.poolIdle = 90min;
        redis::ServerOptions& servers = spec.config.servers;
        servers.shardNames = {"a", "b"};
        servers.shardWeights = {1, 3};
        servers.ringNaming = redis::RingNaming::Jedis29;
        servers.retryFor = 0ms;
        servers.credentials.user = "ops";
        servers.sentinelCredentials.user = "watcher";
        servers.tls = {"/a/ca.pem", "/a/cert.pem", "/a/key.pem", "redis.example.net"};
        servers.ssh = {"bastion", "/a/ssh_config"};
        spec.config.counters = servers;
        spec.config.settings = {{"a,b", "订单"}, Scheme::SetCounter, 36h, Expiry::Fixed, 1000, {777, 5}};
        spec.config.keys = KeyTemplates{{{KeyKind::Packed, "p:{<user>}"}}, Writers::Scripts};
        spec.secrets = {{SecretSlot::Servers, {SecretSource::Kind::Keyring}},
                        {SecretSlot::ServerSentinels, {SecretSource::Kind::Prompt}},
                        {SecretSlot::CounterSentinels, {SecretSource::Kind::Environment, "PW"}}};
        FleetSpec withPasswords = spec;
        withPasswords.config.servers.endpoints[0].credentials.password = "hunter2";
        for (const auto& secret : spec.secrets) {
            withPasswords.credentials(secret.first).password = "hunter2";
        }
        QVERIFY(!holdsText(formatFleetFile(withPasswords), "hunter2"));
        QVERIFY(parse(formatFleetFile(withPasswords)) == spec);
        QCOMPARE(spec.missingSecrets(), (std::vector{SecretSlot::Servers, SecretSlot::ServerSentinels}));
        QVERIFY(withPasswords.missingSecrets().empty());
    }

    void readsAFileAsPeopleSaveIt() {
        const FleetSpec clean = parse(least_ + "[unread]\nscheme = \"packed\"\nretention = \"7d\"\n");
        QVERIFY(parse("\xEF\xBB\xBF[unread]\r\n\tscheme = ' Packed '\r\nretention='7 Days'\r\n\r\n"
                      "[servers] # one\r\nurls = ' 127.0.0.1:7001'") == clean);
    }

    void sizesTheFilterForTheCap() {
        QCOMPARE(parse(least_ + "[unread]\ncap = 1000").config.settings.bloom.bits, 19171U);
        QCOMPARE(parse(least_ + "[bloom]\nhash = 'jedis-murmur'").config.settings.bloom.bits, 1917U);
    }

    void pathsStartFromTheFile() {
        const std::string secure = "[servers]\nurls = ['rediss://127.0.0.1:1']\n";
        QCOMPARE(parse(secure + "tls_ca = 'certs/ca.pem'").config.servers.tls.caFile, "/etc/fleets/certs/ca.pem");
        qputenv("HOME", "/home/ops");
        QCOMPARE(parse(secure + "tls_ca = '~/ca.pem'").config.servers.tls.caFile, "/home/ops/ca.pem");
    }

    void namesTheLineAndTheCause() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"timout = '1s'", "line 3: unknown key 'timout' in [servers]; did you mean 'timeout'?"},
            {"cap = 5", "line 3: unknown key 'cap' in [servers]; it belongs in [unread]"},
            {"read_only = true", "it belongs at the top"},
            {"[unred]", "line 3: unknown key 'unred'; did you mean 'unread'?"},
            {"timeout = 300", "line 3: timeout must be a duration with its unit"},
            {"timeout = '300'", "line 3: '300' needs a unit"},
            {"timeout = 300ms", "need quotes"},
            {"timeout = '0s'", "line 3: timeout must be from"},
            {"mode = 'ring'", "line 3: unknown mode 'ring'; use one of: single, sharded"},
            {"mode = “single”", "straight quotes"},
            {"shard_by = 'key'\nshard_weights = [1, 2]", "line 4: shard_weights needs one"},
            {"tls_ca = 'ca.pem'", "no URL starts with rediss://"},
            {"urls = []", "line 3: not valid TOML"},
            {"ssh = '-v'", "line 3: ssh must be a destination"},
            {"[counters]\nurls = [\n'a:1',\n'b:x']", "line 6: bad URL"},
            {"[counters]\nurls = ['a:1', 'a:1']", "line 4: urls names a:1 twice"},
            {"[counters]\nurls = ['a:1']\n[unread]\nscheme = 'packed'", "line 6: with [counters], scheme must be"},
            {"[unread]\ncap = 1", "line 4: cap must be from 2"},
            {"[unread]\ncap = true", "line 4: cap must be a whole number"},
            {"[unread]\ncap = 4294967396", "line 4: cap must be a whole number"},
            {"[unread]\ncap = 99.5", "line 4: cap must be a whole number"},
            {"[unread]\ntypes = ['a', 1]", "line 4: types must be a list"},
            {"[unread]\ntypes = 'a, b'", "line 4: types must be a list"},
            {"[unread]\n\ntypes = ['a', '']", "line 5: "},
            {"[bloom]\nerror_rate = nan", "line 4: error_rate must be"},
            {"[bloom]\nbits = 100", "line 4: give either"},
            {"[bloom]\nbits = -1\nhashes = 3", "line 4: bits must be"},
            {"[keys]\nset = 'unread:{user}'", "line 4: the key template"},
            {"[keys]\nbloom = 'bf:<user>:<type>'", "line 4: the bloom template needs a counter"},
            {"name = '\xe9'", "UTF-8"},
            {"a\0"s, "UTF-16"},
            {std::string(300000, '#'), "256 KiB"},
        };
        for (const auto& [text, message] : cases) {
            const Error error = thrownBy([this, more = text] { return parse(least_ + more); });
            VERIFY_CONTAINS(error.what(), "prod.toml");
            VERIFY_CONTAINS(error.what(), message);
        }
        VERIFY_FAILS(parse(""), InvalidInput, "needs a [servers] table");
        VERIFY_FAILS(parse("version = 2\nnew_key = 1\n" + least_), InvalidInput,
                     "line 1: this file has format version 2");
        VERIFY_FAILS(parse("color = 'red'\n" + least_), InvalidInput, "line 1: color");
        VERIFY_FAILS(peekFleetFile("/no/such.toml"), InvalidInput, "No such file");
        VERIFY_FAILS(peekFleetFile(UNREAD_SOURCE_DIR), InvalidInput, "directory");
    }

    void refusesEndlessNesting() {
        std::string dotted = "a";
        for (int i = 0; i < 50000; ++i) {
            dotted += ".a";
        }
        for (const auto& text : {dotted + " = 1", "[" + dotted + "]", "a = " + std::string(9000, '[')}) {
            VERIFY_FAILS(parse(text), InvalidInput, "nest");
        }
    }

    void errorsNeverEchoAPassword() {
        for (const char* line :
             {"password = 'hunter2'", "password = hunter2", "password = thunter2", "hunter2",
              "password = \"\\hunter2\"", "password = 99887766554433221100998877", "password = 998877_hunter2",
              "password_from = 'hunter2'", "password_env = 'hunter2!'", "user = ['hunter2']",
              "[counters]\nurls = ['redis://ops:hunter2']", "[counters]\nurls = [redis://:hunter2@a]",
              "[counters]\nurls = ['redis://:hunter2@a"}) {
            const Error error = thrownBy([&] { return parse(least_ + line); });
            QVERIFY2(!holdsText(error.what(), "hun") && !holdsText(error.what(), "9988"), error.what());
        }
        VERIFY_FAILS(parse(least_ + "password = 'x'"), InvalidInput, "password_env or password_from");
        VERIFY_FAILS(parse(least_ + "password_env = 'hunter2'").readEnvironmentSecrets(), InvalidInput,
                     "variable that password_env names");
    }

    void takesPasswordsFromTheEnvironment() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("fleet.toml").toStdString();
        std::ofstream(path) << least_ << "password_env = 'UNREAD_TEST_PASSWORD'";
        VERIFY_FAILS(loadFleetFile(path), InvalidInput, "UNREAD_TEST_PASSWORD");
        qputenv("UNREAD_TEST_PASSWORD", "secret");
        QCOMPARE(loadFleetFile(path).config.servers.credentials.password, "secret");
        QCOMPARE(peekFleetFile(path).config.servers.credentials.password, "");
    }

    void theIdentityFollowsServersAndKeysOnly() {
        const std::string identity = parse(least_).identity();
        QCOMPARE(parse("name = 'x'\n" + least_ + "user = 'ops'\n[unread]\ncap = 5").identity(), identity);
        QVERIFY(parse(least_ + "[keys]\nset = 's:<user>:<type>'").identity() != identity);
        QVERIFY(parse(least_ + "ssh = 'bastion'").identity() != identity);
        QVERIFY(fleetFromUrls({"127.0.0.1:7001/1"}).identity() != identity);
    }

    void readsPastedAddresses() {
        for (const char* pasted : {"a:1\r\n[::1]:2\r\n\r\n", "a:1, [::1]:2", " a:1;[::1]:2; ",
                                   "- a:1\n- [::1]:2 # spare", "urls = [\"redis://a:1\", \"[::1]:2\"]", "[a:1,[::1]:2]",
                                   "“a:1”，“[::1]:2”", "[\n  'a:1',\n  '[::1]:2',\n]"}) {
            QCOMPARE(labelsOf(pasted), "a:1 [::1]:2 ");
        }
        QCOMPARE(labelsOf("[\"a:1\"]"), "a:1 ");
        QCOMPARE(labelsOf("[::1]"), "[::1]:6379 ");
        VERIFY_FAILS(labelsOf("a:1 b:x c:3"), InvalidInput, "address 2 of 3");
        // Cut at the comma, the start of this password would be taken for a port, and shown.
        VERIFY_FAILS(labelsOf("redis://ops:1234,5678@a:1"), InvalidInput, "%2C");
        VERIFY_FAILS(labelsOf("a 6379"), InvalidInput, "colon");
    }

    void readsAndWritesDurations() {
        for (const auto& [text, value] : std::map<std::string, Millis>{
                 {"300ms", 300ms}, {"1.5h", 90min}, {"1h 30m", 90min}, {" 7 Days", 168h}, {"2w", 336h}, {"0s", 0s}}) {
            QCOMPARE(parseDuration(text), value);
            QCOMPARE(parseDuration(formatDuration(value)), value);
        }
        QCOMPARE(formatDuration(168h), "7d");
        for (const char* text :
             {"", "7", "-1s", "1,5h", "d", "1e9d", "3 months", "3M", "99999999999999999999w", "1h30"}) {
            VERIFY_FAILS(parseDuration(text), InvalidInput, text);
        }
    }
};

UNREAD_SUITE(FleetFileTest)
#include "fleet_file_test.moc"

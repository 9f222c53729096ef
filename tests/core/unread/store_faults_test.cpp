#include "support/fault_proxy.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/list_editor.h"
#include "unread/list_reader.h"
#include "unread/scheme_choices.h"

using namespace unread;
using namespace unread::test;
using namespace std::string_literals;

/// Keys that hold the wrong thing, and servers that are full.
class StoreFaultsTest : public QObject {
    Q_OBJECT

    TestFleet servers_;
    TestServer& server_ = servers_.server();
    const ListId list_{"u", "trade"};

    void verifyLeftAlone(ErrorKind kind, const std::string& cause) {
        const auto fleet = servers_.open();
        const auto before = server_.dump();
        const ListInfo info = ListReader(fleet->keyspace()).read(list_);
        std::vector<Error> errors{thrownBy([&] { return fleet->store().record("u", "trade", "new"); }),
                                  info.problem.value_or(Error(ErrorKind::Cancelled, "no problem"))};
        // Where the count is still known, forgetting the ids is the way to mend the list.
        if (!info.count) {
            const Change change{Action::Migrate, Scheme::Packed, true};
            errors.push_back(thrownBy([&] { return ListEditor(fleet->keyspace()).apply(list_, change); }));
        }
        for (const Error& error : errors) {
            VERIFY_CONTAINS(error.what(), cause);
            VERIFY_CONTAINS(error.what(), server_.address());
            QCOMPARE(error.kind(), kind);
        }
        QVERIFY(server_.dump() == before);
    }

private Q_SLOTS:
    void init() {
        server_.call({"CONFIG", "SET", "maxmemory", "0"});
        servers_.flush();
    }

    void namesAKeyOfTheWrongType() {
        for (const std::string key : {"ur:{u}:s:trade", "ur:{u}:b:trade", "ur:{u}:c:trade", "ur:{u}"}) {
            server_.call({"LPUSH", key, "x"});
            verifyLeftAlone(ErrorKind::WrongType, "'" + key + "' holds a list");
            VERIFY_FAILS(servers_.open()->store().markRead("u"), WrongType, key);
            QCOMPARE(server_.integer({"DEL", key}), 1);
        }
    }

    void aBadListStopsNoOtherInItsBatch() {
        server_.call({"HSET", "ur:{bad\r\n}:c:trade", "a", "b"});
        const std::vector<Message> messages{{"u", "trade", "a"}, {"bad\r\n", "trade", "a"}, {"u", "trade", "b"}};
        const auto results = servers_.open()->store().record(messages);
        VERIFY_FAILS(results[1].value(), WrongType, "holds a hash");
        QCOMPARE(results[2].value().count, 2);
    }

    void aHugeBatchDoesNotTryAFailedServerForEachPiece() {
        TestServer failing;
        std::atomic<int> tries = 0;
        const FaultProxy proxy(failing.port(), [&](std::string_view /*name*/, std::string_view command) {
            const bool hasMessages = command.find("the-id") != std::string_view::npos;
            tries += hasMessages ? 1 : 0;
            return hasMessages ? FaultProxy::Verdict::CutBefore : FaultProxy::Verdict::Pass;
        });
        std::vector<Message> messages;
        for (int user = 0; user < 30'000; ++user) {
            messages.push_back({std::to_string(user), "trade", "the-id"});
        }
        const auto results = ops::Fleet(testSpec({server_.url(), proxy.url()})).store().record(messages);
        // Each of two threads tries a piece and then the rest, and each of those over up to three connections.
        QCOMPARE_LE(tries.load(), 12);
        QCOMPARE_GT(tries.load(), 0);
        const auto recorded = std::ranges::count_if(results, [](auto& one) { return one.ok() && one.value().isNew; });
        QCOMPARE(recorded, keysMatching(server_, "ur:{*"));
        QCOMPARE_GT(recorded, 10'000);
        QCOMPARE(std::ranges::count_if(results, &Result<Recorded>::ok), recorded);
    }

    void markingAUserReadChangesAllListsOrNone() {
        const auto fleet = servers_.open();
        fill(fleet->store(), "u", "trade", 3);
        server_.call({"SET", "ur:{u}:s:refund", "x"});
        VERIFY_FAILS(fleet->store().markRead("u"), WrongType, "refund");
        QCOMPARE(fleet->store().count("u", "trade"), 3);
    }

    void reportsADamagedCounter() {
        for (const char* value : {"many", "--1", "1.5", "", "1234567890123456"}) {
            server_.call({"SET", "ur:{u}:c:trade", value});
            verifyLeftAlone(ErrorKind::Damaged, "does not hold a count");
        }
    }

    void reportsADamagedOrLaterFilter() {
        fill(servers_.open(Scheme::Bloom)->store(), "u", "trade", 3);
        server_.call({"SETRANGE", "ur:{u}:b:trade", "244", "\x02"});
        verifyLeftAlone(ErrorKind::Damaged, "format version 2");
        server_.call({"SETRANGE", "ur:{u}:b:trade", "244", "\x01\x09"});
        verifyLeftAlone(ErrorKind::Damaged, "damaged geometry");
        server_.call({"SET", "ur:{u}:b:trade", std::string(300, 'x')});
        verifyLeftAlone(ErrorKind::Damaged, "check [bloom]");
        const auto fleet = servers_.open(Scheme::Bloom);
        ListEditor(fleet->keyspace()).apply(list_, {Action::Clear});
        QCOMPARE(fleet->store().record("u", "trade", "new").count, 4);
    }

    void reportsADamagedOrLaterPackedValue() {
        fill(servers_.open(Scheme::Packed)->store(), "u", "trade", 3);
        const std::string good = server_.call({"GET", "ur:{u}"}).text();
        server_.call({"SET", "ur:{u}", "\x02" + good.substr(1)});
        verifyLeftAlone(ErrorKind::Damaged, "format version 2");
        for (std::size_t size = 1; size < good.size(); ++size) {
            server_.call({"SET", "ur:{u}", good.substr(0, size)});
            verifyLeftAlone(ErrorKind::Damaged, "damaged");
        }
        server_.call({"SET", "ur:{u}", good + "x"});
        verifyLeftAlone(ErrorKind::Damaged, "damaged");
    }

    void theScriptsAndTheReaderAgreeOnEveryCorruptByte() {
        const auto fleet = servers_.open(Scheme::Packed);
        fill(fleet->store(), "u", "trade", 2);
        const std::string good = server_.call({"GET", "ur:{u}"}).text();
        for (std::size_t at = 0; at < good.size(); ++at) {
            for (const char byte : "\0\x01\x10\x7f\xff"s) {
                std::string value = good;
                value[at] = byte;
                server_.call({"SET", "ur:{u}", value});
                const auto scripted = attempt([&] { return fleet->store().count("u", "trade"); });
                const ListInfo read = ListReader(fleet->keyspace()).read(list_);
                const std::string where = "byte " + std::to_string(at) + " set to " + std::to_string(byte);
                QVERIFY2((scripted.ok() ? std::optional(scripted.value()) : std::nullopt) == read.count, where.c_str());
                QVERIFY2(scripted.ok() || scripted.error().kind() == ErrorKind::Damaged, where.c_str());
            }
        }
    }

    void reportsAPinOrDefaultFromALaterRelease() {
        server_.call({"SET", "ur:{u}:pin", "cuckoo"});
        server_.call({"SET", "ur:default", "cuckoo"});
        const auto fleet = servers_.open();
        VERIFY_FAILS(fleet->store().record("u", "trade", "a"), Damaged, "names no scheme");
        VERIFY_FAILS(SchemeChoices(fleet->keyspace()).defaultScheme(), Damaged, "cuckoo");
        QVERIFY(fleet->store().record("other", "trade", "a").isNew);
    }

    void aFilterWithoutItsCounterStartsAgain() {
        const auto fleet = servers_.open(Scheme::Bloom);
        fill(fleet->store(), "u", "trade", 5);
        server_.call({"DEL", "ur:{u}:c:trade"});
        QVERIFY(ListReader(fleet->keyspace()).read(list_).orphanedFilter());
        QCOMPARE(fleet->store().count("u", "trade"), 0);
        QCOMPARE(fleet->store().record("u", "trade", "new").count, 1);
    }

    void aFullServerRefusesRecordsWhole() {
        for (const Scheme scheme : allSchemes) {
            init();
            const auto fleet = servers_.open(scheme);
            fill(fleet->store(), "u", "trade", 3);
            fill(fleet->store(), "u", "item", 3);
            ListEditor(fleet->keyspace()).apply({"u", "item"}, {Action::Clear});
            server_.makeFull();
            const auto before = server_.dump();
            const std::vector<Message> messages{
                {"u", "trade", idOf(0)}, {"u", "trade", "new"}, {"u", "item", "new"}, {"v", "trade", "new"}};
            const auto results = fleet->store().record(messages);
            QVERIFY(!results[0].ok() || !results[0].value().isNew);
            for (const auto& result : std::span(results).subspan(1)) {
                VERIFY_FAILS(result.value(), OutOfMemory, "past maxmemory");
            }
            QVERIFY(server_.dump() == before);
            QCOMPARE(fleet->store().count("u", "trade"), 3);
        }
    }

    void aFullServerCanBeRescued() {
        for (const Scheme scheme : allSchemes) {
            init();
            const auto fleet = servers_.open(scheme);
            for (const char* type : {"trade", "item", "refund"}) {
                fill(fleet->store(), "u", type, 90);
            }
            server_.makeFull();
            ListEditor editor(fleet->keyspace());
            QCOMPARE(fleet->store().markRead("u", "refund"), 90);
            QCOMPARE(editor.apply({"u", "item"}, {Action::Clear}).outcome, ChangeOutcome::Changed);
            const Scheme smaller = scheme == Scheme::Set || scheme == Scheme::Packed ? Scheme::Bloom : Scheme::Packed;
            QCOMPARE(editor.apply(list_, {Action::Migrate, smaller, true}).outcome, ChangeOutcome::Changed);
            SchemeChoices(fleet->keyspace()).pin("u", smaller);
            SchemeChoices(fleet->keyspace()).setDefaultScheme(smaller);
            QCOMPARE(fleet->store().markRead("u"), 180);
        }
    }

    void aMigrationThatGrowsDoesNotSneakPastTheLimit() {
        const auto fleet = servers_.open(Scheme::Set);
        fill(fleet->store(), "u", "trade", 2);
        server_.makeFull();
        VERIFY_FAILS(ListEditor(fleet->keyspace()).apply(list_, {Action::Migrate, Scheme::Bloom}), OutOfMemory, "past");
        QCOMPARE(server_.dump().size(), 1U);
    }
};

UNREAD_SUITE(StoreFaultsTest)
#include "store_faults_test.moc"

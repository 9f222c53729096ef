#include "clients.h"
#include "support/fault_proxy.h"
#include "unread/schemes/clock.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

/// What every client does with a write that has a time, when its reply is lost.
class ClientRetryTest : public QObject {
    Q_OBJECT

    using Verdict = FaultProxy::Verdict;

    Clients clients_;
    TestFleet servers_;
    std::shared_ptr<ops::Fleet> other_ = servers_.open(Scheme::Timed);
    std::atomic<int> cutsLeft_ = 0;
    std::atomic<Verdict> cut_ = Verdict::CutAfter;
    std::function<void()> beforeRetry_;
    FaultProxy proxy_{servers_.server().port(), [this](std::string_view, std::string_view command) {
                          if (holdsText(command, "again") && beforeRetry_) {
                              std::exchange(beforeRetry_, nullptr)();
                          }
                          return holdsText(command, "ur:{victim}") && cutsLeft_-- > 0 ? cut_.load() : Verdict::Pass;
                      }};
    Timestamp start_ = systemTime() - 1min;

    [[nodiscard]] std::string at(int millis) const { return std::to_string(unixMillis(start_) + millis); }

    /// Opens the current client, with its scripts loaded.
    ClientDriver& open(Millis retryFor = 10s) {
        ClientDriver& client = clients_.current();
        FleetSpec spec = testSpec({proxy_.url()});
        spec.config.servers.retryFor = retryFor;
        client.open(spec);
        for (const char* request : {"record u trade a", "retract u trade a", "read u"}) {
            client.ask(request);
        }
        return client;
    }

    /// The answer, or the kind of error, when the next replies are lost.
    std::string askWithCuts(ClientDriver& client, const std::string& request, int cuts = 1) {
        cutsLeft_ = cuts;
        const std::string answer = client.ask(request);
        cutsLeft_ = 0;
        return answer.substr(0, answer.find(" | "));
    }

private Q_SLOTS:
    void cleanup() {
        clients_.closeAll();
        servers_.flush();
        cut_ = Verdict::CutAfter;
    }

    void itIsSentAgainAndCountsOnce_data() { Clients::addEveryClient(); }
    void itIsSentAgainAndCountsOnce() {
        ClientDriver& client = open();
        // The first try has counted it, so only the client knows that it was new.
        QCOMPARE(askWithCuts(client, "at " + at(1) + " record victim trade a", 3), "new 1");
        QCOMPARE(askWithCuts(client, "many victim trade b @" + at(2) + " victim trade c @" + at(3)), "new 3, new 3");
        QCOMPARE(askWithCuts(client, "at " + at(4) + " retract victim trade c"), "absent 2");
        QCOMPARE(askWithCuts(client, "at " + at(1) + " read victim"), "0");
        cut_ = Verdict::CutBefore;
        QCOMPARE(askWithCuts(client, "at " + at(5) + " record victim trade d"), "new 2");
        QCOMPARE(askWithCuts(client, "at " + at(2) + " read victim trade"), "1");
        QCOMPARE(askWithCuts(client, "at " + at(2) + " record victim trade b"), "stale 1");
    }

    void aRepeatedReadDropsNothingThatCameInBetween_data() { Clients::addEveryClient(); }
    void aRepeatedReadDropsNothingThatCameInBetween() {
        ClientDriver& client = open();
        beforeRetry_ = [this] { other_->store().record("victim", "trade", "dated", start_ + 9ms); };
        QCOMPARE(askWithCuts(client, "at " + at(1) + " read victim trade"), "0");
        beforeRetry_ = [this] { other_->store().record("victim", "trade", "undated"); };
        QCOMPARE(askWithCuts(client, "at " + at(2) + " read victim"), "OutcomeUnknown");
        VERIFY_ANSWER(client, "count victim trade", "2");
    }

    void moreRetractionsThanAListRemembersLowerItOnce_data() { Clients::addEveryClient(); }
    void moreRetractionsThanAListRemembersLowerItOnce() {
        ClientDriver& client = open();
        std::string request = "retracts";
        for (int number = 0; number < 400; ++number) {
            other_->store().record("victim", "trade", idOf(number), start_ + Millis(number));
            request += number < 12 ? " victim trade " + idOf(number) + " @" + at(500) : "";
        }
        beforeRetry_ = [this] {
            for (int number = 100; number < 200; ++number) {
                other_->store().retract("victim", "trade", idOf(number), start_ + 600ms);
            }
        };
        VERIFY_CONTAINS(askWithCuts(client, request), "OutcomeUnknown");
        VERIFY_ANSWER(client, "count victim trade", "288");
    }

    void onlyWhereTheListIsTimed_data() { Clients::addEveryClient(); }
    void onlyWhereTheListIsTimed() {
        ClientDriver& client = open();
        servers_.server().call({"SET", "ur:{victim}:pin", "set"});
        QCOMPARE(askWithCuts(client, "at " + at(1) + " record victim trade a"), "OutcomeUnknown");
        beforeRetry_ = [this] { other_->store().record("victim", "trade", "newer"); };
        QCOMPARE(askWithCuts(client, "at " + at(1) + " read victim trade"), "OutcomeUnknown");
        VERIFY_ANSWER(client, "count victim trade", "1");
        QCOMPARE(askWithCuts(client, "many victim trade b @" + at(2) + " timed trade b @" + at(2) + " timed item b 0"),
                 "OutcomeUnknown, new 1, OutcomeUnknown");
    }

    void onlyForAsLongAsRetryForAllows_data() { Clients::addEveryClient(); }
    void onlyForAsLongAsRetryForAllows() {
        ClientDriver& client = open(500ms);
        const auto start = SteadyClock::now();
        QCOMPARE(askWithCuts(client, "at " + at(1) + " record victim trade a", 1'000'000), "OutcomeUnknown");
        QCOMPARE_LT(SteadyClock::now() - start, 5s);
        VERIFY_ANSWER(client, "count victim trade", "1");
    }
};

UNREAD_SUITE(ClientRetryTest)
#include "client_retry_test.moc"

#include "core/move/move_fixture.h"
#include "ops/lists/census/census.h"
#include "ops/operations/deployment.h"
#include "ops/settings/resolve_fleet.h"
#include "support/client_driver.h"
#include "support/key_fixture.h"
#include "ui/connect/connect_steps.h"
#include "unread/moving.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QMenu>
#include <QPushButton>

#include <random>

namespace unread::test {
namespace {

using namespace std::chrono_literals;

/// A synthetic service with a sorted set for each user. It checks a badge after each of its events.
class SortedSetService {
public:
    static constexpr std::size_t users = 200;

    explicit SortedSetService(FleetSpec spec) : fleet_(byKey(std::move(spec))) {
        for (std::size_t user = 0; user < users; ++user) {
            for (; unread_.at(user) <= static_cast<std::int64_t>(user % 9); ++unread_.at(user)) {
                (void)own_.record(std::to_string(user), "", idOf(++lastId_));
            }
        }
    }

    /// Starts with that file, as the code of the Deploy step does.
    void deploy(const QString& file) {
        fresh_.emplace(withServerSettings(loadFleetFile(file.toStdString())).config);
        type_ = loadFleetFile(file.toStdString()).config.settings.types.at(0);
        moving_.emplace(own_, *fresh_);
        thread_ = std::jthread([this](const std::stop_token& stop) {
            for (std::mt19937 random(27); !stop.stop_requested(); std::this_thread::sleep_for(2ms)) {
                wrong += attempt([&] { return step(random); }).ok() ? 0 : 1;
            }
        });
    }

    /// Stops it, and counts the users whose badge in the new fleet is not the true one.
    std::int64_t wrongAtTheEnd() {
        thread_ = {};
        std::int64_t found = 0;
        for (std::size_t user = 0; user < users; ++user) {
            found += fresh_.value().count(std::to_string(user), type_) == unread_.at(user) ? 0 : 1;
        }
        return found;
    }

    std::atomic<int> checked = 0;
    std::atomic<int> wrong = 0;

private:
    /// It serves only for its ring, which needs some template to go by keys.
    static FleetSpec byKey(FleetSpec spec) {
        spec = withOwnSets(spec);
        spec.config.servers.shardBy = redis::ShardBy::Key;
        return spec;
    }

    static std::string keyOf(std::string_view user) { return "uid:" + std::string(user) + ":notifications:unread"; }

    int step(std::mt19937& random) {
        const std::size_t number = random() % users;
        const std::string user = std::to_string(number);
        if (random() % 8 == 0) {
            moving_.value().markRead(user, type_);
            unread_.at(number) = 0;
        } else {
            const std::string id = idOf(++lastId_);
            for (int delivery = 0; delivery < 2; ++delivery) {
                moving_.value().record(user, type_, id);
            }
            ++unread_.at(number);
        }
        const std::size_t other = random() % users;
        wrong += moving_.value().count(std::to_string(other), type_) == unread_.at(other) ? 0 : 1;
        return ++checked;
    }

    ops::Fleet fleet_;
    const Moving::OwnCode own_{
        .record =
            [this](auto user, auto type, auto id) {
                const std::string now = std::to_string(unixMillis(systemTime()));
                return Recorded{callByKey(fleet_, {"ZADD", keyOf(user), "NX", now, std::string(id)}).integer() == 1,
                                own_.count(user, type)};
            },
        .count =
            [this](auto user, auto) {
                return callByKey(fleet_, {"ZCARD", keyOf(user)}).integer();
            },
        .markRead =
            [this](auto user, auto) {
                callByKey(fleet_, {"DEL", keyOf(user)});
            }};
    std::array<std::int64_t, users> unread_{};
    std::int64_t lastId_ = 0;
    std::string type_;
    std::optional<Store> fresh_;
    std::optional<Moving> moving_;
    std::jthread thread_;
};

} // namespace

/// Moves that start from a goal.
class GuidedMoveTest : public QObject {
    Q_OBJECT

    int actions_ = 0;

    static std::string addressesOf(TestFleet& servers, std::size_t count) {
        std::string addresses;
        for (std::size_t i = 0; i < count; ++i) {
            addresses += servers.server(i).address() + "\n";
        }
        return addresses;
    }

    void click(const Console& console, const QString& button) {
        console.click(button);
        ++actions_;
    }

    static bool isBlue(const Console& console, const QString& button) {
        return console.find(button).property("role") == "primary";
    }

    /// Waits until the page shows it as the next action.
    void takeStep(const Console& console, const QString& button, const QString& confirm) {
        EVENTUALLY(isBlue(console, button));
        click(console, button);
        click(console, confirm);
        EVENTUALLY(console.visible(confirm) == nullptr);
    }

    void testGoal(Console& console, TestFleet& servers) {
        paste(console, "goalUrls", addressesOf(servers, servers.size()));
        ++actions_;
        click(console, "stateAction");
        EVENTUALLY_CONTAINS(console.text("goalChanges"), "The fleet goes from 3 to 4 shards.");
        QCOMPARE(columnText(console.find<QAbstractItemView>("goalServers"), 0).size(), 4);
    }

    static std::shared_ptr<const ops::Census> censusOf(const QString& file) {
        return ops::takeCensus(*ops::resolveFleet(loadFleetFile(file.toStdString())), {});
    }

    static QString saveNewFile(const Console& console, const QString& folder) {
        console.click("deploySave new.toml");
        console.pickFile(folder + "/new.toml");
        [&] { EVENTUALLY_CONTAINS(console.text("deployOutcome"), "Wrote"); }();
        console.find<QDialog>("deployDialog").reject();
        return folder + "/new.toml";
    }

private Q_SLOTS:
    void initTestCase() { hideKeyring(); }
    void cleanup() { removeSavedFleets(); }

    void takesOwnSortedSetsOnThreeShardsToTimedOnFour() {
        TestFleet servers(4);
        SortedSetService service(firstShards(servers, 3));
        Console console;
        startConnecting(console, addressesOf(servers, 3));
        console.click("connectSave");
        EVENTUALLY_CONTAINS(console.text("connectAdvice"), "uid:<user>:");
        console.click("connectAdviceAction");
        console.screenshot("connect-sorted-sets");
        console.click("connectSave");
        EVENTUALLY(allUp(console));
        console.showPage("users");
        EVENTUALLY_CONTAINS(console.text("listSummary"), "200 lists of 200 users");
        console.screenshot("users-sorted-sets");

        actions_ = 0;
        click(console, "moveEntry");
        console.screenshot("move-goal");
        testGoal(console, servers);
        QVERIFY(console.text("goalChanges").contains("Every list is copied, and stored as timed."));
        console.screenshot("move-goal-preview");
        click(console, "goalProceed");

        EVENTUALLY(isBlue(console, "moveDeploy"));
        QVERIFY(!isBlue(console, "moveCopy"));
        console.screenshot("move-undeployed");
        console.click("moveDeploy");
        QVERIFY(console.find<QPlainTextEdit>("deployCode").toPlainText().contains("class OldCode"));
        console.screenshot("move-deploy");
        const QString file = saveNewFile(console, servers.server(3).folder());
        service.deploy(file);
        EVENTUALLY_CONTAINS(console.text("stepDeploy"), "1 of 1 following");

        takeStep(console, "moveCopy", "jobApply");
        if (console.visible("moveCopy") == nullptr) {
            click(console, "moveEntry");
        }
        takeStep(console, "moveSwitch", "stepConfirm");
        takeStep(console, "moveFinish", "stepConfirm");
        EVENTUALLY_CONTAINS(console.text("movePhase"), "Finished");
        QVERIFY2(actions_ <= 12, qPrintable(QString::number(actions_)));
        qInfo() << actions_ << "actions," << service.checked << "badges checked";
        const int checked = service.checked;
        EVENTUALLY(service.checked > checked + 500);
        QVERIFY(console.visible("mismatch") == nullptr);
        console.screenshot("move-done");
        QCOMPARE(service.wrongAtTheEnd(), 0);
        QCOMPARE(service.wrong, 0);

        const auto census = censusOf(file);
        QVERIFY(census->byScheme.size() == 1 && census->byScheme.contains(Scheme::Timed));
        QCOMPARE(std::ranges::count_if(census->instances, [](const auto& one) { return one.unread.lists > 0; }), 4);
        const QMenu& menu = *console.find<QPushButton>("fleetName").menu();
        QVERIFY(std::ranges::any_of(menu.actions(), [](QAction* one) { return one->text().contains("4 shards"); }));
    }

    void leavesNoSetBehindOnTheShardsThatStay() {
        TestFleet servers(4);
        FleetSpec three = firstShards(servers, 3);
        three.stated.settings.erase(Setting::Scheme);
        ops::Fleet sets(inScheme(three, Scheme::Set));
        for (int user = 0; user < 200; ++user) {
            fill(sets.store(), std::to_string(user), "trade", user % 9 + 1);
        }
        Console console(three);
        console.showPage("move");
        console.choose("goalScheme", "timed");
        testGoal(console, servers);
        QVERIFY(console.text("goalChanges").contains("Every list is migrated to timed in place"));
        console.click("goalProceed");
        console.click("moveDeploy");
        const QString file = saveNewFile(console, servers.server(3).folder());
        const auto service = ClientDriver::start(ClientKind::Python);
        QCOMPARE(service->ask(MoveFiles(three, loadFleetFile(file.toStdString())).movingRequest()), "ok");

        takeStep(console, "moveCopy", "jobApply");
        console.showPage("move");
        takeStep(console, "moveSwitch", "stepConfirm");
        takeStep(console, "moveFinish", "stepConfirm");
        takeStep(console, "moveDrop", "jobApply");
        EVENTUALLY_EQUAL(censusOf(file)->lists.value, 200);
        QCOMPARE(censusOf(file)->byScheme.at(Scheme::Timed).lists, 200);
        Operator after(loadFleetFile(file.toStdString()));
        for (int user = 0; user < 200; ++user) {
            QCOMPARE(after.store().count(std::to_string(user), "trade"), user % 9 + 1);
        }
    }

    void anotherSchemeAloneIsAMigration() {
        const TestFleet servers;
        fill(servers.open(Scheme::Set)->store(), "ann", "trade", 5);
        const Console console(servers);
        console.showPage("move");
        console.click("stateAction");
        EVENTUALLY_CONTAINS(console.text("goalStage"), "the fleet as it is");
        console.choose("goalScheme", "packed");
        console.click("stateAction");
        console.click("goalProceed");
        console.click("jobApply");
        EVENTUALLY_EQUAL(Operator(servers.spec).list("ann").scheme, Scheme::Packed);
    }

    void namesANewServerThatDoesNotAnswer() {
        TestFleet servers(2);
        const Console console(firstShards(servers, 1));
        const std::string addresses = addressesOf(servers, 2);
        servers.server(1).kill();
        console.showPage("move");
        paste(console, "goalUrls", addresses);
        console.click("stateAction");
        EVENTUALLY_CONTAINS(console.text("goalStage"), "This goal cannot be reached");
        QVERIFY(console.text("goalStage").contains(QString::fromStdString(servers.server(1).address())));
    }

    void thePythonToCopyRuns() {
        const TestFleet old;
        TestFleet fresh;
        const QString folder = fresh.server().folder();
        ops::saveFleet(old.spec, folder + "/old.toml");
        ops::saveFleet(fresh.spec, folder + "/new.toml");
        const std::string own = "add_unread = lambda *_: True\ncount_unread = lambda *_: 1\n";
        for (const bool ownCode : {false, true}) {
            QProcess python;
            python.setWorkingDirectory(folder);
            const std::string code = own + std::string(ops::movingCode(ops::ServiceLanguage::Python, ownCode)) +
                                     "print(unread.record('ann', 'trade', '1').count)\nunread.close()";
            python.start(commandFor(ClientKind::Python).front(), {"-c", QString::fromStdString(code)});
            QVERIFY(python.waitForFinished());
            QCOMPARE(python.readAllStandardError(), "");
            QCOMPARE(python.readAllStandardOutput(), "1\n");
        }
    }
};

UNREAD_SUITE(GuidedMoveTest)

} // namespace unread::test

#include "guided_move_test.moc"

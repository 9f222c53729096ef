#include "redis/parallel.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/list_editor.h"
#include "unread/list_reader.h"

using namespace unread;
using namespace unread::test;
using namespace std::chrono_literals;

class ListEditorTest : public QObject {
    Q_OBJECT

    TestFleet servers_;
    TestServer& server_ = servers_.server();
    const ListId list_{"u", "trade"};
    std::shared_ptr<ops::Fleet> fleet_;

    Store& store() { return fleet_->store(); }
    ListEditor editor() { return ListEditor(fleet_->keyspace()); }
    ListInfo info() { return ListReader(fleet_->keyspace()).read(list_); }

    /// A list of ids that came two days ago, beside another of the same user's.
    void start(Scheme scheme, std::int64_t ids) {
        servers_.flush();
        fleet_ = servers_.open(scheme);
        std::vector<Message> messages{{"u", "item", "other"}};
        for (std::int64_t i = 0; i < ids; ++i) {
            messages.push_back({"u", "trade", idOf(i), systemTime() - 48h});
        }
        QVERIFY(store().record(messages).back().value().isNew);
    }

    /// Does what a job does: saves the list, changes it, and gives what an undo needs.
    Restoration journalled(
        const Change& change, const std::function<void()>& meanwhile = [] {}) {
        Edit edit{{list_, info().scheme}, change};
        SavedState saved = editor().save({&edit, 1}).front().value();
        std::vector<std::vector<std::string>> pages;
        for (std::optional<std::string> cursor = "0"; cursor && saved.pagedSize > 0;) {
            MemberPage page = ListReader(fleet_->keyspace()).members(list_, *cursor);
            pages.push_back(page.members);
            cursor = page.next;
        }
        meanwhile();
        edit.saved = &saved;
        const Edited edited = editor().apply({&edit, 1}).front().value();
        saved.image = edited.newerImage.value_or(saved.image);
        return {edit.target, change, saved, edited.left, [pages, next = std::size_t{0}]() mutable {
                    return next < pages.size() ? pages[next++] : std::vector<std::string>();
                }};
    }

    RestoreOutcome undo(const Restoration& item) { return editor().restore({&item, 1}).front().value().outcome; }

    std::int64_t remembered(std::int64_t ids) {
        std::int64_t found = 0;
        for (std::int64_t i = 0; i < ids; ++i) {
            found += store().contains("u", "trade", idOf(i)) ? 1 : 0;
        }
        return found;
    }

    static void directions() {
        QTest::addColumn<Scheme>("from");
        QTest::addColumn<Scheme>("to");
        for (const Scheme from : allSchemes) {
            for (const Scheme to : allSchemes) {
                if (from != to) {
                    QTest::addRow("%s to %s", schemeNames(from).data(), schemeNames(to).data()) << from << to;
                }
            }
        }
    }

private Q_SLOTS:
    void migrationKeepsTheBadgeAndLifetime_data() { directions(); }

    void migrationKeepsTheBadgeAndLifetime() {
        QFETCH(Scheme, from);
        QFETCH(Scheme, to);
        for (const std::int64_t ids : {1, 40, 130}) {
            start(from, ids);
            const ListInfo before = info();
            const bool listed = traitsOf(from).listsIds;
            QCOMPARE(editor().apply(list_, {Action::Migrate, to}).outcome,
                     listed ? ChangeOutcome::Changed : ChangeOutcome::Waits);
            QCOMPARE(editor().apply(list_, {Action::Migrate, to, true}).outcome,
                     listed ? ChangeOutcome::Unchanged : ChangeOutcome::Changed);
            fleet_ = servers_.open(to);
            const ListInfo after = info();
            QCOMPARE(after.scheme, to == Scheme::Set && !listed ? Scheme::SetCounter : to);
            QCOMPARE(store().badge(store().count("u", "trade")), store().badge(ids));
            const Millis gained = after.ttl.value() - before.ttl.value();
            QVERIFY(gained > -1min && gained < (to == Scheme::Packed ? 24h : 0h) + 1min && !after.lacksLifetime);
            QCOMPARE(remembered(ids), !listed ? 0 : traitsOf(to).listsIds ? ids : std::min<std::int64_t>(ids, 100));
            QCOMPARE(store().badge(store().record("u", "trade", "new").count), store().badge(ids + 1));
            QCOMPARE(store().count("u", "item"), 1);
        }
    }

    void aMigrationCanBeUndone_data() { directions(); }

    void aMigrationCanBeUndone() {
        QFETCH(Scheme, from);
        QFETCH(Scheme, to);
        for (const bool noted : {true, false}) {
            start(from, 60);
            const auto before = server_.dump();
            const ListInfo was = info();
            Restoration item = journalled({Action::Migrate, to, true});
            item.left = noted ? item.left : std::nullopt;
            QVERIFY(server_.dump() != before);
            QCOMPARE(undo(item), RestoreOutcome::Restored);
            QVERIFY(server_.dump() == before);
            QVERIFY(std::chrono::abs(info().ttl.value() - was.ttl.value()) < 1min);
        }
    }

    void clearKeepsTheCountAndCanBeUndone() {
        for (const Scheme scheme : allSchemes) {
            start(scheme, 30);
            const ListInfo before = info();
            const Restoration item = journalled({Action::Clear});
            QCOMPARE(store().count("u", "trade"), 30);
            QCOMPARE(remembered(30), 0);
            QVERIFY(std::chrono::abs(info().ttl.value() - before.ttl.value()) < 1min);
            QCOMPARE(editor().apply(list_, {Action::Clear}).outcome, ChangeOutcome::Unchanged);
            QCOMPARE(undo(item), RestoreOutcome::Restored);
            QCOMPARE(remembered(30), 30);
            QCOMPARE(info().scheme, scheme);
        }
    }

    void undoLeavesAListThatMovedOn() {
        for (const Scheme scheme : allSchemes) {
            start(scheme, 30);
            const Restoration item = journalled({Action::Clear});
            store().record("u", "trade", "new");
            QCOMPARE(undo(item), RestoreOutcome::MovedOn);
            QCOMPARE(store().markRead("u", "trade"), 31);
            QCOMPARE(undo(item), RestoreOutcome::MovedOn);
            QCOMPARE(store().count("u", "trade"), 0);
        }
    }

    void aMessageBetweenSnapshotAndChangeIsKept() {
        for (const Scheme scheme : allSchemes) {
            start(scheme, 30);
            QCOMPARE(undo(journalled({Action::Clear}, [&] { store().record("u", "trade", idOf(30)); })),
                     RestoreOutcome::Restored);
            QCOMPARE(store().count("u", "trade"), 31);
            QCOMPARE(remembered(31), 31);
        }
    }

    void aHugeSetMigratesByItsCountAndComesBackWhole() {
        start(Scheme::Set, 1);
        server_.call({"EVAL", "for i = 2, 70000 do redis.call('SADD', KEYS[1], i) end", "1", "ur:{u}:s:trade"});
        const Restoration item = journalled({Action::Migrate, Scheme::Bloom});
        QCOMPARE(info().count, 70000);
        QVERIFY(info().idsHeld() > 85 && info().idsHeld() < 115);
        QCOMPARE(undo(item), RestoreOutcome::Restored);
        QCOMPARE(info().setSize, 70000);
        QVERIFY(info().scheme == Scheme::Set && !info().lacksLifetime && info().ttl > 100h);
        QCOMPARE(server_.integer({"DBSIZE"}), 2);
    }

    void repairGivesLifetimesAndDropsOrphans() {
        for (const Scheme scheme : allSchemes) {
            start(scheme, 5);
            QCOMPARE(editor().apply(list_, {Action::Repair}).outcome, ChangeOutcome::Unchanged);
            for (const auto& entry : server_.dump()) {
                server_.call({"PERSIST", entry.first});
            }
            QVERIFY(info().lacksLifetime);
            QCOMPARE(editor().apply(list_, {Action::Repair}).outcome, ChangeOutcome::Changed);
            QVERIFY(!info().lacksLifetime && info().count == 5);
        }
        start(Scheme::Bloom, 5);
        server_.call({"DEL", "ur:{u}:c:trade"});
        QCOMPARE(editor().apply(list_, {Action::Repair}).outcome, ChangeOutcome::Changed);
        QVERIFY(!info().exists);
    }

    void noMessageIsLostWhileAListChangesScheme() {
        start(Scheme::Set, 1);
        std::atomic<int> writing = 3;
        inParallel(4, [&](std::size_t thread) {
            for (std::size_t turn = 0; thread == 0 && writing > 0; ++turn) {
                editor().apply(list_, {Action::Migrate, allSchemes.at(turn % allSchemes.size()), true});
            }
            for (int i = 0; thread > 0 && i < 30; ++i) {
                store().record("u", "trade", std::to_string(thread) + "/" + std::to_string(i));
            }
            writing -= thread > 0 ? 1 : 0;
        });
        QCOMPARE(store().count("u", "trade"), 91);
    }
};

UNREAD_SUITE(ListEditorTest)
#include "list_editor_test.moc"

#include "support/key_fixture.h"
#include "support/suite.h"

namespace unread::test {

using ops::KeyAction;

class KeyEditTest : public QObject {
    Q_OBJECT

    TestFleet servers_{2};
    std::shared_ptr<ops::Fleet> fleet_ = servers_.open();
    const std::string binary_{"\xff\0{}\r\n", 6};

    redis::Reply call(const Texts& words) { return callByKey(*fleet_, words); }
    std::int64_t keyCount() { return servers_.server(0).keysBesideJobLog() + servers_.server(1).keysBesideJobLog(); }
    ops::JobReport edit(ops::KeyEdit edit) { return editKeys(*fleet_, std::move(edit)); }
    ops::JobReport undo(const ops::JobReport& done) { return undoKeyEdit(*fleet_, done); }

    ops::JobReport previewUndo(const ops::JobReport& done) {
        ops::Journal journal;
        ops::JobControl control;
        return ops::previewJob(*fleet_, {.kind = ops::JobKind::Undo, .undoes = done.id}, &journal, control);
    }

    static ops::KeyEdit storing(const std::string& key, bool overwrite) {
        return {.action = KeyAction::Store,
                .keys = {{key}},
                .source = {ops::SetOperation::Union, {{"a"}, {"b"}}},
                .overwrite = overwrite};
    }

private Q_SLOTS:
    void init() { servers_.flush(); }

    void undoesOnlyTheMembersThatItAdded() {
        call({"SADD", binary_, "old"});
        const ops::JobReport done = edit({KeyAction::Add, {{binary_}}, {"old", binary_, "", "gone", "gone"}});
        QCOMPARE(done.totals, (ops::JobTotals{.matched = 4, .changed = 3, .skipped = 1}));
        QCOMPARE(sortedMembers(*fleet_, binary_), (Texts{"", "gone", "old", binary_}));
        const ops::JobReport logged = ops::Journal().job(fleet_->spec(), done.id.value_or(0));
        QVERIFY(logged.spec == done.spec && logged.subject == ops::JobSubject::Members);

        call({"SREM", binary_, "gone"});
        call({"SADD", binary_, "later"});
        QCOMPARE(previewUndo(done).totals.changed, 2);
        QCOMPARE(undo(done).state, ops::JobState::Done);
        QCOMPARE(sortedMembers(*fleet_, binary_), (Texts{"later", "old"}));
    }

    void bringsBackAKeyWithItsLastMembers() {
        fillSet(*fleet_, "s", 700);
        call({"PEXPIRE", "s", "900000"});
        const Texts members = sortedMembers(*fleet_, "s");
        const ops::JobReport done = edit({KeyAction::Remove, {{"s"}}, members});
        QCOMPARE(done.totals.changed, 700);
        QCOMPARE(keyCount(), 0);
        QCOMPARE(undo(done).totals.changed, 700);
        QCOMPARE(sortedMembers(*fleet_, "s"), members);
        QVERIFY(std::abs(call({"PTTL", "s"}).integer() - 850'000) <= 51'000);
    }

    void setsAndRestoresScores() {
        call({"ZADD", "z", "0.1", "a", "-inf", "b", "3", "c"});
        const ops::JobReport done = edit({KeyAction::Add, {{"z"}}, {"a", "b", "c", "d"}, 2.5});
        QCOMPARE(call({"ZCOUNT", "z", "2.5", "2.5"}).integer(), 4);
        call({"ZADD", "z", "9", "c"});
        const ops::JobReport undone = undo(done);
        QCOMPARE(undone.totals.changed, 3);
        QCOMPARE(undone.remarks.at(0).list.type, "c");
        QCOMPARE(call({"ZRANGE", "z", "0", "-1"}).texts(), (Texts{"b", "a", "c"}));
        QCOMPARE(call({"ZCOUNT", "z", "0.1", "0.1"}).integer(), 1);

        undo(edit({KeyAction::Remove, {{"z"}}, {"c"}}));
        QCOMPARE(call({"ZSCORE", "z", "c"}).text(), "9");
    }

    void refusesWhatDoesNotFitTheKey() {
        call({"SET", "text", "x"});
        call({"SADD", "s", "a"});
        call({"ZADD", "z", "1", "a"});
        VERIFY_FAILS(edit({KeyAction::Add, {{"text"}}, {"a"}}), WrongType, "a string");
        VERIFY_FAILS(edit({KeyAction::Add, {{"s"}}, {"b"}, 1}), InvalidInput, "no score");
        VERIFY_FAILS(edit({KeyAction::Add, {{"z"}}, {"b"}}), InvalidInput, "need a score");
        VERIFY_FAILS(edit(storing("text", false)), Busy, "exists already");

        FleetSpec spec = servers_.spec;
        spec.config.readOnly = true;
        ops::Fleet readOnly(spec);
        VERIFY_FAILS(editKeys(readOnly, {KeyAction::Delete, {{"s"}}}), ReadOnly, "read-only");
        QCOMPARE(keyCount(), 3);
    }

    void deletesAndRestoresEveryType() {
        fillSet(*fleet_, binary_, 6000);
        call({"PEXPIRE", binary_, "900000"});
        std::string text(600'000, 'x');
        text.replace(262'140, binary_.size(), binary_);
        call({"SET", "text", text});
        call({"SET", "empty", ""});
        call({"XADD", "stream", "1-1", "a", binary_});
        Texts list{"RPUSH", "list"};
        Texts hash{"HSET", "hash"};
        Texts sorted{"ZADD", "sorted"};
        for (int i = 0; i < 900; ++i) {
            list.push_back(std::to_string(i % 7));
            hash.insert(hash.end(), {"field" + std::to_string(i), std::to_string(i)});
            sorted.insert(sorted.end(), {std::to_string(i) + ".1", "member" + std::to_string(i)});
        }
        std::ranges::for_each(std::array{list, hash, sorted}, [&](const Texts& words) { call(words); });
        const auto contents = [&] {
            Texts fields = call({"HGETALL", "hash"}).texts();
            std::ranges::sort(fields);
            return std::tuple(sortedMembers(*fleet_, binary_), call({"GET", "text"}).optionalText(),
                              call({"GET", "empty"}).optionalText(), call({"LRANGE", "list", "0", "-1"}).texts(),
                              fields, call({"HGET", "hash", "field7"}).optionalText(),
                              call({"XLEN", "stream"}).integer(),
                              call({"ZRANGE", "sorted", "0", "-1", "WITHSCORES"}).texts());
        };
        const auto before = contents();

        const ops::JobReport done =
            edit({KeyAction::Delete,
                  {{binary_}, {"text"}, {"empty"}, {"stream"}, {"list"}, {"hash"}, {"sorted"}, {"none"}}});
        QCOMPARE(done.totals.changed, 7);
        QCOMPARE(done.totals.skipped, 1);
        QVERIFY(done.totals.bytesFreed > 600'000);
        QCOMPARE(keyCount(), 0);

        QCOMPARE(undo(done).totals.changed, 7);
        QVERIFY(contents() == before);
        QCOMPARE(keyCount(), 7);
        QVERIFY(std::abs(call({"PTTL", binary_}).integer() - 850'000) <= 51'000);
        QCOMPARE(call({"PTTL", "text"}).integer(), -1);
    }

    void neverUndoesOverANewKey() {
        call({"SADD", "s", "a"});
        const ops::JobReport done = edit({KeyAction::Delete, {{"s"}}});
        call({"SADD", "s", "b"});
        QCOMPARE(previewUndo(done).totals.skipped, 1);
        QCOMPARE(undo(done).totals.skipped, 1);
        QCOMPARE(sortedMembers(*fleet_, "s"), Texts{"b"});
    }

    void keepsAKeyThatCannotBeSaved() {
        call({"XADD", "stream", "1-1", "a", std::string(2 << 20, 'x')});
        VERIFY_CONTAINS(edit({KeyAction::Delete, {{"stream"}}}).remarks.at(0).text, "--no-journal");
        QCOMPARE(keyCount(), 1);
        ops::JobControl control;
        ops::runJob(*fleet_, {.kind = ops::JobKind::EditKeys, .keyEdit = {KeyAction::Delete, {{"stream"}}}}, nullptr,
                    control);
        QCOMPARE(keyCount(), 0);
    }

    void storesACombination() {
        call({"SADD", "a", "1", "2"});
        call({"SADD", "b", "2", "3"});
        call({"SET", "taken", "precious", "EX", "900"});
        const ops::JobReport fresh = edit(storing("new", false));
        const ops::JobReport replacing = edit(storing("taken", true));
        QCOMPARE(sortedMembers(*fleet_, "taken"), (Texts{"1", "2", "3"}));
        QCOMPARE(call({"PTTL", "taken"}).integer(), -1);
        undo(replacing);
        undo(fresh);
        QCOMPARE(call({"GET", "taken"}).text(), "precious");
        QVERIFY(call({"TTL", "taken"}).integer() > 800);
        QCOMPARE(keyCount(), 3);

        const ops::JobReport edited = edit(storing("new", false));
        call({"SREM", "new", "1"});
        call({"SADD", "new", "4"});
        QCOMPARE(undo(edited).totals.skipped, 1);
    }

    void freesAFullServerButDoesNotFillIt() {
        TestFleet full;
        const auto fleet = full.open();
        fillSet(*fleet, "a", 600);
        full.server().makeFull();
        VERIFY_CONTAINS(editKeys(*fleet, {KeyAction::Add, {{"a"}}, {"x"}}).remarks.at(0).text, "memory");
        QCOMPARE(editKeys(*fleet, storing("new", false)).totals.failed, 1);
        QCOMPARE(editKeys(*fleet, {KeyAction::Remove, {{"a"}}, {"1"}}).totals.changed, 1);
        QCOMPARE(editKeys(*fleet, {KeyAction::Delete, {{"a"}}}).totals.changed, 1);
        QCOMPARE(full.server().keysBesideJobLog(), 0);
    }

    void warnsOfUnreadData() {
        fleet_->store().record("42", "trade", "1");
        const ops::JobReport done = edit({KeyAction::Delete, {{"ur:{42}"}}});
        VERIFY_CONTAINS(done.warnings.at(0), "badge");
        QCOMPARE(fleet_->store().count("42", "trade"), 0);
        undo(done);
        QCOMPARE(fleet_->store().count("42", "trade"), 1);
    }
};

} // namespace unread::test

using unread::test::KeyEditTest;
UNREAD_SUITE(KeyEditTest)
#include "key_edit_test.moc"

#include "support/key_fixture.h"
#include "support/suite.h"
#include "support/unreadctl.h"

namespace unread::test {

class CliKeysTest : public QObject {
    Q_OBJECT

    TestFleet servers_{2};
    std::shared_ptr<ops::Fleet> fleet_ = servers_.open();

    CliResult run(const QString& line) { return runCli(QStringList{"--fleet", servers_.file()} + line.split(' ')); }

    QJsonValue ask(const QString& line) {
        const CliResult result = run("--json " + line);
        [&] { VERIFY_EXIT(result, 0); }();
        return result.json();
    }

    QString members(const QString& line) { return ask(line)["members"].toVariant().toStringList().join(' '); }

private Q_SLOTS:
    void init() { servers_.flush(); }

    void editsSearchesAndUndoes() {
        QCOMPARE(ask("keys add s b search [a,b] b")["changed"], 3);
        QCOMPARE(ask("keys remove s b none")["changed"], 1);
        QCOMPARE(members("keys members s"), "[a,b] search");
        QCOMPARE(run("keys members s --contains ear").out, "search\n");
        QCOMPARE(ask("keys has s search")["member"], true);
        const QJsonValue key = ask("keys search s*")["keys"][0];
        QVERIFY(key["key"] == "s" && key["type"] == "set" && key["size"] == 2 && key["ttl_s"].isNull());

        QCOMPARE(ask("keys delete s")["applied"], false);
        const QJsonValue deleted = ask("keys delete s --apply");
        QCOMPARE(deleted["changed"], 1);
        QCOMPARE(members("keys members s"), "");
        QCOMPARE(ask("jobs")["jobs"][0]["title"], "Delete 's'");
        ask(QString("undo %1 --apply").arg(deleted["job"].toInt()));
        QCOMPARE(members("keys members s"), "[a,b] search");
    }

    void showsScores() {
        ask("keys add z a --score 2.5");
        ask("keys add z b --score=-inf");
        ask("keys add z c --score -1");
        QCOMPARE(members("keys members z --desc"), "a c b");
        QCOMPARE(ask("keys members z")["scores"], (QJsonArray{"-inf", -1, 2.5}));
        QCOMPARE(ask("keys members z --limit 2")["complete"], false);
        QCOMPARE(ask("keys has z a")["score"], 2.5);
        VERIFY_EXIT(run("keys add z a --score 1,5"), 2);
    }

    void carriesBinaryNames() {
        ask("--escaped keys add k\\x00\\xff m\\xfe plain");
        QCOMPARE(sortedMembers(*fleet_, std::string("k\0\xff", 3)), (Texts{"m\xfe", "plain"}));
        QCOMPARE(ask("keys search k*")["keys"][0]["key_hex"], "6b00ff");
        QCOMPARE(ask("keys members k\\x00\\xff --escaped")["members_hex"], (QJsonArray{"6dfe", "706c61696e"}));
    }

    void combinesAndStores() {
        ask("keys add a 1 2 =3");
        ask("keys add b 2 4");
        QCOMPARE(members("keys union a b missing"), "1 2 4 =3");
        QCOMPARE(members("keys inter a b --store both"), "2");
        QCOMPARE(sortedMembers(*fleet_, "both"), Texts{"2"});

        const CliResult taken = run("keys diff a b --store both");
        VERIFY_EXIT(taken, 1);
        VERIFY_CONTAINS(taken.err, "--overwrite");
        const QString path = scratchFile("");
        ask("keys diff a b --store both --overwrite --csv " + path);
        QCOMPARE(sortedMembers(*fleet_, "both"), (Texts{"1", "=3"}));
        QCOMPARE(contentsOf(path), "member\r\n1\r\n'=3\r\n");
    }

    void answersQuestions() {
        callByKey(*fleet_, {"SADD", "f:me", "a", "b"});
        callByKey(*fleet_, {"SADD", "f:a", "me", "b", "x", "y"});
        callByKey(*fleet_, {"SADD", "f:b", "y"});
        QCOMPARE(members("keys common me a --template f:<user>"), "b");
        QCOMPARE(members("keys follows-back me --template f:<user>"), "a");
        QCOMPARE(members("keys second-degree me --template f:<user>"), "y x");
        QCOMPARE(run("keys second-degree me --template f:<user>").out,
                 "MEMBER  SHARED\ny            2\nx            1\n");
        VERIFY_EXIT(run("keys second-degree me --template f:"), 2);
    }

    void refusesClearly() {
        callByKey(*fleet_, {"SET", "text", "hello"});
        QCOMPARE(ask("keys show text")["preview"][0]["value"], "hello");
        for (const QString line : {"keys members text", "keys union text", "keys add text a", "keys remove text a"}) {
            const CliResult result = run(line);
            VERIFY_EXIT(result, 1);
            VERIFY_CONTAINS(result.err, "wrong type");
        }
        VERIFY_EXIT(run("--read-only keys add s a"), 1);
        VERIFY_EXIT(run("--read-only keys union a b"), 0);
        VERIFY_EXIT(run("keys"), 2);
        VERIFY_EXIT(run("keys add s"), 2);
    }
};

} // namespace unread::test

using unread::test::CliKeysTest;
UNREAD_SUITE(CliKeysTest)
#include "cli_keys_test.moc"

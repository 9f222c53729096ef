#include "support/suite.h"
#include "support/unreadctl.h"
#include "words/common.h"

#include <QDirIterator>

using namespace unread;

class PhraseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pluralsFollowTheCount() {
        QCOMPARE(words::listCount(1).english(), "1 list");
        QCOMPARE(words::listCount(0).english(), "0 lists");
        QCOMPARE(words::listCount(-1'234'567).english(), "-1,234,567 lists");
        QCOMPARE(words::listCount(100'000).english(), "100,000 lists");
    }

    void argumentsStayText() { QCOMPARE(words::at("%2 %n", "%1").english(), "%2 %n: %1"); }

    void aLanguageReachesNestedPhrases() {
        const Phrase::Language german = [](const std::string& code, std::int64_t count) -> std::optional<std::string> {
            if (code == "listCount") {
                return count == 1 ? "%n Liste" : "%n Listen";
            }
            return code == "andAlso" ? std::optional<std::string>("%2 und %1") : std::nullopt;
        };
        QCOMPARE(words::andAlso(words::listCount(2), words::keyCount(1)).in(german), "1 key und 2 Listen");
    }

    void chineseWordsAreJoinedWithoutSpaces() {
        const Phrase::Language chinese = [](const std::string& code, std::int64_t) {
            return std::optional<std::string>(code == "andAlso" ? "%1 和 %2" : "已取消");
        };
        QCOMPARE(words::andAlso(words::cancelled, "名 字").in(chinese), "已取消和名 字");
        QCOMPARE(words::andAlso("a", "1").in(chinese), "a 和 1");
    }

    void aStoredPhraseKeepsItsCodesAndBytes() {
        const std::string odd("\x1f"
                              "3:a\0\xff",
                              6);
        const Phrase back = Phrase::fromStored(words::at(odd, words::listCount(7)).stored());
        QCOMPARE(back.code(), "at");
        QCOMPARE(back.arguments()[1].code(), "listCount");
        QCOMPARE(back.english(), odd + ": 7 lists");
    }

    void olderAndDamagedTextComesBackAsItIs() {
        const std::string whole = words::listCount(7).stored();
        for (const std::string& text :
             {std::string("it kept changing"), whole.substr(0, whole.size() - 1), whole + "x"}) {
            QCOMPARE(Phrase::fromStored(text).english(), text);
        }
    }

    void aScriptsErrorBecomesAPhrase() {
        const Phrase said = errorFromReply("", "DAMAGED counter 'ur:{%1}:c:a' does not hold a count, but 'x'").phrase();
        QCOMPARE(said.code(), "scriptBadCounter");
        QCOMPARE(said.arguments()[0].english(), "ur:{%1}:c:a");
        QCOMPARE(errorFromReply("", "DAMAGED counter 'k' is new").phrase().code(), "");
    }

    void theScriptsStillSayWhatTheirWordingsDo() {
        QString lua;
        for (QDirIterator files(UNREAD_SOURCE_DIR "/core/unread/lua", {"*.lua"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            lua += QString::fromStdString(test::contentsOf(files.next()));
        }
        const QString source = QString::fromStdString(test::contentsOf(UNREAD_SOURCE_DIR "/core/words/scripts.cpp"));
        const QString wordings =
            source.mid(source.indexOf("tryEach(WORDING")).remove(QRegularExpression(R"("script\w+",)"));
        QVERIFY(wordings.count("WORDING") > 10);
        for (const auto& literal : QRegularExpression("\"(.* .*)\"").globalMatch(wordings)) {
            for (const QString& part : literal.captured(1).split(QRegularExpression(R"(%\d|')"))) {
                QVERIFY2(lua.contains(part), qPrintable(part));
            }
        }
    }

    void everySharedWordingIsUsed() {
        const QRegularExpression mention(R"(words::(\w+)|inline constexpr auto (\w+) =\s*(?:WORDING|PLURAL))");
        QSet<QString> used;
        QSet<QString> defined;
        for (const char* folder : {"/core", "/ui", "/app"}) {
            for (QDirIterator files(UNREAD_SOURCE_DIR + QString(folder), {"*.h", "*.cpp"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();) {
                QFile file(files.next());
                QVERIFY(file.open(QIODevice::ReadOnly));
                for (const auto& match : mention.globalMatch(QString::fromUtf8(file.readAll()))) {
                    used << match.captured(1);
                    defined << match.captured(2);
                }
            }
        }
        QVERIFY(defined.size() > 10);
        QCOMPARE((defined - used).values(), QStringList());
    }
};

UNREAD_SUITE(PhraseTest)
#include "phrase_test.moc"

#include "ops/lists/census/selection.h"
#include "ops/support/csv/csv_reader.h"
#include "ops/support/csv/csv_writer.h"
#include "support/suite.h"
#include "support/unreadctl.h"

#include <random>

namespace unread::test {

class CsvTest : public QObject {
    Q_OBJECT

    using Names = std::vector<std::string>;

    static Names usersIn(std::string_view contents) { return ops::readUsersFile(scratchFile(contents)); }

private Q_SLOTS:
    void readsUsersAsPeopleSaveThem() {
        for (const char* contents :
             {"1\n张三\n", "\uFEFF1\r\n\r\n 张三 \r\n1", "1\r\"张三\"\r", "User\n1\n张三\n",
              "Users to clear\n\"\"\nuser\n1\n张三\n", "Users to clear\n\nuser_id\n1\n张三\n",
              "sep=;\nType;USER\ntrade;1\n;\n\"a;\nb\";\"张三\"\n", "type\tuser\t\n\t1\t\nx\t张三\t\n"}) {
            QVERIFY2(usersIn(contents) == (Names{"1", "张三"}), contents);
        }
    }

    void refusesUsersThatAreAmbiguous() {
        VERIFY_FAILS(usersIn(""), InvalidInput, "names no users");
        VERIFY_FAILS(usersIn("user,type\n"), InvalidInput, "names no users");
        VERIFY_FAILS(usersIn("1\n2,trade\n"), InvalidInput, "line 2: '2,trade' may be several cells");
        VERIFY_FAILS(usersIn("ann\nuser\nbob\n"), InvalidInput, "line 2");
        VERIFY_FAILS(usersIn("user\n1\n5.288E+14\n"), InvalidInput, "line 3: a spreadsheet has rewritten");
        VERIFY_FAILS(usersIn("user,type\n,trade\n"), InvalidInput, "line 2: the user must not be empty");
        VERIFY_FAILS(usersIn("\xFF\xFE"
                             "1"),
                     InvalidInput, "UTF-16");
        VERIFY_FAILS(usersIn(std::string(3 << 20, 'x')), InvalidInput, "line 1: the line is longer");
    }

    void countsLinesAcrossBlocks() {
        // An odd row length puts a block's end at every place in a row, between CR and LF too.
        std::string contents;
        constexpr int rows = 200'000;
        for (int i = 0; i < rows; ++i) {
            contents += "a\r\n";
        }
        ops::LineReader lines(scratchFile(contents));
        while (const auto line = lines.next()) {
            QVERIFY(*line == "a");
        }
        QCOMPARE(lines.number(), rows);
    }

    void knowsRewrittenNumbers() {
        for (const char* cell : {"5.288E+14", "5,288e+14", "5E+14", "5.288E14", "-1.2E+18", "100000001.0",
                                 "100,000,001", "100.000.001", "100\u00a0000\u00a0001", "528,800,000,000,001.00"}) {
            VERIFY_FAILS(ops::requireUnformatted(cell, words::theId), InvalidInput, "format the column as text");
        }
        for (const char* cell : {"528800000000000", "5e14", "1.0", "a.1E+14", "1.2.3", "192.168.100.200", ""}) {
            QVERIFY_THROWS_NO_EXCEPTION(ops::requireUnformatted(cell, words::theId));
        }
    }

    void guardsFormulas() {
        const QString path = scratchFile("");
        ops::CsvWriter csv(path);
        csv.row({"=1", "+1", "-1", "@a", "\t=1", "\r=1", "a;=1", "a\"b", "99+"});
        csv.number("-2.5").number("=1").endRow();
        csv.commit();
        QCOMPARE(contentsOf(path), "'=1,'+1,'-1,'@a,\\x09=1,\\x0d=1,\"a;=1\",\"a\"\"b\",99+\r\n-2.5,'=1\r\n");
    }

    void replacesAFileWholeOrNotAtAll() {
        const QString path = scratchFile("old");
        ops::CsvWriter(path).row({"new"});
        QCOMPARE(contentsOf(path), "old");
        VERIFY_FAILS(ops::CsvWriter(path + "/inside"), Storage, "cannot write");
    }

    void anyBytesSurviveWritingAndReading() {
        const Names pieces{"=", "'", "\"", ",", ";", " ", "\t", "\n", "\r", "\\x41", "\xff", "中", "a", "\xEF\xBB\xBF"};
        std::mt19937 random(7);
        std::set<std::string> users;
        while (users.size() < 3000) {
            std::string user;
            for (auto length = 1 + random() % 5; length > 0; --length) {
                user += pieces[random() % pieces.size()];
            }
            users.insert(user);
        }
        const QString path = scratchFile("");
        ops::CsvWriter csv(path);
        csv.row({"user", "type"});
        for (const std::string& user : users) {
            csv.row({user, "trade"});
        }
        csv.commit();
        QCOMPARE(ops::readUsersFile(path), Names(users.begin(), users.end()));
    }
};

} // namespace unread::test

using unread::test::CsvTest;
UNREAD_SUITE(CsvTest)
#include "csv_test.moc"
#include "words/common.h"

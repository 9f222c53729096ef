#include "support/exercise.h"
#include "support/suite.h"
#include "support/test_fleet.h"
#include "unread/scheme_choices.h"

#include <QDirIterator>
#include <QProcess>

namespace unread::test {

class EmbeddingTest : public QObject {
    Q_OBJECT

    const QString examples_ = UNREAD_SOURCE_DIR "/resources/examples";
    QTemporaryDir folder_;
    TestFleet fleet_;

    /// The program's output. If it fails, so does the test.
    static QString run(const QString& program, const QStringList& arguments) {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, arguments);
        const bool succeeded = process.waitForFinished(-1) && process.exitCode() == 0;
        QString output = QString::fromUtf8(process.readAll());
        [&] { QVERIFY2(succeeded, qPrintable(program + ": " + output.right(3000))); }();
        return output;
    }

    void buildAndRunService(const QString& name, const QString& source) {
        const QString build = folder_.filePath(name);
        run("cmake", {"-S", examples_ + "/service", "-B", build, "-G", "Ninja", source,
                      "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON", "-DCMAKE_UNITY_BUILD=ON"});
        run("cmake", {"--build", build, "--parallel", "1"});
        const QStringList message{fleet_.file(), name, "trade", "7"};
        QCOMPARE(run(build + "/badge-service", message), "new 1\n");
        QCOMPARE(run(build + "/badge-service", message), "repeat 1\n");
        QVERIFY(fleet_.open()->store().contains(name.toStdString(), "trade", "7"));
        QVERIFY(!run("ldd", {build + "/badge-service"}).contains("Qt"));
    }

private Q_SLOTS:
    void initTestCase() {
        run("cmake", {"--install", UNREAD_BINARY_DIR, "--component", "library", "--prefix", folder_.filePath("usr")});
    }

    void eachInstalledHeaderCompilesAlone() {
        const QString root = folder_.filePath("usr/include/unread-console");
        QStringList headers;
        for (QDirIterator files(root, {"*.h"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            headers << files.next();
        }
        QVERIFY(headers.contains(root + "/unread/moving.h") && !headers.contains(root + "/unread/tools/user_probe.h"));
        run("c++", QStringList{"-std=c++20", "-fsyntax-only", "-I", root, "-x", "c++-header"} + headers);
    }

    void aServerStartsWithTheInstalledModule() {
        run("cmake", {"--install", UNREAD_BINARY_DIR, "--component", "module", "--prefix", folder_.filePath("server")});
        TestServer server({"--loadmodule", folder_.filePath("server/lib/unread-console/unread.so")});
        QVERIFY(server.call({"UR.COUNT", "1", "key"}).isNil());
    }

    void aServiceBuildsWithFindPackage() {
        buildAndRunService("found", "-DCMAKE_PREFIX_PATH=" + folder_.filePath("usr"));
    }

    void aServiceBuildsWithFetchContentAndNoQt() {
        buildAndRunService("fetched", "-DUNREAD_SOURCE=" UNREAD_SOURCE_DIR);
    }

    void thePythonExampleAgreesWithTheLibrary() {
        const auto fleet = fleet_.open();
        const std::string user = "{用户}%:*";
        for (const Scheme scheme : allSchemes) {
            fleet_.flush();
            SchemeChoices(fleet->keyspace()).setDefaultScheme(scheme);
            QStringList arguments{examples_ + "/record.py", folder_.filePath("usr/share/unread-console/lua"),
                                  QString::fromStdString(fleet_.server().url()), QString::fromStdString(user), "trade"};
            QString expected;
            for (int i = 0; i < 150; ++i) {
                const std::string id = idOf(i * i % 233);
                const Recorded recorded = fleet->store().record(user, "trade", id);
                expected += (recorded.isNew ? "new " : "repeat ") + QString::number(recorded.count) + "\n";
                arguments << QString::fromStdString(id);
            }
            const auto count = fleet->store().markRead(user, "trade");
            QCOMPARE(run(toolPath("python3"), arguments), expected);
            QCOMPARE(fleet->store().count(user, "trade"), count);
            QVERIFY(!fleet->store().record(user, "trade", arguments.last().toStdString()).isNew);
        }
    }
};

UNREAD_SUITE(EmbeddingTest)

} // namespace unread::test

#include "embedding_test.moc"

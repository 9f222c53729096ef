#include "support/suite.h"
#include "support/test_fleet.h"

#include <QDir>
#include <QNetworkProxy>

#include <unistd.h>

#include <csignal>
#include <future>

using namespace unread;
using namespace unread::test;

class LocalServerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void outlivesTheThreadThatStartedIt() {
        const auto server = std::async(std::launch::async, [] { return std::make_unique<TestServer>(); }).get();
        QCOMPARE(server->call({"PING"}).text(), "PONG");
    }

    void startsWhereAProxyIsSet() {
        QNetworkProxy::setApplicationProxy({QNetworkProxy::HttpProxy, "127.0.0.1", demo::freePort()});
        const auto unset = qScopeGuard([] { QNetworkProxy::setApplicationProxy({}); });
        QCOMPARE(TestServer().call({"PING"}).text(), "PONG");
    }

    void whatAChildStartedEndsWithIt() {
        const QTemporaryDir folder;
        const QString log = folder.filePath("log");
        std::optional<demo::ChildProcess> child;
        child.emplace("sh", QStringList{"-c", "sleep 60 & echo $!; wait"}, log);
        QTRY_VERIFY(ops::readLog(log).endsWith('\n'));
        const QString program = "/proc/" + ops::readLog(log).trimmed() + "/exe";
        QVERIFY(QFile::exists(program));
        child.reset();
        QTRY_VERIFY(!QFile::exists(program));
    }

    void restartsEmptyOnTheSamePort() {
        TestServer server;
        server.call({"SET", "k", "v"});
        server.call({"SAVE"});
        server.kill();
        VERIFY_FAILS(server.call({"PING"}), Unreachable, "cannot connect");
        server.restart();
        QCOMPARE(server.integer({"DBSIZE"}), 0);
    }

    void saysWhyItDidNotStart() {
        VERIFY_FAILS(demo::LocalServer({"--no-such-setting", "1"}).port(), Unreachable, "no-such-setting");
        VERIFY_FAILS(demo::ChildProcess("no-such-program", {}, "/dev/null").id(), Unsupported, "no-such-program");
    }

    void aChildInheritsNoDescriptorsOrBlockedSignals() {
        const int inheritable = dup2(STDERR_FILENO, 200);
        demo::ChildProcess child("sleep", {"60"}, "/dev/null");
        const QString process = "/proc/" + QString::number(child.id());
        QTRY_VERIFY(QFileInfo(process + "/exe").symLinkTarget().endsWith("sleep"));
        close(inheritable);
        QVERIFY(!QFileInfo(process + "/fd/200").isSymLink());
        child.signal(SIGTERM);
        QTRY_VERIFY(!child.running());
    }
};

UNREAD_SUITE(LocalServerTest)
#include "local_server_test.moc"

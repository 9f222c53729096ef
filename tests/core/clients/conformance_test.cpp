#include "clients.h"
#include "support/module_servers.h"
#include "support/unreadctl.h"

using namespace unread;
using namespace unread::test;

/// Runs `tests/data/conformance.txt` through every client.
class ConformanceTest : public QObject {
    Q_OBJECT

    Clients clients_;
    TestServer server_ = forModule([] { return TestServer(allowingModules()); });
    Timestamp origin_;

    [[nodiscard]] std::string expanded(const QString& request) const {
        QStringList words = request.split(' ');
        for (QString& word : words) {
            if (const auto repeat = QRegularExpression(R"(^(\w)\*(\d+)$)").match(word); repeat.hasMatch()) {
                word = repeat.captured(1).repeated(repeat.captured(2).toInt());
            } else if (const auto time = QRegularExpression(R"(^(@?)T\+(\d+)$)").match(word); time.hasMatch()) {
                word = time.captured(1) + QString::number(unixMillis(origin_) + time.captured(2).toInt());
            }
        }
        return words.join(' ').toStdString();
    }

    std::string askServer(const QStringList& words) {
        redis::Command command(std::initializer_list<std::string_view>{});
        for (const QString& word : words) {
            command.add(QByteArray::fromPercentEncoding(word.toUtf8()).toStdString());
        }
        const redis::Reply reply = server_.call(command);
        if (words.front() == "KEYS" || words.front() == "SMEMBERS") {
            const std::string all = std::accumulate(reply.elements.begin(), reply.elements.end(), std::string(),
                                                    [](const auto& text, const auto& one) { return text + one.bytes; });
            return all.empty() ? "\"\"" : all;
        }
        return std::to_string(reply.number);
    }

    [[nodiscard]] std::string fleetFile(const QStringList& settings, std::string_view scheme) const {
        const bool hasTypes = !settings.filter("types").empty();
        return "[servers]\nurls = ['" + server_.url() + "']\ntimeout = '10s'\n[unread]\ncap = 5\nscheme = '" +
               std::string(scheme) + "'\n" + (hasTypes ? "" : "types = ['trade', 'item', 'refund']\n") +
               settings.join('\n').toStdString();
    }

private Q_SLOTS:
    void answersAsTheFileSays_data() {
        QTest::addColumn<int>("client");
        QTest::addColumn<QString>("scheme");
        QTest::addColumn<bool>("withModule");
        for (const std::string_view client : clientKindNames.words) {
            for (const std::string_view scheme : schemeNames.words) {
                QTest::addRow("%s, %s", std::string(client).c_str(), std::string(scheme).c_str())
                    << static_cast<int>(clientKindNames.parse(client)) << QString::fromUtf8(scheme) << false;
            }
            QTest::addRow("%s, module", std::string(client).c_str())
                << static_cast<int>(clientKindNames.parse(client)) << "timed" << true;
        }
    }

    void answersAsTheFileSays() {
        QFETCH(const QString, scheme);
        QFETCH(const bool, withModule);
        (void)attempt([&] { return server_.call({"MODULE", "UNLOAD", "unread"}); });
        if (withModule) {
            server_.call({"MODULE", "LOAD", UNREAD_MODULE});
        }
        ClientDriver& client = clients_.current();
        const QRegularExpression form(R"(^(?:\[(.*?)\] )?(.*?)(?: => (.*))?$)");
        int compared = 0;
        for (const QString& line :
             QString::fromStdString(contentsOf(UNREAD_SOURCE_DIR "/tests/data/conformance.txt")).split('\n')) {
            const auto parts = form.match(line);
            const QStringList words = parts.captured(2).split(' ');
            if (line.isEmpty() || line.startsWith('#') ||
                (parts.hasCaptured(1) && !parts.captured(1).split(' ').contains(scheme))) {
                continue;
            }
            if (words.front() == "==") {
                client.ask("close");
                server_.call({"CONFIG", "SET", "maxmemory", "0"});
                server_.call({"FLUSHALL"});
                origin_ = systemTime() - std::chrono::minutes(1);
                QCOMPARE(client.openText(fleetFile(line.split(" ; ").mid(1), scheme.toStdString())), "ok");
            } else if (words.front() == "wait") {
                QTest::qSleep(words.at(1).toInt());
            } else {
                const std::string answer =
                    words.front() == "redis" ? askServer(words.mid(1)) : client.ask(expanded(parts.captured(2)));
                QVERIFY2(!parts.hasCaptured(3) ||
                             answer.substr(0, answer.find(" | ")) == parts.captured(3).toStdString(),
                         (line.toStdString() + ", but it gave: " + answer).c_str());
                compared += parts.hasCaptured(3) ? 1 : 0;
            }
        }
        client.ask("close");
        QCOMPARE_GT(compared, 80);
        QCOMPARE(callsOf(server_.node(), "ur.record") > 20, withModule);
    }
};

UNREAD_SUITE(ConformanceTest)
#include "conformance_test.moc"

#include "ops/health/watch/rules.h"
#include "ops/health/watch/webhook.h"
#include "support/http.h"
#include "support/suite.h"

#include <QJsonDocument>
#include <QSignalSpy>

using namespace unread;
using namespace unread::ops;
using namespace unread::test;

/// The services themselves cannot be reached from a test, so a sink on loopback gives their documented answers.
class WebhookTest : public QObject {
    Q_OBJECT

    const Timestamp now_{Millis(1'700'000'000'000)};
    const std::vector<WatchEvent> event_{
        {now_, EventKind::Raised, Severity::Critical, Phrase::verbatim("<users/all> & co")}};

private Q_SLOTS:
    void eachServiceGetsItsOwnBody_data() {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("body");
        const QString line = "prod [critical] ‹users/all› & co";
        QTest::newRow("slack") << "https://hooks.slack.com/services/T/B/x"
                               << "{\"text\":\"prod [critical] &lt;users/all&gt; &amp; co\"}";
        QTest::newRow("google") << "https://chat.googleapis.com/v1/spaces/A/messages?key=k"
                                << "{\"text\":\"" + line + "\"}";
        const QString text = R"({"msgtype":"text","text":{"content":"%1"}})";
        QTest::newRow("dingtalk") << "https://oapi.dingtalk.com/robot/send?access_token=t" << text.arg(line);
        QTest::newRow("wecom") << "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=k" << text.arg(line);
        QTest::newRow("feishu") << "https://open.feishu.cn/open-apis/bot/v2/hook/h"
                                << QString(R"({"content":{"text":"%1"},"msg_type":"text"})").arg(line);
    }

    void eachServiceGetsItsOwnBody() {
        QFETCH(const QString, url);
        QFETCH(const QString, body);
        const WebhookPost post = webhookPost({url.toStdString()}, "prod", event_, now_);
        QCOMPARE(QString(post.body), body);
        QCOMPARE(post.url, QUrl(url));
    }

    void signaturesMatchThoseOfPythonsHmac() {
        const auto ding = webhookPost({"http://127.0.0.1/robot/send?access_token=t", {}, "SECret"}, "", event_, now_);
        QCOMPARE(ding.url.query(QUrl::FullyEncoded),
                 "access_token=t&timestamp=1700000000000&sign=F55vlsAdc0a3mVDx%2F8L2Nr6l%2Bp28jgN7eSHFXdvW9I4%3D");
        const auto feishu = QJsonDocument::fromJson(
            webhookPost({"http://127.0.0.1/", WebhookFormat::Feishu, "SECret"}, "", event_, now_).body);
        QCOMPARE(feishu["timestamp"], "1700000000");
        QCOMPARE(feishu["sign"], "5iSV9Pr3uPe5co6u1yZRRkYDEYGNySKiq4yfM953e9A=");
    }

    void aLateOrLongEventStillFits() {
        VERIFY_CONTAINS(webhookPost({"http://127.0.0.1/"}, "", event_, now_ + std::chrono::hours(1)).body.toStdString(),
                        "(at 2023-11-14T22:13:20Z)");
        const auto post = webhookPost({"", WebhookFormat::WeCom}, QString(2000, u'长').toStdString(), event_, now_);
        QCOMPARE_LT(post.body.size(), 2048);
    }

    void aRefusalWithStatus200IsNoDelivery_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArrayList>("answers");
        QTest::addColumn<QString>("failure");
        QTest::newRow("dingtalk") << "/robot/send"
                                  << QByteArrayList{R"({"errcode":410100})", R"({"errcode":0})",
                                                    R"({"errcode":310000,"errmsg":"sign not match"})"}
                                  << "code 310000, sign not match";
        QTest::newRow("feishu") << "/open-apis/bot/v2/hook/h"
                                << QByteArrayList{R"({"code":11232})", R"({"code":0})",
                                                  R"({"code":19024,"msg":"Key Words Not Found"})"}
                                << "code 19024, Key Words Not Found";
        QTest::newRow("wecom") << "/cgi-bin/webhook/send"
                               << QByteArrayList{R"({"errcode":45009})", R"({"errcode":0})",
                                                 R"({"errcode":93000,"errmsg":"invalid webhook url, hint: [1]"})"}
                               << "code 93000, invalid webhook url";
        QTest::newRow("a portal") << "/robot/send"
                                  << QByteArrayList{R"({"errcode":"-1"})", R"({"errcode":"0"})", "<html>"}
                                  << "not one of dingtalk";
    }

    void aRefusalWithStatus200IsNoDelivery() {
        QFETCH(const QString, path);
        QFETCH(const QByteArrayList, answers);
        QFETCH(const QString, failure);
        WebhookSink sink;
        sink.answers = answers;
        Webhook webhook("prod", Millis(1));
        QSignalSpy delivered(&webhook, &Webhook::delivered);
        QSignalSpy failed(&webhook, &Webhook::failed);
        webhook.postTest({sink.url(path.toStdString())});
        webhook.postTest({sink.url(path.toStdString())});
        QVERIFY(failed.wait(30'000));
        QCOMPARE(delivered.size(), 1);
        QCOMPARE(sink.posts.size(), 3);
        QVERIFY2(failed[0][0].value<Phrase>().english().ends_with(failure.toStdString()),
                 failed[0][0].value<Phrase>().english().c_str());
    }

    void aBurstIsOneMessageAndOutlastsTheServicesRate_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArrayList>("answers");
        QTest::addColumn<int>("posts");
        QTest::addColumn<int>("leastMillis");
        QTest::newRow("dingtalk") << "/robot/send" << 200 << QByteArrayList{R"({"errcode":660026})", R"({"errcode":0})"}
                                  << 2 << 3000;
        QTest::newRow("feishu") << "/open-apis/bot/v2/hook/h" << 400
                                << QByteArrayList{R"({"code":9499,"msg":"too many request"})", R"({"code":0})"} << 1
                                << 600;
        QTest::newRow("wecom, whose messages are short")
            << "/cgi-bin/webhook/send" << 200 << QByteArrayList{R"({"errcode":0})"} << 2 << 3000;
    }

    void aBurstIsOneMessageAndOutlastsTheServicesRate() {
        QFETCH(const QString, path);
        QFETCH(const int, status);
        QFETCH(const QByteArrayList, answers);
        QFETCH(const int, posts);
        QFETCH(const int, leastMillis);
        WebhookSink sink;
        sink.refusals = {status};
        sink.answers = answers;
        Webhook webhook("prod", Millis(1));
        QSignalSpy settled(&webhook, &Webhook::settled);
        QSignalSpy failed(&webhook, &Webhook::failed);
        const auto began = SteadyClock::now();
        for (int shard = 0; shard < 30; ++shard) {
            const std::string text = "shard " + std::to_string(shard) + " is down" + std::string(60, '.');
            webhook.post({sink.url(path.toStdString())},
                         {systemTime(), EventKind::Raised, Severity::Critical, Phrase::verbatim(text)});
        }
        QTRY_COMPARE_WITH_TIMEOUT(settled.size(), 30, 30'000);
        QVERIFY(failed.empty() && SteadyClock::now() - began > Millis(leastMillis));
        QCOMPARE(sink.posts.size(), posts);
        const bool split = path.contains("cgi-bin");
        const QByteArray taken = QJsonDocument(sink.posts.last()).toJson() +
                                 (split ? QJsonDocument(sink.posts.first()).toJson() : QByteArray());
        QCOMPARE(taken.count("is down"), 30);
    }

    void theRulesKeepTheService() {
        const QTemporaryDir folder;
        saveRules(folder.filePath("rules.json"), {});
        QVERIFY(loadRules(folder.filePath("rules.json")) == WatchRules());
        const WatchRules rules{
            .webhook = "http://127.0.0.1:1/", .webhookFormat = WebhookFormat::GoogleChat, .webhookSecret = "s"};
        saveRules(folder.filePath("rules.json"), rules);
        QVERIFY(loadRules(folder.filePath("rules.json")) == rules);
    }
};

UNREAD_SUITE(WebhookTest)
#include "webhook_test.moc"

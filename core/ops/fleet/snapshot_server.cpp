#include "ops/fleet/snapshot_server.h"

#include "redis/info.h"
#include "redis/parallel.h"
#include "words/common.h"

#include <QDateTime>
#include <QDir>
#include <QLocalSocket>
#include <QProcess>
#include <QRegularExpression>
#include <QVersionNumber>

#include <cmath>

namespace unread::ops {
namespace {

constexpr auto notASnapshotText = WORDING("notASnapshot", "%1 is not an RDB file; unpack it first if it is compressed");

constexpr int snapshotDatabases = 256;
constexpr Millis snapshotTimeout{30'000};

void requireGoingOn(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Error(ErrorKind::Cancelled, words::cancelled);
    }
}

/// An append-only file may start with an RDB, which is then only its first part. From Redis 7 on, the rest lies beside
/// it.
bool hasLaterPart(QFile& file, const QByteArray& start) {
    if (!start.contains("aof-preamble\xC0\x01") && !start.contains("aof-base\xC0\x01")) {
        return false;
    }
    constexpr qint64 endAndChecksum = 9;
    const QFileInfo info(file);
    const QFileInfoList others = info.dir().entryInfoList({info.fileName().section('.', 0, -4) + ".*.incr.aof"});
    return !file.seek(file.size() - endAndChecksum) || file.read(1) != "\xFF" ||
           std::ranges::any_of(others, [](const QFileInfo& other) { return other.size() > 0; });
}

/// Gives whether its format is from before sets could be listpacks, which came with Redis 7.2.
bool checkRdbFile(const QString& path) {
    QFile file(path);
    const std::string name = printable(path.toStdString());
    requireInput(!file.exists() || QFileInfo(path).isFile(), notASnapshotText(name));
    const bool opened = file.open(QIODevice::ReadOnly);
    requireInput(opened, words::cannotRead(name, file.errorString().toStdString()));
    const QByteArray start = file.read(512);
    requireInput(start.startsWith("REDIS") || start.startsWith("VALKEY"), notASnapshotText(name));
    requireInput(!hasLaterPart(file, start),
                 WORDING("isAppendOnlyFile", "%1 is the start of an append-only file, whose later writes would be left "
                                             "out; make a snapshot with BGSAVE or 'redis-cli --rdb'")(name));
    return start.left(9) < "REDIS0011";
}

bool programHasListpackSets() {
    QProcess program;
    program.start(redisServerProgram(), {"--version"});
    program.waitForFinished();
    const QString version = QString(program.readAllStandardOutput()).section("v=", 1);
    return QVersionNumber::fromString(version) >= QVersionNumber(7, 2);
}

QStringList moduleArguments() {
    QStringList arguments;
    for (const QString& path : qEnvironmentVariable("UNREAD_REDIS_MODULES").split(':', Qt::SkipEmptyParts)) {
        arguments << "--loadmodule" << QFileInfo(path).absoluteFilePath();
    }
    return arguments;
}

/// The replies that a subscriber is sent, one at a time.
class Subscription {
public:
    Subscription(const std::string& socketPath, const std::string& channel) {
        std::string request;
        redis::Command{"SUBSCRIBE", channel}.encode(request);
        socket_.connectToServer(QString::fromStdString(socketPath));
        socket_.write(QByteArray::fromStdString(request));
        (void)next();
    }

    redis::Reply next() {
        for (;; parser_.feed(socket_.read(1 << 16).toStdString())) {
            if (auto reply = parser_.next()) {
                return std::move(*reply);
            }
            if (socket_.bytesAvailable() == 0 && !socket_.waitForReadyRead(snapshotTimeout.count())) {
                throw Error(ErrorKind::Unreachable, socket_.errorString().toStdString());
            }
        }
    }

private:
    QLocalSocket socket_;
    redis::ReplyParser parser_;
};

} // namespace

SnapshotServer::SnapshotServer(const QString& file, const std::stop_token& stop)
    : file_(QFileInfo(file).absoluteFilePath()), folder_(QDir::temp().filePath("rdb-XXXXXX")) {
    isLater_ = checkRdbFile(file) && programHasListpackSets();
    if (!folder_.isValid() || !QFile::link(file_, folder_.filePath(".rdb"))) {
        throw Error(ErrorKind::Storage,
                    words::cannotWrite(QDir::tempPath().toStdString(), folder_.errorString().toStdString()));
    }
    // The socket's path names the instance everywhere, and must be short.
    const QString socket = folder_.filePath(
        QFileInfo(file).completeBaseName().replace(QRegularExpression("[^\\w.-]|^\\."), "_").left(24) + ".sock");
    endpoint_.address.host = socket.toStdString();
    const QString log = folder_.filePath(".log");
    // A primary drops expired keys unseen while it loads, and a replica keeps them. Nothing can listen on port 0.
    process_.emplace(redisServerProgram(),
                     QStringList{"--port",
                                 "0",
                                 "--unixsocket",
                                 socket,
                                 "--dir",
                                 folder_.path(),
                                 "--dbfilename",
                                 ".rdb",
                                 "--save",
                                 "",
                                 "--appendonly",
                                 "no",
                                 "--databases",
                                 QString::number(snapshotDatabases),
                                 "--replicaof",
                                 "127.0.0.1",
                                 "0",
                                 "--notify-keyspace-events",
                                 "Ex",
                                 "--client-output-buffer-limit",
                                 "pubsub",
                                 "0",
                                 "0",
                                 "0"} +
                         (isLater_ ? QStringList{"--set-max-listpack-entries", "0"} : QStringList()) +
                         moduleArguments(),
                     log);
    awaitLoading(log, stop);
    const redis::Info info(redis::Client(options(0)).primaries().front()->call({"INFO", "keyspace"}).text());
    for (int database = 1; database < snapshotDatabases; ++database) {
        endpoint_.database =
            info.keyCount(database) > info.keyCount(endpoint_.database) ? database : endpoint_.database;
    }
}

void SnapshotServer::awaitLoading(const QString& log, const std::stop_token& stop) {
    const Timestamp started = systemTime();
    QString said;
    for (; !said.contains("ready to accept connections", Qt::CaseInsensitive); said = readLog(log)) {
        requireGoingOn(stop);
        if (!process_ || !process_->running()) {
            const QStringList complaints =
                QString(readLog(log))
                    .split('\n')
                    .filter(" # ")
                    .filter(QRegularExpression(
                        "^(?!.*(WARNING|oO0Oo|Redis version=|onfiguration loaded|Server initialized))"));
            const QString complaint = complaints.value(0).section(" # ", 1);
            constexpr auto snapshotNeedsModule = WORDING(
                "snapshotNeedsModule", "redis-server could not load %1: %2. Name the file of each module that the "
                                       "server had in UNREAD_REDIS_MODULES, with colons between them");
            constexpr auto snapshotUnloaded =
                WORDING("snapshotUnloaded", "redis-server could not load %1: %2. A file from a later "
                                            "server needs that server; name it in UNREAD_REDIS_SERVER");
            throw Error(ErrorKind::InvalidInput,
                        (complaint.contains("module", Qt::CaseInsensitive) ? snapshotNeedsModule : snapshotUnloaded)(
                            printable(file_.toStdString()), printable(complaint.toStdString())));
        }
        sleepUnlessStopped(Millis(10), stop);
    }
    savedBy_ = QRegularExpression(R"(RDB produced by \D*([\d.]+))").match(said).captured(1).toStdString();
    const QString megabytes = QRegularExpression(R"(usage when created ([\d.]+) Mb)").match(said).captured(1);
    savedBytes_ = std::llround(megabytes.toDouble() * (1 << 20));
    const auto age = QRegularExpression(R"(RDB age (\d+) seconds)").match(said);
    taken_ = age.hasMatch() ? started - std::chrono::seconds(age.captured(1).toLongLong())
                            : Timestamp(Millis(QFileInfo(file_).lastModified().toMSecsSinceEpoch()));
}

redis::ServerOptions SnapshotServer::options(int database) const {
    return {.mode = redis::Mode::Single,
            .endpoints = {{.address = endpoint_.address, .database = database}},
            .timeout = snapshotTimeout};
}

void SnapshotServer::dropExpired(int database, const std::function<void(const std::string&)>& dropped,
                                 const std::stop_token& stop) {
    redis::Client client(options(database));
    redis::Node& node = *client.primaries().front();
    const std::string channel = "__keyevent@" + std::to_string(database) + "__:expired";
    const std::string endMark = folder_.path().toStdString();
    Subscription expirations(endpoint_.address.host, channel);
    node.call({"REPLICAOF", "NO", "ONE"});
    // A scan drops each expired key that it meets.
    std::string cursor = "0";
    do {
        requireGoingOn(stop);
        cursor = node.call({"SCAN", cursor, "COUNT", "10000"}).at(0).text();
        node.call({"PUBLISH", channel, endMark});
        for (redis::Reply event = expirations.next(); event.at(2).text() != endMark; event = expirations.next()) {
            dropped(event.at(2).text());
        }
    } while (cursor != "0");
}

} // namespace unread::ops

#include "demo/local_server.h"

#include <QFile>
#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QTcpSocket>

#include <mutex>
#include <set>
#include <thread>

namespace unread::demo {
namespace {

bool canBind(std::uint16_t port) {
    QTcpSocket probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    return probe.bind(QHostAddress::LocalHost, port, QAbstractSocket::DontShareAddress);
}

} // namespace

std::uint16_t freePort() {
    // A fleet is remembered by its addresses, so a later server must not get the port of an earlier one.
    static std::set<std::uint16_t> given;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    // A cluster node also takes its port plus 10000. Both stay below 32768, where outgoing connections get theirs.
    for (int tries = 0; tries < 1000; ++tries) {
        const auto port = static_cast<std::uint16_t>(QRandomGenerator::system()->bounded(12000, 22000));
        if (canBind(port) && canBind(static_cast<std::uint16_t>(port + 10000)) && given.insert(port).second) {
            return port;
        }
    }
    throw Error(ErrorKind::Unsupported, "cannot find a free port on 127.0.0.1");
}

LocalServer::LocalServer(QStringList arguments, const QString& config)
    : arguments_(std::move(arguments)), hasConfig_(!config.isEmpty()) {
    QFile file(folder_.filePath("server.conf"));
    if (!folder_.isValid() || !file.open(QIODevice::WriteOnly) || file.write(config.toUtf8() + '\n') < 0) {
        throw Error(ErrorKind::Storage, "cannot write to the temporary folder");
    }
    file.close();
    for (int tries = 0; tries < 5; ++tries) {
        port_ = freePort();
        if (launch()) {
            return;
        }
    }
    throw startFailure();
}

std::string LocalServer::address() const {
    return "127.0.0.1:" + std::to_string(port_);
}

void LocalServer::signal(int number) {
    if (process_) {
        process_->signal(number);
    }
}

void LocalServer::kill() {
    process_.reset();
}

void LocalServer::restart(From from) {
    kill();
    if (from == From::Nothing) {
        QFile::remove(folder_.filePath("dump.rdb"));
    }
    if (!launch()) {
        throw startFailure();
    }
}

bool LocalServer::launch() {
    QStringList words{"--port", "%PORT%", "--bind", "127.0.0.1", "--dir", folder()};
    if (hasConfig_) {
        words.prepend(folder_.filePath("server.conf"));
    }
    if (!arguments_.contains("--sentinel")) {
        words += {"--save", "", "--appendonly", "no"};
    }
    words += arguments_;
    words.replaceInStrings("%PORT%", QString::number(port_));
    const QString log = folder_.filePath("server.log");
    process_.emplace(ops::redisServerProgram(), words, log);
    // The log tells that the port is this server's. A connection could reach another that took it first.
    const auto deadline = SteadyClock::now() + std::chrono::seconds(30);
    while (process_->running() && SteadyClock::now() < deadline) {
        const QByteArray said = ops::readLog(log).toLower();
        if (said.contains("ready to accept connections") || said.contains("sentinel id is")) {
            return true;
        }
        std::this_thread::sleep_for(Millis(5));
    }
    process_.reset();
    return false;
}

Error LocalServer::startFailure() const {
    const QByteArray lastWords = ops::readLog(folder_.filePath("server.log")).right(400).simplified();
    return {ErrorKind::Unreachable, "the server at " + address() + " did not start: " + lastWords.toStdString()};
}

} // namespace unread::demo

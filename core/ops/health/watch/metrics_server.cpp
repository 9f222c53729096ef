#include "ops/health/watch/metrics_server.h"

#include "redis/endpoint.h"
#include "redis/error.h"
#include "redis/text.h"
#include "words/common.h"

#include <QTcpSocket>
#include <QTimer>

namespace unread::ops {
namespace {

constexpr qint64 longestRequest = 16384;
constexpr qsizetype mostScrapers = 64;
constexpr std::chrono::seconds scrapeDeadline{10};

std::pair<QHostAddress, std::uint16_t> listeningAddress(std::string_view text) {
    const auto colon = text.rfind(':');
    const bool hasHost = colon != std::string_view::npos;
    const auto port = parseNumber<std::uint16_t>(hasHost ? text.substr(colon + 1) : text);
    QString name = QString::fromStdString(lowered(text.substr(0, hasHost ? colon : 0)));
    if (name.startsWith('[') && name.endsWith(']')) {
        name = name.mid(1, name.size() - 2);
    }
    const QHostAddress host(name.isEmpty() || name == "localhost" ? "127.0.0.1" : name);
    if (!port || host.isNull()) {
        throw Error(
            ErrorKind::InvalidInput,
            WORDING(
                "badListenAddress",
                "cannot listen on %1: give a port, such as 9187, or an IP address and a port, such as 127.0.0.1:9187")(
                inQuotes(text)));
    }
    return {host, *port};
}

QByteArray httpResponse(const char* status, const QByteArray& body, bool withBody = true) {
    return QByteArray("HTTP/1.1 ") + status +
           "\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nAllow: GET, HEAD\r\nConnection: close"
           "\r\nContent-Length: " +
           QByteArray::number(body.size()) + "\r\n\r\n" + (withBody ? body : QByteArray());
}

} // namespace

MetricsServer::MetricsServer(std::string_view address, std::function<std::string()> metrics, QObject* parent)
    : QObject(parent), metrics_(std::move(metrics)) {
    const auto [host, port] = listeningAddress(trimmed(address));
    if (!server_.listen(host, port)) {
        throw Error(ErrorKind::Busy, WORDING("cannotListen", "cannot listen on %1: %2")(
                                         inQuotes(address), server_.errorString().toStdString()));
    }
    connect(&server_, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* socket = server_.nextPendingConnection()) {
            serve(socket);
        }
    });
}

std::string MetricsServer::url() const {
    return "http://" + redis::Address{server_.serverAddress().toString().toStdString(), server_.serverPort()}.text() +
           "/metrics";
}

void MetricsServer::serve(QTcpSocket* socket) {
    const bool crowded = server_.findChildren<QTcpSocket*>().size() > mostScrapers;
    QTimer::singleShot(crowded ? std::chrono::seconds(0) : scrapeDeadline, socket, &QObject::deleteLater);
    socket->setReadBufferSize(longestRequest);
    connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    connect(socket, &QTcpSocket::readyRead, this, [this, socket] {
        const QByteArray request = socket->peek(longestRequest);
        const bool whole = request.contains("\n\r\n") || request.contains("\n\n");
        if (whole || request.size() == longestRequest) {
            disconnect(socket, &QTcpSocket::readyRead, this, nullptr);
            socket->write(whole ? answer(socket->readLine())
                                : httpResponse("431 Request Header Fields Too Large", "The request is too long.\n"));
            socket->disconnectFromHost();
        }
    });
}

QByteArray MetricsServer::answer(const QByteArray& requestLine) const {
    const QByteArrayList words = requestLine.simplified().split(' ');
    const bool get = words.value(0) == "GET";
    if (!get && words.value(0) != "HEAD") {
        return httpResponse("405 Method Not Allowed", "Use GET.\n");
    }
    if (words.value(1).split('?').value(0) != "/metrics") {
        return httpResponse("404 Not Found", "The metrics are at /metrics.\n", get);
    }
    return httpResponse("200 OK", QByteArray::fromStdString(metrics_()), get);
}

} // namespace unread::ops

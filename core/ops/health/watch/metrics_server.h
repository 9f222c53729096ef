#pragma once

#include <QTcpServer>

#include <functional>

namespace unread::ops {

/// Answers `GET /metrics` over HTTP, from an event loop.
class MetricsServer : public QObject {
public:
    /// `address` is `PORT` or `:PORT` for loopback, or `IP:PORT`. Port 0 takes any free one.
    /// Throws InvalidInput for a bad address, and Busy if it cannot listen there.
    MetricsServer(std::string_view address, std::function<std::string()> metrics, QObject* parent = nullptr);

    [[nodiscard]] std::string url() const;

private:
    void serve(QTcpSocket* socket);
    [[nodiscard]] QByteArray answer(const QByteArray& requestLine) const;

    std::function<std::string()> metrics_;
    QTcpServer server_;
};

} // namespace unread::ops

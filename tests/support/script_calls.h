#pragma once

#include "support/test_fleet.h"

#include <QDataStream>

namespace unread::test {

/// The settings of a script call, in either of their forms.
struct CallSettings {
    std::string scheme = "packed";
    std::int64_t retention = 604'800'000;
    std::string expiry = "renew";
    int cap = 6;
    int bits = 1918;
    std::string hash = "sha1";

    [[nodiscard]] std::vector<std::string> nine() const {
        using std::to_string;
        return {"0", "sbcpn", scheme, to_string(retention), expiry, to_string(cap), to_string(bits), "14", hash};
    }

    [[nodiscard]] std::vector<std::string> joined() const {
        QByteArray numbers;
        QDataStream(&numbers, QIODevice::WriteOnly) << quint8{1} << qint64{0} << qint64{retention} << cap << bits << 14;
        return {numbers.toStdString() + "sbcpn" + '\0' + scheme + '\0' + expiry + '\0' + hash + '\0'};
    }
};

/// Some lists of one script call.
struct CallLists {
    std::vector<std::string> keys{};
    std::vector<std::string> arguments{};

    static std::vector<std::string> keysOf(const std::string& user, const std::string& type) {
        const std::string base = "ur:{" + user + "}";
        return {base + ":s:" + type, base + ":b:" + type, base + ":c:" + type, base, base + ":pin"};
    }

    CallLists& add(const std::string& user, const std::string& type, const std::vector<std::string>& more = {}) {
        std::ranges::copy(keysOf(user, type), std::back_inserter(keys));
        arguments.push_back(type);
        std::ranges::copy(more, std::back_inserter(arguments));
        return *this;
    }

    /// The reply as text.
    std::string send(TestServer& server, const redis::Script& script, const std::vector<std::string>& settings) const {
        redis::Command call(script, keys.size());
        const auto reply = attempt([&] { return server.call(call.addAll(keys).addAll(settings).addAll(arguments)); });
        return reply.ok() ? textOf(reply.value()) : "failed " + std::to_string(static_cast<int>(reply.error().kind()));
    }

    static std::string textOf(const redis::Reply& reply) {
        std::string text = reply.kind == redis::Reply::Kind::Integer ? std::to_string(reply.number) : reply.bytes;
        for (const redis::Reply& element : reply.elements) {
            text += "[" + textOf(element) + "]";
        }
        return text;
    }
};

} // namespace unread::test

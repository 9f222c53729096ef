#pragma once

#include "support/module_servers.h"
#include "support/script_calls.h"
#include "unread/schemes/big_endian.h"
#include "unread/schemes/scripts.h"

namespace unread::test {

/// The module's command for what that script would be sent.
[[nodiscard]] inline redis::Command moduleCall(const redis::Script& script, const CallLists& lists,
                                               const CallSettings& settings = {.scheme = "timed"}) {
    redis::Command call{moduleCommandFor(script), std::to_string(lists.keys.size())};
    return call.addAll(lists.keys).addAll(settings.joined()).addAll(lists.arguments);
}

/// A packed value that was made from a hash has its entries in the order of that server's table.
[[nodiscard]] inline std::set<std::string> partsOfString(std::string_view value) {
    const auto parts = attempt([value] {
        std::string_view rest = value;
        std::set<std::string> entries{std::string(takeBytes(rest, 6))};
        while (!rest.empty()) {
            const std::string type(takeBytes(rest, takeNumber(rest, 1)));
            entries.insert(type + "=" + std::string(takeBytes(rest, takeNumber(rest, 2))));
        }
        return entries;
    });
    return value.starts_with('\1') && parts.ok() ? parts.value() : std::set{std::string(value)};
}

/// Every key with all of its bytes and its remaining lifetime, which is exact while the server's clock stands still.
[[nodiscard]] inline std::string allBytesOf(TestServer& server) {
    std::string all;
    std::vector<std::string> keys = server.call({"KEYS", "*"}).texts();
    std::ranges::sort(keys);
    for (const std::string& key : keys) {
        const std::string kind = server.call({"TYPE", key}).text();
        const std::map<std::string, std::string> reads{{"hash", "HGETALL"}, {"set", "SMEMBERS"}, {"string", "GET"}};
        const redis::Reply value = server.call({reads.contains(kind) ? reads.at(kind) : "DUMP", key});
        std::set<std::string> parts = partsOfString(value.bytes);
        for (std::size_t i = 0; i < value.elements.size(); i += kind == "hash" ? 2 : 1) {
            parts.insert(value.at(i).bytes + "=" + (kind == "hash" ? value.at(i + 1).bytes : ""));
        }
        all += "\n" + printable(key) + " " + std::to_string(server.integer({"PTTL", key}));
        for (const std::string& part : parts) {
            all += " " + QByteArray::fromStdString(part).toPercentEncoding("=").toStdString();
        }
    }
    return all;
}

} // namespace unread::test

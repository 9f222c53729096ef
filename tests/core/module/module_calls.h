#pragma once

#include "support/module_servers.h"
#include "support/script_calls.h"
#include "unread/schemes/scripts.h"

namespace unread::test {

/// The module's command for what that script would be sent.
[[nodiscard]] inline redis::Command moduleCall(const redis::Script& script, const CallLists& lists,
                                               const CallSettings& settings = {.scheme = "timed"}) {
    redis::Command call{moduleCommandFor(script), std::to_string(lists.keys.size())};
    return call.addAll(lists.keys).addAll(settings.joined()).addAll(lists.arguments);
}

/// Every key with all of its bytes and its remaining lifetime, which is exact while the server's clock stands still.
[[nodiscard]] inline std::string allBytesOf(TestServer& server) {
    std::string all;
    std::vector<std::string> keys = server.call({"KEYS", "*"}).texts();
    std::ranges::sort(keys);
    for (const std::string& key : keys) {
        const std::string kind = server.call({"TYPE", key}).text();
        const redis::Reply value = server.call({kind == "hash" ? "HGETALL" : kind == "set" ? "SMEMBERS" : "DUMP", key});
        std::set<std::string> parts{value.bytes};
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

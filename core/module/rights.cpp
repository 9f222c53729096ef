#include "module/rights.h"

#include <algorithm>
#include <array>
#include <map>

namespace unread::module {
namespace {

/// For Redis 6.2, which takes long to describe a user. The answer is no if any rule takes the plain command away, even
/// if a later one gives it back. Rules that start from `-@all` have named the module's command, and so mean it.
bool rulesAllow(const Server& server, Word user, bool writes, Timestamp now) {
    static std::map<std::string, std::string> descriptions;
    static Timestamp described;
    if (std::chrono::abs(now - described) >= std::chrono::seconds(1)) {
        descriptions.clear();
        described = now;
    }
    std::string& rules = descriptions[std::string(user.text())];
    if (rules.empty()) {
        rules = server.describe(user) + ' ';
        std::ranges::replace(rules, '\n', ' ');
    }
    const auto has = [&](const char* rule) { return rules.find(rule) != std::string::npos; };
    const std::array removals{" -@hash ", " -@fast ", writes ? " -@write " : " -@read ",
                              writes ? " -hset " : " -hmget "};
    return has(" -@all ") || (has(" +@all ") && std::ranges::none_of(removals, has));
}

bool userMay(const Server& server, bool writes, Word key, Timestamp now) {
    const OwnedWord user = server.userName();
    if (!user) {
        return false;
    }
    const OwnedWord command(writes ? "HSET" : "HMGET");
    std::array words{command.word().handle(), key.handle(), key.handle(), key.handle()};
    const auto allowed = Server::allows(user.word(), std::span(words).first(writes ? 4 : 3));
    return allowed ? *allowed : rulesAllow(server, user.word(), writes, now);
}

} // namespace

bool callerMay(const Server& server, Hash::Access access, Word key, Timestamp now) {
    // The calls that one connection has pipelined are checked once a millisecond.
    static std::optional<std::tuple<std::uint64_t, Hash::Access, Timestamp>> lastAllowed;
    const std::tuple asked(server.caller(), access, now);
    if (lastAllowed != asked) {
        lastAllowed = userMay(server, access == Hash::Access::Write, key, now) ? std::optional(asked) : std::nullopt;
    }
    return lastAllowed.has_value();
}

} // namespace unread::module

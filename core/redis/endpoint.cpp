#include "redis/endpoint.h"

#include "redis/error.h"
#include "redis/text.h"
#include "words/common.h"

#include <arpa/inet.h>
#include <sys/un.h>

#include <algorithm>
#include <cctype>

namespace unread::redis {
namespace {

constexpr std::uint16_t defaultPort = 6379;
constexpr std::size_t longestUrl = 4096;
constexpr auto absent = std::string_view::npos;

[[noreturn]] void badUrl(const Phrase& cause) {
    throw Error(ErrorKind::InvalidInput, WORDING("badUrl", "bad URL: %1")(cause));
}

Credentials parseCredentials(std::string_view text) {
    const auto colon = text.find(':');
    auto user = percentDecoded(text.substr(0, colon));
    auto password = percentDecoded(colon == absent ? "" : text.substr(colon + 1));
    if (!user || !password) {
        badUrl(WORDING("urlPercentSign", "a percent sign in the user or password must be written as %1")("%25"));
    }
    return {std::move(*user), std::move(*password)};
}

int parseDatabase(std::string_view text) {
    const auto number = text.empty() ? 0 : parseNumber<int>(text);
    if (!number || *number < 0) {
        badUrl(WORDING("urlDatabase", "only a database number may follow the address, as in redis://host:6379/0"));
    }
    return *number;
}

bool isIpv6(std::string_view host) {
    in6_addr parsed{};
    return host.find('\0') == absent && inet_pton(AF_INET6, std::string(host).c_str(), &parsed) == 1;
}

bool isHostName(std::string_view host) {
    return !host.starts_with('-') && std::all_of(host.begin(), host.end(), [](unsigned char c) {
        return c < 0x80 && (std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_');
    });
}

Address parseHostAndPort(std::string_view text) {
    std::string_view host = text.substr(0, text.find(':'));
    std::string_view rest = text.substr(host.size());
    if (text.starts_with('[')) {
        const auto close = text.find(']');
        if (close == absent || !isIpv6(text.substr(1, close - 1))) {
            badUrl(WORDING("urlBrackets", "the brackets must hold an IPv6 address, as in [::1]:6379"));
        }
        host = text.substr(1, close - 1);
        rest = text.substr(close + 1);
    } else if (std::count(text.begin(), text.end(), ':') > 1) {
        badUrl(WORDING("urlColons", "it has too many colons; write an IPv6 address in brackets, as in [::1]:6379"));
    } else if (host.empty()) {
        badUrl(WORDING("urlNoHost", "it names no host"));
    } else if (!isHostName(host)) {
        badUrl(WORDING("urlHostName", "a host name holds only letters, digits, dots, dashes and underscores"));
    }
    if (rest.empty()) {
        return {std::string(host), defaultPort};
    }
    const auto port = rest.starts_with(':') ? parseNumber<std::uint16_t>(rest.substr(1)) : std::nullopt;
    if (!port || *port == 0) {
        badUrl(WORDING("urlPort", "the port must be a number from 1 to 65535"));
    }
    return {std::string(host), *port};
}

Endpoint parseUnixSocket(std::string_view text) {
    Endpoint endpoint;
    if (const auto at = text.rfind("@/"); at != absent && !text.starts_with('/')) {
        endpoint.credentials = parseCredentials(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    if (const auto query = text.find('?'); query != absent) {
        if (!text.substr(query).starts_with("?db=")) {
            badUrl(WORDING("urlSocketOption", "the only option of a Unix socket is ?db=N"));
        }
        endpoint.database = parseDatabase(text.substr(query + 4));
        text = text.substr(0, query);
    }
    if (!text.starts_with('/') || text.size() >= sizeof(sockaddr_un::sun_path) || text.find('\0') != absent) {
        badUrl(WORDING("urlSocketPath", "a Unix socket needs an absolute path of at most 107 bytes"));
    }
    if (trimmed(text) != text) {
        badUrl(WORDING("urlSocketBlank", "the path of a Unix socket must not end in a blank"));
    }
    endpoint.address.host = text;
    return endpoint;
}

} // namespace

std::string Address::text() const {
    if (isUnixSocket()) {
        return host;
    }
    return (host.find(':') == absent ? host : "[" + host + "]") + ":" + std::to_string(port);
}

std::string Endpoint::url() const {
    const std::string user = credentials.user.empty() ? "" : percentEncoded(credentials.user, "%:@/?# ") + "@";
    if (address.isUnixSocket()) {
        return "unix://" + user + address.host + (database == 0 ? "" : "?db=" + std::to_string(database));
    }
    return (tls ? "rediss://" : "redis://") + user + label();
}

std::string Endpoint::label() const {
    return address.text() + (database == 0 ? "" : "/" + std::to_string(database));
}

Endpoint parseUrl(std::string_view url) {
    url = trimmed(url);
    if (url.size() > longestUrl) {
        badUrl(WORDING("urlTooLong", "it is longer than 4096 bytes"));
    }
    std::string scheme = url.starts_with('/') ? "unix" : "redis";
    if (const auto end = url.find("://"); end != absent) {
        scheme = lowered(url.substr(0, end));
        url.remove_prefix(end + 3);
    }
    if (scheme == "unix") {
        return parseUnixSocket(url);
    }
    Endpoint endpoint;
    endpoint.tls = scheme == "rediss" || scheme == "valkeys";
    if (!endpoint.tls && scheme != "redis" && scheme != "valkey") {
        badUrl(WORDING("urlScheme", "the scheme must be redis://, rediss:// or unix://"));
    }
    if (const auto at = url.rfind('@'); at != absent) {
        endpoint.credentials = parseCredentials(url.substr(0, at));
        url.remove_prefix(at + 1);
    }
    const auto slash = url.find('/');
    endpoint.address = parseHostAndPort(url.substr(0, slash));
    endpoint.database = parseDatabase(slash == absent ? "" : url.substr(slash + 1));
    return endpoint;
}

} // namespace unread::redis

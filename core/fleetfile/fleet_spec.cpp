#include "fleetfile/fleet_spec.h"

#include "redis/command.h"
#include "words/common.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace unread {
namespace {

bool isSentinelSlot(SecretSlot slot) {
    return slot == SecretSlot::ServerSentinels || slot == SecretSlot::CounterSentinels;
}

template <class AnyConfig>
auto& credentialsIn(AnyConfig& config, SecretSlot slot) {
    auto* options = &config.servers;
    if (slot == SecretSlot::Counters || slot == SecretSlot::CounterSentinels) {
        if (!config.counters) {
            throw Error(ErrorKind::InvalidInput, WORDING("noCounterStore", "the fleet has no counter store"));
        }
        options = &*config.counters;
    }
    return isSentinelSlot(slot) ? options->sentinelCredentials : options->credentials;
}

/// One word of pasted text, less the quotes, list brackets and list dash around it.
std::string_view unwrapped(std::string_view word) {
    const auto occurrences = [&](char bracket) { return std::ranges::count(word, bracket); };
    const auto isAddress = [&] { return attempt([&] { return redis::parseUrl(word); }).ok(); };
    for (std::size_t before = 0; before != word.size();) {
        before = word.size();
        for (const std::string_view quote : {"\"", "'", "`", "“", "”", "‘", "’", "\xEF\xBB\xBF"}) {
            word.remove_prefix(word.starts_with(quote) ? quote.size() : 0);
            word.remove_suffix(word.ends_with(quote) ? quote.size() : 0);
        }
        // A bracket of the list, unlike that of an IPv6 address, is unmatched or encloses the whole word.
        if (word.starts_with('[') && occurrences('[') > occurrences(']')) {
            word.remove_prefix(1);
        } else if (word.ends_with(']') && occurrences(']') > occurrences('[')) {
            word.remove_suffix(1);
        } else if (word.starts_with('[') && word.ends_with(']') && !isAddress()) {
            word = word.substr(1, word.size() - 2);
        }
    }
    return word == "-" || word == "urls" || word == "=" ? std::string_view() : word;
}

/// Two words that are probably one address. Part of a password must not be shown as a host or a port.
void refuseSplitAddress(std::string_view previous, std::string_view word) {
    const auto holds = [](std::string_view text, std::string_view part) { return text.find(part) < text.size(); };
    if (holds(word, "@") && !holds(word, "://") && holds(previous, "://") && !holds(previous, "@")) {
        throw Error(
            ErrorKind::InvalidInput,
            WORDING("unescapedPassword",
                    "in a password, write a comma as %1, a semicolon as %2 and a space as %3")("%2C", "%3B", "%20"));
    }
    if (parseNumber<std::uint64_t>(word)) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("loneNumber", "a number stands alone; join a host and its port with a colon"));
    }
}

std::vector<redis::Endpoint> parseEach(const std::vector<std::string>& urls) {
    std::vector<redis::Endpoint> endpoints;
    for (const auto& url : urls) {
        auto endpoint = attempt([&] { return redis::parseUrl(url); });
        if (!endpoint.ok() && urls.size() > 1) {
            throw Error(ErrorKind::InvalidInput, WORDING("addressOf", "address %1 of %2: %3")(
                                                     endpoints.size() + 1, urls.size(), endpoint.error().phrase()));
        }
        endpoints.push_back(std::move(endpoint).value());
    }
    return endpoints;
}

} // namespace

std::string FleetSpec::displayName() const {
    return !name.empty() || config.servers.endpoints.empty() ? name : config.servers.endpoints.front().label();
}

Phrase describe(SecretSlot slot) {
    constexpr std::array all{WORDING("serversSlot", "servers"), WORDING("sentinelsSlot", "sentinels"),
                             WORDING("countersSlot", "counter store"),
                             WORDING("counterSentinelsSlot", "counter store's sentinels")};
    return all.at(static_cast<std::size_t>(slot));
}

bool FleetSpec::states(Setting setting) const {
    Config usual;
    usual.keys = config.keys ? std::optional(KeyTemplates()) : std::nullopt;
    usual.settings.bloom =
        BloomGeometry::sizedFor(config.settings.cap, BloomGeometry::usualErrorRate, config.settings.bloom.hash);
    usual.settings.bloom.hash = BloomHash::Sha1;
    return stated.settings.contains(setting) || settingText(config, setting) != settingText(usual, setting);
}

std::string FleetSpec::identity() const {
    const redis::ServerOptions& servers = config.servers;
    std::set<std::string> parts{"primary " + servers.masterName,
                                "via " + (servers.ssh ? servers.ssh->destination : "")};
    for (const auto& endpoint : servers.endpoints) {
        parts.insert("server " + endpoint.label());
    }
    for (const auto& [kind, pattern] : config.keys.value_or(KeyTemplates()).patterns) {
        parts.insert(std::string(keyKindNames(kind)) + " " + pattern);
    }
    std::string all;
    for (const auto& part : parts) {
        all += part + '\n';
    }
    return redis::sha1Hex(all).substr(0, 16);
}

redis::Credentials& FleetSpec::credentials(SecretSlot slot) {
    return credentialsIn(config, slot);
}

void FleetSpec::readEnvironmentSecrets() {
    for (const auto& [slot, source] : secrets) {
        if (source.kind != SecretSource::Kind::Environment) {
            continue;
        }
        const char* value = std::getenv(source.variable.c_str());
        if (value == nullptr || *value == '\0') {
            // What does not look like a variable may be the password itself.
            const bool showable =
                source.variable.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string::npos;
            const char* key = isSentinelSlot(slot) ? "sentinel_password_env" : "password_env";
            throw Error(
                ErrorKind::InvalidInput,
                showable
                    ? WORDING("variableNotSet", "the environment variable %1 that %2 names for the %3 is not set")(
                          source.variable, key, describe(slot))
                    : WORDING("hiddenVariableNotSet",
                              "the environment variable that %1 names for the %2 is not set")(key, describe(slot)));
        }
        credentials(slot).password = value;
    }
}

std::vector<SecretSlot> FleetSpec::missingSecrets() const {
    std::vector<SecretSlot> missing;
    for (const auto& [slot, source] : secrets) {
        if (source.kind != SecretSource::Kind::Environment && credentialsIn(config, slot).password.empty()) {
            missing.push_back(slot);
        }
    }
    return missing;
}

FleetSpec fleetFromUrls(const std::vector<std::string>& urls) {
    FleetSpec spec;
    spec.config.servers.endpoints = parseEach(urls);
    spec.config.validate();
    return spec;
}

std::vector<redis::Endpoint> parsePastedUrls(std::string_view text) {
    if (text.size() > 256 * 1024UL) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("addressesTooLong", "the list of addresses is longer than 256 KiB"));
    }
    std::string spaced(text);
    for (const std::string_view separator : {",", ";", "\t", "\r", "\u00A0", "\u3000", "，", "；"}) {
        for (auto at = spaced.find(separator); at != std::string::npos; at = spaced.find(separator, at)) {
            spaced.replace(at, separator.size(), separator.size(), ' ');
        }
    }
    std::vector<std::string> urls;
    for (const auto line : split(spaced, '\n')) {
        for (const auto word : split(line, ' ')) {
            if (word.starts_with('#')) {
                break;
            }
            if (const auto url = word.size() > 4096 ? word : unwrapped(word); !url.empty()) {
                refuseSplitAddress(urls.empty() ? "" : urls.back(), url);
                urls.emplace_back(url);
            }
        }
    }
    return parseEach(urls);
}

} // namespace unread

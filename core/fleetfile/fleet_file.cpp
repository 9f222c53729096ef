#include "fleetfile/fleet_file.h"

#include "fleetfile/section.h"
#include "unread/schemes/key_layout.h"
#include "words/common.h"

#include <algorithm>
#include <fstream>

namespace unread {
namespace {

constexpr std::size_t largestFleetFile = 256 * 1024UL;
constexpr double usualErrorRate = BloomGeometry::usualErrorRate;

/// The keys of each table. The top level has an empty name, and [counters] is like [servers].
const std::map<std::string_view, std::vector<std::string_view>>& knownKeys() {
    static const std::map<std::string_view, std::vector<std::string_view>> keys{
        {"", {"version", "name", "color", "read_only", "servers", "counters", "unread", "bloom", "keys", "clients"}},
        {"servers",
         {"mode",
          "urls",
          "shard_by",
          "shard_names",
          "shard_weights",
          "ring",
          "timeout",
          "retry_for",
          "user",
          "password_env",
          "password_from",
          "master_name",
          "sentinel_user",
          "sentinel_password_env",
          "sentinel_password_from",
          "tls_ca",
          "tls_cert",
          "tls_key",
          "tls_server_name",
          "ssh",
          "ssh_config"}},
        {"unread", {"types", "scheme", "retention", "expiry", "cap"}},
        {"bloom", {"error_rate", "bits", "hashes", "hash"}},
        {"keys", {"set", "bloom", "counter", "packed", "pin", "sorted_set", "list", "hash", "writers", "names", "ids"}},
        {"clients", {"pool_idle"}},
    };
    return keys;
}

std::optional<std::string> homeOfKey(std::string_view key) {
    for (const auto& [table, keys] : knownKeys()) {
        if (std::ranges::count(keys, key) > 0) {
            return std::string(table);
        }
    }
    return std::nullopt;
}

std::optional<Section> checkedSection(const Section& top, std::string_view name) {
    auto section = top.section(name);
    if (section) {
        section->allowOnly(knownKeys().at(name == "counters" ? "servers" : name), homeOfKey);
    }
    return section;
}

/// Runs a validation, whose error has the keys at fault among its arguments, and blames the line of the first.
void validateAmong(const Section& top, std::initializer_list<std::string_view> tables,
                   const std::function<void()>& validate) {
    try {
        validate();
    } catch (const Error& error) {
        for (const Phrase& word : error.phrase().arguments()) {
            for (const auto name : tables) {
                if (const auto section = top.section(name); section && section->has(word)) {
                    section->fail(word, error.phrase());
                }
            }
        }
        top.fail(*tables.begin(), error.phrase());
    }
}

void readSecret(const Section& section, const std::string& prefix, SecretSlot slot, FleetSpec& spec) {
    spec.credentials(slot).user = section.text(prefix + "user").value_or("");
    const std::string variableKey = prefix + "password_env";
    const std::string sourceKey = prefix + "password_from";
    const auto variable = section.text(variableKey);
    const auto source = section.text(sourceKey);
    if (variable && source) {
        section.fail(sourceKey, WORDING("notBoth", "give %1 or %2, not both")(variableKey, sourceKey));
    } else if (variable) {
        const std::string name = lowered(*variable);
        if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
            section.fail(variableKey,
                         WORDING("badVariableName",
                                 "%1 must be the bare name of a variable, such as \"REDIS_PASSWORD\"")(variableKey));
        }
        spec.secrets[slot] = {SecretSource::Kind::Environment, *variable};
    } else if (source) {
        const std::string word = lowered(trimmed(*source));
        if (word != "keyring" && word != "prompt") {
            section.fail(sourceKey, WORDING("badPasswordSource", "%1 must be \"keyring\" or \"prompt\"")(sourceKey));
        }
        spec.secrets[slot] = {word == "keyring" ? SecretSource::Kind::Keyring : SecretSource::Kind::Prompt};
    }
}

redis::ServerOptions readServers(const Section& section) {
    redis::ServerOptions options;
    options.mode = section.choice("mode", redis::modeNames);
    for (const auto& url : section.texts("urls")) {
        const auto parse = [&] { return redis::parseUrl(url); };
        options.endpoints.push_back(section.at("urls", parse, options.endpoints.size()));
    }
    options.shardBy = section.choice("shard_by", redis::shardByNames).value_or(options.shardBy);
    options.shardNames = section.texts("shard_names");
    options.shardWeights = section.integers("shard_weights");
    options.ringNaming = section.choice("ring", redis::ringNamingNames).value_or(options.ringNaming);
    options.timeout = section.duration("timeout").value_or(options.timeout);
    options.retryFor = section.duration("retry_for").value_or(options.retryFor);
    options.masterName = section.text("master_name").value_or("");
    options.tls = {section.path("tls_ca"), section.path("tls_cert"), section.path("tls_key"),
                   section.text("tls_server_name").value_or("")};
    if (const auto destination = section.text("ssh")) {
        options.ssh = redis::SshOptions{*destination, section.path("ssh_config")};
    } else if (section.has("ssh_config")) {
        section.fail("ssh_config", words::needsKey("ssh_config", "ssh"));
    }
    return options;
}

void readStores(const Section& top, FleetSpec& spec) {
    const auto servers = checkedSection(top, "servers");
    if (!servers) {
        top.fail("servers", WORDING("needsServers", "a fleet file needs a [servers] table with urls"));
    }
    spec.config.servers = readServers(*servers);
    readSecret(*servers, "", SecretSlot::Servers, spec);
    readSecret(*servers, "sentinel_", SecretSlot::ServerSentinels, spec);
    validateAmong(top, {"servers"}, [&] { spec.config.servers.validate(); });
    if (const auto counters = checkedSection(top, "counters")) {
        const redis::ServerOptions& options = spec.config.counters.emplace(readServers(*counters));
        readSecret(*counters, "", SecretSlot::Counters, spec);
        readSecret(*counters, "sentinel_", SecretSlot::CounterSentinels, spec);
        validateAmong(top, {"counters"}, [&] { options.validate(); });
    }
}

BloomGeometry readBloom(const Section& section, std::int64_t cap) {
    const BloomHash hash = section.choice("hash", bloomHashNames).value_or(BloomHash::Sha1);
    const auto bits = section.integer("bits");
    const auto hashes = section.integer("hashes");
    if (!bits && !hashes) {
        const double rate = section.number("error_rate").value_or(usualErrorRate);
        return section.at("error_rate", [&] { return BloomGeometry::sizedFor(cap, rate, hash); });
    }
    if (!bits || !hashes || section.has("error_rate")) {
        section.fail(bits ? "bits" : "hashes",
                     WORDING("rateOrGeometry", "give either error_rate, or both bits and hashes"));
    }
    return {static_cast<std::uint32_t>(*bits), static_cast<std::uint32_t>(*hashes), hash};
}

Settings readSettings(const Section& top) {
    Settings settings;
    if (const auto section = checkedSection(top, "unread")) {
        settings.types = section->texts("types");
        section->at("types", [&] { std::ranges::for_each(settings.types, validateType); });
        settings.scheme = section->choice("scheme", schemeNames).value_or(settings.scheme);
        settings.retention = section->duration("retention").value_or(settings.retention);
        settings.expiry = section->choice("expiry", expiryNames).value_or(settings.expiry);
        settings.cap = section->integer("cap").value_or(settings.cap);
    }
    // A cap out of range is refused later, on its own line.
    const std::int64_t cap = std::clamp<std::int64_t>(settings.cap, 2, 1000);
    const auto bloom = checkedSection(top, "bloom");
    settings.bloom = bloom ? readBloom(*bloom, cap) : BloomGeometry::sizedFor(cap, usualErrorRate, BloomHash::Sha1);
    return settings;
}

KeyTemplates readTemplates(const Section& section) {
    KeyTemplates templates;
    templates.writers = section.choice("writers", writersNames).value_or(templates.writers);
    templates.names = section.choice("names", encodingNames).value_or(templates.names);
    templates.ids = section.choice("ids", encodingNames).value_or(templates.ids);
    for (const KeyKind kind : allKeyKinds) {
        if (const auto pattern = section.text(keyKindNames(kind))) {
            section.at(keyKindNames(kind), [&] { return KeyTemplate(*pattern); });
            templates.patterns[kind] = *pattern;
        }
    }
    return templates;
}

StatedSettings readStated(const Section& top) {
    StatedSettings stated;
    for (const std::string_view table : {"servers", "unread", "bloom", "keys"}) {
        for (const std::string_view key : knownKeys().at(table)) {
            const auto section = top.section(table);
            // Under [keys], `hash` is a template.
            const auto setting = table == "keys" && keyKindNames.find(key) ? std::nullopt : settingNames.find(key);
            if (setting && section && section->has(key)) {
                stated.settings.insert(*setting);
            }
        }
    }
    if (const auto bloom = top.section("bloom"); bloom && (bloom->has("bits") || bloom->has("error_rate"))) {
        stated.settings.insert(Setting::FilterSize);
        stated.errorRate = bloom->number("error_rate");
    }
    return stated;
}

} // namespace

FleetSpec parseFleetFile(std::string_view text, const std::filesystem::path& path) {
    if (text.size() > largestFleetFile) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("fleetFileTooBig", "%1: a fleet file may be at most 256 KiB")(printable(path.string())));
    }
    const toml::table document = Section::parse(text, path);
    const Section top(document, path);
    if (const int version = top.integer("version").value_or(1); version > fleetFileVersion) {
        top.fail("version", WORDING("laterFleetFile", "this file has format version %1; upgrade to read it")(version));
    } else if (version < 1) {
        top.fail("version", WORDING("badVersion", "version must be 1"));
    }
    top.allowOnly(knownKeys().at(""), homeOfKey);

    FleetSpec spec;
    spec.name = top.text("name").value_or("");
    spec.color = lowered(top.text("color").value_or(""));
    if (!spec.color.empty() && (spec.color.size() != 7 || spec.color.front() != '#' ||
                                !parseNumber<std::uint32_t>(std::string_view(spec.color).substr(1), 16))) {
        top.fail("color", WORDING("badColor", "color must look like \"#2f6fed\""));
    }
    spec.config.readOnly = top.flag("read_only").value_or(false);
    readStores(top, spec);
    spec.config.settings = readSettings(top);
    if (const auto keys = checkedSection(top, "keys")) {
        spec.config.keys = readTemplates(*keys);
    }
    if (const auto clients = checkedSection(top, "clients")) {
        spec.poolIdle = clients->duration("pool_idle");
    }
    spec.stated = readStated(top);
    validateAmong(top, {"keys", "unread", "bloom", "servers"}, [&] {
        spec.config.validate();
        const bool replaced = spec.states(Setting::Scheme) && spec.config.scheme() != spec.config.settings.scheme;
        requireInput(!replaced || !spec.config.counters, words::schemeNeedsCounter("scheme"));
    });
    return spec;
}

FleetSpec peekFleetFile(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string text(largestFleetFile + 1, '\0');
    if (!file || file.read(text.data(), std::ssize(text)).bad()) {
        throw Error(ErrorKind::InvalidInput,
                    words::cannotRead(printable(path.string()), std::system_category().message(errno)));
    }
    text.resize(static_cast<std::size_t>(file.gcount()));
    return parseFleetFile(text, path);
}

FleetSpec loadFleetFile(const std::filesystem::path& path) {
    FleetSpec spec = peekFleetFile(path);
    try {
        spec.readEnvironmentSecrets();
    } catch (const Error& error) {
        throw error.at(printable(path.string()));
    }
    return spec;
}

} // namespace unread

#include "fleetfile/duration.h"
#include "fleetfile/fleet_file.h"

#include <toml++/toml.h>

#include <sstream>

namespace unread {
namespace {

std::string tomlText(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(std::string(text)), toml::format_flags::allow_unicode_strings);
    return out.str();
}

/// Writes keys in the order of the manual, which a toml::table would sort.
class FileWriter {
public:
    void heading(std::string_view name) { text_.append("\n[").append(name).append("]\n"); }
    void raw(std::string_view key, const std::string& value) { text_.append(key).append(" = " + value + "\n"); }

    /// Leaves out an empty value.
    void text(std::string_view key, std::string_view value) {
        if (!value.empty()) {
            raw(key, tomlText(value));
        }
    }

    /// Leaves out an empty list, and gives each item of a long one its own line.
    template <class Item, class Format>
    void list(std::string_view key, const std::vector<Item>& items, const Format& format) {
        std::string oneLine;
        std::string manyLines;
        for (const Item& item : items) {
            oneLine += (oneLine.empty() ? "" : ", ") + format(item);
            manyLines += "    " + format(item) + ",\n";
        }
        if (!items.empty()) {
            raw(key, oneLine.size() <= 100 ? "[" + oneLine + "]" : "[\n" + manyLines + "]");
        }
    }

    [[nodiscard]] const std::string& whole() const { return text_; }

private:
    std::string text_;
};

void writeSecret(FileWriter& out, const FleetSpec& spec, const std::string& prefix, SecretSlot slot) {
    const auto found = spec.secrets.find(slot);
    if (found == spec.secrets.end()) {
        return;
    }
    if (found->second.kind == SecretSource::Kind::Environment) {
        out.text(prefix + "password_env", found->second.variable);
    } else {
        out.text(prefix + "password_from", found->second.kind == SecretSource::Kind::Keyring ? "keyring" : "prompt");
    }
}

void writeServers(FileWriter& out, const FleetSpec& spec, const redis::ServerOptions& options, SecretSlot own,
                  SecretSlot sentinels) {
    const redis::ServerOptions usual;
    out.text("mode", options.mode ? redis::modeNames(*options.mode) : "");
    out.list("urls", options.endpoints, [](const redis::Endpoint& endpoint) { return tomlText(endpoint.url()); });
    out.text("shard_by", options.shardBy == usual.shardBy ? "" : redis::shardByNames(options.shardBy));
    out.list("shard_names", options.shardNames, tomlText);
    out.list("shard_weights", options.shardWeights, [](int weight) { return std::to_string(weight); });
    out.text("ring", options.ringNaming == usual.ringNaming ? "" : redis::ringNamingNames(options.ringNaming));
    out.text("timeout", formatDuration(options.timeout));
    out.text("retry_for", options.retryFor == usual.retryFor ? "" : formatDuration(options.retryFor));
    out.text("user", options.credentials.user);
    writeSecret(out, spec, "", own);
    out.text("master_name", options.masterName);
    out.text("sentinel_user", options.sentinelCredentials.user);
    writeSecret(out, spec, "sentinel_", sentinels);
    out.text("tls_ca", options.tls.caFile);
    out.text("tls_cert", options.tls.certFile);
    out.text("tls_key", options.tls.keyFile);
    out.text("tls_server_name", options.tls.serverName);
    if (options.ssh) {
        out.text("ssh", options.ssh->destination);
        out.text("ssh_config", options.ssh->configFile);
    }
}

void writeSettings(FileWriter& out, const Settings& settings) {
    out.heading("unread");
    out.list("types", settings.types, tomlText);
    out.text("scheme", schemeNames(settings.scheme));
    out.text("retention", formatDuration(settings.retention));
    out.text("expiry", expiryNames(settings.expiry));
    out.raw("cap", std::to_string(settings.cap));

    out.heading("bloom");
    out.text("hash", bloomHashNames(settings.bloom.hash));
    for (const std::string rate : {"0.0001", "0.01", "0.001", "0.00001", "0.000001"}) {
        if (BloomGeometry::sizedFor(settings.cap, parseNumber<double>(rate).value_or(0), settings.bloom.hash) ==
            settings.bloom) {
            out.raw("error_rate", rate);
            return;
        }
    }
    out.raw("bits", std::to_string(settings.bloom.bits));
    out.raw("hashes", std::to_string(settings.bloom.hashes));
}

} // namespace

std::string formatFleetFile(const FleetSpec& spec) {
    const Config& config = spec.config;
    FileWriter out;
    out.raw("version", std::to_string(fleetFileVersion));
    out.text("name", spec.name);
    out.text("color", spec.color);
    out.raw("read_only", config.readOnly ? "true" : "false");
    out.heading("servers");
    writeServers(out, spec, config.servers, SecretSlot::Servers, SecretSlot::ServerSentinels);
    if (config.counters) {
        out.heading("counters");
        writeServers(out, spec, *config.counters, SecretSlot::Counters, SecretSlot::CounterSentinels);
    }
    writeSettings(out, config.settings);
    if (config.keys) {
        out.heading("keys");
        for (const auto& [kind, pattern] : config.keys->patterns) {
            out.text(keyKindNames(kind), pattern);
        }
        out.text("writers", writersNames(config.keys->writers));
    }
    if (spec.poolIdle) {
        out.heading("clients");
        out.text("pool_idle", formatDuration(*spec.poolIdle));
    }
    return out.whole();
}

} // namespace unread

#include "fleetfile/duration.h"
#include "fleetfile/fleet_file.h"

#include <toml++/toml.h>

#include <sstream>
#include <utility>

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
    /// A table without keys is left out.
    void heading(std::string_view name) { heading_ = "\n[" + std::string(name) + "]\n"; }
    void raw(std::string_view key, const std::string& value) {
        text_.append(std::exchange(heading_, {})).append(key).append(" = " + value + "\n");
    }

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
    std::string heading_;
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
    const auto stated = [&](Setting setting) { return own == SecretSlot::Servers && spec.states(setting); };
    out.text("mode", options.mode ? redis::modeNames(*options.mode) : "");
    out.list("urls", options.endpoints, [](const redis::Endpoint& endpoint) { return tomlText(endpoint.url()); });
    out.text("shard_by",
             options.shardBy == usual.shardBy && !stated(Setting::ShardBy) ? "" : redis::shardByNames(options.shardBy));
    out.list("shard_names", options.shardNames, tomlText);
    out.list("shard_weights", options.shardWeights, [](int weight) { return std::to_string(weight); });
    out.text("ring", options.ringNaming == usual.ringNaming && !stated(Setting::Ring)
                         ? ""
                         : redis::ringNamingNames(options.ringNaming));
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

/// What the spec does not state is left out, so that it can come from the servers.
void writeSettings(FileWriter& out, const FleetSpec& spec) {
    const Settings& settings = spec.config.settings;
    const auto write = [&](Setting setting, std::string_view text) {
        out.text(settingNames(setting), spec.states(setting) ? text : "");
    };
    out.heading("unread");
    out.list("types", settings.types, tomlText);
    write(Setting::Scheme, schemeNames(spec.config.scheme()));
    write(Setting::Retention, formatDuration(settings.retention));
    write(Setting::Expiry, expiryNames(settings.expiry));
    if (spec.states(Setting::Cap)) {
        out.raw("cap", std::to_string(settings.cap));
    }
    out.heading("bloom");
    write(Setting::Hash, bloomHashNames(settings.bloom.hash));
    if (!spec.states(Setting::FilterSize)) {
        return;
    }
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

std::string formatSetting(Setting setting, std::string_view text) {
    const std::string name(settingNames(setting));
    const std::vector<std::string> items = settingItems(text);
    std::string list;
    for (const std::string& item : items) {
        const auto colon = item.find(':');
        list += list.empty() ? "" : ", ";
        list += setting == Setting::Keys ? item.substr(0, colon) + " = " + tomlText(printable(item.substr(colon + 1)))
                : setting == Setting::ShardWeights ? item
                                                   : tomlText(printable(item));
    }
    switch (setting) {
    case Setting::Keys:
        return list.empty() ? "no [keys]" : list;
    case Setting::Types:
    case Setting::ShardNames:
    case Setting::ShardWeights:
        return name + " = [" + list + "]";
    case Setting::Retention:
        return name + " = " + tomlText(formatDuration(Millis(parseNumber<std::int64_t>(text).value_or(0))));
    case Setting::Cap:
        return name + " = " + printable(text);
    case Setting::FilterSize:
        return "bits = " + items.at(0) + ", hashes = " + items.at(1);
    case Setting::Counters:
        return text == "apart" ? "a [counters] table" : "no [counters]";
    default:
        return name + " = " + list;
    }
}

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
    writeSettings(out, spec);
    if (config.keys) {
        out.heading("keys");
        for (const auto& [kind, pattern] : config.keys->patterns) {
            out.text(keyKindNames(kind), pattern);
        }
        out.text("writers", writersNames(config.keys->writers));
        out.text("names", spec.states(Setting::Names) ? encodingNames(config.keys->names) : "");
        out.text("ids", spec.states(Setting::Ids) ? encodingNames(config.keys->ids) : "");
    }
    if (spec.poolIdle) {
        out.heading("clients");
        out.text("pool_idle", formatDuration(*spec.poolIdle));
    }
    return out.whole();
}

} // namespace unread

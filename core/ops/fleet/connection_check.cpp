#include "ops/fleet/connection_check.h"

#include "ops/fleet/saved_fleets.h"

#include <algorithm>

namespace unread::ops {

namespace {

/// No password helps a refused certificate, or a server that has none.
bool wantsPassword(const InstanceStatus& instance) {
    const std::string_view words = instance.problem ? instance.problem->what() : "";
    return instance.state == InstanceState::Refused &&
           (words.ends_with("needs a password") || words.ends_with("name or password"));
}

} // namespace

ConnectionCheck checkConnection(FleetSpec spec) {
    spec.config.readOnly = true;
    spec.readEnvironmentSecrets();
    Fleet fleet(std::move(spec));
    ConnectionCheck check{.status = readFleetStatus(fleet)};

    if (const auto mode = attempt([&] { return fleet.keyspace().client().mode(); }); mode.ok()) {
        check.mode = mode.value();
    }
    if (check.status.upCount() == 0) {
        return check;
    }
    auto sample = attempt([&] { return sampleKeys(fleet); });
    if (!sample.ok()) {
        check.sampleProblem = sample.error();
        return check;
    }
    check.sample = std::move(sample).value();
    redis::ServerOptions servers = fleet.config().servers;
    servers.mode = check.mode;
    check.proposal = proposeLayout(check.sample, servers);
    const auto matches = [&](const std::optional<KeyTemplates>& templates, const std::vector<std::string>& types) {
        const LayoutPreview preview = previewLayout(check.sample, templates, types);
        return std::ssize(check.sample) - preview.other - preview.wrongType;
    };
    check.recognised = matches(fleet.config().keys, fleet.settings().types);
    check.proposed = matches(check.proposal.templates, check.proposal.types);
    return check;
}

std::map<SecretSlot, std::string> findPasswordRefusals(const Config& config, const FleetStatus& status) {
    std::map<SecretSlot, std::string> refusals;
    for (const StoreKind store : {StoreKind::Main, StoreKind::Counters}) {
        const InstanceStatus* refusing = nullptr;
        bool anyUp = false;
        for (const InstanceStatus& instance : status.instances) {
            if (instance.store == store) {
                anyUp = anyUp || instance.state == InstanceState::Up;
                refusing = wantsPassword(instance) ? &instance : refusing;
            }
        }
        if (refusing == nullptr || anyUp) {
            continue;
        }
        const redis::ServerOptions& options =
            store == StoreKind::Counters && config.counters ? *config.counters : config.servers;
        const bool isSeed =
            std::ranges::any_of(options.endpoints, [&](const auto& e) { return e.label() == refusing->address; });
        const bool sentinel = isSeed && namesSentinels(options);
        const bool main = store == StoreKind::Main;
        refusals.emplace(sentinel ? (main ? SecretSlot::ServerSentinels : SecretSlot::CounterSentinels)
                                  : (main ? SecretSlot::Servers : SecretSlot::Counters),
                         refusing->problem->what());
    }
    return refusals;
}

} // namespace unread::ops

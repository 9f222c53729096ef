#include "ops/fleet/connection_check.h"

#include "ops/fleet/saved_fleets.h"

#include <algorithm>

namespace unread::ops {

ConnectionCheck checkConnection(FleetSpec spec) {
    spec.config.readOnly = true;
    Fleet fleet(std::move(spec));
    ConnectionCheck check{.status = readFleetStatus(fleet)};
    if (check.status.upCount() == 0) {
        return check;
    }
    if (const auto mode = attempt([&] { return fleet.keyspace().client().mode(); }); mode.ok()) {
        check.mode = mode.value();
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

std::optional<PasswordRefusal> findPasswordRefusal(const Config& config, const FleetStatus& status) {
    for (const StoreKind store : {StoreKind::Main, StoreKind::Counters}) {
        const InstanceStatus* refusing = nullptr;
        bool anyUp = false;
        for (const InstanceStatus& instance : status.instances) {
            if (instance.store == store) {
                anyUp = anyUp || instance.state == InstanceState::Up;
                // A certificate can be refused too, and no password helps with that.
                const bool wantsPassword =
                    instance.state == InstanceState::Refused && instance.problem &&
                    std::string_view(instance.problem->what()).find("password") != std::string::npos;
                refusing = wantsPassword ? &instance : refusing;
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
        return PasswordRefusal{sentinel ? (main ? SecretSlot::ServerSentinels : SecretSlot::CounterSentinels)
                                        : (main ? SecretSlot::Servers : SecretSlot::Counters),
                               refusing->problem->what()};
    }
    return std::nullopt;
}

} // namespace unread::ops

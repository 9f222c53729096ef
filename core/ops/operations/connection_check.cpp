#include "ops/operations/connection_check.h"

#include "ops/fleet/saved_fleets.h"
#include "ops/operations/open_fleet.h"
#include "ops/settings/fleet_check.h"
#include "ops/settings/scan_evidence.h"

#include <algorithm>

namespace unread::ops {

namespace {

/// No password helps a refused certificate, or a server that has none.
bool wantsPassword(const InstanceStatus& instance) {
    return instance.problem && instance.problem->cause() == Cause::Password;
}

/// Each suggestion can bring the next mismatch to light: the database, then the keys, then the ring, then the rest.
void suggestSettings(ConnectionCheck& check, FleetSpec spec) {
    constexpr int mostRounds = 5;
    bool newKeys = false;
    for (int round = 0; round < mostRounds; ++round) {
        const auto fleet = openFleet(spec);
        FleetCheck found = checkFleet(*fleet, Write::Keys);
        check.published = found.facts.record() != nullptr;
        check.writers = found.writers;
        ScanEvidence evidence(*fleet);
        evidence.addSample();
        found.add(evidence.mismatchesAndMissingLists());
        const Config before = spec.config;
        for (const Mismatch& mismatch : found.mismatches) {
            if (std::ranges::count(check.mismatches, mismatch.message, &Mismatch::message) == 0) {
                check.mismatches.push_back(mismatch);
            }
            // Older lists do not overrule a record or a live writer.
            if (mismatch.kind != MismatchKind::StoredLists || !found.vouchedFor()) {
                mismatch.suggestion.applyTo(spec.config);
            }
        }
        if (spec.config.keys && !before.keys) {
            // Nothing stored tells which hash a filter has. Services with keys of their own have the Java one.
            newKeys = true;
            if (spec.config.keys->patterns.contains(KeyKind::Filter)) {
                Settings& settings = spec.config.settings;
                settings.bloom =
                    BloomGeometry::sizedFor(settings.cap, BloomGeometry::usualErrorRate, BloomHash::JedisMurmur);
            }
        } else if (spec.config == before && std::exchange(newKeys, false)) {
            evidence.likelySettings().applyTo(spec.config);
        }
        if (spec.config == before || !attempt([&] { spec.config.validate(); }).ok()) {
            return;
        }
        check.suggested = spec.config;
    }
}

} // namespace

ConnectionCheck checkConnection(FleetSpec spec) {
    spec.config.readOnly = true;
    spec.readEnvironmentSecrets();
    Fleet fleet(spec);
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
    suggestSettings(check, std::move(spec));
    return check;
}

std::map<SecretSlot, Phrase> findPasswordRefusals(const Config& config, const FleetStatus& status) {
    std::map<SecretSlot, Phrase> refusals;
    for (const StoreKind store : {StoreKind::Main, StoreKind::Counters}) {
        const InstanceStatus* refusing = nullptr;
        bool anyUp = false;
        for (const InstanceStatus& instance : status.instances) {
            if (instance.store == store) {
                anyUp = anyUp || instance.answers();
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
                         refusing->problem->phrase());
    }
    return refusals;
}

} // namespace unread::ops

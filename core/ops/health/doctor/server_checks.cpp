#include "fleetfile/duration.h"
#include "ops/health/alerts/conditions.h"
#include "ops/health/doctor/checks.h"
#include "ops/lists/census/census_query.h"
#include "ops/support/format.h"
#include "words/doctor.h"

#include <algorithm>
#include <numeric>

namespace unread::ops::checks {
namespace {

/// Addresses, by something that they have in common.
using Groups = std::map<Phrase, std::vector<std::string>, std::less<std::string_view>>;

std::vector<Phrase> linesOf(const Groups& groups) {
    std::vector<Phrase> lines;
    for (const auto& [trait, addresses] : groups) {
        lines.push_back(words::at(trait, someOf(addresses)));
    }
    return lines;
}

/// "10.0.0.1:6379", or "4 instances".
Phrase membersOf(const Groups& groups) {
    std::int64_t count = 0;
    for (const auto& [trait, addresses] : groups) {
        count += std::ssize(addresses);
    }
    return count == 1 ? Phrase::verbatim(groups.begin()->second.front()) : words::instanceCount(count);
}

/// Calls `use(address, value)` for each instance that answered that question. The others become gaps.
template <class Value, class Use>
void eachAnswer(const Evidence& evidence, Outcome& outcome, Result<Value> Answers::*question, const Use& use) {
    for (const InstanceStatus& instance : evidence.status.instances) {
        const auto answers = evidence.answers.find(instance.address);
        if (answers == evidence.answers.end()) {
            outcome.gaps.emplace_back(instance.problem ? instance.problem->phrase() : words::isNotUp(instance.address));
        } else if (const Result<Value>& answer = answers->second.*question; answer.ok()) {
            use(instance.address, answer.value());
        } else {
            outcome.gaps.emplace_back(answer.error().phrase());
        }
    }
}

/// The instances for which that alert's condition holds now.
Outcome alertCheck(const Evidence& evidence, AlertKind kind) {
    Outcome outcome;
    for (const InstanceStatus& instance : evidence.status.withOtherFleet()) {
        if (auto concern = traitsOf(kind).condition({.instance = instance, .thresholds = evidence.thresholds})) {
            outcome.concerns.push_back(std::move(*concern));
        }
    }
    if (const auto& gap = evidence.status.news.otherFleetGap) {
        outcome.gaps.push_back(gap->phrase());
    }
    return outcome;
}

/// The share of a ring that the operator meant an instance to have, against 1 for an ordinary one.
double weightOf(const redis::ServerOptions& servers, const std::string& address) {
    for (std::size_t i = 0; i < servers.shardWeights.size(); ++i) {
        if (servers.endpoints.at(i).label() == address) {
            return servers.shardWeights[i];
        }
    }
    return 1;
}

} // namespace

Outcome instanceDown(const Evidence& evidence) {
    return alertCheck(evidence, AlertKind::Down);
}

Outcome writesRefused(const Evidence& evidence) {
    Outcome outcome = alertCheck(evidence, AlertKind::WritesRefused);
    (void)instancesWithInfo(evidence, outcome);
    return outcome;
}

Outcome dataLost(const Evidence& evidence) {
    Outcome outcome;
    std::set<std::string> named;
    for (const DataLoss& loss : evidence.losses.value()) {
        if (named.insert(loss.instance).second) {
            outcome.concerns.push_back(concernOfLosses(loss.instance, evidence.losses.value()).value());
        }
    }
    (void)instancesWithInfo(evidence, outcome);
    return outcome;
}

Outcome noPersistence(const Evidence& evidence) {
    Outcome outcome{.applies = !evidence.fleet.opening().snapshots};
    std::vector<std::string> exposed;
    for (const InstanceStatus* instance : instancesWithInfo(evidence, outcome)) {
        const auto answers = evidence.answers.find(instance->address);
        if (!outcome.applies || instance->role != redis::Role::Primary || instance->info->number("aof_enabled") == 1 ||
            instance->info->number("connected_slaves") > 0 || answers == evidence.answers.end()) {
            continue;
        }
        if (const Result<std::string>& savePoints = answers->second.savePoints; !savePoints.ok()) {
            outcome.gaps.push_back(savePoints.error().phrase());
        } else if (savePoints.value().empty()) {
            exposed.push_back(instance->address);
        }
    }
    if (!exposed.empty()) {
        outcome.concerns.push_back({Severity::Warning,
                                    words::losesAllAtRestart(std::ssize(exposed)),
                                    {words::savesNothing(someOf(exposed))},
                                    words::addPersistence});
    }
    return outcome;
}

Outcome abandonedKey(const Evidence& evidence) {
    Outcome outcome;
    const Census* census = censusIfAny(evidence, outcome);
    for (const InstanceCensus& instance : census != nullptr ? census->instances : std::vector<InstanceCensus>()) {
        std::vector<std::string> names;
        std::ranges::transform(instance.abandonedKeys, std::back_inserter(names),
                               [](const std::string& key) { return inQuotes(key); });
        if (!names.empty()) {
            outcome.concerns.push_back({Severity::Warning,
                                        words::abandonedKeys(std::ssize(names), instance.address),
                                        {someOf(names)},
                                        words::resumeToFree,
                                        instance.address,
                                        {},
                                        JobSpec{.kind = JobKind::Cleanup, .repair = true}});
        }
    }
    return outcome;
}

Outcome memoryPressure(const Evidence& evidence) {
    Outcome outcome = alertCheck(evidence, AlertKind::Memory);
    outcome.applies = std::ranges::any_of(instancesWithInfo(evidence, outcome), [](const InstanceStatus* instance) {
        return instance->maxBytes.has_value();
    });
    return outcome;
}

Outcome evicting(const Evidence& evidence) {
    Outcome outcome;
    for (const InstanceStatus* instance : instancesWithInfo(evidence, outcome)) {
        const std::int64_t evicted = instance->evictedKeys.value_or(0);
        if (evicted == 0) {
            continue;
        }
        const Phrase uptime = describeSpan(instance->uptime.value_or(std::chrono::seconds(0)));
        Concern concern = evictionConcern(*instance, evidence.thresholds,
                                          words::evictedSinceStart(evicted, instance->address, uptime));
        if (instance->usedRatio() < evidence.thresholds.memoryWarning) {
            concern = {Severity::Warning, concern.message, concern.evidence, words::hasRoomNow, instance->address};
        }
        outcome.concerns.push_back(std::move(concern));
    }
    return outcome;
}

Outcome evictionPolicy(const Evidence& evidence) {
    Outcome outcome;
    Groups armed;
    Groups dormant;
    for (const InstanceStatus* instance : instancesWithInfo(evidence, outcome)) {
        // Every key of a list has a lifetime, so the volatile policies spare none of them.
        const bool holdsCounts = instance->store == evidence.fleet.keyspace().storeOf(KeyKind::Counter);
        if (!instance->evictionPolicy) {
            outcome.gaps.push_back(words::policyHidden(instance->address));
        } else if (holdsCounts && instance->evictionPolicy != "noeviction") {
            (instance->maxBytes ? armed : dormant)[Phrase::verbatim(printable(*instance->evictionPolicy))].push_back(
                instance->address);
        }
    }
    const Phrase remedy = words::setNoEviction;
    if (!armed.empty()) {
        outcome.concerns.push_back(
            {Severity::Warning, words::willEvictCounts(membersOf(armed)), linesOf(armed), remedy});
    }
    if (!dormant.empty()) {
        outcome.concerns.push_back(
            {Severity::Info, words::wouldEvictCounts(membersOf(dormant)), linesOf(dormant), remedy});
    }
    return outcome;
}

Outcome idleTimeout(const Evidence& evidence) {
    Outcome outcome;
    const std::optional<Millis> pool = evidence.fleet.spec().poolIdle;
    Groups all;
    Groups hasty;
    bool anyCloses = false;
    eachAnswer(evidence, outcome, &Answers::idleTimeout, [&](const std::string& address, std::chrono::seconds timeout) {
        const bool closes = timeout.count() > 0;
        const Phrase setting = words::timeoutIs(timeout.count(), closes ? describeSpan(timeout) : words::neverCloses);
        all[setting].push_back(address);
        anyCloses = anyCloses || closes;
        if (closes && timeout < pool) {
            hasty[setting].push_back(address);
        }
    });
    const Phrase remedy = words::setNoTimeout;
    if (pool && !hasty.empty()) {
        std::vector<Phrase> lines = linesOf(all);
        lines.push_back(words::poolOutlastsTimeout(formatDuration(*pool)));
        outcome.concerns.push_back({Severity::Warning, words::closesIdleTooSoon(membersOf(hasty)), lines, remedy});
    } else if (all.size() > 1) {
        outcome.concerns.push_back({Severity::Warning, words::timeoutsDiffer, linesOf(all), remedy});
    } else if (anyCloses && !pool) {
        outcome.gaps.push_back(words::poolIdleUnknown(all.begin()->first));
    }
    return outcome;
}

Outcome mixedVersions(const Evidence& evidence) {
    Outcome outcome{.applies = evidence.status.instances.size() > 1};
    std::map<StoreKind, Groups> stores;
    for (const InstanceStatus* instance : instancesWithInfo(evidence, outcome)) {
        stores[instance->store]
              [instance->product ? Phrase::verbatim(printable(*instance->product)) : words::unknownVersion]
                  .push_back(instance->address);
    }
    for (const auto& [store, versions] : stores) {
        if (versions.size() > 1) {
            outcome.concerns.push_back(
                {Severity::Warning,
                 (store == StoreKind::Main ? words::mixedVersions : words::mixedCounterVersions)(std::ssize(versions)),
                 linesOf(versions), words::alignVersions});
        }
    }
    return outcome;
}

Outcome openSlot(const Evidence& evidence) {
    const auto isCluster = [&](StoreKind store) {
        return evidence.fleet.keyspace().client(store).mode() == redis::Mode::Cluster;
    };
    Outcome outcome{.applies = std::ranges::any_of(evidence.fleet.keyspace().stores(), isCluster)};
    if (!outcome.applies) {
        return outcome;
    }
    std::set<std::string> slots;
    std::vector<Phrase> lines;
    eachAnswer(evidence, outcome, &Answers::clusterNodes, [&](const std::string& address, const std::string& nodes) {
        // A node marks its own open slots, as "[93->-id]" for one that is leaving and "[93-<-id]" for one arriving.
        std::map<bool, std::vector<std::string>> open;
        for (const std::string_view line : split(nodes, '\n')) {
            for (const std::string_view word : split(line, ' ')) {
                if (word.starts_with('[') && (word.find("->-") != word.npos || word.find("-<-") != word.npos)) {
                    const std::string slot = printable(word.substr(1, word.find('-') - 1));
                    open[word.find("->-") != word.npos].push_back(slot);
                    slots.insert(slot);
                }
            }
        }
        for (const auto& [leaving, numbers] : open) {
            lines.push_back((leaving ? words::migratingSlot : words::importingSlot)(address, someOf(numbers)));
        }
    });
    if (!slots.empty()) {
        outcome.concerns.push_back(
            {Severity::Warning, words::openSlots(std::ssize(slots)), lines, words::finishResharding});
    }
    return outcome;
}

Outcome shardSkew(const Evidence& evidence) {
    constexpr double skewed = 1.5; // A ring of 160 points a shard is uneven by a fifth at most.
    constexpr double leastExcess = 256 * 1024;
    Outcome outcome;
    const Census* census = censusIfAny(evidence, outcome);
    if (census == nullptr || census->cancelled || !census->failures.empty()) {
        return outcome;
    }
    const redis::ServerOptions& servers = evidence.fleet.config().servers;
    std::vector<InstanceCensus> shards = census->instances;
    std::erase_if(shards, [&](const InstanceCensus& shard) {
        return std::ranges::none_of(evidence.status.instances, [&](const InstanceStatus& instance) {
            return instance.address == shard.address && instance.store == StoreKind::Main;
        });
    });
    outcome.applies = shards.size() > 1;
    double allBytes = 0;
    double allWeight = 0;
    for (const InstanceCensus& shard : shards) {
        allBytes += static_cast<double>(shard.unread.bytes);
        allWeight += weightOf(servers, shard.address);
    }
    for (const InstanceCensus& shard : outcome.applies ? shards : std::vector<InstanceCensus>()) {
        const auto bytes = static_cast<double>(shard.unread.bytes);
        const double weight = weightOf(servers, shard.address);
        const double usual = (allBytes - bytes) / (allWeight - weight) * weight;
        if (bytes < usual * skewed || bytes - usual < leastExcess) {
            continue;
        }
        const Selection there{.instances = {shard.address}};
        std::vector<Phrase> lines{words::shardBytes(formatBytes(shard.unread.bytes), formatBytes(std::llround(usual)))};
        for (const UserTotal& user : biggestUsers(*census, there, 3)) {
            lines.push_back(words::userBytes(inQuotes(user.user), formatBytes(user.share.bytes)));
        }
        outcome.concerns.push_back(
            {Severity::Warning, words::shardSkewed(shard.address), lines, words::evenOutShards, shard.address, there});
    }
    return outcome;
}

} // namespace unread::ops::checks

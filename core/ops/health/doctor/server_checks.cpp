#include "fleetfile/duration.h"
#include "ops/health/alerts/service_conditions.h"
#include "ops/health/doctor/checks.h"
#include "ops/lists/census/census_query.h"
#include "ops/support/format.h"
#include "words/common.h"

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
void eachAnswer(const Evidence& evidence, CheckResult& outcome, Result<Value> Answers::*question, const Use& use) {
    for (const InstanceStatus& instance : evidence.status.instances) {
        const auto answers = evidence.answers.find(instance.address);
        if (answers == evidence.answers.end()) {
            outcome.gaps.emplace_back(instance.problem ? instance.problem->phrase()
                                                       : WORDING("isNotUp", "%1 is not up")(instance.address));
        } else if (const Result<Value>& answer = answers->second.*question; answer.ok()) {
            use(instance.address, answer.value());
        } else {
            outcome.gaps.emplace_back(answer.error().phrase());
        }
    }
}

/// The instances for which that alert's condition holds now.
CheckResult alertCheck(const Evidence& evidence, AlertKind kind) {
    CheckResult outcome;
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

CheckResult instanceDown(const Evidence& evidence) {
    return alertCheck(evidence, AlertKind::Down);
}

CheckResult writesRefused(const Evidence& evidence) {
    CheckResult outcome = alertCheck(evidence, AlertKind::WritesRefused);
    (void)instancesWithInfo(evidence, outcome);
    return outcome;
}

CheckResult dataLost(const Evidence& evidence) {
    CheckResult outcome;
    std::set<std::string> named;
    const std::vector<InstanceStatus> all = evidence.status.withOtherFleet();
    for (const DataLoss& loss : evidence.losses.value()) {
        if (named.insert(loss.instance).second) {
            const auto status = std::ranges::find(all, loss.instance, &InstanceStatus::address);
            outcome.concerns.push_back(
                concernOfLosses(loss.instance, evidence.losses.value(), status != all.end() ? &*status : nullptr)
                    .value());
        }
    }
    (void)instancesWithInfo(evidence, outcome);
    return outcome;
}

CheckResult wrongBadges(const Evidence& evidence) {
    CheckResult outcome{.applies = !evidence.fleet.resolution().snapshots};
    const Timestamp now = systemTime();
    if (!evidence.audit || now - evidence.audit->time > auditHolds) {
        outcome.gaps.insert(outcome.gaps.end(), outcome.applies ? 1 : 0, words::badgesUnchecked());
    } else if (auto concern = concernOfAudit(*evidence.audit, evidence.thresholds, now)) {
        outcome.concerns.push_back(std::move(*concern));
    }
    return outcome;
}

CheckResult noPersistence(const Evidence& evidence) {
    CheckResult outcome{.applies = !evidence.fleet.resolution().snapshots};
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
        outcome.concerns.push_back(
            {Severity::Warning,
             PLURAL("losesAllAtRestart", "%n primary would lose all its lists at a restart",
                    "%n primaries would lose all their lists at a restart")(std::ssize(exposed)),
             {WORDING("savesNothing", "No snapshots, no append-only file and no replica: %1")(someOf(exposed))},
             WORDING("addPersistence", "Turn on appendonly or save, or give each a replica that can take over.")});
    }
    return outcome;
}

CheckResult abandonedKey(const Evidence& evidence) {
    CheckResult outcome;
    const Census* census = censusIfAny(evidence, outcome);
    for (const InstanceCensus& instance : census != nullptr ? census->instances : std::vector<InstanceCensus>()) {
        std::vector<std::string> names;
        std::ranges::transform(instance.abandonedKeys, std::back_inserter(names),
                               [](const std::string& key) { return inQuotes(key); });
        if (!names.empty()) {
            outcome.concerns.push_back(
                {Severity::Warning,
                 PLURAL("abandonedKeys", "%1 has %n temporary key of a job that was killed",
                        "%1 has %n temporary keys of a job that was killed")(std::ssize(names), instance.address),
                 {someOf(names)},
                 WORDING("resumeToFree", "Resuming or undoing that job frees the memory, and so does any job that "
                                         "scans, such as a repair."),
                 instance.address,
                 {},
                 JobSpec{.kind = JobKind::Cleanup, .repair = true}});
        }
    }
    return outcome;
}

CheckResult memoryPressure(const Evidence& evidence) {
    CheckResult outcome = alertCheck(evidence, AlertKind::Memory);
    outcome.applies = std::ranges::any_of(instancesWithInfo(evidence, outcome), [](const InstanceStatus* instance) {
        return instance->maxBytes.has_value();
    });
    return outcome;
}

CheckResult evicting(const Evidence& evidence) {
    CheckResult outcome;
    for (const InstanceStatus* instance : instancesWithInfo(evidence, outcome)) {
        const std::int64_t evicted = instance->evictedKeys.value_or(0);
        if (evicted == 0) {
            continue;
        }
        const Phrase uptime = describeSpan(instance->uptime.value_or(std::chrono::seconds(0)));
        Concern concern = evictionConcern(
            *instance, evidence.thresholds,
            PLURAL("evictedSinceStart", "%1 evicted %n key in the %2 since it started",
                   "%1 evicted %n keys in the %2 since it started")(evicted, instance->address, uptime));
        if (instance->usedRatio() < evidence.thresholds.memoryWarning) {
            concern = {Severity::Warning, concern.message, concern.evidence,
                       WORDING("hasRoomNow", "It has room now. Repair its badges, and then acknowledge this finding."),
                       instance->address};
        }
        concern.mark = evicted;
        outcome.concerns.push_back(std::move(concern));
    }
    return outcome;
}

CheckResult evictionPolicy(const Evidence& evidence) {
    CheckResult outcome;
    Groups armed;
    Groups dormant;
    for (const InstanceStatus* instance : instancesWithInfo(evidence, outcome)) {
        // Every key of a list has a lifetime, so the volatile policies spare none of them.
        const bool holdsCounts = instance->store == evidence.fleet.keyspace().storeOf(KeyKind::Counter);
        if (!instance->evictionPolicy) {
            outcome.gaps.push_back(
                WORDING("policyHidden", "%1 does not reveal its eviction policy")(instance->address));
        } else if (holdsCounts && instance->evictionPolicy != "noeviction") {
            (instance->maxBytes ? armed : dormant)[Phrase::verbatim(printable(*instance->evictionPolicy))].push_back(
                instance->address);
        }
    }
    const Phrase remedy =
        WORDING("setNoEviction",
                "Set maxmemory-policy to noeviction, so that a full server refuses new messages and keeps every badge, "
                "and let the cleanup rule make room. Or keep the counters in a store of their own.");
    if (!armed.empty()) {
        outcome.concerns.push_back(
            {Severity::Warning,
             WORDING("willEvictCounts",
                     "At the memory limit, %1 will evict counts, and badges vanish")(membersOf(armed)),
             linesOf(armed), remedy});
    }
    if (!dormant.empty()) {
        outcome.concerns.push_back(
            {Severity::Info,
             WORDING("wouldEvictCounts", "%1 would evict counts if given a memory limit")(membersOf(dormant)),
             linesOf(dormant), remedy});
    }
    return outcome;
}

CheckResult idleTimeout(const Evidence& evidence) {
    CheckResult outcome;
    const std::optional<Millis> pool = evidence.fleet.spec().poolIdle;
    Groups all;
    Groups hasty;
    bool anyCloses = false;
    eachAnswer(evidence, outcome, &Answers::idleTimeout, [&](const std::string& address, std::chrono::seconds timeout) {
        const bool closes = timeout.count() > 0;
        const Phrase setting = WORDING("timeoutIs", "timeout %1 (%2)")(
            timeout.count(), closes ? describeSpan(timeout) : WORDING("neverCloses", "never"));
        all[setting].push_back(address);
        anyCloses = anyCloses || closes;
        if (closes && timeout < pool) {
            hasty[setting].push_back(address);
        }
    });
    const Phrase remedy =
        WORDING("setNoTimeout", "Set timeout to 0 on every server, with CONFIG SET and in its configuration file, or "
                                "make the service's pool drop idle connections sooner than any server does.");
    if (pool && !hasty.empty()) {
        std::vector<Phrase> lines = linesOf(all);
        lines.push_back(WORDING(
            "poolOutlastsTimeout",
            "clients.pool_idle is %1, so the pool hands out closed connections, and calls fail with a broken pipe.")(
            formatDuration(*pool)));
        outcome.concerns.push_back(
            {Severity::Warning,
             WORDING("closesIdleTooSoon",
                     "Idle connections are closed by %1 before the pool drops them")(membersOf(hasty)),
             lines, remedy});
    } else if (all.size() > 1) {
        outcome.concerns.push_back(
            {Severity::Warning, WORDING("timeoutsDiffer", "The servers close idle connections after different times"),
             linesOf(all), remedy});
    } else if (anyCloses && !pool) {
        outcome.gaps.push_back(WORDING(
            "poolIdleUnknown",
            "The servers have %1, and the fleet file has no clients.pool_idle to compare it with")(all.begin()->first));
    }
    return outcome;
}

CheckResult mixedVersions(const Evidence& evidence) {
    CheckResult outcome{.applies = evidence.status.instances.size() > 1};
    std::map<StoreKind, Groups> stores;
    for (const InstanceStatus* instance : instancesWithInfo(evidence, outcome)) {
        stores[instance->store][instance->product ? Phrase::verbatim(printable(*instance->product))
                                                  : WORDING("unknownVersion", "an unknown version")]
            .push_back(instance->address);
    }
    for (const auto& [store, versions] : stores) {
        if (versions.size() > 1) {
            constexpr auto mixedVersions = PLURAL("mixedVersions", "The servers run %n different version",
                                                  "The servers run %n different versions");
            constexpr auto mixedCounterVersions =
                PLURAL("mixedCounterVersions", "The counter store's servers run %n different version",
                       "The counter store's servers run %n different versions");
            outcome.concerns.push_back(
                {Severity::Warning,
                 (store == StoreKind::Main ? mixedVersions : mixedCounterVersions)(std::ssize(versions)),
                 linesOf(versions),
                 WORDING("alignVersions", "Bring them to one version. Defaults and memory use differ between versions, "
                                          "so some users meet faults that others never do.")});
        }
    }
    return outcome;
}

CheckResult openSlot(const Evidence& evidence) {
    const auto isCluster = [&](StoreKind store) {
        return evidence.fleet.keyspace().client(store).mode() == redis::Mode::Cluster;
    };
    CheckResult outcome{.applies = std::ranges::any_of(evidence.fleet.keyspace().stores(), isCluster)};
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
            lines.push_back((leaving ? WORDING("migratingSlot", "%1 is migrating slot %2")
                                     : WORDING("importingSlot", "%1 is importing slot %2"))(address, someOf(numbers)));
        }
    });
    if (!slots.empty()) {
        outcome.concerns.push_back(
            {Severity::Warning,
             PLURAL("openSlots", "%n cluster slot left migrating",
                    "%n cluster slots left migrating")(std::ssize(slots)),
             lines,
             WORDING("finishResharding", "Calls for the users in an open slot wait, and can fail. Unless a resharding "
                                         "is under way, finish the move with redis-cli --cluster fix.")});
    }
    return outcome;
}

CheckResult shardSkew(const Evidence& evidence) {
    constexpr double skewed = 1.5; // A ring of 160 points a shard is uneven by a fifth at most.
    constexpr double leastExcess = 256 * 1024;
    CheckResult outcome;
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
        std::vector<Phrase> lines{WORDING("shardBytes", "Its lists take %1, against %2 for each of the others.")(
            formatBytes(shard.unread.bytes), formatBytes(std::llround(usual)))};
        for (const UserTotal& user : biggestUsers(*census, there, 3)) {
            lines.push_back(
                WORDING("userBytes", "User %1 takes %2.")(inQuotes(user.user), formatBytes(user.share.bytes)));
        }
        outcome.concerns.push_back(
            {Severity::Warning, WORDING("shardSkewed", "%1 holds far more than its share")(shard.address), lines,
             WORDING("evenOutShards", "It will fill early. If a few users cause this, migrate them to a bounded "
                                      "scheme; if not, check the ring's weights or the cluster's slots."),
             shard.address, there});
    }
    return outcome;
}

} // namespace unread::ops::checks

#include "fleetfile/duration.h"
#include "ops/health/alerts/conditions.h"
#include "ops/health/doctor/checks.h"
#include "ops/lists/census/census_query.h"
#include "ops/support/format.h"

#include <algorithm>
#include <numeric>

namespace unread::ops::checks {
namespace {

/// Addresses, by something that they have in common.
using Groups = std::map<std::string, std::vector<std::string>>;

std::vector<std::string> linesOf(const Groups& groups) {
    std::vector<std::string> lines;
    for (const auto& [trait, addresses] : groups) {
        lines.push_back(trait + ": " + someOf(addresses));
    }
    return lines;
}

/// "10.0.0.1:6379", or "4 instances".
std::string membersOf(const Groups& groups) {
    std::int64_t count = 0;
    for (const auto& [trait, addresses] : groups) {
        count += std::ssize(addresses);
    }
    return count == 1 ? groups.begin()->second.front() : formatCount(count, "instance");
}

/// Calls `use(address, value)` for each instance that answered that question. The others become gaps.
template <class Value, class Use>
void eachAnswer(const Evidence& evidence, Outcome& outcome, Result<Value> Answers::*question, const Use& use) {
    for (const InstanceStatus& instance : evidence.status.instances) {
        const auto answers = evidence.answers.find(instance.address);
        if (answers == evidence.answers.end()) {
            outcome.gaps.emplace_back(instance.problem ? instance.problem->what() : instance.address + " is not up");
        } else if (const Result<Value>& answer = answers->second.*question; answer.ok()) {
            use(instance.address, answer.value());
        } else {
            outcome.gaps.emplace_back(answer.error().what());
        }
    }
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
    Outcome outcome;
    for (const InstanceStatus& instance : evidence.status.instances) {
        if (auto concern = downConcern(instance)) {
            outcome.concerns.push_back(std::move(*concern));
        }
    }
    return outcome;
}

Outcome writesRefused(const Evidence& evidence) {
    Outcome outcome;
    (void)informed(evidence, outcome);
    for (const InstanceStatus& instance : evidence.status.instances) {
        if (auto concern = writesRefusedConcern(instance)) {
            outcome.concerns.push_back(std::move(*concern));
        }
    }
    return outcome;
}

Outcome abandonedKey(const Evidence& evidence) {
    Outcome outcome;
    const Census* census = scanned(evidence, outcome);
    for (const InstanceCensus& instance : census != nullptr ? census->instances : std::vector<InstanceCensus>()) {
        std::vector<std::string> names;
        std::ranges::transform(instance.abandonedKeys, std::back_inserter(names),
                               [](const std::string& key) { return inQuotes(key); });
        if (!names.empty()) {
            outcome.concerns.push_back(
                {Severity::Warning,
                 instance.address + " has " + formatCount(std::ssize(names), "temporary key") +
                     " of a job that was killed",
                 {someOf(names)},
                 "Resuming or undoing that job frees the memory, and so does any job that scans, such as a repair.",
                 instance.address,
                 {},
                 JobSpec{.kind = JobKind::Cleanup, .repair = true}});
        }
    }
    return outcome;
}

Outcome memoryPressure(const Evidence& evidence) {
    Outcome outcome{.applies = false};
    for (const InstanceStatus* instance : informed(evidence, outcome)) {
        outcome.applies = outcome.applies || instance->maxBytes;
        if (auto concern = memoryConcern(*instance, evidence.thresholds);
            concern && instance->role == redis::Role::Primary) {
            outcome.concerns.push_back(std::move(*concern));
        }
    }
    return outcome;
}

Outcome evicting(const Evidence& evidence) {
    Outcome outcome;
    for (const InstanceStatus* instance : informed(evidence, outcome)) {
        const std::int64_t evicted = instance->evictedKeys.value_or(0);
        if (evicted == 0) {
            continue;
        }
        const std::string period =
            "in the " + formatSpan(instance->uptime.value_or(std::chrono::seconds(0))) + " since it started";
        Concern concern = evictionConcern(*instance, evidence.thresholds, evicted, period);
        if (instance->usedRatio() < evidence.thresholds.memoryWarning) {
            concern = {Severity::Warning, concern.message, concern.evidence,
                       "It has room now. See to any stuck badges, and then CONFIG RESETSTAT ends this finding.",
                       instance->address};
        }
        outcome.concerns.push_back(std::move(concern));
    }
    return outcome;
}

Outcome evictionPolicy(const Evidence& evidence) {
    Outcome outcome;
    Groups armed;
    Groups dormant;
    for (const InstanceStatus* instance : informed(evidence, outcome)) {
        // Every key of a list has a lifetime, so the volatile policies spare none of them.
        const bool holdsCounts = instance->store == evidence.fleet.keyspace().storeOf(KeyKind::Counter);
        if (!instance->evictionPolicy) {
            outcome.gaps.push_back(instance->address + " does not reveal its eviction policy");
        } else if (holdsCounts && instance->evictionPolicy != "noeviction") {
            (instance->maxBytes ? armed : dormant)[printable(*instance->evictionPolicy)].push_back(instance->address);
        }
    }
    const std::string remedy = "Set maxmemory-policy to noeviction, so that a full server refuses new messages and "
                               "keeps every badge, and let the cleanup rule make room. Or keep the counters in a "
                               "store of their own.";
    if (!armed.empty()) {
        outcome.concerns.push_back(
            {Severity::Warning, "At the memory limit, " + membersOf(armed) + " will evict counts, and badges vanish",
             linesOf(armed), remedy});
    }
    if (!dormant.empty()) {
        outcome.concerns.push_back({Severity::Info, membersOf(dormant) + " would evict counts if given a memory limit",
                                    linesOf(dormant), remedy});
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
        const std::string setting =
            "timeout " + std::to_string(timeout.count()) + " (" + (closes ? formatSpan(timeout) : "never") + ")";
        all[setting].push_back(address);
        anyCloses = anyCloses || closes;
        if (closes && timeout < pool) {
            hasty[setting].push_back(address);
        }
    });
    const std::string remedy = "Set timeout to 0 on every server, with CONFIG SET and in its configuration file, or "
                               "make the service's pool drop idle connections sooner than any server does.";
    if (pool && !hasty.empty()) {
        std::vector<std::string> lines = linesOf(all);
        lines.push_back("clients.pool_idle is " + formatDuration(*pool) +
                        ", so the pool hands out closed connections, and calls fail with a broken pipe.");
        outcome.concerns.push_back(
            {Severity::Warning, "Idle connections are closed by " + membersOf(hasty) + " before the pool drops them",
             lines, remedy});
    } else if (all.size() > 1) {
        outcome.concerns.push_back(
            {Severity::Warning, "The servers close idle connections after different times", linesOf(all), remedy});
    } else if (anyCloses && !pool) {
        outcome.gaps.push_back("The servers have " + all.begin()->first +
                               ", and the fleet file has no clients.pool_idle to compare it with");
    }
    return outcome;
}

Outcome mixedVersions(const Evidence& evidence) {
    Outcome outcome{.applies = evidence.status.instances.size() > 1};
    std::map<StoreKind, Groups> stores;
    for (const InstanceStatus* instance : informed(evidence, outcome)) {
        stores[instance->store][printable(instance->product.value_or("an unknown version"))].push_back(
            instance->address);
    }
    for (const auto& [store, versions] : stores) {
        if (versions.size() > 1) {
            outcome.concerns.push_back(
                {Severity::Warning,
                 std::string(store == StoreKind::Main ? "The servers" : "The counter store's servers") + " run " +
                     formatCount(std::ssize(versions), "different version"),
                 linesOf(versions),
                 "Bring them to one version. Defaults and memory use differ between versions, so some users meet "
                 "faults that others never do."});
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
    std::vector<std::string> lines;
    eachAnswer(evidence, outcome, &Answers::clusterNodes, [&](const std::string& address, const std::string& nodes) {
        // A node marks its own open slots, as "[93->-id]" for one that is leaving and "[93-<-id]" for one arriving.
        std::map<std::string, std::vector<std::string>> open;
        for (const std::string_view line : split(nodes, '\n')) {
            for (const std::string_view word : split(line, ' ')) {
                if (word.starts_with('[') && (word.find("->-") != word.npos || word.find("-<-") != word.npos)) {
                    const std::string slot = printable(word.substr(1, word.find('-') - 1));
                    open[word.find("->-") != word.npos ? " is migrating slot " : " is importing slot "].push_back(slot);
                    slots.insert(slot);
                }
            }
        }
        for (const auto& [verb, numbers] : open) {
            lines.push_back(address + verb + someOf(numbers));
        }
    });
    if (!slots.empty()) {
        outcome.concerns.push_back({Severity::Warning,
                                    formatCount(std::ssize(slots), "cluster slot") + " left migrating", lines,
                                    "Calls for the users in an open slot wait, and can fail. Unless a resharding is "
                                    "under way, finish the move with redis-cli --cluster fix."});
    }
    return outcome;
}

Outcome shardSkew(const Evidence& evidence) {
    constexpr double skewed = 1.5; // A ring of 160 points a shard is uneven by a fifth at most.
    constexpr double leastExcess = 256 * 1024;
    Outcome outcome;
    const Census* census = scanned(evidence, outcome);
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
        std::vector<std::string> lines{"Its lists take " + formatBytes(shard.unread.bytes) + ", against " +
                                       formatBytes(std::llround(usual)) + " for each of the others."};
        for (const UserTotal& user : biggestUsers(*census, there, 3)) {
            lines.push_back("User " + inQuotes(user.user) + " takes " + formatBytes(user.share.bytes) + ".");
        }
        outcome.concerns.push_back({Severity::Warning, shard.address + " holds far more than its share", lines,
                                    "It will fill early. If a few users cause this, migrate them to a bounded scheme; "
                                    "if not, check the ring's weights or the cluster's slots.",
                                    shard.address, there});
    }
    return outcome;
}

} // namespace unread::ops::checks

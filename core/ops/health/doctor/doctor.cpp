#include "ops/health/doctor/doctor.h"

#include "ops/health/doctor/checks.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

struct Check {
    std::string_view name;
    words::Wording<0> subject;
    checks::CheckResult (*run)(const checks::Evidence&);
};

constexpr std::array allChecks{
    Check{"instance-down", WORDING("instanceDownCheck", "Instances that do not answer"), checks::instanceDown},
    Check{"writes-refused", WORDING("writesRefusedCheck", "Instances that refuse writes"), checks::writesRefused},
    Check{"data-lost", WORDING("dataLostCheck", "Instances that have lost their lists"), checks::dataLost},
    Check{"wrong-badges", WORDING("wrongBadgesCheck", "Badges unlike the database's"), checks::wrongBadges},
    Check{"no-persistence", WORDING("noPersistenceCheck", "Primaries that keep no copy"), checks::noPersistence},
    Check{"memory-pressure", WORDING("memoryPressureCheck", "Memory near its limit"), checks::memoryPressure},
    Check{"evicting", WORDING("evictingCheck", "Keys lost to eviction"), checks::evicting},
    Check{"eviction-policy", WORDING("evictionPolicyCheck", "A policy that can evict counts"), checks::evictionPolicy},
    Check{"idle-timeout", WORDING("idleTimeoutCheck", "Idle connections closed too soon"), checks::idleTimeout},
    Check{"mixed-versions", WORDING("mixedVersionsCheck", "Different server versions"), checks::mixedVersions},
    Check{"open-slot", WORDING("openSlotCheck", "Cluster slots left migrating"), checks::openSlot},
    Check{"shard-skew", WORDING("shardSkewCheck", "Far more data on one instance"), checks::shardSkew},
    Check{"abandoned-key", WORDING("abandonedKeyCheck", "Temporary keys of killed jobs"), checks::abandonedKey},
    Check{"big-set", WORDING("bigSetCheck", "Sets far beyond the badge's cap"), checks::bigSet},
    Check{"overfull-filter", WORDING("overfullFilterCheck", "Filters too full to see new ids"), checks::overfullFilter},
    Check{"filter-geometry", WORDING("filterGeometryCheck", "Filters unlike the settings"), checks::filterGeometry},
    Check{"stuck-badge", WORDING("stuckBadgeCheck", "Ids remembered, count lost"), checks::stuckBadge},
    Check{"no-expiry", WORDING("noExpiryCheck", "Lists that never expire"), checks::noExpiry},
    Check{"misplaced-list", WORDING("misplacedListCheck", "Lists where the ring does not look"), checks::misplacedList},
    Check{"damaged-list", WORDING("damagedListCheck", "Wrong types and damaged values"), checks::damagedList},
    Check{"bad-counter", WORDING("badCounterCheck", "Counters below zero"), checks::badCounter},
    Check{"leftover-writer", WORDING("leftoverWriterCheck", "An old writer still starting sets"),
          checks::leftoverWriter},
    Check{"settings-mismatch", WORDING("settingsMismatchCheck", "Settings unlike the service's"),
          checks::settingsMismatch},
    Check{"lost-record", WORDING("lostRecordCheck", "Shards without the fleet's record"), checks::lostRecord},
    Check{"wrong-ring", WORDING("wrongRingCheck", "Shards or a ring unlike the service's"), checks::wrongRing},
    Check{"no-lists", WORDING("noListsCheck", "Lists that the settings do not match"), checks::noLists},
    Check{"unknown-type", WORDING("unknownTypeCheck", "Types that the settings lack"), checks::unknownType},
    Check{"encoded-ids", WORDING("encodedIdsCheck", "Ids stored in another encoding"), checks::encodedIds},
    Check{"times-ignored", WORDING("timesIgnoredCheck", "Times that the scheme ignores"), checks::timesIgnored},
};

checks::Answers ask(Fleet& fleet, const InstanceStatus& instance) {
    const auto node = [&]() -> redis::Node& { return fleet.instance(instance.address); };
    return {attempt([&] {
                const auto seconds =
                    parseNumber<std::int64_t>(node().call({"CONFIG", "GET", "timeout"}).field("timeout").value_or(""));
                if (!seconds) {
                    throw Error(ErrorKind::Denied,
                                WORDING("timeoutHidden", "%1 does not reveal its timeout setting")(instance.address));
                }
                return std::chrono::seconds(*seconds);
            }),
            attempt([&] { return readSlowLog(node()); }), attempt([&] {
                const bool owner = instance.role == redis::Role::Primary &&
                                   fleet.keyspace().client(instance.store).mode() == redis::Mode::Cluster;
                return owner ? node().call({"CLUSTER", "NODES"}).text() : std::string();
            }),
            attempt([&] {
                return node().call({"CONFIG", "GET", "save"}).field("save").value_or("");
            })};
}

std::map<std::string, checks::Answers> askAll(Fleet& fleet, const FleetStatus& status) {
    std::map<std::string, checks::Answers> answers;
    std::mutex mutex;
    inParallel(status.instances.size(), [&](std::size_t i) {
        if (const InstanceStatus& instance = status.instances[i]; instance.answers()) {
            checks::Answers given = ask(fleet, instance);
            const std::lock_guard lock(mutex);
            answers.emplace(instance.address, std::move(given));
        }
    });
    return answers;
}

/// One finding for each group of checks that had the same gaps.
std::vector<DoctorFinding> gapFindings(const std::vector<CheckResult>& results) {
    std::vector<std::pair<std::vector<Phrase>, std::vector<std::string>>> groups;
    for (const CheckResult& result : results) {
        if (const auto same = std::ranges::find(groups, result.gaps, [](const auto& group) { return group.first; });
            same != groups.end()) {
            same->second.push_back(result.name);
        } else if (!result.gaps.empty()) {
            groups.push_back({result.gaps, {result.name}});
        }
    }
    std::vector<DoctorFinding> findings;
    for (const auto& [gaps, names] : groups) {
        if (gaps.front() == words::badgesUnchecked()) {
            findings.push_back(
                {"wrong-badges",
                 {.severity = Severity::Info,
                  .message = gaps.front(),
                  .remedy = WORDING("checkBadges", "Only the service's database knows what is unread. Save "
                                                   "its connection, or audit against an export."),
                  .fix = JobSpec{.kind = JobKind::Audit}}});
            continue;
        }
        findings.push_back(
            {"not-checked",
             {Severity::Info, WORDING("notCheckedInFull", "Could not run in full: %1")(someOf(names)), gaps,
              WORDING("checkAgain", "Such faults may be there unseen. Remove the cause and check again.")}});
    }
    return findings;
}

} // namespace

std::vector<const InstanceStatus*> checks::instancesWithInfo(const Evidence& evidence, CheckResult& outcome) {
    std::vector<const InstanceStatus*> instances;
    for (const InstanceStatus& instance : evidence.status.instances) {
        if (instance.info) {
            instances.push_back(&instance);
        } else {
            outcome.gaps.emplace_back(instance.problem ? instance.problem->phrase()
                                                       : WORDING("gaveNoInfo", "%1 gave no INFO")(instance.address));
        }
    }
    return instances;
}

const Census* checks::censusIfAny(const Evidence& evidence, CheckResult& outcome) {
    if (!evidence.census.ok()) {
        outcome.gaps.emplace_back(evidence.census.error().phrase());
        return nullptr;
    }
    const Census& census = *evidence.census.value();
    for (const Error& failure : census.failures) {
        outcome.gaps.emplace_back(failure.phrase());
    }
    if (census.countersUnscanned) {
        outcome.gaps.emplace_back(
            WORDING("countersBehindProxy",
                    "The counter store is behind a proxy, so lists that have only a counter were not seen"));
    }
    if (census.sampled || census.cancelled) {
        constexpr auto censusStopped =
            PLURAL("censusStopped", "The census was stopped after %n list", "The census was stopped after %n lists");
        constexpr auto censusSampled =
            PLURAL("censusSampled", "The census was a sample of %n list", "The census was a sample of %n lists");
        outcome.gaps.push_back((census.cancelled ? censusStopped : censusSampled)(std::ssize(census.table)));
    }
    return &census;
}

bool Diagnosis::critical() const {
    return !findings.empty() && findings.front().concern.severity == Severity::Critical &&
           !findings.front().concern.silence;
}

void Diagnosis::applySilences(std::span<const Silence> silences, Timestamp now) {
    for (auto& [check, concern] : findings) {
        concern.applySilences(check, silences, now);
    }
    std::ranges::stable_sort(findings, std::greater(), [](const DoctorFinding& finding) {
        return std::pair(!finding.concern.silence, finding.concern.severity);
    });
}

std::vector<std::string_view> checkNames() {
    std::vector<std::string_view> names;
    std::ranges::transform(allChecks, std::back_inserter(names), &Check::name);
    return names;
}

Concern Diagnosis::remedied(Concern alert) const {
    const auto found = alert.needsRoom && alert.lists ? freeable.find(alert.lists->instances.front()) : freeable.end();
    if (found == freeable.end()) {
        return alert;
    }
    const auto& memory = found->second;
    alert = memory ? memory->appliedTo(std::move(alert)) : alert;
    alert.needsRoom = false;
    return alert;
}

Diagnosis diagnose(Fleet& fleet, const Result<std::shared_ptr<const Census>>& census, const Thresholds& thresholds,
                   const std::stop_token& stop, std::span<const Alert> alerts, const Past& past) {
    const FleetStatus status = readFullStatus(fleet);
    FleetCheck settings = checkFleet(fleet, Write::Keys);
    settings.add(census.ok() ? census.value()->mismatches : std::vector<Mismatch>());
    const checks::Evidence evidence{
        fleet,
        thresholds,
        status,
        askAll(fleet, status),
        census,
        stop,
        std::move(settings),
        attempt([&] { return past.findLosses ? past.findLosses(status) : std::vector<DataLoss>(); }),
        past.audit};
    Diagnosis diagnosis{.time = systemTime()};
    if (census.ok()) {
        diagnosis.censusTime = census.value()->takenAt;
    }
    const auto lookForRoom = [&](const Concern& concern) {
        if (concern.needsRoom && concern.lists && !diagnosis.freeable.contains(concern.lists->instances.front())) {
            const std::string& instance = concern.lists->instances.front();
            diagnosis.freeable[instance] =
                census.ok() ? findFreeableMemory(*census.value(), fleet.keyspace(), instance) : std::nullopt;
        }
    };
    std::ranges::for_each(alerts, lookForRoom, &Alert::concern);
    for (const Check& check : allChecks) {
        const auto ran = attempt([&] { return check.run(evidence); });
        if (stop.stop_requested()) {
            throw Error(ErrorKind::Cancelled, WORDING("checksCancelled", "the checks were cancelled"));
        }
        const checks::CheckResult outcome =
            ran.ok() ? ran.value() : checks::CheckResult{.gaps = {ran.error().phrase()}};
        const CheckState state = !outcome.concerns.empty() ? CheckState::Found
                                 : !outcome.gaps.empty()   ? CheckState::Incomplete
                                 : outcome.applies         ? CheckState::Passed
                                                           : CheckState::NotApplicable;
        diagnosis.checks.push_back({std::string(check.name), check.subject, state, outcome.gaps});
        for (Concern concern : outcome.concerns) {
            if (concern.fix && !concern.needsRoom && fleet.config().shape() && !traitsOf(*concern.fix).takesShapes) {
                concern.remedy = WORDING("onlyServiceMends", "Only the service's own code changes these lists. Mend it "
                                                             "there, or move the fleet to timed.");
                concern.fix.reset();
                concern.moves = true;
            }
            if (concern.fix) {
                concern.fix->reason = std::string(check.name) + ": " + concern.message.english();
            }
            lookForRoom(concern);
            diagnosis.findings.push_back({std::string(check.name), diagnosis.remedied(std::move(concern))});
        }
    }
    std::ranges::move(gapFindings(diagnosis.checks), std::back_inserter(diagnosis.findings));
    diagnosis.applySilences(past.silences, diagnosis.time);
    return diagnosis;
}

} // namespace unread::ops

#include "ops/health/doctor/checks.h"

#include "ops/support/format.h"
#include "unread/scheme_choices.h"

namespace unread::ops::checks {
namespace {

std::vector<Phrase> unheardShards(const Evidence& evidence) {
    std::vector<Phrase> gaps;
    for (const ShardFacts& shard : evidence.settings.facts.shards) {
        if (shard.failure) {
            gaps.push_back(shard.failure->phrase());
        }
    }
    return gaps;
}

} // namespace

CheckResult mismatches(const Evidence& evidence, std::initializer_list<MismatchKind> kinds) {
    CheckResult outcome;
    (void)censusIfAny(evidence, outcome);
    for (const Mismatch& mismatch : evidence.settings.mismatches) {
        if (std::ranges::count(kinds, mismatch.kind) > 0) {
            outcome.concerns.push_back({.severity = mismatch.refuses ? Severity::Critical : Severity::Warning,
                                        .message = mismatch.message,
                                        .evidence = mismatch.evidence,
                                        .remedy = mismatch.remedy,
                                        .publishes = mismatch.kind == MismatchKind::LostRecord});
        }
    }
    return outcome;
}

CheckResult settingsMismatch(const Evidence& evidence) {
    return mismatches(evidence,
                      {MismatchKind::Record, MismatchKind::Writer, MismatchKind::StoredLists, MismatchKind::Retired});
}

CheckResult lostRecord(const Evidence& evidence) {
    CheckResult outcome{.concerns = mismatches(evidence, {MismatchKind::LostRecord}).concerns,
                        .applies = evidence.settings.facts.record() != nullptr};
    if (outcome.applies) {
        outcome.gaps = unheardShards(evidence);
    }
    return outcome;
}

CheckResult wrongRing(const Evidence& evidence) {
    CheckResult outcome = mismatches(evidence, {MismatchKind::Shards, MismatchKind::Ring});
    outcome.applies = evidence.settings.facts.shards.size() > 1;
    return outcome;
}

CheckResult noLists(const Evidence& evidence) {
    return mismatches(evidence, {MismatchKind::NoLists});
}

CheckResult unknownType(const Evidence& evidence) {
    CheckResult outcome = mismatches(evidence, {MismatchKind::UnknownType});
    outcome.applies = !evidence.fleet.settings().types.empty();
    return outcome;
}

CheckResult encodedIds(const Evidence& evidence) {
    CheckResult outcome = mismatches(evidence, {MismatchKind::Ids});
    outcome.applies = evidence.fleet.config().keys.has_value();
    return outcome;
}

CheckResult timesIgnored(const Evidence& evidence) {
    Keyspace& keyspace = evidence.fleet.keyspace();
    const auto fleetDefault = attempt([&] { return SchemeChoices(keyspace).defaultScheme(); });
    std::set<std::string> hosts;
    Scheme scheme = usualScheme;
    for (const Announcement& writer : evidence.settings.writers) {
        // A writer goes by its own setting unless the servers hold a default. One in a move is leaving the scheme.
        const auto own = writer.settings.find(Setting::Scheme);
        const bool follows = fleetDefault.ok() && fleetDefault.value().stored;
        const auto its = follows                        ? fleetDefault.value().scheme
                         : own != writer.settings.end() ? schemeNames.find(own->second)
                                                        : std::nullopt;
        if (writer.sendsTimes && writer.following.phase.empty() && its && !traitsOf(*its).keepsTimes) {
            hosts.insert(printable(writer.host));
            scheme = *its;
        }
    }
    CheckResult outcome{.gaps = unheardShards(evidence)};
    if (hosts.empty()) {
        return outcome;
    }
    const bool migrates = keyspace.supports(Scheme::Timed);
    Concern concern{
        .severity = Severity::Warning,
        .message = WORDING("timesIgnored", "The service sends times that %1 ignores")(schemeNames(scheme)),
        .evidence = {WORDING("timesSentBy", "They come from %1.")(someOf(std::vector(hosts.begin(), hosts.end()))),
                     WORDING("orderMatters", "A read drops the messages that came after it, and a message that is "
                                             "delivered late or twice counts again.")},
        .remedy = migrates
                      ? WORDING("migrateToTimed", "Migrate to timed, which keeps them. Every badge stays as it is.")
                      : WORDING("moveToTimed", "Move to a fleet with the scheme timed, which keeps them.")};
    concern.fix = migrates ? std::optional(JobSpec{.kind = JobKind::Migrate, .target = Scheme::Timed}) : std::nullopt;
    concern.moves = !migrates;
    outcome.concerns.push_back(std::move(concern));
    return outcome;
}

} // namespace unread::ops::checks

#include "ops/health/doctor/checks.h"

namespace unread::ops::checks {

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
    return mismatches(evidence, {MismatchKind::Record, MismatchKind::Writer, MismatchKind::StoredLists});
}

CheckResult lostRecord(const Evidence& evidence) {
    CheckResult outcome{.concerns = mismatches(evidence, {MismatchKind::LostRecord}).concerns,
                        .applies = evidence.settings.facts.record() != nullptr};
    for (const ShardFacts& shard : evidence.settings.facts.shards) {
        if (shard.failure && outcome.applies) {
            outcome.gaps.emplace_back(shard.failure->phrase());
        }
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

} // namespace unread::ops::checks

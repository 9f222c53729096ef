#include "ops/settings/fleet_check.h"

#include "ops/fleet/other_fleet.h"
#include "ops/settings/own_record.h"
#include "ops/settings/resolve_fleet.h"
#include "ops/settings/scan_evidence.h"
#include "ops/settings/server_mismatches.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

bool answered(const ShardFacts& shard) {
    return !shard.failure || shard.failure->kind() != ErrorKind::Unreachable;
}

/// Waiting for a shard that has just failed to answer would only delay the write. Empty stands for all.
std::vector<std::string> instancesThatAnswer(Fleet& fleet, const FleetFacts& facts) {
    std::vector<std::string> instances;
    if (!std::ranges::all_of(facts.shards, answered)) {
        for (const redis::Node* node : allPrimaries(fleet)) {
            const auto shard = std::ranges::find(facts.shards, node->address(), &ShardFacts::address);
            if (shard == facts.shards.end() || answered(*shard)) {
                instances.push_back(node->address());
            }
        }
    }
    return instances;
}

void addSample(FleetCheck& check, Fleet& fleet, std::vector<Mismatch> (ScanEvidence::*conclusions)() const) {
    if (std::ranges::any_of(check.facts.shards, answered)) {
        ScanEvidence evidence(fleet);
        evidence.addSample(instancesThatAnswer(fleet, check.facts));
        check.add((evidence.*conclusions)());
    }
}

std::vector<Mismatch> mismatchesOf(const Keyspace& keyspace, std::span<const ListInfo> lists) {
    ListEvidence evidence(keyspace);
    std::ranges::for_each(lists, [&](const ListInfo& list) { evidence.add(list); });
    return evidence.mismatches();
}

} // namespace

void FleetCheck::add(std::vector<Mismatch> fromData) {
    const bool asPublished =
        facts.record() != nullptr && std::ranges::count(mismatches, MismatchKind::Record, &Mismatch::kind) == 0;
    for (Mismatch& mismatch : fromData) {
        if ((mismatch.kind == MismatchKind::StoredLists && vouchedFor()) ||
            (mismatch.kind == MismatchKind::Ring && asPublished)) {
            mismatch.refuses.reset();
        }
        if (std::ranges::count(mismatches, mismatch.message, &Mismatch::message) == 0) {
            mismatches.push_back(std::move(mismatch));
        }
    }
}

void FleetCheck::require(const Fleet& fleet, Write write) const {
    std::vector<Phrase> reasons;
    for (const Mismatch& mismatch : mismatches) {
        if (mismatch.refuses && *mismatch.refuses <= write) {
            reasons.push_back(mismatch.text());
        }
    }
    if (!reasons.empty() && !fleet.trustsSettings()) {
        throw Error(ErrorKind::Mismatch, words::joined(reasons, words::then));
    }
}

FleetCheck checkFleet(Fleet& fleet, Write write, std::optional<Setting> ignored) {
    FleetCheck check{readFleetFacts(fleet.keyspace())};
    check.writers = writersOf(fleet.config(), check.facts);
    check.mismatches = findServerMismatches(fleet, check.facts, ignored);
    if (write != Write::Keys) {
        addSample(check, fleet, &ScanEvidence::mismatches);
    }
    return check;
}

FleetCheck surveyFleet(Fleet& fleet) {
    FleetCheck check = checkFleet(fleet, Write::Keys);
    addSample(check, fleet, &ScanEvidence::mismatchesAndMissingLists);
    return check;
}

void requireAgreement(Fleet& fleet, Write write) {
    fleet.keyspace().requireWritable();
    checkFleet(fleet, write).require(fleet, write);
}

void requireWritersKnow(Scheme scheme, std::span<const Announcement> writers) {
    std::set<std::string> earlier;
    for (const Announcement& writer : writers) {
        if (scheme == Scheme::Timed && !writer.knowsTimed) {
            earlier.insert(printable(writer.host + " (" + writer.client + ")"));
        }
    }
    if (!earlier.empty()) {
        throw Error(ErrorKind::Mismatch,
                    WORDING("writersLackTimed", "refused. Clients of an earlier release fail on timed lists, and some "
                                                "are writing: %1. Upgrade them first")(
                        someOf(std::vector(earlier.begin(), earlier.end()))));
    }
}

void requireWritersKnow(Scheme scheme, Fleet& fleet) {
    if (scheme == Scheme::Timed) {
        requireWritersKnow(scheme, writersOf(fleet.config(), readFleetFacts(fleet.keyspace())));
    }
}

std::vector<Mismatch> explainMissingLists(Fleet& fleet) {
    ScanEvidence evidence(fleet);
    evidence.addSample();
    std::vector<Mismatch> all = evidence.mismatchesAndMissingLists();
    std::erase_if(all, [](const Mismatch& one) {
        return one.kind != MismatchKind::NoLists && one.kind != MismatchKind::UnknownType &&
               one.kind != MismatchKind::Ring;
    });
    return all;
}

std::vector<Mismatch> explainLists(Fleet& fleet, std::span<const ListInfo> lists) {
    std::vector<Mismatch> all = mismatchesOf(fleet.keyspace(), lists);
    if (lists.empty() || std::ranges::any_of(lists, &ListInfo::misplaced)) {
        std::ranges::move(explainMissingLists(fleet), std::back_inserter(all));
    }
    return all;
}

void requireNoOpenMove(Fleet& fleet) {
    // The servers may have lost what they knew of it, so this machine's copies count too.
    FleetFacts facts = readFleetFacts(fleet.keyspace());
    ShardFacts& first = facts.shards.front();
    if (const auto own = attempt([&] { return latestRecord(fleet, facts); }); own.ok() && own.value()) {
        first.record = own.value();
    }
    for (const std::string& destination : rememberedDestinations(fleet)) {
        if (const auto theirs = rememberedRecord(destination)) {
            first.movesOut.push_back(*theirs);
        }
    }
    if (const auto move = openMoveOf(fleet.config(), facts)) {
        throw Error(
            ErrorKind::Busy,
            WORDING("writeDuringMove",
                    "refused. The fleet is in a move, in the phase %1, and this write would reach only one of the two "
                    "fleets. Make it through the service, or after the move. If that is over, run 'move status'")(
                movePhaseNames(move->record.move.value().phase)));
    }
}

std::vector<Mismatch> checkWriteByHand(Fleet& fleet, const ListId& written, bool adds) {
    Keyspace& keyspace = fleet.keyspace();
    keyspace.requireWritable();
    keyspace.requireOurSchemes();
    keyspace.validate(written);
    requireNoOpenMove(fleet);
    FleetCheck check = surveyFleet(fleet);
    // If the list cannot be read, the write that follows says why.
    keyspace.noteType(written.type);
    if (const auto found = attempt([&] { return ListReader(keyspace).readUser(written.user); }); found.ok()) {
        check.add(mismatchesOf(keyspace, found.value().lists));
        for (const ListInfo& list : found.value().lists) {
            if (list.misplaced) {
                check.mismatches.push_back(
                    {MismatchKind::Ring,
                     adds ? WORDING("wouldStartSecondList", "This message would start a list on another shard")
                          : WORDING("wouldMissList", "This would look for the message on another shard"),
                     {WORDING("listLiesElsewhere",
                              "The user's list lies on %1, where the ring does not look.")(list.instance())},
                     WORDING("checkRing", "Check ring, shard_by and the order of urls against the service."),
                     Write::NewData});
            }
        }
    }
    check.require(fleet, Write::NewData);
    return std::move(check.mismatches);
}

RecordedByHand recordByHand(Fleet& fleet, const Message& message) {
    validateId(message.id);
    std::vector<Mismatch> mismatches = checkWriteByHand(fleet, {message.user, message.type}, true);
    return {fleet.store().record({&message, 1}).front().value(), std::move(mismatches)};
}

RetractedByHand retractByHand(Fleet& fleet, const Message& message) {
    validateId(message.id);
    std::vector<Mismatch> mismatches = checkWriteByHand(fleet, {message.user, message.type}, false);
    return {fleet.store().retractMany({&message, 1}).front().value(), std::move(mismatches)};
}

} // namespace unread::ops

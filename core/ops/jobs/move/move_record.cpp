#include "ops/jobs/move/move_record.h"

#include "ops/settings/own_record.h"
#include "ops/settings/resolve_fleet.h"
#include "unread/servers/record_keeper.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

bool isCopyOf(const FleetRecord& copy, const FleetRecord& record) {
    return copy.id == record.id && !record.isLaterThan(copy);
}

bool shardsLack(const FleetFacts& facts, const FleetRecord& record) {
    return std::ranges::any_of(facts.shards, [&](const ShardFacts& shard) {
        return !shard.failure && !(shard.record && isCopyOf(*shard.record, record));
    });
}

} // namespace

MoveRecord::Copies MoveRecord::read() const {
    // Writers announce to the new fleet first, so in this order the old one never seems to be ahead.
    Copies copies{{readFleetFacts(pair_.from.keyspace()), readFleetFacts(pair_.to.keyspace())}};
    const auto own = attempt([&] { return latestRecord(pair_.to, copies.facts.fresh); });
    std::optional<FleetRecord>& latest = copies.latest = own.ok() ? own.value() : std::nullopt;
    const auto leadsToNew = [&](const FleetRecord& copy) {
        return copy.move && copy.move->to == pair_.to.resolution().given.identity() &&
               layoutDistance(sharedSettingsOf(pair_.to.config()), copies.facts.fresh.shards.size(), copy.settings,
                              copy.place.count) == 0;
    };
    for (const ShardFacts& shard : copies.facts.old.shards) {
        for (const FleetRecord& copy : shard.movesOut) {
            if (latest ? copy.id == latest->id && copy.isLaterThan(*latest) : leadsToNew(copy)) {
                latest = copy;
            }
        }
    }
    if (!latest) {
        (void)own.value();
    }
    if (copies.state().phase != MovePhase::Idle && !pair_.from.trustsSettings() && !isFromOld(copies)) {
        throw Error(ErrorKind::Mismatch,
                    WORDING("otherSource", "the move into the new fleet is from another fleet. If this is the same one "
                                           "under other addresses, name it by those that the copy was given."));
    }
    return copies;
}

std::optional<FleetRecord> MoveRecord::recordOfOld(const Copies& copies) const {
    const auto record = attempt([&] { return latestRecord(pair_.from, copies.facts.old); });
    return record.ok() ? record.value() : std::nullopt;
}

std::vector<std::string> MoveRecord::namesOfOld(const Copies& copies) const {
    const std::optional<FleetRecord> published = recordOfOld(copies);
    return {published ? published->id : pair_.from.spec().storageKey(), pair_.from.resolution().given.identity()};
}

bool MoveRecord::isFromOld(const Copies& copies) const {
    const std::vector<std::string> from = copies.state().from;
    return std::ranges::count(from, pair_.from.spec().identity()) > 0 ||
           std::ranges::find_first_of(from, namesOfOld(copies)) != from.end();
}

void MoveRecord::restore(const Copies& copies) const {
    if (copies.state().phase == MovePhase::Idle && (!copies.latest || !isFromOld(copies))) {
        return;
    }
    const FleetRecord& record = copies.latest.value();
    rememberRecord(pair_.to.resolution().given, record);
    if (const auto ofOld = recordOfOld(copies); ofOld && shardsLack(copies.facts.old, *ofOld)) {
        RecordKeeper(pair_.from.keyspace(), *ofOld).keepOnOwnShards();
    }
    RecordKeeper keeper(pair_.to.keyspace(), record, &pair_.from.keyspace());
    if (shardsLack(copies.facts.fresh, record)) {
        keeper.keepOnOwnShards();
    }
    const auto lacksCopy = [&](const ShardFacts& shard) {
        return !shard.failure &&
               std::ranges::none_of(shard.movesOut, [&](const FleetRecord& copy) { return isCopyOf(copy, record); });
    };
    if (std::ranges::any_of(copies.facts.old.shards, lacksCopy)) {
        keeper.keepOnOldShards(true);
    }
}

void MoveRecord::write(const Copies& copies, const FleetRecord& record, Shards shards) const {
    // Writers also read the phase from the old fleet, so a step back does not need the new one.
    const bool onlyOld = shards == Shards::ThoseThatAnswer && !copies.facts.fresh.heard() && copies.facts.old.heard();
    if (!onlyOld) {
        writeFleetRecord(pair_.to.keyspace(), copies.facts.fresh, record, shards);
    }
    const auto putOnOld = [&] {
        return RecordKeeper(pair_.to.keyspace(), record, &pair_.from.keyspace()).keepOnOldShards(true).failure;
    };
    std::optional<Error> failure = putOnOld();
    failure = failure && failure->cause() == Cause::Closed ? putOnOld() : failure;
    if (failure && onlyOld) {
        throw Error(*failure);
    }
    rememberRecord(pair_.to.resolution().given, record);
}

FleetRecord MoveRecord::update(const std::function<void(MoveState&)>& change, Shards shards) const {
    pair_.to.keyspace().requireWritable();
    FleetRecord record;
    retryPublishing([&] {
        Copies copies = read();
        // Otherwise the old fleet would take the new one's record for its own.
        if (pair_.sharesServers() && !latestRecord(pair_.from, copies.facts.old)) {
            republish(pair_.from, [](FleetRecord&) {});
            copies = read();
        }
        record = nextRecord(pair_.to, copies.facts.fresh, copies.latest);
        MoveState state = copies.state();
        const MovePhase before = state.phase;
        state.leftovers = state.leftovers || record.retired;
        change(state);
        if (before == MovePhase::Idle || state.from.empty()) {
            state.from = namesOfOld(copies);
            state.to = pair_.to.resolution().given.identity();
        }
        if (before == MovePhase::Idle || state.fromLayout.empty()) {
            describeFleets(pair_.from.keyspace(), pair_.to.keyspace(), state);
        }
        record.generation += state.phase == MovePhase::Finished && before != state.phase ? 1 : 0;
        record.move = std::move(state);
        record.retired = false;
        write(copies, record, shards);
    });
    return record;
}

} // namespace unread::ops

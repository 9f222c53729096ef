#include "ops/jobs/move/move_writers.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// Marks the key of a writer whose client leaves no trace when it stops.
constexpr char tracelessMark = '~';

/// Gathers announcements by writer.
class WriterGatherer {
public:
    WriterGatherer(const FleetPair& pair, MovePhase phase) : pair_(pair), phase_(phase) {}

    void add(Side fleet, const Announcement& announcement, MoveWriter::Presence presence) {
        using enum MoveWriter::Presence;
        const Following& said = announcement.following;
        MoveWriter one{announcement, presence};
        // A follower without an id cannot be matched with itself on the other fleet, and tells its faults to the new.
        if (fleet == Side::Old && said.id.empty() && said.phase == movePhaseNames(phase_)) {
            return;
        }
        const bool placedAsNew = announcement.place && layoutDistance(ofNew_, newShards_, announcement.settings,
                                                                      announcement.place->count) == 0;
        one.writes = !pair_.sharesServers() ? fleet : placedAsNew ? Side::New : Side::Old;
        MoveWriter& known = writers_.try_emplace(one.key(), one).first->second;
        if (said.seen > known.announcement.following.seen) {
            known.reachesNew = false;
        }
        WriterFaults most = known.announcement.following.faults;
        most = {
            {std::max(most.missed.old, said.faults.missed.old), std::max(most.missed.fresh, said.faults.missed.fresh)},
            std::max(most.unsure, said.faults.unsure)};
        if (said.seen >= known.announcement.following.seen && (presence != Silent || known.presence == Silent)) {
            known.announcement = announcement;
            known.reachesNew = known.reachesNew || fleet == Side::New;
        }
        known.announcement.following.faults = most;
        known.presence = presence == Withdrawn || known.presence == Silent ? presence : known.presence;
    }

    std::vector<MoveWriter> take() {
        std::vector<MoveWriter> all;
        for (auto& [key, writer] : writers_) {
            writer.follows = writer.announcement.following.phase == movePhaseNames(phase_);
            // Once the move is over, the new fleet's writers need not follow.
            if (phase_ != MovePhase::Finished || !writer.ignoresMove() || writer.writes == Side::Old) {
                all.push_back(std::move(writer));
            }
        }
        std::ranges::stable_sort(all, {}, [](const MoveWriter& writer) { return writer.announcement.host; });
        return all;
    }

private:
    const FleetPair& pair_;
    MovePhase phase_;
    SharedSettings ofNew_ = sharedSettingsOf(pair_.to.config());
    std::size_t newShards_ = pair_.to.keyspace().client().routesOfShared(fleetRecordKey).size();
    std::map<std::string, MoveWriter> writers_;
};

} // namespace

std::string MoveWriter::key() const {
    return announcement.following.id.empty() ? tracelessMark + announcement.token : announcement.following.id;
}

std::vector<MoveWriter> writersOfMove(const FleetPair& pair, const MoveRecord::Copies& copies) {
    using enum MoveWriter::Presence;
    WriterGatherer gatherer(pair, copies.state().phase);
    for (const Side side : bothSides) {
        const FleetFacts& facts = copies.facts[side];
        const SharedSettings ours = sharedSettingsOf(pair[side].config());
        const auto add = [&](const Announcement& writer, MoveWriter::Presence presence) {
            if (writesTo(ours, facts, writer)) {
                gatherer.add(side, writer, presence);
            }
        };
        for (const ShardFacts& shard : facts.shards) {
            std::ranges::for_each(shard.writers, [&](const Announcement& writer) { add(writer, Live); });
            for (const StoredAnnouncement& former : shard.formerWriters) {
                add(former.writer, former.withdrawn ? Withdrawn : Silent);
            }
        }
    }
    return gatherer.take();
}

void countFaults(MoveState& state, std::span<const MoveWriter> writers) {
    if (!writesBoth(state.phase)) {
        return;
    }
    const auto unseen = std::erase_if(state.counted, [&](const auto& entry) {
        return entry.first.starts_with(tracelessMark) &&
               std::ranges::count(writers, entry.first, &MoveWriter::key) == 0;
    });
    state.sides[otherSide(sideRead(state.phase))].gaps.silentWriters += static_cast<std::int64_t>(unseen);
    for (const MoveWriter& writer : writers) {
        const Following& said = writer.announcement.following;
        if (writer.ignoresMove()) {
            ++state.sides[otherSide(writer.writes)].gaps.bypasses;
            continue;
        }
        WriterFaults& counted = state.counted[writer.key()];
        const auto catchUp = [](std::int64_t& known, std::int64_t now) {
            const std::int64_t more = std::max<std::int64_t>(0, now - known);
            known += more;
            return more;
        };
        for (const Side side : bothSides) {
            state.sides[side].gaps.missedWrites += catchUp(counted.missed[side], said.faults.missed[side]);
        }
        state.unsureWrites += catchUp(counted.unsure, said.faults.unsure);
        if (writer.presence == MoveWriter::Presence::Silent && !said.foreign) {
            const MovePhase last = movePhaseNames.find(said.phase).value_or(state.phase);
            ++state.sides[otherSide(sideRead(last))].gaps.silentWriters;
        }
        const bool traceless = said.id.empty() && writer.presence == MoveWriter::Presence::Live;
        if (!traceless && (counted == WriterFaults() || said.id.empty())) {
            state.counted.erase(writer.key());
        }
    }
}

void forgetStoppedWriters(const FleetPair& pair, const MoveRecord::Copies& copies, bool keepLater) {
    for (const Side side : bothSides) {
        const FleetFacts& facts = copies.facts[side];
        const SharedSettings ours = sharedSettingsOf(pair[side].config());
        (void)attempt([&] {
            redis::Client& client = pair[side].keyspace().client();
            const std::vector<redis::Route> routes = client.routesOfShared(announcementsKey);
            std::vector<redis::Request> requests;
            for (std::size_t i = 0; i < routes.size() && i < facts.shards.size(); ++i) {
                if (facts.shards[i].failure) {
                    continue;
                }
                requests.push_back({routes[i], {keepLater ? "SADD" : "SREM", announcementsKey, moveIsOpenMember}});
                for (const StoredAnnouncement& former : facts.shards[i].formerWriters) {
                    if (writesTo(ours, facts, former.writer)) {
                        requests.push_back({routes[i], {"SREM", announcementsKey, former.member}});
                    }
                }
            }
            (void)client.run(requests);
        });
    }
}

} // namespace unread::ops

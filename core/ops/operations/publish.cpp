#include "ops/operations/publish.h"

#include "fleetfile/fleet_file.h"
#include "ops/operations/open_fleet.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

Phrase effectOf(Setting setting, const Config& before, const Config& after) {
    switch (setting) {
    case Setting::Cap:
        return after.settings.cap < before.settings.cap
                   ? WORDING("capLowered", "Higher badges read %1, and a packed or timed list is cut to that many ids "
                                           "at its next message.")(after.settings.badge(after.settings.cap))
                   : WORDING("capRaised",
                             "A packed list or a cut set at the old cap reads %1, however many more it had.")(
                         before.settings.cap);
    case Setting::Retention:
    case Setting::Expiry:
        return WORDING("lifetimesStay", "Stored lists keep their lifetimes until their next message.");
    case Setting::Hash:
    case Setting::FilterSize:
        return after.externalWriters()
                   ? WORDING("foreignFiltersReread",
                             "The service's stored filters are read by the new geometry, so it must be theirs.")
                   : WORDING("filtersStay", "Stored filters keep their own geometry.");
    case Setting::Writers:
        if (after.idEncoding() != Encoding::Plain) {
            return WORDING("filterIdsCountAgain",
                           "Filters take the plain id from external writers and the encoded one from the scripts, so "
                           "an id that a stored filter holds counts once more.");
        }
        [[fallthrough]];
    case Setting::Scheme:
        return WORDING("listsStay", "Stored lists stay as they are.");
    case Setting::Types:
        return WORDING(
            "typesLeftOut",
            "Lists of a type that is left out stay until they expire, and are no longer looked up or marked read.");
    case Setting::Ids:
        return WORDING("idsCountAgain", "An id that is stored in the other encoding counts once more.");
    case Setting::Counters:
        return WORDING("countsStay", "No count is moved; move-counters does that.");
    case Setting::Keys:
    case Setting::Names:
    case Setting::Ring:
    case Setting::ShardBy:
    case Setting::ShardNames:
    case Setting::ShardWeights:
        break;
    }
    return WORDING("listsNotMoved",
                   "No list is moved, so those that this names or places otherwise are no longer found.");
}

std::vector<Phrase> changesFrom(const FleetRecord& old, const Config& config) {
    const SharedSettings settings = sharedSettingsOf(config);
    const Config before = withSettings(config, old.settings);
    std::vector<Phrase> changes;
    for (const auto& [setting, text] : old.settings) {
        if (text != settings.at(setting)) {
            changes.push_back(WORDING("settingBecomes", "%1 becomes %2. %3")(
                formatSetting(setting, text), formatSetting(setting, settings.at(setting)),
                effectOf(setting, before, config)));
        }
    }
    return changes;
}

} // namespace

Publication previewPublication(Fleet& fleet) {
    // What the file leaves open is taken afresh, so that a console opened long ago does not undo a colleague's change.
    // After every shard has lost the record, or gone back to an earlier one, it comes from this machine's copy.
    FleetFacts facts = readFleetFacts(fleet.keyspace());
    if (!facts.heard()) {
        throw Error(*facts.shards.front().failure);
    }
    if (const auto kept = rememberedRecord(fleet.resolution().given.identity());
        kept && (facts.record() == nullptr || (facts.record()->id == kept->id && kept->isLaterThan(*facts.record())))) {
        facts.shards.front().record = kept;
    }
    const FleetRecord* old = facts.record();
    FleetSpec given = fleet.resolution().given;
    given.config.servers.endpoints = fleet.config().servers.endpoints;
    auto [spec, origins] = resolveSettings(std::move(given), facts);
    Publication publication{.record = {old != nullptr ? old->id : randomId(),
                                       spec.name,
                                       systemTime(),
                                       sharedSettingsOf(spec.config),
                                       {0, facts.shards.size()}},
                            .first = old == nullptr,
                            .origins = std::move(origins),
                            .changes = old != nullptr ? changesFrom(*old, spec.config) : std::vector<Phrase>()};
    publication.record.since = old != nullptr ? old->since : publication.record.published;
    if (old != nullptr) {
        publication.record.generation = old->generation;
        publication.record.acknowledged = old->acknowledged;
        publication.record.published = std::max(publication.record.published, old->published + Millis(1));
        publication.record.move = old->move;
    }
    Fleet asPublished(std::move(spec));
    publication.check = surveyFleet(asPublished);
    std::erase_if(publication.check.mismatches, [&](const Mismatch& mismatch) {
        return mismatch.kind == MismatchKind::LostRecord || mismatch.kind == MismatchKind::Retired ||
               (mismatch.kind == MismatchKind::Record && publication.check.facts.record() != nullptr);
    });
    for (Mismatch& mismatch : publication.check.mismatches) {
        // A change of settings is published first, and rolled out to the writers after.
        if (!publication.first &&
            (mismatch.kind == MismatchKind::Writer || mismatch.kind == MismatchKind::StoredLists)) {
            mismatch.refuses.reset();
        }
    }
    return publication;
}

Publication publishFleet(Fleet& fleet) {
    fleet.keyspace().requireWritable();
    Publication publication = previewPublication(fleet);
    publication.check.require(fleet, Write::NewData);
    writeFleetRecord(fleet.keyspace(), publication.check.facts, publication.record);
    publication.applied = true;
    // Opening it files what this machine has stored under the fleet's id.
    (void)openFleet(fleet.resolution().given);
    return publication;
}

} // namespace unread::ops

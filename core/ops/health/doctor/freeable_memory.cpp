#include "ops/health/doctor/freeable_memory.h"

#include "ops/support/format.h"
#include "unread/tools/change.h"
#include "unread/tools/footprint.h"
#include "words/common.h"

#include <cmath>

namespace unread::ops {
namespace {

/// As much of a list as a forecast needs. A census does not keep how its bytes divide between ids and count.
ListInfo listOf(const ListRow& row, const Keyspace& keyspace) {
    ListInfo list{.id = {std::string(row.user), std::string(row.type)},
                  .scheme = row.scheme,
                  .count = row.count,
                  .setSize = row.setSize,
                  .estimatedBytes = row.estimatedBytes,
                  .exists = true,
                  .holdsIds = row.holdsIds,
                  .hasCounter = row.hasCounter};
    if (traitsOf(row.scheme).holder == KeyKind::Packed) {
        list.idBytes = footprint::of(row.scheme, {0, row.type.size(), row.count.value_or(0)}, keyspace.settings()).ids;
    } else {
        const bool counterHere = row.hasCounter && !keyspace.config().counters;
        list.idBytes =
            row.estimatedBytes -
            (counterHere ? footprint::bareKey(keyspace.layout().key(KeyKind::Counter, row.user, row.type).size()) : 0);
    }
    return list;
}

} // namespace

std::optional<FreeableMemory> findFreeableMemory(const Census& census, const Keyspace& keyspace,
                                                 const std::string& instance) {
    const auto counted = std::ranges::find(census.instances, instance, &InstanceCensus::address);
    if (counted == census.instances.end() || (!census.failures.empty() && counted->unread.lists == 0)) {
        return std::nullopt;
    }
    FreeableMemory freeable{.instance = *counted, .fromEveryList = census.complete()};
    if (keyspace.config().shape()) {
        freeable.onlyByMove = true;
        return freeable;
    }
    std::map<Scheme, std::vector<bool>> usersMoved;
    for (const Scheme scheme : allSchemes) {
        if (traitsOf(scheme).bounded && attempt([&] { requirePossible({Action::Migrate, scheme}, keyspace); }).ok()) {
            usersMoved[scheme].resize(census.table.userCount());
        }
    }
    std::int64_t seenBytes = 0;
    for (ListTable::Index i = 0; i < census.table.size(); ++i) {
        const ListRow row = census.table[i];
        if (row.instance != instance || !row.problem.empty() || !row.count) {
            continue;
        }
        const ListInfo list = listOf(row, keyspace);
        seenBytes += row.estimatedBytes;
        freeable.byCleanup += std::max<std::int64_t>(0, forecast(list, {Action::Shrink}, keyspace).bytesFreed);
        // What leaving `timed` frees at once is its markers.
        if (traitsOf(row.scheme).keepsTimes) {
            continue;
        }
        for (auto& [scheme, moved] : usersMoved) {
            if (const Forecast expected = forecast(list, {Action::Migrate, scheme}, keyspace);
                expected.outcome == ChangeOutcome::Changed) {
                freeable.byMigration[scheme] +=
                    expected.bytesFreed - (moved[census.table.userOf(i)] ? 0 : expected.bytesPerUser);
                moved[census.table.userOf(i)] = true;
            }
        }
    }
    if (census.sampled && seenBytes > 0) {
        const auto scale = [&](std::int64_t& bytes) {
            bytes = std::llround(static_cast<double>(bytes) / static_cast<double>(seenBytes) *
                                 static_cast<double>(counted->unread.bytes));
        };
        scale(freeable.byCleanup);
        std::ranges::for_each(freeable.byMigration, [&](auto& entry) { scale(entry.second); });
    }
    return freeable;
}

Concern FreeableMemory::appliedTo(Concern concern) const {
    if (!concern.needsRoom || !concern.lists) {
        return concern;
    }
    // The usual scheme is worth up to half of what the smallest would free.
    const auto worth = [](const auto& entry) { return entry.second * (entry.first == usualScheme ? 2 : 1); };
    const auto migration = std::ranges::max_element(byMigration, {}, worth);
    const std::int64_t byBestMigration = migration != byMigration.end() ? migration->second : 0;
    const std::int64_t otherBytes = instance.otherBytes.value_or(0);
    if (otherBytes > instance.unread.bytes) {
        concern.evidence.push_back(
            PLURAL("otherKeysTake", "%n key that is no unread list takes about %1.",
                   "%n keys that are no unread lists take about %1.")(instance.otherKeys, formatBytes(otherBytes)));
    }
    // Less than a thousandth of what the instance holds would not show.
    if (onlyByMove) {
        concern.remedy =
            WORDING("moveOrGrow", "Only the service's own code changes these lists. Move them to timed, which "
                                  "is bounded, or raise maxmemory.");
        concern.fix.reset();
    } else if (std::max(byCleanup, byBestMigration) <= (instance.unread.bytes + otherBytes) / 1000) {
        concern.remedy =
            fromEveryList
                ? WORDING("nothingToFree",
                          "No cleanup or migration would free memory here. Raise its maxmemory, or add a shard.")
                : WORDING("nothingInSample", "No cleanup or migration would free memory in the lists that were seen. "
                                             "Scan every list, raise its maxmemory, or add a shard.");
        concern.fix.reset();
    } else if (migration != byMigration.end() && worth(*migration) >= (concern.fix ? byCleanup : 1)) {
        concern.remedy =
            WORDING("migrationFrees", "Migrating its lists to %1 would free about %2 for good, and keeps every badge.")(
                schemeNames(migration->first), formatBytes(byBestMigration));
        concern.fix = {.kind = JobKind::Migrate,
                       .selection = *concern.lists,
                       .target = migration->first,
                       .reason = concern.fix ? concern.fix->reason : concern.message.english()};
    } else if (concern.fix) {
        concern.remedy = words::then(
            WORDING("cleanupFrees", "A cleanup to under %1 forgets the ids of the biggest idle lists, and keeps every "
                                    "badge. It could free up to %2 here.")(
                formatPercent(concern.fix->below.value_or(0), 0), formatBytes(byCleanup)),
            WORDING("lastingFix", "For a lasting fix, migrate to a smaller scheme, add a shard or raise maxmemory."));
    }
    concern.needsRoom = false;
    return concern;
}

} // namespace unread::ops

#include "unread/change.h"

#include "unread/footprint.h"
#include "words/lists.h"

#include <algorithm>

namespace unread {
namespace {

constexpr std::int64_t journalRowBytes = 110;
constexpr std::int64_t journalBytesPerMember = 16;

footprint::Shape shapeOf(const ListInfo& list, std::int64_t ids, const Keyspace& keyspace) {
    const KeyKind kind = keyspace.layout().has(KeyKind::Counter) ? KeyKind::Counter : KeyKind::Set;
    return {keyspace.layout().key(kind, list.id.user, list.id.type).size(), list.id.type.size(), ids};
}

Forecast forecastClear(const ListInfo& list, const Change& change, const Keyspace& keyspace) {
    if (!list.holdsIds) {
        return {};
    }
    const Settings& settings = keyspace.settings();
    if (list.scheme != Scheme::Set) {
        return {Outcome::Changed, list.idBytes};
    }
    if (!keyspace.config().externalWriters()) {
        return {Outcome::Changed,
                list.idBytes - footprint::of(Scheme::Set, shapeOf(list, 0, keyspace), settings).count};
    }
    if (change.action == Action::Clear) {
        throw Error(ErrorKind::Unsupported, words::plainSetIsCount);
    }
    if (list.setSize <= settings.cap) {
        return {};
    }
    const auto kept = footprint::of(Scheme::Set, shapeOf(list, settings.cap, keyspace), settings);
    return {Outcome::Changed, list.idBytes - kept.ids};
}

Forecast forecastRepair(const ListInfo& list) {
    if (list.orphanedFilter() && !list.setSize) {
        return {Outcome::Changed, list.idBytes};
    }
    return {list.lacksLifetime || list.negativeCounter || list.badCounter ? Outcome::Changed : Outcome::Unchanged};
}

Forecast forecastMigration(const ListInfo& list, const Change& change, const Keyspace& keyspace) {
    const Settings& settings = keyspace.settings();
    const SchemeTraits source = traitsOf(list.scheme);
    const SchemeTraits target = traitsOf(change.target);
    const std::int64_t count = list.count.value_or(0);
    const bool counterAlone = list.hasCounter && !list.holdsIds;
    if (counterAlone ? target.holder != KeyKind::Packed : list.scheme == change.target) {
        return {};
    }
    if (list.holdsIds && source.holder == target.holder) {
        const std::int64_t counter = footprint::bareKey(shapeOf(list, 0, keyspace).keyLength);
        if (target.counted) {
            return {Outcome::Changed, -counter};
        }
        const bool sameBadge = settings.badge(count) == settings.badge(list.setSize.value_or(0));
        return sameBadge ? Forecast{Outcome::Changed, counter} : Forecast{Outcome::Waits};
    }
    if (list.holdsIds && !source.listsIds && !change.forgetIds) {
        return {Outcome::Waits};
    }
    const std::int64_t ids = std::min(list.setSize.value_or(0), settings.cap);
    const footprint::Cost cost = footprint::of(change.target, shapeOf(list, ids, keyspace), settings);
    return {Outcome::Changed, list.estimatedBytes - cost.perList(), cost.perUser};
}

} // namespace

bool Change::dropsSet() const {
    return action == Action::Migrate ? traitsOf(target).holder != KeyKind::Set : action != Action::Repair;
}

std::int64_t membersSaved(const ListId& list, std::int64_t journalBytes) {
    return std::max<std::int64_t>(0, journalBytes - journalRowBytes - std::ssize(list.user)) / journalBytesPerMember;
}

void requirePossible(const Change& change, const Keyspace& keyspace) {
    if (change.action != Action::Migrate) {
        return;
    }
    if (keyspace.config().externalWriters()) {
        throw Error(ErrorKind::Unsupported, words::externalScheme);
    }
    if (!keyspace.supports(change.target)) {
        throw Error(ErrorKind::Unsupported, words::counterStoreSchemes);
    }
}

Forecast forecast(const ListInfo& list, const Change& change, const Keyspace& keyspace) {
    if (!list.badCounter || change.action != Action::Repair) {
        list.requireCount();
    }
    Forecast result = change.action == Action::Migrate  ? forecastMigration(list, change, keyspace)
                      : change.action == Action::Repair ? forecastRepair(list)
                                                        : forecastClear(list, change, keyspace);
    if (list.leftoverBytes && result.outcome != Outcome::Waits && result.bytesFreed <= 0) {
        // Every change merges leftovers.
        result = {Outcome::Changed, result.bytesFreed + *list.leftoverBytes};
    }
    if (result.outcome == Outcome::Changed) {
        const std::int64_t members = change.dropsSet() || list.leftoverBytes ? list.setSize.value_or(0) : 0;
        const auto filter = static_cast<std::int64_t>(list.geometry ? list.geometry->bitBytes() : 0);
        result.journalBytes = journalRowBytes + std::ssize(list.id.user) + members * journalBytesPerMember + filter +
                              3 * list.fingerprints.value_or(0);
    }
    return result;
}

} // namespace unread

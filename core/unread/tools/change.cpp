#include "unread/tools/change.h"

#include "unread/tools/footprint.h"
#include "words/common.h"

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
        return {ChangeOutcome::Changed, list.idBytes};
    }
    if (!keyspace.config().externalWriters()) {
        return {ChangeOutcome::Changed,
                list.idBytes - footprint::of(Scheme::Set, shapeOf(list, 0, keyspace), settings).count};
    }
    if (change.action == Action::Clear) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("plainSetIsCount",
                            "this plain set is the count itself, and the service that writes it would not "
                            "read a counter; a cleanup can cut it down and keep the badge"));
    }
    if (list.setSize <= settings.cap) {
        return {};
    }
    const auto kept = footprint::of(Scheme::Set, shapeOf(list, settings.cap, keyspace), settings);
    return {ChangeOutcome::Changed, list.idBytes - kept.ids};
}

Forecast forecastRepair(const ListInfo& list) {
    if (list.orphanedFilter() && !list.setSize) {
        return {ChangeOutcome::Changed, list.idBytes};
    }
    return {list.lacksLifetime || list.negativeCounter || list.badCounter ? ChangeOutcome::Changed
                                                                          : ChangeOutcome::Unchanged};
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
    if (list.holdsIds && source.listsIds && target.listsIds) {
        const std::int64_t counter = footprint::bareKey(shapeOf(list, 0, keyspace).keyLength);
        if (target.counted) {
            return {ChangeOutcome::Changed, -counter};
        }
        const bool sameBadge = settings.badge(count) == settings.badge(list.setSize.value_or(0));
        return sameBadge ? Forecast{ChangeOutcome::Changed, counter} : Forecast{ChangeOutcome::Waits};
    }
    if (list.holdsIds && !source.listsIds && !change.forgetIds) {
        return {ChangeOutcome::Waits};
    }
    if (list.onlyRemembers()) {
        return {ChangeOutcome::Changed, list.estimatedBytes};
    }
    const std::int64_t ids = std::min(list.setSize.value_or(0), settings.cap);
    const footprint::Cost cost = footprint::of(change.target, shapeOf(list, ids, keyspace), settings);
    return {ChangeOutcome::Changed, list.estimatedBytes - cost.perList(), cost.perUser};
}

} // namespace

bool Change::dropsSet() const {
    return action == Action::Migrate ? traitsOf(target).holder != KeyKind::Set : action != Action::Repair;
}

std::int64_t membersSaved(const ListId& list, std::int64_t journalBytes) {
    return std::max<std::int64_t>(0, journalBytes - journalRowBytes - std::ssize(list.user)) / journalBytesPerMember;
}

void requirePossible(const Change& change, const Keyspace& keyspace) {
    keyspace.requireOurSchemes();
    if (change.action != Action::Migrate) {
        return;
    }
    if (keyspace.config().externalWriters()) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("externalScheme", "another service writes these keys and would not follow a change of "
                                              "scheme; move it to our scripts and set writers = \"scripts\" first"));
    }
    if (!keyspace.supports(change.target)) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("counterStoreSchemes", "a fleet with a counter store has only set-counter and bloom"));
    }
}

Forecast forecast(const ListInfo& list, const Change& change, const Keyspace& keyspace) {
    if (!list.badCounter || change.action != Action::Repair) {
        list.requireCount();
    }
    Forecast result = change.action == Action::Migrate  ? forecastMigration(list, change, keyspace)
                      : change.action == Action::Repair ? forecastRepair(list)
                                                        : forecastClear(list, change, keyspace);
    if (list.leftoverBytes && result.outcome != ChangeOutcome::Waits && result.bytesFreed <= 0) {
        // Every change merges leftovers.
        result = {ChangeOutcome::Changed, result.bytesFreed + *list.leftoverBytes};
    }
    if (result.outcome == ChangeOutcome::Changed) {
        const std::int64_t members = change.dropsSet() || list.leftoverBytes ? list.setSize.value_or(0) : 0;
        const auto filter = static_cast<std::int64_t>(list.geometry ? list.geometry->bitBytes() : 0);
        result.journalBytes =
            journalRowBytes + std::ssize(list.id.user) + members * journalBytesPerMember + filter +
            footprint::of(list.scheme, {.ids = list.fingerprints.value_or(0)}, keyspace.settings()).ids;
    }
    return result;
}

} // namespace unread

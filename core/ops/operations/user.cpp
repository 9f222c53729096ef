#include "ops/operations/user.h"

#include "ops/settings/fleet_check.h"
#include "ops/support/format.h"
#include "unread/scheme_choices.h"
#include "unread/servers/list_call.h"
#include "words/common.h"

namespace unread::ops {

UserReport inspectUser(Fleet& fleet, std::string_view user) {
    UserReport report{ListReader(fleet.keyspace()).readUser(user)};
    report.warnings = textsOf(explainLists(fleet, report.user.lists));
    if (const auto& unsearched = report.user.unsearched) {
        report.warnings.push_back(words::shardUnsearched(unsearched->phrase()));
        report.mayBeElsewhere = report.user.lists.empty() && !fleet.keyspace().client().places(user, user);
    }
    return report;
}

UserInfo readEveryType(Fleet& fleet, const std::string& user) {
    UserInfo info = ListReader(fleet.keyspace()).readUser(user);
    std::ranges::stable_sort(info.lists, std::greater(), &ListInfo::estimatedBytes);
    // Any other type may be in a user's key that cannot be read.
    const bool hidden =
        std::ranges::any_of(info.lists, [](const ListInfo& list) { return list.id.type.empty() && list.problem; });
    std::set<std::string> stored;
    std::ranges::for_each(info.lists, [&](const ListInfo& list) { stored.insert(list.id.type); });
    for (const std::string& type : fleet.keyspace().types().names) {
        if (!stored.contains(type)) {
            info.lists.push_back({.id = {user, type}, .count = hidden ? std::nullopt : std::optional<std::int64_t>(0)});
        }
    }
    return info;
}

std::optional<UserHome> homeOfUser(Fleet& fleet, const std::string& user) {
    redis::Client& client = fleet.keyspace().client();
    const bool byKey = client.mode() == redis::Mode::Cluster
                           ? fleet.config().externalWriters()
                           : client.mode() == redis::Mode::Sharded && client.options().shardBy == redis::ShardBy::Key;
    if (byKey || !client.places(user, user) || fleet.resolution().snapshots) {
        return std::nullopt;
    }
    const KeyKind kind = traitsOf(fleet.keyspace().nearestSupported(usualScheme)).holder;
    const InstanceStatus server =
        readInstanceStatus({{&client.node(fleet.keyspace().locateByRule(kind, {user}).route)}});
    const Phrase place = WORDING("userBelongsOn", "This user's lists belong on %1.")(server.address);
    if (!server.uptime || !server.evictedKeys) {
        return UserHome{
            words::then(place, WORDING("lossesUnknown", "It does not say whether it has evicted keys or restarted."))};
    }
    const Phrase uptime = describeSpan(*server.uptime);
    const bool restarted = server.uptime < fleet.settings().retention;
    return UserHome{
        words::then(place,
                    server.evictedKeys > 0
                        ? PLURAL("homeHasEvicted",
                                 "It has evicted %n key in the %1 since it started, which may have been theirs.",
                                 "It has evicted %n keys in the %1 since it started, which may have included theirs.")(
                              *server.evictedKeys, uptime)
                    : restarted ? WORDING("homeHasRestarted", "It has evicted nothing, but it started only %1 ago, and "
                                                              "may have lost earlier messages.")(uptime)
                                : WORDING("homeIsWhole", "It has run for %1 and evicted nothing.")(uptime)),
        restarted || server.evictedKeys > 0};
}

IdAnswer checkId(Fleet& fleet, const ListId& list, const std::string& id) {
    validateId(id);
    if (const auto shape = fleet.config().shape(); shape && !traitsOf(*shape).listsIds) {
        return {false, WORDING("onlyCounted", "Not known: the service keeps only a count, and no ids.")};
    }
    const std::string stored = storedId(fleet.config(), Scheme::Bloom, id);
    const auto filter = ListReader(fleet.keyspace()).filter(list);
    // The script also knows a set that an old writer has put beside the filter. A watching user may not run it.
    const auto remembered = attempt([&] { return fleet.store().contains(list.user, list.type, id); });
    const auto entry = remembered.ok() && !remembered.value() ? ListReader(fleet.keyspace()).entry(list) : std::nullopt;
    if (const auto retracted = entry && entry->timed ? entry->timed->retractionOf(stored) : std::nullopt) {
        return {false, WORDING("idRetracted", "Retracted at %1. A message with this id counts only if it is later, or "
                                              "has no time.")(formatTime(*retracted))};
    }
    if (!filter || (remembered.ok() && remembered.value() != filter->holds(stored))) {
        return {remembered.value(),
                remembered.value()
                    ? WORDING("idRemembered", "Remembered: it was counted, and would not be counted again.")
                    : WORDING("idUnknown", "Not remembered: it is new, or was read, cleared or has expired. A message "
                                           "with this id would be counted.")};
    }
    const auto bits = filter->geometry.offsets(stored);
    const auto clear = std::ranges::count_if(bits, [&](std::uint32_t bit) { return !filter->bit(bit); });
    // A filter is never certain, however few bits it has set.
    const double chance = std::max(filter->geometry.missChance(filter->fillRatio()), 1e-9);
    return {clear == 0,
            clear > 0
                ? WORDING("idBitsClear",
                          "Not remembered: it finds %1 of its %2 bits clear. A message with this id would be counted.")(
                      clear, bits.size())
                : WORDING("idBitsSet",
                          "Remembered: all its %1 bits are set, so it would not be counted again. An id never "
                          "seen looks the same with a chance of %2.")(bits.size(), formatChance(chance))};
}

void setDefaultScheme(Fleet& fleet, Scheme scheme) {
    requireAgreement(fleet, Write::Lists);
    requireWritersKnow(scheme, fleet);
    SchemeChoices(fleet.keyspace()).setDefaultScheme(scheme);
}

bool unpinUser(Fleet& fleet, std::string_view user) {
    validateUser(user);
    requireAgreement(fleet, Write::NewData);
    return SchemeChoices(fleet.keyspace()).unpin(user);
}

} // namespace unread::ops

#include "ops/jobs/move/copy_forecast.h"

#include "fleetfile/duration.h"
#include "ops/jobs/move/copy_scheme.h"
#include "ops/jobs/move/pair_scan.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"

#include <algorithm>
#include <cmath>

namespace unread::ops {

std::vector<Finding> CopyForecast::toCopy(std::span<const ListInfo> lists, bool migratesFirst) {
    const std::int64_t oldCap = pair_.from.settings().cap;
    const std::int64_t newCap = pair_.to.settings().cap;
    // What a set takes depends on its ids.
    const auto members = traitsOf(copier_.targetScheme()).listsIds
                             ? ListReader(context_.keyspace).someMembers(lists)
                             : std::vector<std::vector<std::string>>(lists.size());
    std::vector<Finding> found;
    for (const ListInfo& list : lists) {
        foundAny_ = true;
        badgesChanged_ += oldCap != newCap && list.count >= std::min(oldCap, newCap) ? 1 : 0;
        if (pair_.shared(list.id.user)) {
            ++shared_;
            waiting_ += migratesFirst && list.holdsIds && waitsFor(copier_.targetScheme(), list.scheme) ? 1 : 0;
            continue;
        }
        const bool withIds = list.holdsIds && copier_.transfer().carriesIds(list.scheme, copier_.targetScheme());
        onlyCounts_ += list.holdsIds && !withIds ? 1 : 0;
        const std::int64_t ids = withIds ? list.idsHeld().value_or(newCap) : 0;
        const footprint::Cost cost = copier_.costOf(
            list.id, ids, copier_.textLength(members.at(static_cast<std::size_t>(&list - lists.data()))));
        endless_ += list.lacksLifetime && list.count > 0 && isPerUser(traitsOf(copier_.targetScheme()).holder) ? 1 : 0;
        WorkItem item{.name = list.id,
                      .bytesFreed = -cost.perList(),
                      .bytesPerUser = cost.perUser,
                      .journalBytes = std::min<std::int64_t>(ids * 16, 2048)}; // Its weight in a batch.
        if (!list.count && list.problem) {
            item.settle(ItemState::Failed, list.problem->phrase());
        }
        found.push_back({list.instance(), 0, std::move(item)});
    }
    return found;
}

std::vector<Finding> CopyForecast::toDrop(std::span<const ListInfo> lists) {
    std::vector<Finding> found;
    for (ListId& list : onlyInNew(pair_, lists)) {
        ++stale_;
        found.push_back({pair_.instanceName(*lists.front().node), 0, {std::move(list)}});
    }
    // What is there already is replaced, so it takes no more room.
    context_.observe([&](JobContext::Observed& seen) {
        for (const ListInfo& list : lists) {
            seen.growth[pair_.instanceName(*list.node)] -= pair_.shared(list.id.user) ? 0 : list.estimatedBytes;
        }
    });
    return found;
}

void CopyForecast::summarize(const JobReport& report) {
    if (shared_ > 0) {
        context_.note(PLURAL("listsStayPut", "%n list lies on a server of both fleets, and stays where it is.",
                             "%n lists lie on servers of both fleets, and stay where they are.")(shared_));
    }
    if (stale_ > 0) {
        context_.note(PLURAL("staleListsDropped", "%n list is only in the new fleet, and is dropped.",
                             "%n lists are only in the new fleet, and are dropped.")(stale_));
    }
    if (onlyCounts_ > 0) {
        context_.warn(PLURAL("onlyCountsCarried",
                             "The ids of %n list cannot be listed, so only its count is carried. After the switch, "
                             "a repeat of an earlier message counts once more.",
                             "The ids of %n lists cannot be listed, so only their counts are carried. After the "
                             "switch, a repeat of an earlier message counts once more.")(onlyCounts_));
    }
    if (waiting_ > 0) {
        context_.warn(describeWaiting(waiting_));
    }
    if (pair_.from.config().shape() == Scheme::SortedSet && traitsOf(copier_.targetScheme()).keepsTimes) {
        context_.note(WORDING("messagesEndByTime",
                              "Each message now ends %1 after its own time. A badge with old messages can thus "
                              "fall sooner than its sorted set would have expired.")(
            formatDuration(pair_.to.settings().retention)));
    }
    if (endless_ > 0) {
        context_.warn(PLURAL("endlessListsEnd",
                             "%n list never expires. In the new fleet its messages end after the retention, %1.",
                             "%n lists never expire. In the new fleet their messages end after the retention, %1.")(
            endless_, formatDuration(pair_.to.settings().retention)));
    }
    noteSettings();
    if (!report.applied()) {
        noteRoom(report);
    }
}

void CopyForecast::noteSettings() {
    const Settings& old = pair_.from.settings();
    const Settings& fresh = pair_.to.settings();
    if (old.cap != fresh.cap) {
        context_.warn(fresh.cap < old.cap
                          ? PLURAL("capFalls", "The cap falls from %1 to %2, so %n badge changes to %3.",
                                   "The cap falls from %1 to %2, so %n badges change to %3.")(
                                badgesChanged_, old.cap, fresh.cap, fresh.badge(fresh.cap))
                          : PLURAL("capRises",
                                   "The cap rises from %1 to %2, so %n badge changes from %3 to its count. A list "
                                   "that had stopped at the old cap reads %1.",
                                   "The cap rises from %1 to %2, so %n badges change from %3 to their counts. A "
                                   "list that had stopped at the old cap reads %1.")(badgesChanged_, old.cap, fresh.cap,
                                                                                     old.badge(old.cap)));
    }
    if (old.retention != fresh.retention) {
        context_.warn(WORDING("retentionChanges",
                              "The retention changes from %1 to %2. No badge changes now: a list keeps "
                              "the lifetime that it has, and new messages get the new one.")(
            formatDuration(old.retention), formatDuration(fresh.retention)));
    }
}

void CopyForecast::noteRoom(const JobReport& report) {
    std::vector<std::string> fitting;
    for (const MemoryChange& change : report.memory) {
        const std::int64_t growth = change.after.value_or(0) - change.before.value_or(0);
        if (!change.limit || growth <= 0 || !attempt([&] { return &context_.fleet.instance(change.instance); }).ok()) {
            continue;
        }
        const auto spare = static_cast<double>(fillLimit(*change.limit) - growth - passingBytes(growth));
        const double mark = std::floor(spare / static_cast<double>(*change.limit) * 100) / 100;
        if (change.fits()) {
            fitting.push_back(change.instance);
        } else if (mark > 0) {
            context_.note(
                WORDING("cleanupMakesRoom", "%1 is in both fleets. A cleanup to under %2 would make room there.")(
                    change.instance, formatPercent(mark, 0)));
        }
    }
    if (!fitting.empty()) {
        context_.note(WORDING("bothFitOn", "Both fleets fit on %1.")(someOf(fitting)));
    }
}

} // namespace unread::ops

#include "ops/jobs/engine/planned_work.h"

#include "ops/jobs/plans/list_changer.h"
#include "unread/tools/footprint.h"

namespace unread::ops {

void PlannedWork::add(const WorkItem& item, bool firstOfUser, const JobContext& context) {
    ++items;
    journalBytes += item.journalBytes;
    if (!context.traits.editsLists) {
        return;
    }
    const bool migrates = item.action == Action::Migrate;
    const SchemeTraits source = traitsOf(item.scheme);
    const SchemeTraits target = traitsOf(context.spec.target);
    const std::int64_t members = source.holder == KeyKind::Set ? membersSaved(item.list(), item.journalBytes) : 0;
    if (isSmallSetToPack(context, item)) {
        ++smallSets;
        smallSetMembers += members;
    } else {
        constexpr std::size_t mostKept = 240;
        ++editedLists;
        savedMembers += std::min(members, footprint::largestIntset);
        hashedLists += migrates && !target.listsIds ? 1 : 0;
        hashedIds += migrates && !target.listsIds ? std::min(members, context.keyspace.settings().cap) : 0;
        if (someEdited.size() < mostKept && members <= context.keyspace.settings().cap) {
            someEdited.push_back(item);
        }
    }
    if (item.action == Action::Repair) {
        return;
    }
    if (members > footprint::largestIntset) {
        ++pagedSets;
        pagedMembers += members;
        bigSetBytes += item.bytesFreed;
    }
    if (context.keyspace.config().externalWriters()) {
        keysRemoved += source.counted ? 1 : 0;
        return;
    }
    const bool keepsIds = isPerUser(source.holder) || (migrates && source.holder == target.holder);
    const bool counted = migrates ? target.counted : !isPerUser(source.holder);
    newCounters += counted && !source.counted ? 1 : 0;
    newFilters += migrates && target.holder == KeyKind::Filter ? 1 : 0;
    newPackedValues += firstOfUser ? 1 : 0;
    keysRemoved += (keepsIds ? 0 : 1) + (source.counted && !counted ? 1 : 0);
}

} // namespace unread::ops

#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(notCheckedInFull, "Could not run in full: %1");
WORDING(checkAgain, "Such faults may be there unseen. Remove the cause and check again.");
PLURAL(censusStopped, "The census was stopped after %n list", "The census was stopped after %n lists");
PLURAL(censusSampled, "The census was a sample of %n list", "The census was a sample of %n lists");
WORDING(instanceDownCheck, "Instances that do not answer");
WORDING(writesRefusedCheck, "Instances that refuse writes");
WORDING(dataLostCheck, "Instances that have lost their lists");
WORDING(noPersistenceCheck, "Primaries that keep no copy");
WORDING(memoryPressureCheck, "Memory near its limit");
WORDING(evictingCheck, "Keys lost to eviction");
WORDING(evictionPolicyCheck, "A policy that can evict counts");
WORDING(idleTimeoutCheck, "Idle connections closed too soon");
WORDING(mixedVersionsCheck, "Different server versions");
WORDING(openSlotCheck, "Cluster slots left migrating");
WORDING(shardSkewCheck, "Far more data on one instance");
WORDING(abandonedKeyCheck, "Temporary keys of killed jobs");
WORDING(bigSetCheck, "Sets far beyond the badge's cap");
WORDING(overfullFilterCheck, "Filters too full to see new ids");
WORDING(filterGeometryCheck, "Filters unlike the settings");
WORDING(stuckBadgeCheck, "Ids remembered, count lost");
WORDING(noExpiryCheck, "Lists that never expire");
WORDING(misplacedListCheck, "Lists where the ring does not look");
WORDING(damagedListCheck, "Wrong types and damaged values");
WORDING(badCounterCheck, "Counters below zero");
WORDING(leftoverWriterCheck, "An old writer still starting sets");
WORDING(settingsMismatchCheck, "Settings unlike the service's");
WORDING(lostRecordCheck, "Shards without the fleet's record");
WORDING(wrongRingCheck, "Shards or a ring unlike the service's");
WORDING(noListsCheck, "Lists that the settings do not match");
WORDING(unknownTypeCheck, "Types that the settings lack");
WORDING(encodedIdsCheck, "Ids stored in another encoding");
WORDING(timeoutHidden, "%1 does not reveal its timeout setting");
WORDING(gaveNoInfo, "%1 gave no INFO");
WORDING(countersBehindProxy, "The counter store is behind a proxy, so lists that have only a counter were not seen");
WORDING(checksCancelled, "the checks were cancelled");
WORDING(slowCommand, "Slow log of %1: %2 on %3 took %4");
WORDING(migrateBigSets, "No badge shows more than %1, and deleting or expiring such a set holds up its server. Migrate "
                        "them to %2, which is bounded.");
WORDING(cleanUpBigSets, "No badge shows more than %1, and deleting or expiring such a set holds up its server. A "
                        "cleanup shrinks them, and keeps every badge. A move to packed ends their growth.");
PLURAL(idsAndCount, "about %n id, count %1", "about %n ids, count %1");
PLURAL(idsWithoutCounter, "about %n id, no counter", "about %n ids, no counter");
WORDING(dropStuckIds, "The badge shows nothing, and messages about those ids are swallowed as repeats. Dropping the "
                      "ids lets them count again. Eviction is the usual cause.");
WORDING(mayHaveCounterStore, "If the counters are on other servers, give those under [counters] instead.");
PLURAL(setBeside, "%1, with a set of %n id beside it", "%1, with a set of %n ids beside it");
WORDING(counterBeside, "%1, with a counter beside it");
WORDING(exampleList, "User %1, %2, on %3: %4");
WORDING(slowLogUnread, "The slow log could not be read on %1.");
PLURAL(geometry, "%n bit and %1 %2 hashes", "%n bits and %1 %2 hashes");
PLURAL(bigSets, "%1 in %n set of %2 ids or more", "%1 in %n sets of %2 ids or more");
PLURAL(overfullFilters, "%n filter so full that %1 or more of new messages are missed",
       "%n filters so full that %1 or more of new messages are missed");
WORDING(fillAndMisses, "%1 full, missing %2");
WORDING(clearFilters, "Clearing them forgets their ids and keeps their counts. The packed scheme cannot overfill.");
WORDING(settingsGeometry, "The settings give %1.");
PLURAL(filtersWithGeometry, "%n filter with %1, such as that of user %2, %3",
       "%n filters with %1, such as that of user %2, %3");
PLURAL(otherGeometry, "%n filter made with other Bloom settings than the fleet's",
       "%n filters made with other Bloom settings than the fleet's");
WORDING(checkBloomSettings, "Each is read by its own geometry, and ends when it is read or expires. If you did not "
                            "change cap or [bloom] lately, some writer has other settings than this fleet file.");
PLURAL(lostCounters, "%n list with ids remembered but no counter", "%n lists with ids remembered but no counter");
PLURAL(lowCounts, "%n list with a count far below the ids remembered",
       "%n lists with a count far below the ids remembered");
WORDING(clearLowCounts, "The counter was lost or reset while the ids stayed, so messages about them are swallowed as "
                        "repeats. Clearing forgets the ids and keeps the count.");
PLURAL(neverExpire, "%n list with a key that never expires", "%n lists with a key that never expires");
WORDING(giveLifetimes, "They take %1 for good. A repair gives them a lifetime; also find the writer that sets none.");
PLURAL(misplacedLists, "%n list stored where the ring does not look", "%n lists stored where the ring does not look");
WORDING(countIs, "count %1");
WORDING(checkSharding,
        "Looking up their users does not find them. Check that the addresses, in their order, the shards' names and "
        "what picks a shard are the service's. If the ring was changed on purpose, these lists go when they expire.");
PLURAL(damagedLists, "%n list that cannot be read or written", "%n lists that cannot be read or written");
WORDING(findWhatWroteIt, "New messages for them fail. No job touches such a key: find out what wrote it, and then "
                         "delete it. A filter that is only too long needs the right [bloom] settings instead.");
PLURAL(negativeCounters, "%n counter below zero", "%n counters below zero");
PLURAL(unreadableCounters, "%n counter holds no count", "%n counters hold no count");
WORDING(mendCounters, "New messages for them fail. A repair keeps the whole number in such a counter, and drops one "
                      "that has none. Also find the code that wrote it.");
WORDING(resetCounters, "The service's next messages only make up the difference, and show no badge. A repair sets such "
                       "a counter to 0; also find the code that lowers a counter too often.");
PLURAL(leftoverWriter, "A writer with old code has added to %n migrated list",
       "A writer with old code has added to %n migrated lists");
WORDING(findOldWriter, "Some instance of the service still writes without the scripts, and shows its users badges that "
                       "are too low. Find it among the server's clients, and upgrade or stop it. The scripts count "
                       "both parts, and the next message or a repair merges them.");
PLURAL(evictedSinceStart, "%1 evicted %n key in the %2 since it started",
       "%1 evicted %n keys in the %2 since it started");
PLURAL(mixedVersions, "The servers run %n different version", "The servers run %n different versions");
PLURAL(mixedCounterVersions, "The counter store's servers run %n different version",
       "The counter store's servers run %n different versions");
WORDING(migratingSlot, "%1 is migrating slot %2");
WORDING(importingSlot, "%1 is importing slot %2");
WORDING(isNotUp, "%1 is not up");
PLURAL(abandonedKeys, "%1 has %n temporary key of a job that was killed",
       "%1 has %n temporary keys of a job that was killed");
WORDING(resumeToFree,
        "Resuming or undoing that job frees the memory, and so does any job that scans, such as a repair.");
WORDING(hasRoomNow, "It has room now. See to any stuck badges, and then CONFIG RESETSTAT ends this finding.");
WORDING(policyHidden, "%1 does not reveal its eviction policy");
WORDING(setNoEviction, "Set maxmemory-policy to noeviction, so that a full server refuses new messages and keeps every "
                       "badge, and let the cleanup rule make room. Or keep the counters in a store of their own.");
WORDING(willEvictCounts, "At the memory limit, %1 will evict counts, and badges vanish");
WORDING(wouldEvictCounts, "%1 would evict counts if given a memory limit");
WORDING(setNoTimeout, "Set timeout to 0 on every server, with CONFIG SET and in its configuration file, or make the "
                      "service's pool drop idle connections sooner than any server does.");
WORDING(poolOutlastsTimeout,
        "clients.pool_idle is %1, so the pool hands out closed connections, and calls fail with a broken pipe.");
WORDING(closesIdleTooSoon, "Idle connections are closed by %1 before the pool drops them");
WORDING(timeoutsDiffer, "The servers close idle connections after different times");
WORDING(poolIdleUnknown, "The servers have %1, and the fleet file has no clients.pool_idle to compare it with");
WORDING(alignVersions, "Bring them to one version. Defaults and memory use differ between versions, so some users meet "
                       "faults that others never do.");
PLURAL(openSlots, "%n cluster slot left migrating", "%n cluster slots left migrating");
WORDING(finishResharding, "Calls for the users in an open slot wait, and can fail. Unless a resharding is under way, "
                          "finish the move with redis-cli --cluster fix.");
WORDING(shardBytes, "Its lists take %1, against %2 for each of the others.");
WORDING(userBytes, "User %1 takes %2.");
WORDING(shardSkewed, "%1 holds far more than its share");
WORDING(evenOutShards, "It will fill early. If a few users cause this, migrate them to a bounded scheme; if not, check "
                       "the ring's weights or the cluster's slots.");
WORDING(timeoutIs, "timeout %1 (%2)");
WORDING(neverCloses, "never");
PLURAL(overfullAtCap, "%n filter is overfull, but its badge reads %1 already, so nobody sees a difference",
       "%n filters are overfull, but their badges read %1 already, so nobody sees a difference");
WORDING(noNeedToClear, "Nothing needs doing. A filter starts afresh when its user reads.");
WORDING(unknownVersion, "an unknown version");
PLURAL(losesAllAtRestart, "%n primary would lose all its lists at a restart",
       "%n primaries would lose all their lists at a restart");
WORDING(savesNothing, "No snapshots, no append-only file and no replica: %1");
WORDING(addPersistence, "Turn on appendonly or save, or give each a replica that can take over.");

} // namespace unread::words

#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(ownCodeIncomplete, "the old side needs all of record, count and markRead");
WORDING(ownCodeLacks, "the service's own code has no %1");
WORDING(ownCodeNeedsTypes, "beside the service's own code, a call for every type needs types in the new fleet file");

WORDING(targetNeedsScripts, "the new fleet must be written by the scripts alone: no [counters], no writers = "
                            "\"external\" and no ring = \"search\"");
WORDING(targetLacksType, "the new fleet's types lack %1");
WORDING(sameFleetTwice, "both fleets name and place lists alike, and share %1. To change cap or retention in place, "
                        "publish them; to replace one server, make the new one its replica");
WORDING(keysOverlap,
        "both fleets are on %1, and some of their keys have the same names. Give the new fleet names of "
        "its own, or exactly those of an old fleet that the scripts write. Such a fleet can also migrate in place");
WORDING(targetHasLists, "The new fleet already has lists");
WORDING(copyDropsLists, "A copy drops every list that the old fleet lacks.");
WORDING(checkTarget, "Check that the new fleet file names the right servers and database.");
WORDING(sharingChanged, "The fleets do not share the servers that they shared during the copy; check both files.");
WORDING(onlyRingsGrow, "a shard can be added only to one server or a ring; a cluster grows by its own resharding");
WORDING(shardNeedsName, "the fleet's shards have names, so the new one needs one too");
WORDING(moveToScriptsFirst,
        "only a fleet that the scripts alone write can gain a shard in place; write the file of such "
        "a fleet with all the shards, and move to that");
PLURAL(fleetOnShards, "%1, %n shard", "%1, %n shards");
WORDING(isShardAlready, "%1 is a shard of this fleet already");
WORDING(fileExists, "%1 exists already");
WORDING(compareStopped, "the compare was stopped");
WORDING(moveIsOver, "the move is finished, so the old fleet is out of date");
WORDING(moveIsAt, "the move is %1, and this step needs it to be %2");
WORDING(copySuperseded, "the move has gone to another phase, or another copy has started");
WORDING(writerLags, "The writer on %1 is still in the phase %2.");
WORDING(writerIgnoresMove, "The writer on %1 does not follow the move; deploy it with Moving.");
WORDING(noFollowers, "No writer has announced that it follows the move. A service with code of its own goes on using "
                     "the old fleet until it is deployed with Moving.");
WORDING(notCompared, "No compare has ended since the copy began.");
PLURAL(compareLeft, "The last compare left %n list that differs.", "The last compare left %n lists that differ.");
PLURAL(missedSince, "%n write has failed on one side since the last compare.",
       "%n writes have failed on one side since the last compare.");
PLURAL(missedOnOld, "%n write has failed on the old fleet since the switch, so badges there may be wrong.",
       "%n writes have failed on the old fleet since the switch, so badges there may be wrong.");
PLURAL(writersGone, "%n writer has stopped since the last compare, and may have missed writes; compare again.",
       "%n writers have stopped since the last compare, and may have missed writes; compare again.");
WORDING(otherSource,
        "the move into the new fleet is from another fleet. If this is the same one under other addresses, "
        "name it by those that the copy was given.");
WORDING(wouldLowerBadge, "%1; while the new fleet is read, a repair lowers no badge");
WORDING(defaultComesFirst, "The new fleet's servers hold the default scheme %1, which comes before its file's %2. "
                           "Setting the default changes that.");
WORDING(stepRefused, "refused. %1");
WORDING(writersDidNotFollow, "the phase is now %1, but not every writer has followed. %2");
WORDING(switchEffect, "Writers read badges from the new fleet, and go on writing to both.");
WORDING(backToCopying, "Writers read badges from the old fleet again, and go on writing to both. Nothing is lost.");
WORDING(backToIdle, "Writers use only the old fleet. Nothing is lost, and the next copy starts afresh.");
WORDING(finishEffect, "Writers use only the new fleet. From then on there is no way back.");

WORDING(copyVerb, "Copy");
WORDING(copyTitle, "Copy the lists to %1");
WORDING(copyCommand, "Copy %1");
WORDING(copyKeeps, "The old fleet stays as it is. Badges and lifetimes are carried over.");
WORDING(copyLoses, "What the new fleet holds is replaced by the old fleet's lists.");
WORDING(copyStartsWriting, "Writers that follow the move start writing to both fleets.");
WORDING(oldIsPublished, "The fleets share servers, so the old fleet's settings are published beside the new one's.");
WORDING(storedAs, "The lists are stored as %1.");
PLURAL(listsStayPut, "%n list lies on a server of both fleets, and stays where it is.",
       "%n lists lie on servers of both fleets, and stay where they are.");
PLURAL(onlyCountsCarried,
       "The ids of %n list cannot be listed, so only its count is carried. After the switch, a repeat of an earlier "
       "message counts once more.",
       "The ids of %n lists cannot be listed, so only their counts are carried. After the switch, a repeat of an "
       "earlier message counts once more.");
PLURAL(staleListsDropped, "%n list is only in the new fleet, and is dropped.",
       "%n lists are only in the new fleet, and are dropped.");
PLURAL(capFalls, "The cap falls from %1 to %2, so %n badge changes to %3.",
       "The cap falls from %1 to %2, so %n badges change to %3.");
PLURAL(
    capRises,
    "The cap rises from %1 to %2, so %n badge changes from %3 to its count. A list that had stopped at the old cap "
    "reads %1.",
    "The cap rises from %1 to %2, so %n badges change from %3 to their counts. A list that had stopped at the old cap "
    "reads %1.");
WORDING(retentionChanges,
        "The retention changes from %1 to %2. No badge changes now: a list keeps the lifetime that it "
        "has, and new messages get the new one.");
WORDING(cleanupMakesRoom, "%1 is in both fleets. A cleanup to under %2 would make room there.");
WORDING(bothFitOn, "Both fleets fit on %1.");
WORDING(copyKeptChanging, "it kept changing while it was being copied");
WORDING(countsDiffer, "the old fleet has %1, and the new one %2");
WORDING(idsDiffer, "both fleets count %1, but the new one lacks some of the ids");

WORDING(dropOldVerb, "Drop");
WORDING(dropOldTitle, "Drop the old keys after the move to %1");
WORDING(dropOldCommand, "Drop %1");
WORDING(dropOldKeeps, "The new fleet stays as it is, with the lists that both fleets share.");
WORDING(dropOldLoses, "The old fleet's lists and pins are gone from the servers.");

} // namespace unread::words

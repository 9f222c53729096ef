#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(ownCodeIncomplete, "the old side needs all of record, count and markRead");
WORDING(ownCodeLacks, "the service's own code has no %1");
WORDING(ownCodeNeedsTypes, "beside the service's own code, a call for every type needs types in the new fleet file");
WORDING(leaseRanOut, "no server has told the phase of the move for %1 seconds, so the write might reach only a retired "
                     "fleet");
WORDING(oldSideNotCopied, "the move into the new fleet is not from this old fleet; check its addresses, key names and "
                          "ring. If it has just lost its data, run unreadctl move status");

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
WORDING(writerUnheard, "The writer on %1 has not answered; try again, or stop it.");
WORDING(writerIgnoresMove, "The writer on %1 does not follow the move; deploy it with Moving.");
WORDING(noFollowers, "No writer has announced that it follows the move. A service with code of its own goes on using "
                     "the old fleet until it is deployed with Moving.");
WORDING(notCompared, "No compare has ended since the copy began.");
WORDING(otherSource,
        "the move into the new fleet is from another fleet. If this is the same one under other addresses, "
        "name it by those that the copy was given.");
WORDING(defaultComesFirst, "The new fleet's servers hold the default scheme %1, which comes before its file's %2. "
                           "Setting the default changes that.");
WORDING(writerFromOtherFleet, "The writer on %1 has another old fleet than the one that was copied; correct its "
                              "configuration, or stop it.");
WORDING(writerCutOff, "The writer on %1 does not reach the new fleet; restore its connection, or stop it.");
WORDING(oldIsInOtherMove, "the old fleet is in another move; finish that one, or take it back to idle");

WORDING(serverRestarted, "%1 has restarted or failed over, and may have lost data.");
WORDING(serverFlushed, "%1 has been flushed.");
WORDING(serverCountersReset, "The counters of %1 have been reset, which would hide a flush or an eviction.");
WORDING(serverEvicted, "%1 has evicted keys.");
WORDING(lossUnknown, "It is not known whether %1 has lost data.");
WORDING(runHidden, "%1 does not tell its run id");
PLURAL(writesMissedOld, "The old fleet has missed %n write.", "The old fleet has missed %n writes.");
PLURAL(writesMissedNew, "The new fleet has missed %n write.", "The new fleet has missed %n writes.");
PLURAL(writesUnsure, "%n failed write may have reached one fleet only.",
       "%n failed writes may have reached one fleet only.");
WORDING(writerWentSilent, "A writer has stopped without withdrawing, and may have missed writes.");
WORDING(oldBypassed, "Something has written to the new fleet and not to the old one.");
WORDING(newBypassed, "Something has written to the old fleet and not to the new one.");
WORDING(wentBackSince, "The move has gone back since the last compare.");
WORDING(compareIsOld, "The last compare was %1 ago.");
PLURAL(wrongInOld, "The last compare found %n list that may be wrong in the old fleet.",
       "The last compare found %n lists that may be wrong in the old fleet.");
PLURAL(wrongInNew, "The last compare found %n list that may be wrong in the new fleet.",
       "The last compare found %n lists that may be wrong in the new fleet.");
WORDING(lostOnBoth, "Some lists of %1 may be lost for good, since the other fleet had no sure copy of them. "
                    "Replay their messages from the service's database.");
WORDING(comparesFirst, "So this step compares the fleets first.");
WORDING(repairFirst, "Repair the lists ('move compare --repair'), and then take this step again.");
WORDING(reachThenRepair,
        "Once every server answers, repair the lists ('move compare --repair') and take this step again.");
WORDING(troubleGoesOn, "That was during this step's own compare. Remove the cause, repair the lists "
                       "('move compare --repair'), and take this step again.");
WORDING(harmedMeanwhile, "the phase is now %1, but there was trouble while the writers followed. %2 %3");
WORDING(dropNeedsProof,
        "The old keys stay until every new server answers and allows INFO. To drop them all the same, use "
        "--force.");
WORDING(ownCodeCutOff,
        "No server of the new fleet answers, and a service's own code learns the phase only there. Start "
        "one, even empty, and take this step again.");
WORDING(undoTheDrop, "Undo the drop before that repair, to have the old lists again.");
WORDING(oldWasDropped, "The old keys have been dropped, so keeping the old fleet's lists would empty the new one. Undo "
                       "the drop first.");
WORDING(keepNeedsRepair, "--keep is a choice for a repair, so it needs --repair");
WORDING(repairNeedsCompare, "a repair starts from a compare; run 'move compare --repair'");
PLURAL(chooseSource, "Neither fleet is known to be whole for %n list, so a repair needs your choice. %1",
       "Neither fleet is known to be whole for %n lists, so a repair needs your choice. %1");
WORDING(againstOld, "Against the old fleet: %1");
WORDING(againstNew, "Against the new fleet: %1");
WORDING(whichToKeep, "If a server was emptied or has evicted, use '--keep higher'. If it went back to older data, keep "
                     "the other fleet, with '--keep old' or '--keep new'.");
PLURAL(oldNotOurs,
       "%n list is wrong in the old fleet, which only the service's own code can write. Go forward with the move: the "
       "new fleet has it right.",
       "%n lists are wrong in the old fleet, which only the service's own code can write. Go forward with the move: "
       "the new fleet has them right.");
PLURAL(repairsFailed, "%n list could not be repaired: %1", "%n lists could not be repaired; the first: %1");
WORDING(neitherWhole, "%1; neither is known to be whole");
WORDING(newIsRight, "%1; the new one is right");
WORDING(writeDuringMove, "refused. The fleet is in a move, in the phase %1, and this write would reach only one of "
                         "the two fleets. Make it through the service, or after the move. If that is over, run "
                         "'move status'");
WORDING(otherFleetUnknown, "a move is open, but this machine does not know its other fleet; run 'move status' here "
                           "once, or open the Move page");
WORDING(otherFleetNeedsPassword, "a move is open, but there is no password for its other fleet, %1; name a variable "
                                 "with password_env in that fleet's file");
WORDING(logNotInherited, "The new fleet has not got the old one's job log: %1");
PLURAL(comparedTitle, "Compare the fleets: %n list differs", "Compare the fleets: %n lists differ");
WORDING(switchedTitle, "Switch to the new fleet");
WORDING(wentBackTitle, "Go back to the old fleet");
WORDING(idleTitle, "Stop writing to the new fleet");
WORDING(finishedTitle, "Finish the move");
WORDING(forced, "Forced past a refusal.");
WORDING(stepRefused, "refused. %1");
WORDING(writersDidNotFollow, "the phase is %1, but not every writer has confirmed that. %2");
WORDING(switchEffect, "Writers read badges from the new fleet, and go on writing to both.");
WORDING(backToCopying, "Writers read badges from the old fleet again, and go on writing to both.");
WORDING(backToIdle, "Writers use only the old fleet. The next copy starts afresh.");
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
WORDING(oldLacksIds, "both fleets count %1, but the old one lacks some of the ids");

WORDING(repairMoveVerb, "Repair");
WORDING(repairMoveTitle, "Repair the move to %1");
WORDING(repairMoveCommand, "Repair %1");
WORDING(repairMoveKeeps, "Each list stays as it is in the fleet that has it right.");
WORDING(repairMoveLoses, "The other fleet's copy is replaced. The journal keeps its count and up to 500 of its ids.");

WORDING(dropOldVerb, "Drop");
WORDING(dropOldTitle, "Drop the old keys after the move to %1");
WORDING(dropOldCommand, "Drop %1");
WORDING(dropOldKeeps, "The new fleet stays as it is, with the lists that both fleets share.");
WORDING(dropOldLoses, "The old fleet's lists and pins are gone from the servers.");

} // namespace unread::words

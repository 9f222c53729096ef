#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(contentsExpired, "what it held has expired since");
WORDING(nothingLost, "Nothing is lost.");
WORDING(badgesAndLifetimesStay, "Every badge and lifetime stays as it is.");
WORDING(damagedInJournal, "what the journal saved of it is damaged");
WORDING(clearVerb, "Clear");
WORDING(clearPurpose, "Forget the ids of lists. Badges stay.");
WORDING(clearCommand, "Clear %1");
WORDING(clearLoses, "The ids are forgotten, so a repeat of an earlier message would count again.");
WORDING(badCleanupMark, "the mark of a cleanup is a share of maxmemory, above 0% and up to 100%");
WORDING(wouldMissMark,
        "%1 cannot be brought under %2: it would stay at %3 once the lists that match have forgotten their ids.");
WORDING(missedMark,
        "%1 cannot be brought under %2: it is still at %3 once the lists that match have forgotten their ids.");
WORDING(cleanupVerb, "Clean up");
WORDING(cleanupPurpose, "Free memory on full instances, or repair lists. Badges stay.");
WORDING(cleanupCommand, "Clean up %1");
WORDING(repairKeeps, "Every badge stays as it is.");
WORDING(repairLoses, "Keys that never expire get a lifetime, and filters without a counter are dropped.");
WORDING(cleanupLoses, "The ids of the lists that it reaches are forgotten, so a repeat of an earlier message would "
                      "count again. Another service's plain set is cut to the cap instead, so its SCARD falls.");
WORDING(repairTitle, "Repair %1");
WORDING(repairAllToMarkTitle, "Repair and clean up to under %1");
WORDING(cleanAllToMarkTitle, "Clean up to under %1");
WORDING(repairToMarkTitle, "Repair and clean up %1 to under %2");
WORDING(cleanToMarkTitle, "Clean up %1 to under %2");
WORDING(noneOverMark, "No instance is over %1 of its maxmemory.");
WORDING(stopsAtMark,
        "It stops when the servers report that they are under %1, so it may change more or fewer lists than this.");
PLURAL(cutsSets,
       "It cuts %n plain set of the service to %1. Its badge stays %2, but the service sees SCARD fall, at most from "
       "%3 to %4.",
       "It cuts %n plain sets of the service to %1. Their badges stay %2, but the service sees SCARD fall, at most "
       "from %3 to %4.");
WORDING(noLimitToMark, "%1 has no maxmemory, so there is no mark to bring it under.");
WORDING(markReadVerb, "Mark read");
WORDING(markReadPurpose, "Reset badges, as if the users had read their messages.");
WORDING(markReadCommand, "Mark %1 read");
WORDING(markReadKeeps, "Pins, and the lists that are not selected, stay as they are.");
WORDING(markReadLoses, "The badges drop to zero and the ids are forgotten. This cannot be undone.");
WORDING(badgeUnseen, "it lies where the ring does not look, so nobody sees its badge");
PLURAL(listsWait,
       "%n list cannot convert now, because the ids cannot be listed or would not give the same badge. Such a list "
       "changes scheme after it is next read or expires.",
       "%n lists cannot convert now, because the ids cannot be listed or would not give the same badge. Such a list "
       "changes scheme after it is next read or expires.");
PLURAL(listsWaitOrForget,
       "%n list cannot convert now, because the ids cannot be listed or would not give the same badge. Such a list "
       "changes scheme after it is next read or expires, or at once if its ids are forgotten.",
       "%n lists cannot convert now, because the ids cannot be listed or would not give the same badge. Such a list "
       "changes scheme after it is next read or expires, or at once if its ids are forgotten.");
WORDING(migrateVerb, "Migrate");
WORDING(migratePurpose, "Move lists to another scheme. Badges stay.");
WORDING(migrateForgettingTitle, "Migrate %1 to %2, forgetting ids");
WORDING(migrateTitle, "Migrate %1 to %2");
WORDING(migrateCommand, "Migrate %1");
WORDING(lifetimesMayGrow, "Every badge stays as it is. A lifetime may grow by up to a seventh of the retention.");
WORDING(forgettingLoses,
        "Ids that cannot be listed are forgotten, so a repeat of an earlier message would count again.");
WORDING(hashingLoses,
        "A set past the cap keeps only that many of its ids, and ids cannot be listed from this scheme afterwards.");
WORDING(choicesStay,
        "Pins and the default stay as they are, so a list starts in its usual scheme again after it is read.");
PLURAL(listsWouldGrow, "%n list would use more memory as %1: %2 more in all.",
       "%n lists would use more memory as %1: %2 more in all.");
WORDING(allWouldGrow, "These lists would use more memory as %1.");
WORDING(countKeptChanging, "its count kept changing; were the writers paused?");
WORDING(moveCountersVerb, "Move counters");
WORDING(moveCountersPurpose, "Move counts to the counter store, once, with the writers paused.");
WORDING(moveCountersTitle, "Move the counters of %1 to the counter store");
WORDING(moveCountersCommand, "Move the counters of %1");
WORDING(moveCountersLoses,
        "Writers that do not use the counter store yet would lose their counts, so pause them first.");
WORDING(addCounterStore, "the fleet has no counter store; add [counters] to its file first");
WORDING(storesAreOne, "%1 is in the counter store and also a main server, so its counters cannot be moved");
WORDING(
    packedHasNoCounter,
    "a packed list has no counter; migrate it to set-counter or bloom first, with a fleet file that has no [counters]");
WORDING(otherCountThere, "the counter store holds another count, %1; were the writers paused?");
WORDING(counterStoreRefused, "the counter store did not take the count; is it full?");
WORDING(counterMovedOn, "its count or expiry time is not as the job left it");
WORDING(mainStoreRefused, "the main store did not take the count; is it full?");
WORDING(jobIsRunning, "job %1 is running");
WORDING(undoneAlready, "job %1 has been undone already");
WORDING(cannotBeUndone, "job %1 (%2) cannot be undone");
WORDING(undoSkips, "It skips %1 that moved on after the job.");
WORDING(undoVerb, "Undo");
WORDING(undoTitle, "Undo job %1");
WORDING(undoCommand, "Restore %1");
WORDING(undoKeeps, "Whatever has moved on since the job is skipped, so no newer write is lost and no badge changes.");
WORDING(undoLoses, "The memory that the job freed is taken again. An undo cannot be undone.");
WORDING(undoNeedsJournal, "an undo needs the journal, and the number of a job in it");
WORDING(jobWas, "Job %1 was: %2.");
WORDING(neverChanged, "the job did not change it after all");
WORDING(replayVerb, "Replay");
WORDING(replayPurpose, "Feed a CSV log of messages into the fleet.");
WORDING(replayCommand, "Replay %1");
WORDING(replayKeeps, "A message whose id is remembered is not counted again.");
WORDING(replayLoses, "Badges change as the log says. This cannot be undone.");
WORDING(replayStopped, "the replay was stopped");
WORDING(replayedUpTo, "%1; the rows before it were replayed: %2");
WORDING(outcomeNotLogged, "The outcome is not in the journal: %1");
WORDING(onLine, "line %1: %2");
WORDING(listMovedOn, "its count, ids or expiry time are not as the job left them");
WORDING(checkedAgain, "Some changes had been sent without an answer on record. Those lists were checked again.");
WORDING(listKeptChanging, "it kept changing while it was being saved");
PLURAL(unpinsUsers, "It unpins %n user, since %1 is the fleet's default.",
       "It unpins %n users, since %1 is the fleet's default.");
PLURAL(pinsUsers, "It pins %n user to %1, so that their new lists start there too.",
       "It pins %n users to %1, so that their new lists start there too.");
WORDING(defaultNotRestored, "the default scheme is not put back: %1");
WORDING(pinNotRestored, "the pin of user %1 is not put back: %2");
WORDING(usersNotPinned, "Users for whom no list was found are not pinned.");
WORDING(defaultBecomes, "The fleet's default scheme becomes %1.");
PLURAL(removesPins, "It removes %n pin.", "It removes %n pins.");
WORDING(filtersBecomeSets, "A list whose filter is dropped goes on as set-counter, which has no bound, unless its user "
                           "is pinned to another scheme. Migrating it to packed and forgetting its ids avoids that.");
WORDING(defaultGoesBack, "The fleet's default scheme goes back to what it was, unless it has been changed since.");
PLURAL(pinsGoBack, "The pin of %n user goes back to what it was, unless changed since.",
       "The pins of %n users go back to what they were, unless changed since.");
PLURAL(usersWithoutLists, "No list was found for %n user of those named: %1.",
       "No list was found for %n users of those named: %1.");
PLURAL(usersWithoutSuchLists, "No list of those types was found for %n user of those named: %1.",
       "No list of those types was found for %n users of those named: %1.");
WORDING(andOthers, "%1 and more");
WORDING(removedStagingKey, "It removed a temporary key that a killed job had left on %1.");
WORDING(shardUnsearched, "Not every shard could be searched: %1.");
WORDING(restartLostChanges, "%1 restarted during the job, and may have lost what was changed there");
WORDING(restartRedone, "%1 restarted during the job, so the job went over it again.");
WORDING(journalFailed, "%1. Lists that it cannot save are not touched; --no-journal runs without undo");
WORDING(primariesChanged, "The fleet's primaries changed during the job. Changes that had not reached a replica may be "
                          "lost; a new preview shows what is left to do.");
WORDING(stoppedAnswering, "%1 has stopped answering, so it may not have kept what was changed there");
WORDING(cannotBeResumed, "job %1 is %2, and cannot be resumed");
WORDING(replayNeedsLog, "a replay runs from its log");
WORDING(assumesSettings, "The fleet is not published and no writer has announced itself, so this assumes %1 and %2.");
WORDING(previewCancelled, "the preview was cancelled");
WORDING(journalTooSmall, "The journal would need %1, and its limit is %2. Raise UNREAD_JOURNAL_LIMIT_MB, narrow the "
                         "job, or run it without undo.");
WORDING(memoryUnknown, "%1 does not tell its memory, so make sure that it has room for %2 more.");
WORDING(limitHidden, "%1 denies INFO, so a job that adds memory cannot keep clear of its maxmemory and could cause "
                     "evictions. Allow INFO for this user");
WORDING(noRoomForJob, "%1 has no room for this: it needs about %2, and has %3 to spare under its maxmemory. Free some "
                      "memory, or raise the limit");
WORDING(stopsShortOfLimit, "%1: the job stops short of its maxmemory of %2; free some memory or raise it");
WORDING(cannotTakeLease, "cannot take the lease for bulk jobs: %1");
WORDING(leaseHeld, "another bulk job holds this fleet's lease: %1. If its process has died, the lease runs out in %2");
WORDING(journalDamaged, "the journal is damaged");
WORDING(jobIncompleteInJournal, "the journal no longer has all of job %1");
WORDING(scratchFile, "a scratch file for the job's lists");
WORDING(theJournal, "the journal");
WORDING(jobDamaged, "the journal's job %1 is damaged: %2");
WORDING(badJournalLimit, "UNREAD_JOURNAL_LIMIT_MB is %1; it must be a whole number of MiB");
WORDING(noSuchJob, "the journal has no job %1");
WORDING(jobOfOtherFleet, "job %1 ran on another fleet, %2, or with other addresses or keys; publishing a fleet keeps "
                         "its jobs through such a change");
WORDING(cannotLockJob, "cannot write beside the journal %1");
WORDING(journalFull, "the journal has no room for %1 more within its limit of %2, which UNREAD_JOURNAL_LIMIT_MB sets");
WORDING(readNotLogged, "this read is not logged: %1");

} // namespace unread::words

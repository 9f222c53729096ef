#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(fullWithin, "full in %1 to %2 %3");
WORDING(fullAfter, "full in %1 %2 or more");
WORDING(tooLittleData, "too little data");
WORDING(noLimit, "no limit");
WORDING(notGrowing, "not growing");
WORDING(full, "full");
WORDING(theHistory, "the history");
WORDING(usesOfLimit, "It uses %1 of %2.");
WORDING(uses, "It uses %1.");
PLURAL(evictedLately, "%1 evicted %n key in the last minute", "%1 evicted %n keys in the last minute");
WORDING(timingOut, "%1 is timing out");
WORDING(answersSlowly, "%1 takes %2 to answer");
WORDING(upAgain, "%1 is up again");
WORDING(memoryToSpare, "%1 has memory to spare again");
WORDING(notFilling, "%1 is no longer about to fill");
WORDING(stoppedEvicting, "%1 has stopped evicting");
WORDING(answersInTime, "%1 answers in good time again");
WORDING(takesWrites, "%1 takes writes again");
PLURAL(lostLists, "%1 has lost about %n list", "%1 has lost about %n lists");
WORDING(lostAllLists, "%1 has lost all its lists");
WORDING(lostLatestWrites, "%1 has lost its latest writes");
WORDING(restartedEmptyAt, "It restarted empty at %1.");
WORDING(restartedOlderAt, "It restarted at %1, and came back with fewer keys than it had.");
WORDING(flushedAt, "It was found flushed at %1.");
WORDING(failedOverAt, "It was found at %1 to have taken over without the last writes of the primary before it.");
WORDING(lostBeforeCopy, "%1 has lost data, which a copy cannot bring back. %2");
WORDING(evictedBeforeCopy, "%1 has evicted keys. A copy cannot bring back the lists among them.");
WORDING(restartedBeforeCopy,
        "%1 restarted at %2. If it went back to older data then, a copy cannot bring back the rest.");
WORDING(restoreAndAcknowledge, "Those users' badges are wrong until they next read. Replay their messages from the "
                               "service's database, or during a move repair from the other fleet. This stands until "
                               "the fleet's losses are acknowledged, here or with 'unreadctl acknowledge'.");
WORDING(lossAcknowledged, "the data loss of %1 is acknowledged");
WORDING(acknowledgedTitle, "Acknowledge lost data");
WORDING(growOtherFleet,
        "It belongs to the other fleet of the move. Raise its maxmemory, or open that fleet and clean up.");
WORDING(evictionHarm, "An evicted count is a badge lost; evicted ids let repeats count again.");
WORDING(refusesAtLimit, "At the limit it refuses new messages (noeviction).");
WORDING(unknownAtLimit, "At the limit it evicts keys or refuses new messages.");
WORDING(evictsAtLimit, "At the limit it evicts keys (%1).");
WORDING(growCounterStore, "It holds the counts, which no cleanup drops. Raise its maxmemory, or add instances.");
WORDING(cleanUpOrMigrate, "A cleanup to under %1 forgets the ids of the biggest idle lists, and keeps every badge. For "
                          "a lasting fix, migrate to a smaller scheme, add a shard or raise maxmemory.");
WORDING(isDown, "%1 is down");
WORDING(checkServer, "Check that its server is running, and that this machine can reach it.");
WORDING(isLoading, "%1 is still loading its data");
WORDING(waitForLoading, "Wait for it to finish.");
WORDING(refusesCredentials, "%1 refuses our credentials");
WORDING(checkCredentials, "Check the user and password of this fleet against that server's.");
WORDING(isReplicaOf, "It is a replica of %1, so no badge is affected yet.");
WORDING(refusingWrites, "%1 is up, and refusing writes");
WORDING(nothingCounted, "Badges can be looked up, but no message is counted and no list is marked read.");
WORDING(isReplica, "It is a replica, so no badge is affected yet.");
WORDING(checkDiskAndReplicas, "If it cannot save, see its log and the space and permissions of its disk. If it lacks "
                              "replicas, bring one back or lower min-replicas-to-write.");
WORDING(nearLimit, "%1 is at %2 of its memory limit");
WORDING(isFull, "%1 is full");
WORDING(grewBy, "It grew by %1 a minute over the last %2.");
WORDING(dailyPeak, "Its daily peak reaches the limit.");
WORDING(willBe, "%1 will be %2");
WORDING(clientsGiveUp, "Clients give up after %1.");
PLURAL(recentPings, "Of the last %n ping, %1 timed out, and the median took %2.",
       "Of the last %n pings, %1 timed out, and the median took %2.");
WORDING(checkSlowLog,
        "Look in its slow log for commands on big sets, and see whether it is evicting or its host is overloaded.");
WORDING(leftFleet, "%1 has left the fleet");
WORDING(historyUnopened, "%1; until it can be, nothing is kept and the cleanup rule does not run");
WORDING(ruleReadOnly, "the cleanup rule does not run, because the fleet is read-only");
PLURAL(ruleFreed, "The cleanup rule freed %1 from %n list", "The cleanup rule freed %1 from %n lists");
PLURAL(ruleFreedPartly, "The cleanup rule freed %1 from %n list (%2)", "The cleanup rule freed %1 from %n lists (%2)");
WORDING(ruleStarted, "%1 (%2)");
WORDING(ruleCouldNotStart, "The cleanup rule could not start its job, and tries again in a minute: %1");
WORDING(badListenAddress,
        "cannot listen on %1: give a port, such as 9187, or an IP address and a port, such as 127.0.0.1:9187");
WORDING(cannotListen, "cannot listen on %1: %2");
WORDING(httpStatus, "it answered with status %1");
WORDING(webhookBehind, "the webhook is too far behind, and events are being dropped");
WORDING(connectionRefused, "the connection was refused");
WORDING(noSuchHost, "there is no such host");
WORDING(noAnswerInTime, "it did not answer in time");
WORDING(handshakeFailed, "its certificate or TLS version was not accepted");
WORDING(webhookOverdue, "the webhook at %1 has not taken an event yet: %2");
WORDING(webhookFailed, "the webhook at %1 did not take an event: %2");
WORDING(ruleNeedsFlag, "must be true or false");
WORDING(ruleNeedsInteger, "must be a whole number");
WORDING(ruleNeedsPercentage, "must be a percentage as a bare number, such as 80");
WORDING(ruleNeedsText, "must be text in quotes");
WORDING(ruleNeedsDuration, "must be a duration in quotes, such as \"30s\"");
WORDING(ruleNeedsNames, "must be a list of names");
WORDING(rulesUnreadable, "line %1 cannot be read (%2); the file must be one JSON object, in UTF-8, without comments");
WORDING(rulesNotAnObject, "it must hold one JSON object");
WORDING(badRulesVersion, "version must be a whole number");
WORDING(laterRules, "it is in format %1, from a later release");
WORDING(unknownRule, "unknown setting %1");
WORDING(ruleCannotRun, "the cleanup rule cannot run: %1");
WORDING(percentOutOfRange, "%1 must be from 1 to 100 percent");
WORDING(memoryWarningRule, "the memory warning");
WORDING(memoryCriticalRule, "the critical memory mark");
WORDING(memoryMarksCrossed, "the memory warning must not be above the critical mark");
WORDING(fullWarningRule, "the time-to-full warning");
WORDING(fullMarksCrossed, "the critical time to full must not be longer than the warning");
WORDING(evictionsTooFew, "evictions a minute must be 1 or more");
WORDING(latencyRule, "the latency mark");
WORDING(raiseAfterRule, "the wait before raising");
WORDING(clearAfterRule, "the wait before clearing");
WORDING(badWebhook, "the webhook must be a URL that starts with http:// or https://");
WORDING(cleanupTargetRule, "the cleanup's target");
WORDING(watermarkRule, "the cleanup's watermark");
WORDING(cleanupMarksCrossed, "the cleanup's target must be under its watermark");
WORDING(ruleNeedsTrigger, "the cleanup rule needs a watermark or a time of day");
WORDING(coolDownRule, "the cleanup's cool-down");
WORDING(rulesTooBig, "it is larger than 1 MiB");
WORDING(cannotUseRules, "cannot use the rules in %1: %2");
WORDING(badTimeOfDay, "%1 is not a time of day; write it for a 24-hour clock, as in 03:30");
WORDING(testEvent, "A test from Unread Console");
WORDING(notThatService, "its answer is not one of %1");
WORDING(serviceCode, "it answered with code %1, %2");
WORDING(noWebhook, "the rules name no webhook");
WORDING(lastingFix, "For a lasting fix, migrate to a smaller scheme, add a shard or raise maxmemory.");
WORDING(cleanupFrees,
        "A cleanup to under %1 forgets the ids of the biggest idle lists, and keeps every badge. It could "
        "free up to %2 here.");
WORDING(migrationFrees,
        "Migrating its lists to %1 would free about %2, more than a cleanup could, and keeps every badge.");
WORDING(nothingToFree, "No cleanup or migration would free memory here. Raise its maxmemory, or add a shard.");
WORDING(nothingInSample,
        "No cleanup or migration would free memory in the lists that were seen. Scan every list, raise "
        "its maxmemory, or add a shard.");
PLURAL(otherKeysTake, "%n key that is no unread list takes about %1.",
       "%n keys that are no unread lists take about %1.");
WORDING(lookingForRoom, "Looking for the job that would free the most…");
WORDING(theOutbox, "the file of undelivered events");

} // namespace unread::words

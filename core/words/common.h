#pragma once

#include "words/wording.h"

// The texts that several files use. Any other stands where it is used.
namespace unread::words {

inline constexpr auto noLimit = WORDING("noLimit", "no limit");
inline constexpr auto listOfUser = WORDING("listOfUser", "the %1 list of user %2");
inline constexpr auto comma = WORDING("comma", "%1, %2");
inline constexpr auto andAlso = WORDING("andAlso", "%1 and %2");
inline constexpr auto orElse = WORDING("orElse", "%1 or %2");
inline constexpr auto then = WORDING("then", "%1 %2");
inline constexpr auto fullStop = WORDING("fullStop", "%1.");
inline constexpr auto andMore = PLURAL("andMore", "%1 and %n more", "%1 and %n more");
inline constexpr auto at = WORDING("at", "%1: %2");
inline constexpr auto atLine = WORDING("atLine", "%1, line %2: %3");
inline constexpr auto cannotRead = WORDING("cannotRead", "cannot read %1: %2");
inline constexpr auto cannotWrite = WORDING("cannotWrite", "cannot write %1: %2");
inline constexpr auto outOfRange = WORDING("outOfRange", "%1 must be from %2 to %3");
inline constexpr auto needsKey = WORDING("needsKey", "%1 needs %2");
inline constexpr auto fleetReadOnly = WORDING("fleetReadOnly", "the fleet is read-only, so nothing was changed");
inline constexpr auto cancelled = WORDING("cancelled", "cancelled");
inline constexpr auto theUser = WORDING("theUser", "the user");
inline constexpr auto theType = WORDING("theType", "the type");
inline constexpr auto theId = WORDING("theId", "the id");
inline constexpr auto listCount = PLURAL("listCount", "%n list", "%n lists");
inline constexpr auto userCount = PLURAL("userCount", "%n user", "%n users");
inline constexpr auto keyCount = PLURAL("keyCount", "%n key", "%n keys");
inline constexpr auto idCount = PLURAL("idCount", "%n id", "%n ids");
inline constexpr auto memberCount = PLURAL("memberCount", "%n member", "%n members");
inline constexpr auto instanceCount = PLURAL("instanceCount", "%n instance", "%n instances");
inline constexpr auto stoppedReading = WORDING("stoppedReading", "stopped while reading %1");
inline constexpr auto millisecondsUnit = WORDING("millisecondsUnit", "ms");
inline constexpr auto secondsUnit = WORDING("secondsUnit", "s");
inline constexpr auto minutesUnit = WORDING("minutesUnit", "min");
inline constexpr auto hoursUnit = WORDING("hoursUnit", "h");
inline constexpr auto daysUnit = WORDING("daysUnit", "d");
inline constexpr auto contentsExpired = WORDING("contentsExpired", "what it held has expired since");
inline constexpr auto nothingLost = WORDING("nothingLost", "Nothing is lost.");
inline constexpr auto damagedInJournal = WORDING("damagedInJournal", "what the journal saved of it is damaged");
inline constexpr auto jobIsRunning = WORDING("jobIsRunning", "job %1 is running");
inline constexpr auto undoneAlready = WORDING("undoneAlready", "job %1 has been undone already");
inline constexpr auto shardUnsearched = WORDING("shardUnsearched", "Not every shard could be searched: %1.");
inline constexpr auto keyMovedOn = WORDING("keyMovedOn", "the key is not as the job left it");
inline constexpr auto theValue = WORDING("theValue", "the value");
inline constexpr auto filterNamed = WORDING("filterNamed", "filter %1");
inline constexpr auto schemeNeedsCounter =
    WORDING("schemeNeedsCounter", "with [counters], %1 must be set-counter or bloom");
inline constexpr auto laterFormat =
    WORDING("laterPackedValue", "%1 has format version %2, which this release cannot read; it was left alone");
inline constexpr auto damagedValue = WORDING("damagedValue", "%1 is damaged, and was left alone");
inline constexpr auto moveIsAt = WORDING("moveIsAt", "the move is %1, and this step needs it to be %2");
inline constexpr auto writerLags = WORDING("writerLags", "The writer on %1 is still in the phase %2.");
inline constexpr auto stepRefused = WORDING("stepRefused", "refused. %1");
inline constexpr auto slotUnserved = WORDING("slotUnserved", "no cluster node serves slot %1");
inline constexpr auto slotMigrating = WORDING("slotMigrating", "the slot is still migrating");
inline constexpr auto reportIsPrivate = WORDING("reportIsPrivate", "The report names the biggest users.");
inline constexpr auto badgesUnchecked = WORDING("badgesUnchecked", "Badges have not been checked");
inline constexpr auto setThis = WORDING("setThis", "Set %1.");
inline constexpr auto notLogged = WORDING("notLogged", "the fleet's job log has no job %1");
inline constexpr auto usersOutOfRange =
    PLURAL("usersOutOfRange", "users must be from 1 to %n", "users must be from 1 to %n");
inline constexpr auto laterDatabase =
    WORDING("laterDatabase", "%1 is in format %2, from a later release, and was left alone");
inline constexpr auto badgesAndLifetimesStay =
    WORDING("badgesAndLifetimesStay", "Every badge and lifetime stays as it is.");
inline constexpr auto listMovedOn =
    WORDING("listMovedOn", "its count, ids or expiry time are not as the job left them");
inline constexpr auto journalFailed =
    WORDING("journalFailed", "%1. Lists that it cannot save are not touched; --no-journal runs without undo");
inline constexpr auto limitHidden =
    WORDING("limitHidden", "%1 denies INFO, so a job that adds memory cannot keep clear of its maxmemory and could "
                           "cause evictions. Allow INFO for this user");
inline constexpr auto tooBigToSave = WORDING(
    "tooBigToSave", "key %1 is a %2 too big to save without stalling its server; --no-journal goes ahead without undo");
inline constexpr auto moveIsOver = WORDING("moveIsOver", "the move is finished, so the old fleet is out of date");
inline constexpr auto noFollowers =
    WORDING("noFollowers", "No writer has announced that it follows the move. A service with code of its own goes on "
                           "using the old fleet until it is deployed with Moving.");
inline constexpr auto writerCutOff =
    WORDING("writerCutOff", "The writer on %1 does not reach the new fleet; restore its connection, or stop it.");
inline constexpr auto repairFirst =
    WORDING("repairFirst", "Repair the lists ('move compare --repair'), and then take this step again.");
inline constexpr auto undoTheDrop =
    WORDING("undoTheDrop", "Undo the drop before that repair, to have the old lists again.");
inline constexpr auto oldNotOurs = PLURAL("oldNotOurs",
                                          "%n list is wrong in the old fleet, which only the service's own code can "
                                          "write. Go forward with the move: the new fleet has it right.",
                                          "%n lists are wrong in the old fleet, which only the service's own code can "
                                          "write. Go forward with the move: the new fleet has them right.");
inline constexpr auto notInJobLog =
    WORDING("notInJobLog", "Other operators cannot see this, because the fleet's job log could not be written: %1");
inline constexpr auto exportIsPrivate = WORDING(
    "exportIsPrivate", "The file holds users' names and their message ids. Pass it on as you would a database dump.");
inline constexpr auto limitLasts = WORDING(
    "limitLasts",
    "This lasts until the server restarts, and its replicas do not follow. Put it in the server's configuration too.");

} // namespace unread::words

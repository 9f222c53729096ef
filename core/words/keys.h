#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(templateTakesUser, "this template takes <user> alone, as in follows:<user>");
WORDING(questionStopped, "the question was stopped");
PLURAL(followsTooMany, "user %1 follows more than the limit of %n user",
       "user %1 follows more than the limit of %n users");
WORDING(keyOnTwoShards, "key %1 is on both %2 and %3; say which instance is meant");
WORDING(hasNoMembers, "%1: key %2 holds the wrong type: a %3, not a set or a sorted set");
WORDING(emptyPattern, "the pattern is empty; * matches every key");
PLURAL(tooManyMembers, "this would read %n member into memory; the limit is %1",
       "this would read %n members into memory; the limit is %1");
WORDING(keysOutOfRange, "name from 1 to 1,000 keys to combine");
WORDING(tooBigToSave,
        "key %1 is a %2 too big to save without stalling its server; --no-journal goes ahead without undo");
WORDING(nameTheKey, "name the key to change");
WORDING(nameAMember, "name at least one member");
WORDING(nameTheNewKey, "the new key needs a name");
WORDING(badScore, "a score must be a number such as 2.5, not %1");
WORDING(keyIsUnreadData,
        "Key %1 is unread data of user %2. Unlike a clear or a migration, changing it can change their badge.");
WORDING(keySteersFleet, "Key %1 steers the fleet's writers or its jobs.");
WORDING(setHasNoScores, "key %1 is a plain set, whose members have no score");
WORDING(needsScore, "key %1 is a sorted set, so its members need a score");
WORDING(memberMovedOn, "it is not as the job left it");
WORDING(memberKeepsChanging, "somebody else keeps changing it");
WORDING(keyExpired, "its key has expired since");
PLURAL(keyOfSize, "Key %1 on %2: a %3 of size %n.", "Key %1 on %2: a %3 of size %n.");
WORDING(keyOfType, "Key %1 on %2: a %3.");
WORDING(keyMovedOn, "the key is not as the job left it");
WORDING(emptyResult, "the result is empty, and a server keeps no empty set");
WORDING(noSuchKey, "there is no such key");
WORDING(keyExists, "key %1 exists already on %2");
PLURAL(resultSize, "The result has %n member.", "The result has %n members.");
WORDING(keyKeptChanging, "it kept changing while it was being saved, and was left alone");
WORDING(changeVerb, "Change");
WORDING(memberEditKeeps, "The other members and the key's lifetime stay as they are.");
WORDING(keyEditKeeps, "Every other key stays as it is.");
WORDING(scoreTitle, "Give %1 the score %2 in %3");
WORDING(addTitle, "Add %1 to %2");
WORDING(addCommand, "Add %1");
WORDING(scoreLoses, "Members that it has already lose their scores.");
WORDING(removeTitle, "Remove %1 from %2");
WORDING(removeCommand, "Remove %1");
WORDING(removeLoses, "The members go, and with its last member so does the key.");
WORDING(deleteCommand, "Delete %1");
WORDING(deleteLoses, "All that the keys hold is gone from the servers.");
WORDING(replaceCommand, "Replace %1");
WORDING(storeCommand, "Store %1");
WORDING(replaceLoses, "What %1 holds now is replaced, and so is its lifetime.");
WORDING(storeTitle, "Store %1 as %2");
WORDING(unionOf, "the union of %1");
WORDING(intersectionOf, "the intersection of %1");
WORDING(differenceOf, "the difference of %1");

} // namespace unread::words

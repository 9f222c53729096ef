#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(mismatch, "%1. %2 %3");
WORDING(wouldStartSecondList, "This message would start a list on another shard");
WORDING(wouldMissList, "This would look for the message on another shard");
WORDING(listLiesElsewhere, "The user's list lies on %1, where the ring does not look.");
WORDING(checkRing, "Check ring, shard_by and the order of urls against the service.");
WORDING(giveServiceSettings, "Give the fleet file the service's own settings. If they were changed on purpose, this "
                             "ends when the older lists expire.");
WORDING(giveLikelySettings, "Give the fleet file the service's own settings, probably %1. If they were changed on "
                            "purpose, this ends when the older lists expire.");
WORDING(giveLikelyGeometry, "Give [bloom] the service's own figures, probably %1.");
WORDING(giveServiceGeometry, "Give [bloom] the service's own figures.");
WORDING(writtenOtherwise, "Lists were written with other settings");
WORDING(outlivesRetention, "Here: %1. But %2 expires in %3.");
WORDING(packedForOtherRetention, "Here: %1. But %2 was packed for %3.");
PLURAL(packedPastCap, "Here: %1. But %2 is packed with %n id, so the cap is at least that.",
       "Here: %1. But %2 is packed with %n ids, so the cap is at least that.");
WORDING(otherScheme, "The service uses another scheme");
WORDING(noListInScheme, "A new list would start as %1, but none of the service's is one.");
WORDING(setThis, "Set %1.");
WORDING(filtersDoNotFit, "The service's filters do not fit the Bloom settings");
PLURAL(otherFilterLength, "The settings make a filter %n byte long, but the longest has %1: %2.",
       "The settings make a filter %n bytes long, but the longest has %1: %2.");
PLURAL(otherHashCount, "The settings have an id set %n bit, but the filters have about %1 for each that is counted.",
       "The settings have an id set %n bits, but the filters have about %1 for each that is counted.");
WORDING(nameDatabase, "End each URL with /%1.");
WORDING(nameDatabaseAndSet, "End each URL with /%1, and set %2.");
WORDING(otherKeyNames, "The lists have other key names");
PLURAL(unmatchedLists, "Of %n sampled key, %1 look like unread lists that the settings do not match, such as %2.",
       "Of %n sampled keys, %1 look like unread lists that the settings do not match, such as %2.");
WORDING(wouldMatchWith, "A fleet file would match them with %1.");
WORDING(otherDatabase, "The lists are in database %1");
PLURAL(databaseHasKeys, "On %1 it has %n key. One of them is like %2.",
       "On %1 it has %n keys. One of them is like %2.");
WORDING(noKeyIsAList, "The servers have keys, but none is a list of this fleet");
WORDING(sampleHas, "A sample has %1.");
WORDING(expectedNames, "Lists would be named like %1.");
WORDING(giveTemplates, "If any of those are unread lists, give their templates under [keys].");
WORDING(keysFit, "They fit %1.");
WORDING(keysFitInOrder, "They fit %1, with urls in the order %2.");
WORDING(ringDoesNotFit, "The ring does not fit where the keys lie");
PLURAL(ringMisses, "It would not find %1 of %n sampled key.", "It would not find %1 of %n sampled keys.");
WORDING(userKeysApart, "One user's keys lie on different shards.");
WORDING(emptyShard,
        "It looks for all of those on %1, which has no list. Check that it is one of the service's shards.");
WORDING(noRuleFits, "No known rule fits. Check that urls has every shard, and the service's shard_names and "
                    "shard_weights; or set %1, which asks every shard.");
WORDING(idsEncodedOtherwise, "The ids in the sets are encoded otherwise");
WORDING(membersLookLike,
        "Here: %1. But members look like %2, so an id that the service has counted would be counted again.");
WORDING(setUnderKeys, "Set %1 under [keys].");
WORDING(javaObjects,
        "They are Java objects other than strings, which no setting matches. Watching and cleaning up still work.");
WORDING(namesEncodedOtherwise, "The keys' names are encoded otherwise");
PLURAL(wouldMatchMore, "The templates would match %n more key, such as %1.",
       "The templates would match %n more keys, such as %1.");
WORDING(setNameEncoding, "Set %1 under [keys]. Spring's default serializer writes \"jdk\" names.");
WORDING(typesLacking, "Lists are stored under types that the settings lack");
WORDING(alsoStored, "Here: %1. Also stored: %2. Looking up a user, or marking them read, leaves those out.");
WORDING(tooManyToBeTypes, "There are too many to be types, so check the templates.");
WORDING(counterRingDoesNotFit, "The counter store's ring does not fit where the counters lie");
WORDING(shardPlace, "shard %1 of %2");
WORDING(sameServer, "%1 is the same server as %2.");
WORDING(replicaOfShard, "%1 is a replica of %2.");
WORDING(proxyHidesServers, "%1 is a proxy, which hides the servers behind it. For twemproxy, list those servers with "
                           "ring = \"ketama\", and with shard_by = \"key\" unless its hash_tag picks out the user.");
PLURAL(otherShardCount, "The fleet was published with %n shard, and urls has %1.",
       "The fleet was published with %n shards, and urls has %1.");
WORDING(shardOfOtherFleet, "%1 belongs to another fleet, %2.");
WORDING(shardOutOfOrder, "%1 is %2, but is out of order as number %3 in urls.");
WORDING(shardIsNew, "%1 is new: it is no shard of the published fleet.");
WORDING(shardMissing, "No address in urls answers as %1, which is missing.");
WORDING(writerNumbersOtherwise, "The writer on %1 takes %2 for %3, and here it is %4.");
WORDING(shardHasNoRecord, "%1 has no record: it is new, or has restarted empty.");
WORDING(shardHasOlderRecord, "%1 has an older record than the others.");
WORDING(settingsDiffer, "The settings differ from the published ones");
WORDING(openAgain, "They have been published anew, so open the fleet again.");
WORDING(publishedValue, "Here: %1. Published: %2.");
WORDING(correctOrPublish, "Correct the fleet file. Or, if the fleet's settings are to change, publish it again.");
WORDING(writerDiffers, "A live writer has other settings");
WORDING(alignWriters, "Give the fleet file and the service the same settings. During a rolling change, wait until "
                      "every writer has the new ones.");
WORDING(writerValue, "Here: %1. The writer on %2 has %3.");
WORDING(listShardsInOrder, "List every shard once, in the service's order.");
WORDING(addressIsNoShard, "An address in urls is not a shard");
WORDING(listOnlyPrimaries, "List only the primaries that hold the data, each once.");
WORDING(shardsDiffer, "The shards differ from the published ones");
WORDING(recordUnreadable, "The fleet's record cannot be read");
WORDING(upgradeOrPublish, "If a later release wrote it, upgrade. Otherwise publish the fleet again.");
WORDING(writerShardsDiffer, "A live writer has other shards");
WORDING(fleetRetired, "A move out of this fleet has been finished");
WORDING(nobodyReadsIt, "The service no longer looks for lists as this file says.");
WORDING(useNewFile, "Use the new fleet's file.");
WORDING(recordLost, "A shard lacks the fleet's latest record");
WORDING(publishAgain, "If the addresses are right, publish the fleet again.");
WORDING(capLowered, "Higher badges read %1, and a packed list is cut to the new cap at its next message.");
WORDING(capRaised, "A packed list or a cut set at the old cap reads %1, however many more it had.");
WORDING(lifetimesStay, "Stored lists keep their lifetimes until their next message.");
WORDING(foreignFiltersReread, "The service's stored filters are read by the new geometry, so it must be theirs.");
WORDING(filtersStay, "Stored filters keep their own geometry.");
WORDING(filterIdsCountAgain, "Filters take the plain id from external writers and the encoded one from the scripts, so "
                             "an id that a stored filter holds counts once more.");
WORDING(listsStay, "Stored lists stay as they are.");
WORDING(typesLeftOut,
        "Lists of a type that is left out stay until they expire, and are no longer looked up or marked read.");
WORDING(idsCountAgain, "An id that is stored in the other encoding counts once more.");
WORDING(countsStay, "No count is moved; move-counters does that.");
WORDING(listsNotMoved, "No list is moved, so those that this names or places otherwise are no longer found.");
WORDING(settingBecomes, "%1 becomes %2. %3");

} // namespace unread::words

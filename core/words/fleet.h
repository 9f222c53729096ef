#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(noSuchInstance, "the fleet has no instance %1; its instances are: %2");
WORDING(noInstanceOfThatName, "the fleet has no instance of that name; its instances are: %1");
WORDING(passwordsDiffer, "the password of %1 differs from another; a saved fleet has one for all its servers");
WORDING(cannotRemove, "cannot remove %1: %2");
WORDING(slotUnscanned, "%1: slot %2 is migrating to a node that could not be scanned");
WORDING(movedOutOfSelection, "during the scan, lists moved to an instance that was not selected");
WORDING(listServersBehindProxy, "%1; list the servers behind it in urls, with ring = \"ketama\" for twemproxy");
PLURAL(scanWarmsKeys,
       "On %n instance with an LRU or LFU policy, a scan makes every list look recently used, so eviction will pick "
       "its victims blindly for a while. Avoiding that takes Redis 7.2 and the right to CLIENT NO-TOUCH.",
       "On %n instances with an LRU or LFU policy, a scan makes every list look recently used, so eviction will pick "
       "its victims blindly for a while. Avoiding that takes Redis 7.2 and the right to CLIENT NO-TOUCH.");
WORDING(notASnapshot, "%1 is not an RDB file; unpack it first if it is compressed");
WORDING(isAppendOnlyFile, "%1 is the start of an append-only file, whose later writes would be left out; make a "
                          "snapshot with BGSAVE or 'redis-cli --rdb'");
WORDING(snapshotNeedsModule, "redis-server could not load %1: %2. Name the file of each module that the server had in "
                             "UNREAD_REDIS_MODULES, with colons between them");
WORDING(savedByOlder, "It is from Redis %1, which used %2. A later server holds it here, and takes less; the lists' "
                      "sizes are estimated for Redis %1.");
WORDING(snapshotUnloaded,
        "redis-server could not load %1: %2. A file from a later server needs that server; name it in "
        "UNREAD_REDIS_SERVER");
WORDING(snapshotWithCounters, "a fleet with a separate counter store cannot be opened from snapshots, since its counts "
                              "would be missing");
WORDING(snapshotAge, "This is a snapshot, taken %1 ago.");
WORDING(noneExpired, "No key has expired since.");
PLURAL(expiredSince, "%n key has expired since, and is left out: %1.",
       "%n keys have expired since, and are left out: %1.");
WORDING(keysOfType, "%1 of %2");
WORDING(keysOfNoType, "%1 of no one type");

} // namespace unread::words

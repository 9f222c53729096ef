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
       "On %n instance with an LRU or LFU policy and a version before 7.2, a scan makes every list look recently used, "
       "so eviction will pick its victims blindly for a while.",
       "On %n instances with an LRU or LFU policy and a version before 7.2, a scan makes every list look recently "
       "used, so eviction will pick its victims blindly for a while.");

} // namespace unread::words

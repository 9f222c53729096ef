#pragma once

#include "words/wording.h"

namespace unread::words {

WORDING(comma, "%1, %2");
WORDING(andAlso, "%1 and %2");
WORDING(orElse, "%1 or %2");
WORDING(then, "%1 %2");
WORDING(fullStop, "%1.");
PLURAL(andMore, "%1 and %n more", "%1 and %n more");
WORDING(at, "%1: %2");
WORDING(atLine, "%1, line %2: %3");
WORDING(cannotRead, "cannot read %1: %2");
WORDING(cannotWrite, "cannot write %1: %2");
WORDING(outOfRange, "%1 must be from %2 to %3");
WORDING(atMost, "%1 must be at most %2");
WORDING(needsKey, "%1 needs %2");
WORDING(notANumber, "%1 is not a number");
WORDING(unknownChoice, "unknown %1 %2; use one of: %3");
WORDING(fleetReadOnly, "the fleet is read-only, so nothing was changed");
WORDING(cancelled, "cancelled");
WORDING(theUser, "the user");
WORDING(theType, "the type");
WORDING(theId, "the id");
PLURAL(listCount, "%n list", "%n lists");
PLURAL(userCount, "%n user", "%n users");
PLURAL(keyCount, "%n key", "%n keys");
PLURAL(idCount, "%n id", "%n ids");
PLURAL(memberCount, "%n member", "%n members");
PLURAL(rowCount, "%n row", "%n rows");
PLURAL(typeCount, "%n type", "%n types");
PLURAL(badgeCount, "%n badge", "%n badges");
PLURAL(replicaCount, "%n replica", "%n replicas");
PLURAL(instanceCount, "%n instance", "%n instances");
PLURAL(otherInstanceCount, "%n other instance", "%n other instances");

} // namespace unread::words

#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(filterTooBig, "such a filter would have more than 1048576 bits");
WORDING(theValue, "the value");
WORDING(filterNamed, "filter %1");
WORDING(packedValueNamed, "the packed value %1");
WORDING(filterTooLong, "%1 is longer than the Bloom settings allow; check [bloom]");
WORDING(laterFilter, "%1 has format version %2; upgrade to read it");
WORDING(damagedGeometry, "%1 has a damaged geometry record");
WORDING(damagedValue, "%1 is damaged, and was left alone");
WORDING(laterPackedValue, "%1 has format version %2, which this release cannot read; it was left alone");
WORDING(plainSetIsCount, "this plain set is the count itself, and the service that writes it would not read a counter; "
                         "a cleanup can cut it down and keep the badge");
WORDING(externalScheme, "another service writes these keys and would not follow a change of scheme; move it to our "
                        "scripts and set writers = \"scripts\" first");
WORDING(counterStoreSchemes, "a fleet with a counter store has only set-counter and bloom");
WORDING(emptyName, "%1 must not be empty");
WORDING(nameTooLong, "%1 is %2 bytes long; the limit is %3");
WORDING(unknownType, "unknown type %1; the fleet's types are: %2");
WORDING(schemeNeedsCounter, "with [counters], %1 must be set-counter or bloom");
WORDING(tooManyTypes, "%1 may name at most 256 types");
WORDING(typeTwice, "%1 names a type twice");
WORDING(keysScattered, "%1 = \"key\" scatters a user's keys, so it needs [keys] with writers = \"external\"");
WORDING(needsCounterTemplate, "[counters] needs a counter template in [keys]");
WORDING(laterRecord, "the fleet's record has format version %1; upgrade to read it");
WORDING(damagedRecord, "the fleet's record in 'ur:fleet' is damaged, or from a later release");
WORDING(publishedMeanwhile, "%1: somebody else has just published this fleet; look again");
WORDING(badNameEncoding, "%1 must be \"plain\" or \"jdk\"");
WORDING(templateNeedsScripts, "the %1 template needs writers = \"scripts\"");
WORDING(templateHasType, "the %1 template is one key for all types, so it cannot hold <type>");
WORDING(templateLacksType, "the %1 template has no <type>, so types must name exactly one type");
WORDING(templateRepeated, "the %1 template is the same as another");
WORDING(needsIdTemplate, "[keys] needs a set or a bloom template");
WORDING(filterNeedsCounter, "the %1 template needs a counter template, since a filter gives no count");
WORDING(templateMarks, "the key template %1 must hold <user> once, and <type> at most once");
WORDING(templateSeparator, "the key template %1 needs a separator between <user> and <type>");
WORDING(templateMatchesAll, "the key template %1 would match every key");
WORDING(noSuchTemplate, "[keys] has no %1 template");
WORDING(noHome,
        "no shard has key %1, and the fleet's ring cannot say where it belongs; only lists that exist can be changed");
WORDING(proxyScatters, "%1: this proxy sends one user's keys to different servers, which would lose badges; give it "
                       "hash_tag \"{}\", or list the servers behind it in urls");
WORDING(stillScanningTypes, "the servers' keys are still being scanned for their types; try again, or configure types");
WORDING(tooManyStoredTypes, "the fleet has more than 10,000 types, so a user's lists cannot all be found; name the "
                            "type, or check the key templates");
WORDING(slotsDiffer,
        "the keys of user %1 lie in different slots; writers = \"scripts\" needs {<user>} in every template");
WORDING(tooFewAnswers, "unexpected reply: a script answered for too few lists");
WORDING(notACount, "counter %1 does not hold a count, but %2");
WORDING(negativeCounter, "counter %1 holds %2, which counts as 0");
WORDING(notASet, "key %1 holds a %2, not a set");
WORDING(notAFilter, "key %1 holds a %2, not a filter");
WORDING(notACounter, "key %1 holds a %2, not a counter");
WORDING(notAPackedValue, "key %1 holds a %2, not a packed value");
WORDING(notAPin, "key %1 holds a %2, not a pin");
WORDING(wrongType, "%1: key %2 holds the wrong type");
WORDING(unknownDefault, "%1: key 'ur:default' holds %2, which is no scheme that this release knows");
WORDING(mayBeUncounted, "%1; the id is remembered, but may not have been counted");
WORDING(mayStillCount, "%1; the id is forgotten, but may still be counted");
WORDING(idsRemain, "%1; the ids are still remembered and will swallow repeats, so mark the list read again");

} // namespace unread::words

#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(needsUnit, "%1 needs a unit: ms, s, m, h, d or w");
WORDING(minutesOrMonths, "%1 may mean minutes or months; write m for minutes, or give days");
WORDING(notADuration, "%1 is not a duration such as 300ms, 90s, 15m, 1.5h or 7d");
WORDING(durationTooLong, "%1 is longer than 100 years");
WORDING(notBoth, "give %1 or %2, not both");
WORDING(badVariableName, "%1 must be the bare name of a variable, such as \"REDIS_PASSWORD\"");
WORDING(badPasswordSource, "%1 must be \"keyring\" or \"prompt\"");
WORDING(needsServers, "a fleet file needs a [servers] table with urls");
WORDING(rateOrGeometry, "give either error_rate, or both bits and hashes");
WORDING(fleetFileTooBig, "%1: a fleet file may be at most 256 KiB");
WORDING(laterFleetFile, "this file has format version %1; upgrade to read it");
WORDING(badVersion, "version must be 1");
WORDING(badColor, "color must look like \"#2f6fed\"");
WORDING(noCounterStore, "the fleet has no counter store");
WORDING(unescapedPassword, "in a password, write a comma as %1, a semicolon as %2 and a space as %3");
WORDING(loneNumber, "a number stands alone; join a host and its port with a colon");
WORDING(addressOf, "address %1 of %2: %3");
WORDING(variableNotSet, "the environment variable %1 that %2 names for the %3 is not set");
WORDING(hiddenVariableNotSet, "the environment variable that %1 names for the %2 is not set");
WORDING(addressesTooLong, "the list of addresses is longer than 256 KiB");
WORDING(badToml, "not valid TOML (%1)");
WORDING(tomlNotUtf8, "not valid TOML (%1); save the file as UTF-8");
WORDING(tomlCurlyQuotes, "not valid TOML (%1); use straight quotes, not curly ones");
WORDING(tomlNoBreakSpace, "not valid TOML (%1); the line holds a no-break space");
WORDING(tomlBareText, "not valid TOML (%1); text and durations need quotes");
WORDING(notText, "this is UTF-16 or not text at all; save the file as UTF-8");
WORDING(tooManyDots, "over 1000 dots on one line; split a long list, and do not nest keys");
WORDING(unknownKey, "unknown key %1");
WORDING(unknownKeyIn, "unknown key %1 in [%2]");
WORDING(passwordInFile, "%1; keep passwords out of the file, with %2_env or %2_from");
WORDING(belongsAtTop, "%1; it belongs at the top, before any table");
WORDING(belongsIn, "%1; it belongs in [%2]");
WORDING(didYouMean, "%1; did you mean %2?");
WORDING(mustBeTable, "%1 must be one table, headed [%1]");
WORDING(mustBeText, "%1 must be text in quotes");
WORDING(mustBeFlag, "%1 must be true or false, without quotes");
WORDING(mustBeInteger, "%1 must be a whole number of at most nine digits, without quotes");
WORDING(mustBeNumber, "%1 must be a number, without quotes");
WORDING(mustBeDuration, "%1 must be a duration with its unit, such as \"300ms\" or \"7d\"");
WORDING(mustBeTexts, "%1 must be a list of texts, such as [\"a\", \"b\"]");
WORDING(mustBeIntegers, "%1 must be a list of whole numbers");
WORDING(serversSlot, "servers");
WORDING(sentinelsSlot, "sentinels");
WORDING(countersSlot, "counter store");
WORDING(counterSentinelsSlot, "counter store's sentinels");
WORDING(recordMayBeEvicted,
        "the servers evict keys, and may have evicted the fleet's record; run unreadctl publish, or "
        "write cap, retention and, for several shards, ring in the fleet file");

} // namespace unread::words

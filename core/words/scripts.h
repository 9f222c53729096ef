#pragma once

#include "words/wording.h"

// What the Lua scripts say of stored data. Each must be worded as its script has it.
namespace unread::words {

WORDING(scriptWrongType, "key '%1' holds a %2, not %3");
WORDING(scriptImageDamaged, "the saved image is damaged, or from a later release");
WORDING(scriptStagedCopy, "the staged copy of the set is incomplete");
WORDING(scriptCannotRetract, "the ids in '%1' cannot be taken back, as it is a Bloom filter; the schemes set, "
                             "set-counter and packed can retract");
WORDING(scriptFilterHuge, "'%1' is too long to be a filter, and was left alone");
WORDING(scriptFilterLater, "filter '%1' has format version %2; upgrade to read it");
WORDING(scriptFilterDamaged, "filter '%1' has a damaged geometry record");
WORDING(scriptFilterLong, "filter '%1' is longer than the Bloom settings allow; check [bloom]");
WORDING(scriptFilterShort, "filter '%1' is shorter than the Bloom settings make one; check [bloom]");
WORDING(scriptPackedDamaged, "the packed value '%1' is damaged, and was left alone");
WORDING(scriptPackedLater,
        "the packed value '%1' has format version %2, which this release cannot read; it was left alone");
WORDING(scriptPackedHuge, "the packed value '%1' would pass 1 MiB; the user has too many types");
WORDING(scriptBadCounter, "counter '%1' does not hold a count, but '%2'");
WORDING(scriptBadPin, "pin '%1' names no scheme that this release knows");
WORDING(scriptSetIsCount, "a plain set gives the count, so it cannot be cleared");

/// The phrase whose English is `text`, or else the text verbatim.
[[nodiscard]] Phrase fromScript(std::string_view text);

} // namespace unread::words

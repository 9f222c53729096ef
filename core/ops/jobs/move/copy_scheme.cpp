#include "ops/jobs/move/copy_scheme.h"

#include "unread/scheme_choices.h"
#include "words/common.h"

namespace unread::ops {

CopyScheme schemeOfCopy(const FleetPair& pair) {
    const auto states = [](const Fleet& fleet) { return fleet.resolution().given.states(Setting::Scheme); };
    const Scheme asked = pair.to.config().scheme();
    // A file that was copied from the old one may repeat a scheme which a migration has replaced long ago.
    const bool asksForChange = states(pair.to) && (!states(pair.from) || asked != pair.from.config().scheme());
    const DefaultScheme theirs = SchemeChoices(pair.to.keyspace()).defaultScheme();
    CopyScheme chosen{theirs.scheme};
    if (asksForChange && !pair.shares().empty()) {
        chosen = {.scheme = asked, .migratesFirst = true};
    } else if (asksForChange && asked != theirs.scheme) {
        chosen.overruled =
            WORDING("defaultComesFirst",
                    "The new fleet's servers hold the default scheme %1, which comes before its file's "
                    "%2. Setting the default changes that.")(schemeNames(theirs.scheme), schemeNames(asked));
    } else if (!theirs.stored && !states(pair.to) && pair.from.config().atomic()) {
        chosen.scheme = SchemeChoices(pair.from.keyspace()).defaultScheme().scheme;
    }
    chosen.setsDefault = chosen.scheme != theirs.scheme || !theirs.uniform;
    return chosen;
}

Phrase describeWaiting(std::int64_t lists) {
    return PLURAL("listsKeepScheme",
                  "%n list that stays on its shard keeps its scheme until it is read, since its ids cannot be listed.",
                  "%n lists that stay on their shards keep their schemes until they are read, since their ids cannot "
                  "be listed.")(lists);
}

} // namespace unread::ops

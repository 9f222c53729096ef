#include "ops/operations/erase.h"

#include "ops/jobs/log/job_log.h"
#include "ops/jobs/user_jobs.h"
#include "ops/settings/fleet_check.h"
#include "unread/list_reader.h"
#include "unread/servers/batch.h"
#include "words/common.h"

namespace unread::ops {
namespace {

Erasure findOnServers(Fleet& fleet, const std::string& user) {
    const UserInfo info = ListReader(fleet.keyspace()).readUser(user);
    Erasure found{.pinned = info.pin.has_value(), .warnings = textsOf(explainLists(fleet, info.lists))};
    for (const ListInfo& list : info.lists) {
        found.lists += list.isUserMarker() ? 0 : 1;
        found.markers += list.marker ? 1 : 0;
        found.unread += list.count.value_or(0);
    }
    if (info.typesSampled) {
        found.warnings.emplace_back(WORDING("eraseTypesSampled", "The types come from a sample, so a list of a rare "
                                                                 "one may be missed. A fleet file can name them."));
    }
    return found;
}

/// Also where the ring does not look, and in a fleet whose keys no script can reach together.
void unlinkEverywhere(Keyspace& keyspace, const std::string& user) {
    const std::vector<std::string> types = keyspace.types().names;
    Batch batch;
    std::vector<Batch::Ticket> tickets;
    for (const StoreKind store : keyspace.stores()) {
        redis::Client& client = keyspace.client(store);
        for (const std::string& key : keyspace.keysOf(store, user, types)) {
            const bool sharded = client.mode() == redis::Mode::Sharded;
            for (const redis::Route& route :
                 sharded ? client.routesOfShared(key) : std::vector{client.route(key, user)}) {
                tickets.push_back(batch.add(client, route, {"UNLINK", key}));
            }
        }
    }
    batch.run();
    std::ranges::for_each(tickets, [&](const Batch::Ticket& ticket) { (void)batch[ticket].value(); });
}

} // namespace

Erasure previewErasure(Fleet& fleet, const QString& journalPath, const std::string& user) {
    Erasure found = findOnServers(fleet, user);
    Journal journal(journalPath);
    found.savedCopies = UserTraces(journal, fleet, user).savedCopies();
    return found;
}

Erasure eraseUser(Fleet& fleet, const QString& journalPath, const std::string& user, const std::string& reason) {
    validateUser(user);
    requireAgreement(fleet, Write::NewData);
    requireNoOpenMove(fleet);
    Erasure done = findOnServers(fleet, user);
    // The journal goes first, so that no undo can bring back what the servers have lost.
    Journal journal(journalPath);
    UserTraces traces(journal, fleet, user);
    done.savedCopies = traces.savedCopies();
    traces.erase();
    if (fleet.config().atomic()) {
        fleet.store().erase(user);
    }
    unlinkEverywhere(fleet.keyspace(), user);
    done.applied = true;
    const JobTotals totals{.matched = done.lists, .changed = done.lists};
    if (const auto unlogged = JobLog(fleet).note({.kind = "erase",
                                                  .title = WORDING("eraseTitle", "Erase one user"),
                                                  .reason = reason,
                                                  .state = JobState::Done,
                                                  .progress = {.totals = totals}})) {
        done.warnings.push_back(*unlogged);
    }
    return done;
}

} // namespace unread::ops

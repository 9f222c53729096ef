#include "ops/operations/open_fleet.h"

#include "ops/health/history/history.h"
#include "ops/health/watch/rules.h"
#include "ops/jobs/journal.h"

#include <QFile>

namespace unread::ops {
namespace {

void refile(const Opening& opening, const FleetSpec& spec) {
    // A copy, since a `watch` that is running goes on reading the old file.
    QFile::copy(rulesPath(opening.given), rulesPath(spec));
    if (QFile::exists(Journal::defaultPath())) {
        Journal().refile(opening.given.identity(), spec.id);
    }
    if (QFile::exists(History::defaultPath())) {
        History(spec).refile(opening.given.identity(), opening.formerAddresses);
    }
}

} // namespace

std::shared_ptr<Fleet> openFleet(const FleetSpec& given) {
    return resolveFleet(given, refile);
}

} // namespace unread::ops

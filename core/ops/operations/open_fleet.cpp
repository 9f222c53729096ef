#include "ops/operations/open_fleet.h"

#include "ops/health/history/history.h"
#include "ops/health/watch/rules.h"
#include "ops/jobs/journal.h"

#include <QFile>

namespace unread::ops {
namespace {

void refile(const FleetResolution& resolution, const FleetSpec& spec) {
    // A copy, since a `watch` that is running goes on reading the old file.
    QFile::copy(rulesPath(resolution.given), rulesPath(spec));
    if (QFile::exists(Journal::defaultPath())) {
        Journal().refile(resolution.given.identity(), spec.id);
    }
    if (QFile::exists(History::defaultPath())) {
        History(spec).refile(resolution.given.identity(), resolution.formerAddresses);
    }
}

/// A fleet that was moved into takes over the history and rules of the one that it replaces.
void inherit(const FleetResolution& resolution, const FleetSpec& spec) {
    const std::optional<MoveState> move = resolution.lastRecord ? resolution.lastRecord->move : std::nullopt;
    if (!move || move->phase != MovePhase::Finished) {
        return;
    }
    for (const std::string& old : move->from) {
        QFile::copy(rulesPath({.id = old}), rulesPath(spec));
        if (QFile::exists(History::defaultPath())) {
            History(spec).refile(old, {});
        }
    }
}

} // namespace

std::shared_ptr<Fleet> openFleet(const FleetSpec& given) {
    return resolveFleet(given, [](const FleetResolution& resolution, const FleetSpec& spec) {
        refile(resolution, spec);
        inherit(resolution, spec);
    });
}

} // namespace unread::ops

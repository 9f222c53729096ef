#include "ops/health/watch/badge_sampler.h"

#include "ops/fleet/keyring.h"
#include "ops/jobs/audit/audit.h"
#include "platform/system.h"

#include <QScopeGuard>

namespace unread::ops {

void BadgeSampler::tick(const WatchState& state, bool troubled) {
    const SavedDatabase& database = state.rules.database;
    if (std::exchange(database_, database) != database) {
        task_.cancel();
        triedAt_.reset();
        failure_.reset();
        awaitsKeyring_ =
            database.passwordFrom == SavedDatabase::PasswordFrom::Keyring && database.lacksPassword(*fleet_);
        if (awaitsKeyring_) {
            platform::readKeyring(database.keyringEntry(), this,
                                  [this, url = database.url](std::optional<std::string> password) {
                                      awaitsKeyring_ = false;
                                      if (password) {
                                          fleet_->setDatabasePassword(url, std::move(*password));
                                      }
                                  });
        }
    }
    const Timestamp now = systemTime();
    const Millis every =
        troubled || failure_ ? std::min<Millis>(database.auditEvery, std::chrono::seconds(20)) : database.auditEvery;
    // Another watcher's audit, or an operator's, serves as well as our own.
    const Timestamp last = std::max(triedAt_.value_or(now), state.audit.summary.value_or(AuditSummary()).time);
    const bool due = !triedAt_ || std::chrono::abs(now - last) >= every || state.audit.repaired > triedAt_;
    if (database.url.empty() || fleet_->resolution().snapshots || awaitsKeyring_ || task_.running() || !due) {
        return;
    }
    triedAt_ = now;
    task_.start(
        [fleet = fleet_, database](const std::stop_token& stop) {
            // Each sample may run on another thread, and each thread would keep what it has once used.
            const auto release = qScopeGuard([] { platform::returnFreedMemory(); });
            const AuditReport found = auditSample(*fleet, database.login(*fleet), database.auditSample, stop);
            if (found.inconclusive) {
                throw Error(ErrorKind::Unsupported, *found.inconclusive);
            }
            return found.summary;
        },
        [this](Result<AuditSummary> summary) {
            failure_ = summary.ok() ? std::nullopt : std::optional(summary.error().phrase());
            result_ = summary.ok() ? std::optional(std::move(summary).value()) : std::nullopt;
        });
}

} // namespace unread::ops

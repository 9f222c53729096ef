#include "ui/service/badge_card.h"

#include "ui/session/session.h"
#include "ui/widgets/text.h"

namespace unread::ui {

BadgeCard::BadgeCard(Session& session) : Stat(tr("Badges that are right"), "badgesRight"), session_(session) {
    connect(&session.watcher(), &ops::HealthWatcher::changed, this, &BadgeCard::present);
    present();
}

void BadgeCard::present() {
    const ops::WatchState& state = session_.watcher().state();
    const bool sampling = !state.rules.database.url.empty() && !session_.watcher().sampleFailure();
    const Timestamp now = systemTime();
    const auto ago = [&](Timestamp time) { return spanText(std::chrono::ceil<std::chrono::seconds>(now - time)); };
    const std::optional<ops::AuditSummary>& audit = state.audit.summary;
    if (!audit || audit->lists.compared == audit->lists.unsure) {
        setFigure(sampling && !audit ? tr("Checking…") : tr("Not checked"),
                  audit                  ? tr("the last audit could judge no list")
                  : state.audit.repaired ? tr("repaired %1 ago").arg(ago(*state.audit.repaired))
                  : sampling             ? tr("a sample, against the database")
                                         : tr("connect the database, or audit an export"));
        return;
    }
    const auto concern = ops::concernOfAudit(*audit, state.rules.thresholds, audit->time);
    const Tone tone = now - audit->time > ops::auditHolds            ? Tone::Neutral
                      : !concern                                     ? Tone::Good
                      : concern->severity == ops::Severity::Critical ? Tone::Critical
                                                                     : Tone::Warning;
    // One wrong badge must not be rounded away.
    const double right = audit->wrongShare > 0 ? std::min(0.999, 1 - audit->wrongShare) : 1;
    setFigure(percentText(right, audit->wrongShare > 0 ? 1 : 0),
              audit->margin ? tr("± %1, sampled %2 ago").arg(percentText(audit->margin), ago(audit->time))
                            : tr("of %1, %2 ago").arg(qs(words::listCount(audit->lists.compared)), ago(audit->time)),
              tone);
}

} // namespace unread::ui

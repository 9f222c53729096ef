#include "ui/health/problems_view.h"

#include "ops/fleet/low_priority.h"
#include "ops/health/alerts/conditions.h"
#include "ops/health/watch/health_watcher.h"
#include "ui/health/check_list.h"
#include "ui/session/census_banner.h"
#include "ui/session/census_runner.h"
#include "ui/session/session.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QScrollArea>

namespace unread::ui {
namespace {

using namespace std::chrono_literals;

constexpr int checkListWidth = 330;
constexpr std::int64_t listsSampledUnasked = 2000;
constexpr auto unseenRoutine = 5min;

/// Once an instance is full, its time-to-full alert adds nothing to its memory alert.
bool repeatsMemoryAlert(const ops::Alert& alert, const ops::WatchState& watch) {
    const auto forecast = watch.forecasts.find(alert.concern.instance);
    return alert.kind == ops::AlertKind::TimeToFull && forecast != watch.forecasts.end() &&
           forecast->second.prospect == ops::Prospect::Full &&
           std::ranges::any_of(watch.alerts, [&](const ops::Alert& other) {
               return other.kind == ops::AlertKind::Memory && other.concern.instance == alert.concern.instance &&
                      other.concern.severity == ops::Severity::Critical;
           });
}

QString allClear(const std::optional<ops::AuditSummary>& audit) {
    const QString text = ProblemsView::tr("No alert stands, and the checks found nothing.");
    return !audit ? text
                  : text + ' ' +
                        ProblemsView::tr("At %1 the badges of %2 were checked. Wrong lists: %3.")
                            .arg(timeText(audit->time), qs(words::userCount(audit->users)),
                                 countText(audit->lists.wrong()));
}

} // namespace

ProblemsView::ProblemsView(Session& session)
    : session_(session), list_(new ConcernList(session)), view_(named(new StateView(scrolling(list_)), "problems")),
      checks_(new CheckList) {
    checks_->setFixedWidth(checkListWidth);
    setLayout(vbox({new CensusBanner(session, this), {hbox({{view_, 1}, checks_}, space::m), 1}}, space::m));

    soon_.setSingleShot(true);
    connect(&soon_, &QTimer::timeout, this, &ProblemsView::diagnose);
    connect(&routine_, &QTimer::timeout, this, [this] {
        if (isVisible() || SteadyClock::now() - diagnosed_ > unseenRoutine) {
            diagnoseSoon();
        }
    });
    routine_.start(30s);
    connect(&session, &Session::acknowledged, this, &ProblemsView::diagnoseSoon);
    connect(&session, &Session::censusChanged, this, &ProblemsView::diagnoseSoon);
    connect(&session.watcher(), &ops::HealthWatcher::happened, this, &ProblemsView::diagnoseSoon);
    connect(&session.watcher(), &ops::HealthWatcher::changed, this, [this, audit = ops::LastAudit()]() mutable {
        if (const ops::LastAudit& now = session_.watcher().state().audit; std::exchange(audit, now) != now) {
            diagnoseSoon();
        }
        present();
    });
    connect(&session.part<CensusRunner>(), &CensusRunner::changed, this, [this] {
        if (session_.part<CensusRunner>().phase() == CensusRunner::Phase::Idle) {
            diagnoseSoon();
        }
    });
    connect(&session, &Session::dataChanged, this, [this] {
        // The job may have fixed what was found, and the sidebar must not go on counting it.
        if (!isVisible()) {
            diagnosis_.reset();
        }
        diagnoseSoon();
    });
    diagnoseSoon();
    present();
}

void ProblemsView::checkAgain() {
    session_.part<CensusRunner>().scan();
    diagnoseSoon();
}

void ProblemsView::showEvent(QShowEvent* /*event*/) {
    diagnoseSoon();
    present();
}

void ProblemsView::diagnoseSoon() {
    // Unseen, it leaves the first picture and a burst of events alone.
    const Millis delay = isVisible() ? 100ms : 3s;
    if (!soon_.isActive() || soon_.remainingTimeAsDuration() > delay) {
        soon_.start(delay);
    }
}

void ProblemsView::diagnose() {
    if (doctor_.running()) {
        soon_.start();
        return;
    }
    const CensusRunner& runner = session_.part<CensusRunner>();
    if (!session_.census() && runner.phase() != CensusRunner::Phase::Idle) {
        return;
    }
    using Counted = Result<std::shared_ptr<const ops::Census>>;
    const bool usable = session_.census() && (isVisible() || !runner.outdated());
    const bool samples = !usable && !isVisible() && !ops::scanWarning(session_.status());
    const Counted census =
        usable
            ? Counted(session_.census())
            : runner.failure().value_or(Error(ErrorKind::Cancelled, WORDING("noCensus", "no census has been taken")));
    diagnosed_ = SteadyClock::now();
    doctor_.start(
        [operations = session_.operations(), fleet = session_.fleet(), census, samples,
         alerts = session_.watcher().state().alerts](const std::stop_token& stop) {
            const auto sample = [&] {
                const ops::CensusOptions options{.sample = listsSampledUnasked, .stop = stop};
                return ops::atLowPriority(*fleet, [&] { return ops::takeCensus(*fleet, options); });
            };
            return operations.diagnose(samples ? attempt(sample) : census, stop, alerts);
        },
        [this](Result<ops::Diagnosis> result) {
            if (result.ok()) {
                diagnosis_ = std::move(result).value();
                checks_->setDiagnosis(*diagnosis_);
                present();
            }
        });
}

std::vector<ConcernList::Entry> ProblemsView::entries() const {
    std::vector<ConcernList::Entry> all;
    const ops::WatchState& watch = session_.watcher().state();
    const std::vector<ops::Alert>& alerts = watch.alerts;
    for (const ops::Alert& alert : alerts) {
        if (repeatsMemoryAlert(alert, watch)) {
            continue;
        }
        // Which job would free memory is not known until the checks have looked.
        ops::Concern concern = diagnosis_ ? diagnosis_->remedied(alert.concern) : alert.concern;
        if (concern.needsRoom) {
            concern.fix.reset();
            concern.remedy = WORDING("lookingForRoom", "Looking for the job that would free the most…");
        }
        all.push_back({qs(ops::alertKindNames(alert.kind)) + ' ' + qs(alert.concern.instance),
                       tr("alert since %1").arg(timeText(alert.since)), concern, std::string(subjectOf(alert.kind))});
    }
    for (const ops::DoctorFinding& finding : diagnosis_ ? diagnosis_->findings : std::vector<ops::DoctorFinding>()) {
        const bool alerted = std::ranges::any_of(alerts, [&](const ops::Alert& alert) {
            return traitsOf(alert.kind).check == finding.check && alert.concern.instance == finding.concern.instance;
        });
        if (!alerted) {
            all.push_back({(qs(finding.check) + ' ' + qs(finding.concern.instance)).trimmed(), qs(finding.check),
                           finding.concern, finding.check});
            all.back().concern.applySilences(finding.check, watch.silences, systemTime());
        }
    }
    std::ranges::stable_sort(all, std::greater(), [](const auto& entry) {
        return std::pair(!entry.concern.silence, entry.concern.severity);
    });
    return all;
}

void ProblemsView::present() {
    const std::vector<ConcernList::Entry> all = entries();
    const auto count = [&](ops::Severity severity) {
        return static_cast<int>(std::ranges::count_if(
            all, [&](const auto& entry) { return entry.concern.severity == severity && !entry.concern.silence; }));
    };
    Q_EMIT counted(count(ops::Severity::Critical), count(ops::Severity::Warning));
    if (!isVisible()) {
        return;
    }
    list_->setEntries(all);
    if (!all.empty()) {
        view_->showContent();
    } else if (diagnosis_) {
        view_->showEmpty("good", tr("All is well"), allClear(session_.watcher().state().audit.summary));
    } else {
        view_->showLoading(tr("Checking the servers and their lists…"), tr("No alert stands."));
    }
}

} // namespace unread::ui

#include "ui/service/service_page.h"

#include "ui/charts/time_chart.h"
#include "ui/service/badge_card.h"
#include "ui/service/database_dialog.h"
#include "ui/service/traffic_tables.h"
#include "ui/session/session.h"
#include "ui/widgets/form.h"
#include "ui/widgets/preferences.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"

namespace unread::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::array<Millis, 6> servicePeriods{5min, 30min, 1h, 6h, 24h, 7 * 24h};
constexpr std::array shownFigures{&CallCounts::fresh, &CallCounts::repeats, &CallCounts::stale, &CallCounts::reads,
                                  &CallCounts::failures};

QList<QPointF> ratesOf(const ops::Traffic& traffic, std::int64_t CallCounts::*figure, Millis shift = 0ms) {
    QList<QPointF> points;
    for (const ops::TrafficPoint& point : traffic.points) {
        const double x = chartTime(point.time + shift);
        if (point.afterGap) {
            points.append({x - 1, qQNaN()});
        }
        points.append({x, point.perSecond(point.calls.*figure)});
    }
    return points;
}

/// Periods that were watched for different lengths of time compare only by their rates.
std::optional<double> watchedRate(const ops::Traffic& traffic, std::int64_t CallCounts::*figure) {
    ops::TrafficPoint whole;
    for (const ops::TrafficPoint& point : traffic.points) {
        whole.watched += point.watched;
        whole.calls.*figure += point.calls.*figure;
    }
    return whole.watched > 0ms ? std::optional(whole.perSecond(whole.calls.*figure)) : std::nullopt;
}

} // namespace

ServicePage::ServicePage(Session& session)
    : Page(tr("Service", "the page")), session_(session),
      period_(named(new Segments({tr("5 min"), tr("30 min"), tr("1 h"), tr("6 h"), tr("24 h"), tr("7 d")}),
                    "servicePeriod", tr("Time shown"))),
      badges_(new Banner("serviceBadges")), writers_(new Banner("serviceTrouble")), surge_(new Banner("serviceSurge")),
      figures_{new Stat(tr("New messages"), "serviceNew"), new Stat(tr("Repeats"), "serviceRepeats"),
               new Stat(tr("Stale"), "serviceStale"), new Stat(tr("Reads"), "serviceReads"),
               new Stat(tr("Failures"), "serviceFailures")},
      axis_(new TimeAxis(this)),
      messages_(named(new TimeChart(Unit::PerSecond, axis_), "messagesChart", tr("Messages over time"))),
      others_(named(new TimeChart(Unit::PerSecond, axis_), "readsChart", tr("Reads and failures over time"))),
      tables_(new TrafficTables) {
    QPushButton* save = makeButton(tr("Export…"), "serviceExport", ButtonRole::Normal, "export");
    QPushButton* database = makeButton(tr("Database…"), "serviceDatabase", ButtonRole::Normal, "database");
    QPushButton* audit = makeButton(tr("Audit the badges…"), "serviceAudit", ButtonRole::Primary, "audit");
    for (QWidget* tool : std::initializer_list<QWidget*>{period_, save, database, audit}) {
        addTool(tool);
    }
    period_->setCurrent(preferences().value("service/period", 0).toInt());
    QHBoxLayout* figures = hbox({{new BadgeCard(session), 5}}, space::m);
    std::ranges::for_each(figures_, [&](Stat* figure) { figures->addWidget(figure, 3); });
    QHBoxLayout* charts = hbox({}, space::m);
    for (const auto& [chart, title] :
         {std::pair(messages_, tr("Messages")), std::pair(others_, tr("Reads and failures"))}) {
        auto* card = new Card(title, chart);
        card->setNote(tr("per second"));
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        chart->setLegendVisible(true);
        chart->setEmptyText(tr("The first counts come in a few seconds"));
        charts->addWidget(card, 1);
    }
    tables_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view_ = named(new StateView(boxed(vbox({{charts, 6}, {tables_, 5}}, space::m))), "serviceState");
    view_->showLoading(tr("Reading the history…"));
    body()->addLayout(figures);
    body()->addLayout(vbox({badges_, writers_, surge_}, space::xs));
    body()->addWidget(view_, 1);

    connect(period_, &Segments::chosen, this, [this](int index) {
        preferences().setValue("service/period", index);
        axis_->resetZoom();
        refresh();
    });
    connect(save, &QPushButton::clicked, this, [this] {
        chooseFileToSave(this, tr("Export the calls"), "traffic.csv", std::bind_front(&ServicePage::exportTo, this));
    });
    connect(database, &QPushButton::clicked, this, [this] { (new DatabaseDialog(session_, window()))->open(); });
    connect(audit, &QPushButton::clicked, this, [this] { Q_EMIT session_.requestJob({.kind = ops::JobKind::Audit}); });
    connect(&session.watcher(), &ops::HealthWatcher::changed, this, [this] {
        presentTrouble();
        if (isVisible() && !window()->isMinimized() && !reading_.running() && SteadyClock::now() >= due_) {
            refresh();
        }
    });
    presentTrouble();
    presentFigures();
}

void ServicePage::showEvent(QShowEvent* /*event*/) {
    presentTrouble();
    refresh();
}

void ServicePage::refresh() {
    const auto history = session_.watcher().state().history;
    if (!history) {
        return;
    }
    reading_.start(
        [history, span = servicePeriods.at(static_cast<std::size_t>(period_->current()))](const auto&) {
            const Timestamp now = systemTime();
            ops::TrafficLog log(*history);
            return Periods{log.read(now - span, now, now), log.read(now - 2 * span, now - span, now)};
        },
        [this](Result<Periods> read) {
            if (!read.ok()) {
                view_->showFailed(tr("The history could not be read"), sentence(read.error().phrase()),
                                  {tr("Try again"), [this] { refresh(); }});
                return;
            }
            periods_ = std::move(read).value();
            due_ = SteadyClock::now() + std::clamp<Millis>(periods_.now.step / 5, 2s, 30s);
            presentFigures();
            presentCharts();
            presentTrouble();
            tables_->setTraffic(periods_.now, session_.watcher().state().audit.summary);
            if (!periods_.now.hosts.empty()) {
                view_->showContent();
            } else if (session_.status().awaitsNews) {
                view_->showLoading(tr("Looking for the service's writers…"));
            } else {
                view_->showEmpty("service", tr("No writer was seen in this time"),
                                 tr("A service shows here once it writes through one of the clients. One with code of "
                                    "its own announces nothing, but its badges can still be audited."));
            }
        });
}

void ServicePage::presentTrouble() {
    const ops::WatchState& state = session_.watcher().state();
    const auto standing = [&](ops::AlertKind kind) {
        const auto alert = std::ranges::find(state.alerts, kind, &ops::Alert::kind);
        return alert != state.alerts.end() && !alert->concern.silence ? &alert->concern : nullptr;
    };
    const auto show = [](Banner* banner, const ops::Concern* concern, const std::vector<Phrase>& details, Offer offer) {
        if (concern == nullptr) {
            banner->hide();
            return;
        }
        banner->showMessage(concern->severity == ops::Severity::Critical ? Tone::Critical : Tone::Warning,
                            (sentence(concern->message) + ' ' + qs(words::joined(details, words::then))).trimmed(),
                            std::move(offer));
    };
    const ops::Concern* wrong = standing(ops::AlertKind::WrongBadges);
    show(badges_, wrong, state.audit.summary.value_or(ops::AuditSummary()).causes(),
         {tr("Repair…"), [this] { Q_EMIT session_.requestJob({.kind = ops::JobKind::Audit}); }});
    if (const auto& failure = session_.watcher().sampleFailure(); failure && wrong == nullptr) {
        badges_->showMessage(Tone::Warning, tr("The badges cannot be checked. %1").arg(sentence(*failure)),
                             {tr("Database…"), [this] { (new DatabaseDialog(session_, window()))->open(); }});
    }
    const ops::Concern* stopped = standing(ops::AlertKind::TrafficStopped);
    const ops::Concern* calls = stopped != nullptr ? stopped : standing(ops::AlertKind::WriterErrors);
    show(writers_, calls, {}, {tr("Open Health"), [this] { Q_EMIT session_.requestPage("health"); }});
    QStringList surges;
    for (const ops::Surge& surge : periods_.now.surges()) {
        surges << tr("%1 It began at %2.").arg(qs(surge.describe()), timeText(surge.from));
    }
    surge_->showMessage(Tone::Warning, surges.join('\n'));
    surge_->setHidden(surges.isEmpty());
    const int problems = (wrong != nullptr ? 1 : 0) + (calls != nullptr ? 1 : 0);
    const auto critical = [](const ops::Concern* one) {
        return one != nullptr && one->severity == ops::Severity::Critical;
    };
    setAttention(problems > 0 ? QString::number(problems) : QString(),
                 critical(wrong) || critical(calls) ? Tone::Critical : Tone::Warning);
}

void ServicePage::presentFigures() {
    const std::optional<Stats> total = periods_.now.total();
    const std::vector<ops::Surge> surges = periods_.now.surges();
    for (std::size_t i = 0; i < figures_.size(); ++i) {
        const auto figure = shownFigures.at(i);
        const auto count = total ? std::optional(total->total().*figure) : std::nullopt;
        const auto rate = watchedRate(periods_.now, figure);
        const auto before = watchedRate(periods_.before, figure);
        QString detail = rate ? tr("%1 a second").arg(shortCount(std::round(*rate * 10) / 10)) : QString();
        if (rate && before > 0) {
            const double change = *rate / before.value_or(1) - 1;
            detail = change >= 1
                         ? tr("%1× the time before").arg(shortCount(std::round((change + 1) * 10) / 10))
                         : tr("%1 on the time before").arg((change < 0 ? "−" : "+") + percentText(std::abs(change), 0));
        } else if (rate > 0 && before) {
            detail = tr("none the time before");
        }
        figures_.at(i)->setFigure(countText(count), detail,
                                  figure == &CallCounts::failures && count > 0                  ? Tone::Critical
                                  : std::ranges::count(surges, figure, &ops::Surge::figure) > 0 ? Tone::Warning
                                                                                                : Tone::Neutral);
    }
}

void ServicePage::presentCharts() {
    const ops::Traffic& now = periods_.now;
    const auto earlier = [&](std::int64_t CallCounts::*figure) {
        return Line{tr("The time before"), ratesOf(periods_.before, figure, now.to - now.from), Color::Faint,
                    Line::Look::Dashed};
    };
    std::vector<Line> messages{{tr("New"), ratesOf(now, &CallCounts::fresh), Color::Series1, Line::Look::Filled},
                               {tr("Repeats"), ratesOf(now, &CallCounts::repeats), Color::Series2},
                               {tr("Stale"), ratesOf(now, &CallCounts::stale), Color::Warning}};
    std::vector<Line> others{{tr("Reads"), ratesOf(now, &CallCounts::reads), Color::Series3, Line::Look::Filled},
                             {tr("Retractions"), ratesOf(now, &CallCounts::retracts), Color::Series4},
                             {tr("Failures"), ratesOf(now, &CallCounts::failures), Color::Critical}};
    if (!periods_.before.points.empty()) {
        messages.push_back(earlier(&CallCounts::fresh));
        others.push_back(earlier(&CallCounts::reads));
    }
    axis_->setWindow(now.from, now.to);
    messages_->setLines(std::move(messages));
    others_->setLines(std::move(others));
}

void ServicePage::exportTo(const QString& path) {
    exporting_.start([traffic = periods_.now, path](const auto&) { traffic.writeCsv(path); },
                     [this, path](const Result<void>& written) {
                         setNote(written.ok() ? tr("Exported to %1").arg(path) : sentence(written.error().phrase()));
                     });
}

} // namespace unread::ui

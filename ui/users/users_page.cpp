#include "ui/users/users_page.h"

#include "ui/session/census_banner.h"
#include "ui/session/census_runner.h"
#include "ui/session/session.h"
#include "ui/users/census_charts.h"
#include "ui/users/filter_bar.h"
#include "ui/users/list_browser.h"
#include "ui/users/list_cells.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QTimer>

namespace unread::ui {
namespace {

/// In a lower page the table needs the room, and the totals move into the note.
constexpr int leastHeightWithStats = 720;

QString qualified(const ops::Census& census, const QString& figure) {
    return census.sampled ? "≈ " + figure : census.complete() ? figure : "≥ " + figure;
}

} // namespace

UsersPage::UsersPage(Session& session)
    : Page(tr("Users")), session_(session), users_(new Stat(tr("Users"), "usersStat")),
      lists_(new Stat(tr("Lists"), "listsStat")), memory_(new Stat(tr("Memory in lists"), "listMemoryStat")),
      other_(new Stat(tr("Other keys"), "otherStat")), capped_(new Stat({}, "cappedStat")),
      overfull_(new Stat(tr("Overfull filters"), "overfullStat")),
      stats_(boxed(hbox({{users_, 1}, {lists_, 1}, {memory_, 1}, {other_, 1}, {capped_, 1}, {overfull_, 1}}))),
      browser_(new ListBrowser(session)), charts_(new CensusCharts(browser_->filters())),
      view_(named(new StateView(boxed(vbox({stats_, charts_, {browser_, 1}}, space::m))), "usersState")) {
    body()->addWidget(new CensusBanner(session, view_));
    body()->addWidget(view_, 1);
    QPushButton* scan = makeButton(tr("Scan again"), "scanAgain", ButtonRole::Normal, "refresh");
    const Settings& settings = session.fleet()->settings();
    QPushButton* capped =
        makeButton(tr("Only %1").arg(qs(settings.badge(settings.cap))), "onlyCapped", ButtonRole::Normal, "filter");
    capped->setToolTip(tr("Show only the lists whose badge has reached the cap."));
    connect(capped, &QPushButton::clicked, this,
            [this, cap = settings.cap] { browser_->filters().setFilter({.minCount = cap}); });
    addTool(capped);
    addTool(scan);

    auto& runner = session.part<CensusRunner>();
    connect(scan, &QPushButton::clicked, this, &UsersPage::refresh);
    connect(&runner, &CensusRunner::changed, scan, [scan, &runner] { scan->setEnabled(!runner.busy()); });
    connect(&session, &Session::censusChanged, this, &UsersPage::presentCensus);
    connect(&session, &Session::requestLists, this, [this](const ops::Selection& selection) {
        browser_->filters().setFilter(selection);
        Q_EMIT wantsFront();
    });
}

void UsersPage::refresh() {
    session_.part<CensusRunner>().scan();
}

void UsersPage::resizeEvent(QResizeEvent* /*event*/) {
    const bool tall = height() >= leastHeightWithStats;
    stats_->setVisible(tall);
    charts_->setMinimumHeight(tall ? 208 : 180);
    presentNote();
}

void UsersPage::presentCensus() {
    presentNote();
    presentStats();
    charts_->setCensus(session_.census());
    if (view_->state() == StateView::State::Loading) {
        // Laying out and painting the content for the first time gets a turn of the event loop to itself.
        QTimer::singleShot(Millis(10), this, &UsersPage::presentState);
    } else {
        presentState();
    }
}

void UsersPage::presentState() {
    const auto& census = session_.census();
    if (census->table.size() > 0) {
        view_->showContent();
    } else if (!census->failures.empty()) {
        view_->showFailed(tr("No list could be read"), {});
    } else if (!census->complete()) {
        view_->showEmpty("users", tr("No list was found so far"));
    } else {
        const auto why = std::ranges::find_if(census->mismatches, [](const ops::Mismatch& one) {
            return one.kind == ops::MismatchKind::NoLists || one.kind == ops::MismatchKind::UnknownType;
        });
        view_->showEmpty("users", tr("No unread lists"),
                         why != census->mismatches.end() ? sentence(why->message) + ' ' + qs(why->remedy)
                                                         : tr("Lists appear here once a service records messages."));
    }
}

void UsersPage::presentStats() {
    const ops::Census& census = *session_.census();
    const auto show = [&](Stat* stat, ops::Estimate estimate, const auto& text, const QString& detail, Tone tone = {}) {
        stat->setFigure(qualified(census, text(estimate.value)),
                        census.sampled ? tr("± %1, from a sample").arg(text(estimate.margin)) : detail, tone);
    };
    const std::int64_t people = std::max<std::int64_t>(census.users.value, 1);
    show(users_, census.users, countText, tr("with anything stored"));
    show(lists_, census.lists, countText,
         census.problems > 0
             ? tr("%1 damaged").arg(countText(census.problems))
             : tr("%1 a user").arg(static_cast<double>(census.lists.value) / static_cast<double>(people), 0, 'f', 1));
    show(memory_, census.bytes, bytesText,
         census.bytesMeasured ? tr("%1 a user").arg(bytesText(census.bytes.value / people))
                              : tr("estimated: MEMORY is denied"));

    std::int64_t otherKeys = 0;
    for (const ops::InstanceCensus& instance : census.instances) {
        otherKeys += instance.otherKeys;
    }
    const auto other = otherBytes(census);
    other_->setFigure(qualified(census, countText(otherKeys)), otherKeys == 0 ? tr("every key belongs to a list")
                                                               : other
                                                                   ? tr("about %1, never changed").arg(bytesText(other))
                                                                   : tr("size unknown: MEMORY is denied"));

    // A sample meets few lists of any one user, so it can only estimate the lists.
    const QString badge = qs(census.settings.badge(census.settings.cap));
    capped_->setCaption((census.sampled ? tr("Badges at %1") : tr("Users at %1")).arg(badge));
    capped_->setFigure(
        qualified(census, countText(census.sampled ? census.badgesAtCap : census.usersAtCap)),
        census.sampled ? tr("from a sample")
                       : tr("%1 of all users")
                             .arg(percentText(static_cast<double>(census.usersAtCap) / static_cast<double>(people))));

    const std::int64_t overfull = census.overfullFilters;
    overfull_->setVisible(census.hasFilters());
    overfull_->setFigure(qualified(census, countText(overfull)), tr("miss over 1 message in 100"),
                         overfull > 0 ? Tone::Warning : Tone::Neutral);
}

void UsersPage::presentNote() {
    const auto& census = session_.census();
    if (!census) {
        return;
    }
    QString note = (census->sampled ? tr("Sampled at %1 in %2") : tr("Scanned at %1 in %2"))
                       .arg(timeText(census->takenAt), spanText(census->duration));
    if (stats_->isHidden()) {
        note.prepend(tr("%1 · %2 · %3 · ")
                         .arg(qualified(*census, qs(words::userCount(census->users.value))),
                              qualified(*census, qs(words::listCount(census->lists.value))),
                              qualified(*census, bytesText(census->bytes.value))));
    }
    setNote(note);
}

} // namespace unread::ui

#include "ui/health/health_page.h"

#include "ops/health/watch/health_watcher.h"
#include "ui/health/activity_view.h"
#include "ui/health/growth_view.h"
#include "ui/health/problems_view.h"
#include "ui/health/report_dialog.h"
#include "ui/health/rules_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QStackedWidget>

namespace unread::ui {
namespace {

QString ruleSummary(const ops::CleanupRule& rule) {
    if (!rule.enabled) {
        return HealthPage::tr("cleanup rule off");
    }
    QStringList when;
    if (rule.watermark) {
        when.append(percentText(rule.watermark, 0));
    }
    if (rule.timeOfDay) {
        when.append(qs(ops::formatTimeOfDay(*rule.timeOfDay)));
    }
    return HealthPage::tr("cleans up by itself at %1").arg(when.join(HealthPage::tr(" and at ")));
}

} // namespace

HealthPage::HealthPage(Session& session)
    : Page(tr("Health")), session_(session), trouble_(new Banner("watchTrouble")), problems_(new ProblemsView(session)),
      rules_(makeButton(tr("Alerts and cleanup…"), "editRules", ButtonRole::Normal, "edit")) {
    auto* views = new QStackedWidget;
    views->addWidget(problems_);
    views->addWidget(new ActivityView(session));
    views->addWidget(new GrowthView(session));
    auto* choice = named(new Segments({tr("Problems"), tr("Activity"), tr("Growth")}), "healthView", tr("View"));
    QPushButton* again = makeButton(tr("Check again"), "checkAgain", ButtonRole::Normal, "refresh");
    addTool(choice);
    QPushButton* report = makeButton(tr("Report…"), "writeReport", ButtonRole::Normal, "export");
    connect(report, &QPushButton::clicked, this, [this] { (new ReportDialog(session_, window()))->open(); });
    addTool(report);
    addTool(rules_);
    addTool(again);
    body()->addWidget(trouble_);
    body()->addWidget(views, 1);

    connect(choice, &Segments::chosen, views, &QStackedWidget::setCurrentIndex);
    connect(again, &QPushButton::clicked, this, &HealthPage::refresh);
    connect(rules_, &QPushButton::clicked, this, [this] { (new RulesDialog(session_, window()))->open(); });
    connect(problems_, &ProblemsView::counted, this, &HealthPage::presentCounts);
    connect(&session.watcher(), &ops::HealthWatcher::changed, this, &HealthPage::presentWatch);
    presentWatch();
}

void HealthPage::refresh() {
    problems_->checkAgain();
}

void HealthPage::presentWatch() {
    const ops::WatchState& state = session_.watcher().state();
    // Until the first round the saved rules are not known, and saving would replace them with the defaults.
    rules_->setEnabled(state.history != nullptr || !state.problems.empty());
    if (state.problems.empty()) {
        trouble_->hide();
    } else {
        trouble_->showMessage(Tone::Warning, sentence(state.problems.front()));
    }
}

void HealthPage::presentCounts(int critical, int warnings) {
    QStringList parts;
    if (critical > 0) {
        parts.append(tr("%1 critical").arg(critical));
    }
    if (warnings > 0) {
        parts.append(warnings == 1 ? tr("1 warning") : tr("%1 warnings").arg(warnings));
    }
    parts.append(ruleSummary(session_.watcher().state().rules.cleanup));
    const QString note = parts.join(" · ");
    setNote(note.first(1).toUpper() + note.sliced(1));
    setAttention(critical + warnings > 0 ? QString::number(critical + warnings) : QString(),
                 critical > 0 ? Tone::Critical : Tone::Warning);
}

} // namespace unread::ui

#include "ui/health/check_list.h"

#include "ui/health/concern_card.h"
#include "ui/theme/icons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"

#include <QGridLayout>
#include <QScrollArea>

namespace unread::ui {

namespace {

QString stateText(ops::CheckState state) {
    switch (state) {
    case ops::CheckState::Passed:
        return CheckList::tr("none");
    case ops::CheckState::Found:
        return CheckList::tr("found");
    case ops::CheckState::Incomplete:
        return CheckList::tr("not sure");
    case ops::CheckState::NotApplicable:
        break;
    }
    return CheckList::tr("n/a");
}

} // namespace

CheckList::CheckList()
    : Card(tr("Checks")), grid_(new QGridLayout), view_(new StateView(scrolling(boxed(vbox({grid_, stretch()}))))) {
    setObjectName("checks");
    grid_->setSpacing(space::s);
    grid_->setColumnStretch(1, 1);
    body()->addWidget(view_, 1);
    view_->showLoading(tr("Checking…"));
}

void CheckList::setDiagnosis(const ops::Diagnosis& diagnosis) {
    for (std::size_t i = 0; i < diagnosis.checks.size(); ++i) {
        const ops::CheckResult& check = diagnosis.checks[i];
        if (i == rows_.size()) {
            const Row& row = rows_.emplace_back(
                Row{new IconLabel({}, 14), new ElidedLabel(qs(check.subject)), new Label({}, TextStyle::Caption)});
            row.outcome->setObjectName("check " + qs(check.name));
            grid_->addWidget(row.sign, static_cast<int>(i), 0);
            grid_->addWidget(row.subject, static_cast<int>(i), 1);
            grid_->addWidget(row.outcome, static_cast<int>(i), 2, Qt::AlignRight);
        }
        const Row& row = rows_[i];
        const auto worst = std::ranges::find(diagnosis.findings, check.name, &ops::DoctorFinding::check);
        const bool found = worst != diagnosis.findings.end();
        const Tone tone = found                                    ? toneOf(worst->concern.severity)
                          : check.state == ops::CheckState::Passed ? Tone::Good
                                                                   : Tone::Neutral;
        const bool skipped = check.state == ops::CheckState::NotApplicable;
        row.sign->setIcon(tone != Tone::Neutral ? icon(tone) : skipped ? icon("close", Color::Faint) : icon("clock"));
        row.subject->setColor(skipped ? Color::Muted : Color::Text);
        row.outcome->setText(stateText(check.state));
        row.outcome->setColor(found ? colorOf(tone) : Color::Muted);
        row.outcome->setToolTip(check.gaps.empty() ? QString() : plainTip(sentence(check.gaps.front())));
    }
    const bool olderLists = diagnosis.censusTime && diagnosis.time - *diagnosis.censusTime > std::chrono::seconds(20);
    setNote(olderLists ? tr("at %1; lists as of %2").arg(timeText(diagnosis.time), timeText(*diagnosis.censusTime))
                       : tr("at %1").arg(timeText(diagnosis.time)));
    view_->showContent();
}

} // namespace unread::ui

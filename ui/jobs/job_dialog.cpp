#include "ui/jobs/job_dialog.h"

#include "ui/jobs/report_view.h"
#include "ui/jobs/selection_form.h"
#include "ui/session/session.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QSpinBox>

namespace unread::ui {

using ops::JobKind;

JobDialog::JobDialog(Session& session, ops::JobSpec spec, Lists lists, QWidget* parent)
    : PreviewDialog(session, spec, parent), given_(std::move(spec)), reportView_(new ReportView(session, "preview")) {
    QVBoxLayout* options = vbox({}, space::m);
    if (given_.kind == JobKind::Migrate || given_.kind == JobKind::Cleanup) {
        QWidget* own = given_.kind == JobKind::Migrate ? makeMigrationOptions(session) : makeCleanupOptions();
        onAnyEdit(own, [this] { previewSoon(); });
        options->addWidget(own);
    }
    if (lists == Lists::ToChoose) {
        using Scope = SelectionForm::Scope;
        selection_ = new SelectionForm(session, given_.kind == JobKind::MarkRead ? Scope::Named : Scope::Everyone);
        connect(selection_, &SelectionForm::changed, this, &JobDialog::previewSoon);
        options->addWidget(selection_);
    } else if (given_.destination) {
        options->addWidget(field(tr("New fleet"), named(paragraph(ops::displayText(given_.source)), "jobLists")));
    } else if (given_.kind == JobKind::EditKeys) {
        constexpr std::size_t mostNamed = 20;
        const std::span<const ops::KeyRef> keys = given_.keyEdit.keys;
        QStringList names;
        for (const ops::KeyRef& key : keys.first(std::min(keys.size(), mostNamed))) {
            names << qs(inQuotes(key.name));
        }
        const QString more = keys.size() > mostNamed ? tr(", and %1 more").arg(keys.size() - mostNamed) : QString();
        options->addWidget(field(tr("Keys"), named(paragraph(names.join(", ") + more), "jobLists")));
    } else {
        const QString which =
            given_.undoes ? tr("What job %1 changed.").arg(*given_.undoes) : sentence(given_.selection.describe());
        options->insertWidget(
            0, field(given_.undoes ? tr("To put back") : tr("Lists"), named(paragraph(which), "jobLists")));
    }
    setContents(boxed(options), reportView_, qs(given_.reason));
    resizeWithin({940, lists == Lists::ToChoose ? 690 : 600});
}

QWidget* JobDialog::makeMigrationOptions(Session& session) {
    target_ = makeComboBox("jobTarget", {});
    for (const Scheme scheme : allSchemes) {
        if (scheme == given_.target || session.fleet()->keyspace().supports(scheme)) {
            target_->addItem(qs(schemeNames(scheme)), static_cast<int>(scheme));
        }
    }
    target_->setCurrentText(qs(schemeNames(given_.target)));
    Label* summary = hintLabel(summaryOf(given_.target));
    connect(target_, &QComboBox::currentIndexChanged, this,
            [this, summary] { summary->setText(summaryOf(static_cast<Scheme>(target_->currentData().toInt()))); });
    forgetIds_ = makeCheckBox(tr("Forget ids that cannot be moved"), "jobForgetIds", given_.forgetIds);
    forgetIds_->setToolTip(
        plainTip(tr("Filters and packed or timed lists cannot list their ids, so they wait until they are next "
                    "read.\nThis converts them now and keeps their counts, but a repeat of an old "
                    "message then counts again.")));
    return boxed(vbox({vbox({field(tr("Migrate to"), target_), summary}, space::xs), forgetIds_}));
}

QWidget* JobDialog::makeCleanupOptions() {
    constexpr double usualMark = 0.8;
    freeMemory_ = makeCheckBox(tr("Bring instances under"), "jobFreeMemory", given_.cleanupMark().has_value());
    below_ = named(new QSpinBox, "jobBelow", tr("Share of maxmemory to get under"));
    below_->setRange(1, 100);
    below_->setSuffix(tr("%"));
    below_->setValue(static_cast<int>(std::lround(given_.below.value_or(usualMark) * 100)));
    below_->setEnabled(freeMemory_->isChecked());
    connect(freeMemory_, &QCheckBox::toggled, below_, &QWidget::setEnabled);
    repair_ = makeCheckBox(tr("Repair"), "jobRepair", given_.repair);
    return boxed(vbox(
        {vbox(
             {hbox({{freeMemory_, 1}, below_}), hintLabel(tr("Of maxmemory. Big, idle lists forget their ids first."))},
             space::xs),
         vbox({repair_, hintLabel(tr("Sets missing lifetimes, and drops filters whose counter is gone."))}, space::xs)},
        space::m));
}

ops::JobRequest JobDialog::request() const {
    ops::JobSpec spec = given_;
    if (selection_ != nullptr) {
        spec.selection = selection_->selection();
    }
    if (spec.kind == JobKind::Migrate) {
        spec.target = static_cast<Scheme>(target_->currentData().toInt());
        spec.forgetIds = forgetIds_->isChecked();
    } else if (spec.kind == JobKind::Cleanup) {
        spec.below = freeMemory_->isChecked() ? std::optional(below_->value() / 100.0) : std::nullopt;
        spec.repair = repair_->isChecked();
        if (spec.cleanupMark() != spec.below) {
            throw Error(ErrorKind::InvalidInput,
                        tr("choose a mark to get under, a repair, or some of the lists").toStdString());
        }
    }
    return {.spec = std::move(spec)};
}

PreviewDialog::Previewing JobDialog::previewing(const ops::JobRequest& request) {
    return [view = reportView_, spec = request.spec](const ops::Operations& operations,
                                                     ops::JobControl& control) -> Showing {
        ops::JobReport report = operations.preview(spec, control);
        if (report.totals.matched == 0 && !report.errors.empty()) {
            // Figures of zero would claim more than is known.
            throw Error(ErrorKind::Unreachable, report.errors.front());
        }
        return [view, report = std::move(report)] {
            view->setReport(report);
            return report;
        };
    };
}

} // namespace unread::ui

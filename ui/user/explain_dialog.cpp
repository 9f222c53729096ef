#include "ui/user/explain_dialog.h"

#include "ops/operations/id_list.h"
#include "ui/session/job_feed.h"
#include "ui/session/mismatch_banner.h"
#include "ui/session/session.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace unread::ui {
namespace {

constexpr std::size_t mostIdsShownOfAKind = 1000;

} // namespace

ExplainDialog::ExplainDialog(Session& session, ListId list, QWidget* parent)
    : Dialog("explainDialog", "search",
             tr("Is the %1 badge of user %2 right?").arg(qs(inQuotes(list.type)), qs(inQuotes(list.user))), parent),
      session_(session), list_(std::move(list)), pasted_(named(new QPlainTextEdit, "explainIds")),
      verdict_(new Banner("explainVerdict")), outcome_(new Banner("explainOutcome")),
      figures_{new Stat(tr("Counted"), "explainCounted"), new Stat(tr("Missing"), "explainMissing"),
               new Stat(tr("Extra"), "explainExtra")},
      notes_(named(hintLabel(), "explainNotes")), model_(makeModel()),
      fixes_{addButton(tr("Record the missing…"), "explainRecord", ButtonRole::Primary),
             addButton(tr("Retract the extra…"), "explainRetract", ButtonRole::Normal),
             addButton(tr("Rebuild the list…"), "explainRebuild", ButtonRole::Normal)} {
    setManualPage(this, "runbooks.md#a-badge-is-wrong");
    pasted_->setFont(fontOf(TextStyle::Mono));
    pasted_->setTabChangesFocus(true);
    pasted_->setLineWrapMode(QPlainTextEdit::NoWrap);
    QWidget* input = field(tr("Unread, by the database"), pasted_,
                           tr("One id a line, between commas, or a table with an id column."));
    input->layout()->setAlignment({});
    input->setFixedWidth(250);
    for (Stat* figure : figures_) {
        figure->makeInline();
    }
    view_ = named(new StateView(boxed(vbox({verdict_,
                                            hbox({{figures_[0], 1}, {figures_[1], 1}, {figures_[2], 1}}),
                                            notes_,
                                            {new Table(model_, "explainTable", tr("Ids")), 1}}))),
                  "explainState");
    body()->addLayout(hbox({input, {new Card({}, view_), 1}}, space::m), 1);
    body()->addWidget(outcome_);
    cancelButton()->setText(tr("Close"));
    const auto invite = [this] {
        view_->showEmpty(
            "search", tr("Paste the unread ids"),
            tr("You will see which of them are counted, which are missing, and what else the badge counts."),
            {tr("The database has none"), [this] { compare(); }});
    };
    invite();
    offer({});

    typing_.setSingleShot(true);
    typing_.callOnTimeout(this, &ExplainDialog::compare);
    connect(pasted_, &QPlainTextEdit::textChanged, this, [this, invite] {
        comparing_.cancel();
        offer({});
        if (pasted_->document()->isEmpty()) {
            typing_.stop();
            invite();
        } else {
            typing_.start(Millis(300));
        }
    });
    for (std::size_t kind = 0; kind < fixes_.size(); ++kind) {
        connect(fixes_.at(kind), &QPushButton::clicked, this, [this, kind] {
            confirm(*std::ranges::find(offered_, static_cast<ops::Correction::Kind>(kind), &ops::Correction::kind));
        });
    }
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
    resizeWithin({860, 600});
    pasted_->setFocus();
    if (!session.watcher().state().rules.database.url.empty()) {
        askDatabase();
    }
}

void ExplainDialog::askDatabase() {
    view_->showLoading(tr("Asking the database…"));
    comparing_.start(
        [operations = session_.operations(), list = list_](const std::stop_token& stop) {
            QStringList lines{"id"};
            ops::UserTruth truth = operations.truthOf(list.user, stop).value_or(ops::UserTruth());
            for (const std::string& id : truth.byType[list.type].ids) {
                static const QRegularExpression plain(R"(\A[\w:-]+\z)");
                QString text = ops::displayText(id);
                lines << (plain.match(text).hasMatch() ? text : '"' + text.replace('"', "\"\"") + '"');
            }
            return lines.size() > 1 ? lines.join('\n') : QString();
        },
        [this](const Result<QString>& ids) {
            if (ids.ok()) {
                pasted_->setPlainText(ids.value());
                typing_.start(Millis(0));
            } else {
                view_->showFailed(tr("The database could not be asked"), sentence(ids.error().phrase()),
                                  {tr("Try again"), [this] { askDatabase(); }});
            }
        });
}

RowModel<ExplainDialog::IdRow>* ExplainDialog::makeModel() {
    const auto standing = [](const IdRow& row) {
        return row.second == Standing::Missing ? badgeCell(tr("Missing"), Color::Warning)
               : row.second == Standing::Extra ? badgeCell(tr("Extra"), Color::Critical)
                                               : badgeCell(tr("Counted"), Color::Good);
    };
    return new RowModel<IdRow>(
        {{{tr("Id")},
          [](const IdRow& row) { return Cell{.text = ops::displayText(row.first), .style = TextStyle::Mono}; }},
         {{tr("In the badge"), 120}, standing}},
        this);
}

void ExplainDialog::offer(const std::vector<ops::Correction>& corrections) {
    offered_ = corrections;
    for (std::size_t kind = 0; kind < fixes_.size(); ++kind) {
        fixes_.at(kind)->setVisible(
            std::ranges::count(offered_, static_cast<ops::Correction::Kind>(kind), &ops::Correction::kind) > 0);
        fixes_.at(kind)->setEnabled(!session_.readOnly());
        fixes_.at(kind)->setToolTip(session_.readOnly() ? tr("The fleet is read-only.") : QString());
    }
}

void ExplainDialog::compare() {
    if (view_->state() != StateView::State::Content) {
        view_->showLoading(tr("Comparing…"));
    }
    comparing_.start(
        [operations = session_.operations(), list = list_, text = pasted_->toPlainText(),
         name = tr("the pasted text")](const std::stop_token& stop) {
            ops::LineReader lines(text.toStdString(), name.toStdString());
            std::vector<std::string> ids = ops::readIds(lines, list);
            std::ranges::transform(ids, ids.begin(), fromPrintable);
            return operations.explain(list, ids, stop);
        },
        [this](const Result<ops::Explanation>& explanation) {
            if (!explanation.ok()) {
                view_->showFailed(tr("The ids could not be compared"), sentence(explanation.error().phrase()),
                                  {tr("Try again"), [this] { compare(); }});
            } else if (const auto& ids = explanation.value().ids) {
                present(explanation.value(), *ids);
            }
        });
}

void ExplainDialog::present(const ops::Explanation& explanation, const ops::IdComparison& ids) {
    verdict_->showMessage(ids.badgeIsRight ? Tone::Good : Tone::Warning, qs(explanation.verdict));
    figures_[0]->setFigure(countText(std::ssize(ids.counted)), tr("unread, and in the badge"));
    figures_[1]->setFigure(countText(std::ssize(ids.missing)), tr("unread, but not remembered"),
                           ids.missing.empty() ? Tone::Neutral : Tone::Warning);
    figures_[2]->setFigure(countText(ids.extra), tr("in the badge, but not unread"),
                           ids.extra == 0 ? Tone::Neutral : Tone::Critical);
    QStringList notes;
    std::ranges::transform(explanation.notes, std::back_inserter(notes), [](const Phrase& note) { return qs(note); });
    std::vector<IdRow> rows;
    for (const auto& [some, standing] :
         {std::pair(&ids.missing, Standing::Missing), std::pair(&ids.extraIds, Standing::Extra),
          std::pair(&ids.counted, Standing::Counted)}) {
        for (const std::string& id : std::span(*some).first(std::min(some->size(), mostIdsShownOfAKind))) {
            rows.emplace_back(id, standing);
        }
    }
    if (rows.size() < ids.missing.size() + ids.extraIds.size() + ids.counted.size()) {
        notes << tr("The table has the first %1 of each kind.").arg(countText(mostIdsShownOfAKind));
    }
    notes_->setText(notes.join(' '));
    notes_->setHidden(notes.isEmpty());
    model_->setRows(std::move(rows));
    view_->showContent();
    offer(correcting_.running() ? std::vector<ops::Correction>() : ids.corrections);
}

void ExplainDialog::confirm(const ops::Correction& correction) {
    auto* dialog = new Dialog("correctDialog", "edit", qs(correction.title()), this);
    QLineEdit* reason = makeLineEdit("correctReason", tr("For the fleet's job log, such as the ticket's number"));
    dialog->body()->addWidget(paragraph(
        tr("This changes the %1 list of user %2, on the fleet %3.")
            .arg(qs(inQuotes(list_.type)), qs(inQuotes(list_.user)), qs(inQuotes(session_.spec().displayName())))));
    dialog->body()->addWidget(paragraph(qs(correction.effect()), Color::Muted));
    dialog->body()->addWidget(field(tr("Reason"), reason));
    const bool loses = correction.kind != ops::Correction::Kind::RecordMissing;
    connect(
        dialog->addButton(tr("Correct the badge"), "correctConfirm", loses ? ButtonRole::Danger : ButtonRole::Primary),
        &QPushButton::clicked, dialog, &Dialog::accept);
    connect(dialog, &Dialog::accepted, this, [this, correction, reason] { correct(correction, typedText(reason)); });
    dialog->fitWords();
    dialog->open();
}

void ExplainDialog::correct(const ops::Correction& correction, const std::string& reason) {
    offer({});
    outcome_->showMessage(Tone::Info, tr("Correcting…"));
    correcting_.start([operations = session_.operations(), correction,
                       reason](const auto&) { return operations.correct(correction, reason); },
                      [this, title = correction.title()](const Result<ops::JobReport>& done) {
                          if (done.ok()) {
                              const Phrase warnings = words::joined(done.value().warnings, words::then);
                              outcome_->showMessage(warnings.empty() ? Tone::Good : Tone::Warning,
                                                    (tr("Done: %1.").arg(qs(title)) + ' ' + qs(warnings)).trimmed());
                          } else {
                              outcome_->showMessage(
                                  Tone::Critical, sentence(done.error().phrase()),
                                  MismatchBanner::offerToTrust(session_, done.error(), [this] { outcome_->hide(); }));
                          }
                          Q_EMIT session_.dataChanged({.lists = {list_}});
                          session_.part<JobFeed>().refresh();
                          compare();
                      });
}

} // namespace unread::ui

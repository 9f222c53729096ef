#include "ui/move/keep_dialog.h"

#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"

namespace unread::ui {

KeepDialog::KeepDialog(const QString& lists, const std::vector<Phrase>& doubts, QWidget* parent)
    : Dialog("keepDialog", "move", tr("Which copy should the repair keep?"), parent),
      choice_(named(new Segments({tr("Higher count"), tr("Unharmed copy"), tr("Old fleet"), tr("New fleet")}),
                    "keepChoice", tr("The copy to keep"))) {
    setManualPage(this, "moving.md");
    const QStringList advice{
        tr("For servers that restarted empty, were flushed or have evicted keys. Such a loss only lowers a count."),
        tr("For a server that went back to older data. Each list keeps the copy whose server lost nothing, or else the "
           "higher count."),
        tr("If you know that the old fleet is right, as after a restart that lost nothing."),
        tr("If you know that the new fleet is right, as after a restart that lost nothing.")};
    Label* hint = paragraph(advice.front(), Color::Muted);
    body()->addWidget(
        paragraph(tr("Both fleets may have lost data or missed writes for %1. The other copy is replaced, "
                     "in a job that can be undone.")
                      .arg(lists)));
    for (const Phrase& doubt : doubts) {
        body()->addWidget(paragraph(qs(doubt)));
    }
    body()->addLayout(hbox({choice_, stretch()}));
    body()->addWidget(hint);
    connect(choice_, &Segments::chosen, hint, [hint, advice](int index) { hint->setText(advice.at(index)); });
    connect(addButton(tr("Repair"), "keepConfirm", ButtonRole::Primary), &QPushButton::clicked, this, &QDialog::accept);
    fitWords();
}

ops::Keep KeepDialog::choice() const {
    return static_cast<ops::Keep>(choice_->current());
}

} // namespace unread::ui

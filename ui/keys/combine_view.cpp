#include "ui/keys/combine_view.h"

#include "ui/keys/exact_text.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/form.h"

#include <QPlainTextEdit>

namespace unread::ui {

CombineView::CombineView(Session& session)
    : AnswerView(session, "combine"),
      operation_(named(new Segments({tr("Union"), tr("Intersection"), tr("Difference")}), "combineOperation",
                       tr("Operation"))),
      keys_(named(new QPlainTextEdit, "combineKeys")) {
    keys_->setTabChangesFocus(true);
    keys_->setLineWrapMode(QPlainTextEdit::NoWrap);
    keys_->setFixedHeight(96);
    QPushButton* run = makeButton(tr("Combine"), "combineRun", ButtonRole::Primary);
    setForm(vbox({field(tr("Keys, one a line"), keys_, tr("A difference is the first key less all the others.")),
                  hbox({operation_, stretch()}), run},
                 space::m),
            tr("Name sets or sorted sets here, or select them under Browse."));
    connect(run, &QPushButton::clicked, this, &CombineView::combine);
    connect(operation_, &Segments::chosen, this, [this] {
        if (!keys_->document()->isEmpty()) {
            combine();
        }
    });
}

void CombineView::combineKeys(const std::vector<ops::KeyRef>& keys) {
    QStringList lines;
    for (const ops::KeyRef& key : keys) {
        lines << exactText(key.name);
    }
    keys_->setPlainText(lines.join('\n'));
    picked_ = keys;
    combine();
}

void CombineView::combine() {
    ops::Combination combination{static_cast<ops::SetOperation>(operation_->current())};
    std::vector<ops::KeyRef> unused = picked_;
    // toPlainText would turn a no-break space into a plain one.
    for (const QString& line : keys_->document()->toRawText().split(QChar::ParagraphSeparator)) {
        const std::string name = exactBytes(line);
        if (const auto picked = std::ranges::find(unused, name, &ops::KeyRef::name); picked != unused.end()) {
            combination.keys.push_back(*picked);
            unused.erase(picked);
        } else if (!name.empty()) {
            combination.keys.push_back({name});
        }
    }
    ask([combination](ops::Fleet& fleet, const std::stop_token& stop) { return combining(fleet, combination, stop); });
}

} // namespace unread::ui

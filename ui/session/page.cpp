#include "ui/session/page.h"

#include "ui/widgets/layout.h"

namespace unread::ui {

Page::Page(const QString& title)
    : title_(new ElidedLabel({}, TextStyle::Title)), note_(new ElidedLabel({}, TextStyle::Body, Color::Muted)),
      header_(hbox({title_, {note_, 1}})), body_(vbox({}, space::m)) {
    title_->setFixedHeight(30);
    title_->setMaximumWidth(480);
    note_->setObjectName("pageNote");
    note_->setContentsMargins(space::xs, space::xs, 0, 0);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(vbox({header_, {body_, 1}}, space::m));
    layout()->setContentsMargins(space::l, space::m, space::l, space::m);
    setTitle(title);
}

void Page::setTitle(const QString& title) {
    title_->setText(title);
    setAccessibleName(title);
}

void Page::setNote(const QString& note) {
    note_->setText(note);
}

void Page::setAttention(const QString& text, Tone tone) {
    attention_ = {text, tone};
    Q_EMIT attentionChanged();
}

void Page::addTool(QWidget* tool) {
    header_->addWidget(tool);
}

} // namespace unread::ui

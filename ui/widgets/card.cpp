#include "ui/widgets/card.h"

#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

namespace unread::ui {

Card::Card(const QString& title, QWidget* content)
    : title_(new ElidedLabel({}, TextStyle::Strong)), note_(new ElidedLabel({}, TextStyle::Caption, Color::Muted)),
      header_(hbox({title_, {note_, 1}})), body_(vbox({})) {
    setProperty("card", true);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(vbox({header_, {body_, 1}}));
    layout()->setContentsMargins(space::m, space::m, space::m, space::m);
    setTitle(title);
    if (content != nullptr) {
        body_->addWidget(content, 1);
    }
}

void Card::setTitle(const QString& title) {
    title_->setText(title);
    title_->setHidden(title.isEmpty());
    note_->setHidden(title.isEmpty());
    setAccessibleName(title);
}

void Card::setNote(const QString& note) {
    note_->setText(note);
}

void Card::addTool(QWidget* tool) {
    header_->addWidget(tool);
}

Stat::Stat(const QString& caption, const QString& objectName)
    : caption_(new ElidedLabel(caption, TextStyle::CaptionStrong, Color::Muted)),
      value_(new ElidedLabel(noFigure(), TextStyle::Figure)),
      detail_(new ElidedLabel({}, TextStyle::Caption, Color::Muted)) {
    named(this, objectName, caption);
    // Stats in a row share its width evenly, whatever they show.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout()->setContentsMargins(space::m, space::s, space::m, space::s);
    body()->setSpacing(1);
    body()->addWidget(caption_);
    body()->addWidget(value_);
    body()->addWidget(detail_);
}

void Stat::setCaption(const QString& caption) {
    caption_->setText(caption);
    setAccessibleName(caption);
}

void Stat::makeInline() {
    setProperty("card", false);
    layout()->setContentsMargins({});
    value_->setFont(fontOf(TextStyle::Heading));
}

void Stat::setFigure(const QString& value, const QString& detail, Tone tone) {
    value_->setText(value);
    value_->setColor(tone == Tone::Neutral ? Color::Text : colorOf(tone));
    detail_->setText(detail);
    setAccessibleDescription(value + ", " + detail);
}

} // namespace unread::ui

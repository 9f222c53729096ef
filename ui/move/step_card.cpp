#include "ui/move/step_card.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"

namespace unread::ui {

StepCard::StepCard(const QString& objectName, const QString& title, const QString& purpose)
    : Card(title), state_(new Badge), figure_(new ElidedLabel({}, TextStyle::Strong)), buttons_(hbox({stretch()})) {
    setObjectName(objectName);
    addTool(state_);
    body()->addWidget(hintLabel(purpose));
    body()->addStretch();
    body()->addWidget(figure_);
    body()->addLayout(buttons_);
}

QPushButton* StepCard::addButton(const QString& text, const QString& objectName) {
    QPushButton* button = makeButton(text, objectName);
    buttons_->insertWidget(buttons_->count() - 1, button);
    return button;
}

void StepCard::setState(State state, const QString& figure, Color color) {
    switch (state) {
    case State::Later:
        state_->setBadge(tr("later"), Tone::Neutral);
        break;
    case State::Next:
        state_->setBadge(tr("next"), Tone::Info);
        break;
    case State::Running:
        state_->setBadge(tr("running"), Tone::Info);
        break;
    case State::Done:
        state_->setBadge(tr("done"), Tone::Good);
        break;
    case State::Outdated:
        state_->setBadge(tr("outdated"), Tone::Warning);
        break;
    case State::Blocked:
        state_->setBadge(tr("blocked"), Tone::Critical);
        break;
    }
    figure_->setText(figure);
    figure_->setColor(color);
}

} // namespace unread::ui

#pragma once

#include "ui/widgets/badge.h"
#include "ui/widgets/card.h"

class QHBoxLayout;
class QPushButton;

namespace unread::ui {

/// One step of a move: what it does, where it stands, and its buttons.
class StepCard : public Card {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Later, Next, Running, Done, Outdated, Blocked };

    StepCard(const QString& objectName, const QString& title, const QString& purpose);

    QPushButton* addButton(const QString& text, const QString& objectName);
    void setState(State state, const QString& figure = {}, Color color = Color::Text);

private:
    Badge* state_;
    Label* figure_;
    QHBoxLayout* buttons_;
};

} // namespace unread::ui

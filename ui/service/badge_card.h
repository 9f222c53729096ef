#pragma once

#include "ui/widgets/card.h"

namespace unread::ui {

class Session;

/// The share of badges that are right, with its margin and its age, or why that is not known.
class BadgeCard : public Stat {
    Q_OBJECT

public:
    explicit BadgeCard(Session& session);

private:
    void present();

    Session& session_;
};

} // namespace unread::ui

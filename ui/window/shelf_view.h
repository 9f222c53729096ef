#pragma once

#include "ui/widgets/card.h"

class QScrollArea;

namespace unread::ui {

class FleetShelf;

/// The saved fleets on the welcome view: a click opens one. It is hidden while there are none.
class ShelfView : public Card {
    Q_OBJECT

public:
    explicit ShelfView(FleetShelf& shelf);

private:
    void showFleets();

    FleetShelf& shelf_;
    QScrollArea* area_;
};

} // namespace unread::ui

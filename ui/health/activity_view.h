#pragma once

#include "ops/health/alerts/alert.h"
#include "ui/widgets/card.h"
#include "ui/widgets/table_model.h"

namespace unread::ui {

class Session;
class StateView;

/// What the fleet's watchers have raised, cleared and cleaned up, newest first.
class ActivityView : public Card {
    Q_OBJECT

public:
    explicit ActivityView(Session& session);

private:
    [[nodiscard]] static std::vector<RowModel<ops::WatchEvent>::Column> columns();
    void present(const std::vector<ops::WatchEvent>& events);

    RowModel<ops::WatchEvent>* model_;
    StateView* view_;
};

} // namespace unread::ui

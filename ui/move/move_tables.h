#pragma once

#include "ops/jobs/move/move.h"
#include "ui/widgets/table_model.h"

#include <QWidget>

namespace unread::ui {

class Card;
class Session;
class StateView;

/// Both fleets' memory, the writers, and the lists that differ.
class MoveTables : public QWidget {
    Q_OBJECT

public:
    explicit MoveTables(Session& session);

    void setStatus(const ops::MoveStatus& status, const std::array<std::vector<ops::MemoryChange>, 2>& memory);
    void setDifferences(std::vector<ops::ListRemark> lists);

private:
    std::array<RowModel<ops::MemoryChange>*, 2> memory_{};
    std::array<Card*, 2> fleets_{};
    RowModel<ops::MoveWriter>* writers_;
    StateView* writersView_;
    Card* writersCard_;
    RowModel<ops::ListRemark>* differences_;
    Card* differencesCard_;
};

} // namespace unread::ui

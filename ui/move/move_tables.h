#pragma once

#include "ops/jobs/move/move.h"
#include "ui/widgets/table_model.h"

#include <QWidget>

namespace unread::ui {

class Card;
class Session;
class StateView;

struct MoveServer {
    ops::MemoryChange memory{};
    bool answers = true;
    ops::Loss loss = ops::Loss::Unknown;
};

/// Both fleets' servers, the writers, and the lists that differ.
class MoveTables : public QWidget {
    Q_OBJECT

public:
    explicit MoveTables(Session& session);

    void setStatus(const ops::MoveStatus& status, const BySide<std::vector<ops::MemoryChange>>& memory);
    void setDifferences(std::vector<ops::ListRemark> lists);

private:
    BySide<RowModel<MoveServer>*> servers_{};
    BySide<Card*> fleets_{};
    RowModel<ops::MoveWriter>* writers_;
    StateView* writersView_;
    Card* writersCard_;
    RowModel<ops::ListRemark>* differences_;
    Card* differencesCard_;
};

} // namespace unread::ui

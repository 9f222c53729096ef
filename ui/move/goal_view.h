#pragma once

#include "ops/operations/move_goal.h"
#include "ops/support/async.h"
#include "ui/widgets/table_model.h"

#include <QWidget>

class QPushButton;

namespace unread::ui {

class Banner;
class Card;
class GoalForm;
class Label;
class Session;
class Stat;
class StateView;

/// The start of a move: the goal, beside what would come of it. It writes the new fleet's file.
class GoalView : public QWidget {
    Q_OBJECT

public:
    explicit GoalView(Session& session);

    [[nodiscard]] GoalForm& form() const { return *form_; }

Q_SIGNALS:
    /// `spec` has the passwords. `allowsChanges` is set if the old fleet's file is no longer read-only.
    void written(const unread::FleetSpec& spec, const QString& file, bool allowsChanges);

private:
    [[nodiscard]] QWidget* makePreview();
    /// Whether the old fleet is read-only by a file that the console keeps, and so can change.
    [[nodiscard]] bool canAllowChanges() const;
    void forgetPreview();
    void check();
    void present(ops::GoalPreview preview);
    void proceed();

    Session& session_;
    GoalForm* form_;
    Label* changes_;
    Banner* warnings_;
    Stat* now_;
    Stat* then_;
    RowModel<ops::ServerFit>* servers_;
    Card* serversCard_;
    Label* next_;
    QPushButton* proceed_;
    StateView* stage_;
    ops::GoalPreview preview_;
    ops::LatestTask task_{this};
};

} // namespace unread::ui

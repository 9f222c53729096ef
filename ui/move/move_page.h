#pragma once

#include "fleetfile/fleet_spec.h"
#include "ops/support/async.h"
#include "ui/session/page.h"

class QPushButton;

namespace unread::ui {

class GoalView;
class MoveView;
class Session;
class StateView;

/// Starts from a goal or from a fleet file, and then shows that move.
class MovePage : public Page {
    Q_OBJECT

public:
    explicit MovePage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QString preferenceKey() const;
    void choose();
    void showGoal();
    void adopt(const FleetSpec& spec, const QString& file, bool allowsChanges);
    void read(const QString& file);
    void openWith(const FleetSpec& spec, const QString& file);
    void showFailure(const Error& error);

    Session& session_;
    GoalView* goal_ = nullptr;
    QWidget* holder_;
    QPushButton* anotherGoal_;
    StateView* stage_;
    MoveView* view_ = nullptr;
    bool shown_ = false;
    ops::LatestTask opening_{this};
};

} // namespace unread::ui

#pragma once

#include "fleetfile/fleet_spec.h"
#include "ops/support/async.h"
#include "ui/session/page.h"

namespace unread::ui {

class MoveView;
class Session;
class StateView;

/// Finds the fleet to move to, and then shows that move.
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
    void addShard();
    void read(const QString& file);
    void openWith(const FleetSpec& spec, const QString& file);
    void showFailure(const Error& error);

    Session& session_;
    QWidget* holder_;
    StateView* stage_;
    MoveView* view_ = nullptr;
    bool shown_ = false;
    ops::LatestTask opening_{this};
};

} // namespace unread::ui

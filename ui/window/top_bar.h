#pragma once

#include "unread/schemes/clock.h"

#include <QFrame>

class QLineEdit;
class QMenu;

namespace unread::ui {

class Label;
class Session;

/// The fleet's name and colour, whether it is read-only, how old the data is, and the field that finds a user.
class TopBar : public QFrame {
    Q_OBJECT

public:
    /// `fleets` drops from the fleet's name.
    TopBar(Session& session, QMenu* fleets);

    void focusFindUser();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showAge();

    Session& session_;
    Label* age_;
    QLineEdit* findUser_;
    std::optional<Timestamp> lastAnswer_;
};

} // namespace unread::ui

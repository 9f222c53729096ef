#pragma once

#include <QWidget>

class QVBoxLayout;

namespace unread::ui {

/// What the window shows while no fleet is open.
class Welcome : public QWidget {
    Q_OBJECT

public:
    Welcome();

    /// Puts a widget under the buttons, such as the list of saved fleets.
    void addSection(QWidget* section);

Q_SIGNALS:
    void connectChosen();
    void demoChosen();

private:
    QVBoxLayout* sections_;
};

} // namespace unread::ui

#pragma once

#include <QPushButton>

class QButtonGroup;

namespace unread::ui {

enum class ButtonRole : std::uint8_t {
    Normal,
    Primary, ///< The one next step of a view.
    Danger,  ///< Confirms a loss.
    Link,    ///< Reads as a link.
    Quiet,   ///< Has no outline.
};

void setButtonRole(QPushButton* button, ButtonRole role);
[[nodiscard]] QPushButton* makeButton(const QString& text, const QString& objectName,
                                      ButtonRole role = ButtonRole::Normal, const QString& iconName = {});
/// Makes a button drop a menu, and gives that menu.
QMenu* addButtonMenu(QPushButton* button);

/// A few choices side by side, of which one is on.
class Segments : public QWidget {
    Q_OBJECT

public:
    explicit Segments(const QStringList& choices);

    [[nodiscard]] int current() const;
    /// Sends no signal.
    void setCurrent(int index);

Q_SIGNALS:
    void chosen(int index);

private:
    QButtonGroup* group_;
};

} // namespace unread::ui

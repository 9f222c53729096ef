#pragma once

#include "ui/widgets/buttons.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QDialog>

namespace unread::ui {

/// A decision: a title, a body, and buttons of which Cancel is the default. It deletes itself when it closes.
class Dialog : public QDialog {
    Q_OBJECT

public:
    Dialog(const QString& objectName, const QString& iconName, const QString& title, QWidget* parent);

    void setTitle(const QString& title);
    /// Adds a widget at the right end of the title.
    void addToHeader(QWidget* widget);
    [[nodiscard]] QVBoxLayout* body() const { return body_; }
    /// Cancel is its last item at first.
    [[nodiscard]] QHBoxLayout* footer() const { return footer_; }
    [[nodiscard]] QPushButton* cancelButton() const { return cancel_; }
    /// Adds a button after Cancel.
    QPushButton* addButton(const QString& text, const QString& objectName, ButtonRole role);
    /// Takes that size, or as much of it as the window below has room for.
    void resizeWithin(QSize wanted);
    /// Takes the width of a short question, and the height that its words need then.
    void fitWords();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    Label* title_;
    QHBoxLayout* header_;
    QVBoxLayout* body_;
    QPushButton* cancel_;
    QHBoxLayout* footer_;
};

} // namespace unread::ui

#pragma once

#include "ui/widgets/label.h"

#include <QBoxLayout>

namespace unread::ui {

/// A titled surface. Without a title it has no header.
class Card : public QFrame {
public:
    explicit Card(const QString& title = {}, QWidget* content = nullptr);

    void setTitle(const QString& title);
    /// Quiet words after the title.
    void setNote(const QString& note);
    /// Adds a control at the right end of the header.
    void addTool(QWidget* tool);
    [[nodiscard]] QVBoxLayout* body() const { return body_; }

private:
    Label* title_;
    Label* note_;
    QHBoxLayout* header_;
    QVBoxLayout* body_;
};

/// One big figure on a card, with its caption above and a detail below.
class Stat : public Card {
public:
    explicit Stat(const QString& caption, const QString& objectName = {});

    void setCaption(const QString& caption);
    /// Smaller, and without a card of its own, for use on one.
    void makeInline();
    void setFigure(const QString& value, const QString& detail = {}, Tone tone = Tone::Neutral);
    [[nodiscard]] QString value() const { return value_->text(); }
    [[nodiscard]] QString detail() const { return detail_->text(); }

private:
    Label* caption_;
    Label* value_;
    Label* detail_;
};

} // namespace unread::ui

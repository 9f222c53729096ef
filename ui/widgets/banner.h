#pragma once

#include "ui/widgets/label.h"

#include <functional>

class QPushButton;

namespace unread::ui {

/// A button's words and what it does.
struct Offer {
    QString text{};
    std::function<void()> run{};
};

/// A message in the flow of a view, with at most one button. It is hidden until it has one, and again after hide().
class Banner : public QWidget {
public:
    explicit Banner(const QString& objectName = {});

    /// Call it once the banner is in a layout.
    void showMessage(Tone tone, const QString& text, Offer offer = {});
    /// Puts a widget, such as a progress bar, before the button.
    void addDetail(QWidget* detail);
    [[nodiscard]] QString text() const { return text_->text(); }
    [[nodiscard]] Tone tone() const { return tone_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    IconLabel* sign_;
    Label* text_;
    QPushButton* button_;
    Tone tone_ = Tone::Neutral;
    Offer offer_;
};

} // namespace unread::ui

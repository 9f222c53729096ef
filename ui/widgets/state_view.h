#pragma once

#include "ui/widgets/banner.h"

#include <QStackedWidget>

class QProgressBar;

namespace unread::ui {

/// Shows its content, or in its place that there is none, that it is coming, or why it failed.
class StateView : public QStackedWidget {
public:
    enum class State : std::uint8_t { Content, Empty, Loading, Failed };

    explicit StateView(QWidget* content);

    void showContent();
    void showEmpty(const QString& iconName, const QString& title, const QString& text = {}, Offer offer = {});
    void showLoading(const QString& title, const QString& text = {}, Offer offer = {});
    void showFailed(const QString& title, const QString& text, Offer offer = {});

    [[nodiscard]] State state() const { return state_; }
    /// The title and text that stand in for the content, one a line.
    [[nodiscard]] QString message() const;

private:
    void showNotice(State state, const QIcon& sign, const QString& title, const QString& text, Offer offer);

    IconLabel* sign_;
    QProgressBar* busy_;
    Label* title_;
    Label* text_;
    QPushButton* button_;
    State state_ = State::Content;
    Offer offer_;
};

} // namespace unread::ui

#include "ui/widgets/state_view.h"

#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

#include <QProgressBar>

namespace unread::ui {

StateView::StateView(QWidget* content)
    : sign_(new IconLabel({}, 32)), busy_(new QProgressBar), title_(new ElidedLabel({}, TextStyle::Heading)),
      text_(paragraph({}, Color::Muted)), button_(makeButton({}, "stateAction")) {
    busy_->setRange(0, 0);
    busy_->setFixedWidth(120);
    busy_->setTextVisible(false);
    title_->setAlignment(Qt::AlignCenter);
    text_->setAlignment(Qt::AlignHCenter);
    QVBoxLayout* notice = vbox({stretch(), sign_, busy_, title_, text_, button_, stretch()});
    for (QWidget* narrow : std::initializer_list<QWidget*>{sign_, busy_, button_}) {
        notice->setAlignment(narrow, Qt::AlignHCenter);
    }
    QWidget* column = boxed(notice);
    column->setMaximumWidth(520);
    addWidget(content);
    addWidget(boxed(hbox({stretch(), {column, 100}, stretch()})));
    for (QWidget* part : std::initializer_list<QWidget*>{sign_, busy_, button_}) {
        part->hide();
    }
    // The offer may replace itself while it runs, so it runs as a copy.
    connect(button_, &QPushButton::clicked, this, [this] { Offer(offer_).run(); });
}

void StateView::showContent() {
    state_ = State::Content;
    setCurrentIndex(0);
}

void StateView::showEmpty(const QString& iconName, const QString& title, const QString& text, Offer offer) {
    showNotice(State::Empty, icon(iconName, Color::Faint), title, text, std::move(offer));
}

void StateView::showLoading(const QString& title, const QString& text, Offer offer) {
    showNotice(State::Loading, {}, title, text, std::move(offer));
}

void StateView::showFailed(const QString& title, const QString& text, Offer offer) {
    showNotice(State::Failed, icon(Tone::Critical), title, text, std::move(offer));
}

QString StateView::message() const {
    return state_ == State::Content ? QString() : title_->text() + '\n' + text_->text();
}

void StateView::showNotice(State state, const QIcon& sign, const QString& title, const QString& text, Offer offer) {
    state_ = state;
    offer_ = std::move(offer);
    sign_->setIcon(sign);
    sign_->setVisible(state != State::Loading);
    busy_->setVisible(state == State::Loading);
    busy_->setAccessibleName(title);
    title_->setText(title);
    text_->setText(text);
    text_->setVisible(!text.isEmpty());
    button_->setText(offer_.text);
    button_->setVisible(offer_.run != nullptr);
    setCurrentIndex(1);
}

} // namespace unread::ui

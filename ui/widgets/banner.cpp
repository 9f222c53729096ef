#include "ui/widgets/banner.h"

#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

#include <QPainter>

namespace unread::ui {

Banner::Banner(const QString& objectName)
    : sign_(new IconLabel(icon(Tone::Neutral), 18)), text_(paragraph()),
      button_(makeButton({}, objectName + "Action")) {
    setObjectName(objectName);
    text_->setContentsMargins(0, space::xs, space::s, space::xs);
    setLayout(hbox({sign_, {text_, 1}, button_}));
    layout()->setContentsMargins(space::m, space::xs, space::xs, space::xs);
    // The offer may replace itself while it runs, so it runs as a copy.
    connect(button_, &QPushButton::clicked, this, [this] { Offer(offer_).run(); });
    hide();
}

void Banner::showMessage(Tone tone, const QString& text, Offer offer) {
    if (std::exchange(tone_, tone) != tone) {
        sign_->setIcon(icon(tone));
        update();
    }
    offer_ = std::move(offer);
    text_->setText(text);
    setAccessibleName(text);
    button_->setText(offer_.text);
    button_->setVisible(offer_.run != nullptr);
    show();
}

void Banner::addDetail(QWidget* detail) {
    dynamic_cast<QBoxLayout&>(*layout()).insertWidget(layout()->indexOf(button_), detail);
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(wash(colorOf(tone_), 0.35F));
    painter.setBrush(wash(colorOf(tone_), 0.09F));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), space::s, space::s);
}

} // namespace unread::ui

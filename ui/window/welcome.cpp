#include "ui/window/welcome.h"

#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"

namespace unread::ui {
namespace {

Card* welcomeChoice(const QString& iconName, const QString& title, const QString& text, QPushButton* button) {
    auto* card = new Card;
    card->layout()->setContentsMargins(space::xl, space::xl, space::xl, space::xl);
    card->body()->addLayout(vbox({new IconLabel(icon(iconName, Color::Accent), 28),
                                  new Label(title, TextStyle::Heading), paragraph(text, Color::Muted), button},
                                 space::m));
    return card;
}

} // namespace

Welcome::Welcome() : sections_(vbox({}, space::m)) {
    setObjectName("welcome");
    QPushButton* connectButton = makeButton(tr("Connect…"), "welcomeConnect", ButtonRole::Primary);
    QPushButton* demoButton = makeButton(tr("Try the demo"), "welcomeDemo");
    connect(connectButton, &QPushButton::clicked, this, &Welcome::connectChosen);
    connect(demoButton, &QPushButton::clicked, this, &Welcome::demoChosen);

    QHBoxLayout* masthead = hbox({new IconLabel(applicationIcon(), 56),
                                  {vbox({new Label(tr("Unread Console"), TextStyle::Figure),
                                         new Label(tr("See what unread counters cost in Redis, and put them right."),
                                                   TextStyle::Body, Color::Muted)},
                                        0),
                                   1}},
                                 space::l);
    Card* own = welcomeChoice("connect", tr("Your fleet"),
                              tr("Paste the addresses of a server, shards, a cluster or sentinels. Connecting "
                                 "changes nothing."),
                              connectButton);
    Card* demo = welcomeChoice("play", tr("A demo fleet"),
                               tr("Six Redis servers on this computer, with synthetic users and traffic. They stop "
                                  "when you leave."),
                               demoButton);
    QWidget* column = boxed(vbox({masthead, hbox({{own, 1}, {demo, 1}}, space::l), sections_}, space::xl));
    column->setFixedWidth(640);
    setLayout(vbox({stretch(), hbox({stretch(), column, stretch()}), stretch()}));
}

void Welcome::addSection(QWidget* section) {
    sections_->addWidget(section);
}

} // namespace unread::ui

#include "ui/widgets/buttons.h"

#include "ui/theme/icons.h"
#include "ui/widgets/layout.h"

#include <QButtonGroup>
#include <QMenu>
#include <QStyle>

#include <array>

namespace unread::ui {

namespace {

/// As `console.qss` knows it.
const char* styleNameOf(ButtonRole role) {
    switch (role) {
    case ButtonRole::Normal:
        return "normal";
    case ButtonRole::Primary:
        return "primary";
    case ButtonRole::Danger:
        return "danger";
    case ButtonRole::Link:
        return "link";
    case ButtonRole::Quiet:
        break;
    }
    return "quiet";
}

} // namespace

void setButtonRole(QPushButton* button, ButtonRole role) {
    button->setProperty("role", styleNameOf(role));
    if (button->testAttribute(Qt::WA_WState_Polished)) {
        button->style()->polish(button);
        button->update();
    }
}

QPushButton* makeButton(const QString& text, const QString& objectName, ButtonRole role, const QString& iconName) {
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    setButtonRole(button, role);
    if (!iconName.isEmpty()) {
        const bool filled = role == ButtonRole::Primary || role == ButtonRole::Danger;
        button->setIcon(icon(iconName, filled ? std::nullopt : std::optional(Color::Muted)));
        // A style sheet cannot widen the gap after an icon, but a wider box around a square drawing does.
        button->setIconSize({text.isEmpty() ? space::l : space::l + space::xs, space::l});
    }
    return button;
}

QMenu* addButtonMenu(QPushButton* button) {
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    button->setMenu(menu);
    button->setProperty("menu", true);
    return menu;
}

Segments::Segments(const QStringList& choices) : group_(new QButtonGroup(this)) {
    setLayout(hbox({}, 2));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (int i = 0; i < choices.size(); ++i) {
        QPushButton* button = makeButton(choices[i], QString("segment%1").arg(i));
        button->setProperty("role", "segment");
        button->setCheckable(true);
        button->setChecked(i == 0);
        group_->addButton(button, i);
        layout()->addWidget(button);
    }
    connect(group_, &QButtonGroup::idClicked, this, &Segments::chosen);
}

int Segments::current() const {
    return group_->checkedId();
}

void Segments::setCurrent(int index) {
    if (QAbstractButton* button = group_->button(index)) {
        button->setChecked(true);
    }
}

} // namespace unread::ui

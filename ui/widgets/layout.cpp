#include "ui/widgets/layout.h"

#include <QScrollArea>

namespace unread::ui {
namespace {

template <class Box>
Box* filledBox(std::initializer_list<LayoutItem> items, int spacing) {
    auto* box = new Box;
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (QWidget* const* widget = std::get_if<QWidget*>(&item.content)) {
            box->addWidget(*widget, item.share);
        } else if (QLayout* const* layout = std::get_if<QLayout*>(&item.content)) {
            box->addLayout(*layout, item.share);
        } else {
            box->addStretch(item.share);
        }
    }
    return box;
}

} // namespace

QHBoxLayout* hbox(std::initializer_list<LayoutItem> items, int spacing) {
    return filledBox<QHBoxLayout>(items, spacing);
}

QVBoxLayout* vbox(std::initializer_list<LayoutItem> items, int spacing) {
    return filledBox<QVBoxLayout>(items, spacing);
}

QWidget* boxed(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(content);
    content->setAutoFillBackground(false);
    return area;
}

} // namespace unread::ui

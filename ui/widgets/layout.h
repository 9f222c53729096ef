#pragma once

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QWidget>

#include <variant>

class QScrollArea;

namespace unread::ui {

/// A widget, a layout or a gap in a row or column, with its share of the spare room: `{table, 1}`.
struct LayoutItem {
    LayoutItem(QWidget* widget, int stretch = 0) : content(widget), share(stretch) {}
    LayoutItem(QLayout* layout, int stretch = 0) : content(layout), share(stretch) {}
    LayoutItem() = default;

    std::variant<std::monostate, QWidget*, QLayout*> content;
    int share = 1;
};

/// A gap that takes the spare room.
[[nodiscard]] inline LayoutItem stretch() {
    return {};
}

/// Layouts without margins.
[[nodiscard]] QHBoxLayout* hbox(std::initializer_list<LayoutItem> items, int spacing = space::s);
[[nodiscard]] QVBoxLayout* vbox(std::initializer_list<LayoutItem> items, int spacing = space::s);

/// A plain widget around a layout.
[[nodiscard]] QWidget* boxed(QLayout* layout);
/// A frameless area that scrolls up and down when `content` does not fit.
[[nodiscard]] QScrollArea* scrolling(QWidget* content);

/// Gives a widget the name by which tests find it, and the one that a screen reader speaks.
template <class Widget>
Widget* named(Widget* widget, const QString& objectName, const QString& accessibleName = {}) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

} // namespace unread::ui

#pragma once

#include "ui/theme/theme.h"
#include "ui/window/contents.h"

#include <QFrame>

class QButtonGroup;

namespace unread::ui {

/// The pages' entries, by their place in the table of pages. An entry's object name is the page's id and "Entry".
class Sidebar : public QFrame {
    Q_OBJECT

public:
    explicit Sidebar(const std::vector<PageEntry>& pages);

    void setCurrent(int index);
    void setAttention(int index, const QString& text, Tone tone);

Q_SIGNALS:
    void chosen(int index);

private:
    QButtonGroup* entries_;
};

} // namespace unread::ui

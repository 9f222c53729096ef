#include "ui/window/sidebar.h"

#include "ui/theme/icons.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/layout.h"

#include <QAbstractButton>
#include <QApplication>
#include <QButtonGroup>
#include <QPainter>

namespace unread::ui {
namespace {

class SidebarEntry : public QAbstractButton {
public:
    explicit SidebarEntry(const PageEntry& page) : idle_(ui::icon(page.id)), chosen_(ui::icon(page.id, Color::Accent)) {
        named(this, page.id + "Entry", page.title);
        setText(page.title);
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFixedHeight(36);
    }

    void setAttention(const QString& text, Tone tone) {
        attention_ = text;
        tone_ = tone;
        setAccessibleDescription(text);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(rgb(Color::Accent)) : Qt::NoPen);
        painter.setBrush(isChecked() ? wash(Color::Accent) : underMouse() ? rgb(Color::Raised) : Qt::transparent);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        (isChecked() ? chosen_ : idle_).paint(&painter, QRect(space::m, 9, 18, 18));
        QRectF words = QRectF(rect()).adjusted(40, 0, -space::s, 0);
        if (!attention_.isEmpty()) {
            words.adjust(0, 0, -paintBadge(painter, words, attention_, colorOf(tone_), Qt::AlignRight), 0);
        }
        paintText(painter, words, text(), isChecked() ? TextStyle::Strong : TextStyle::Body,
                  isChecked() ? Color::Accent : Color::Text);
    }

private:
    QIcon idle_;
    QIcon chosen_;
    QString attention_;
    Tone tone_ = Tone::Neutral;
};

} // namespace

Sidebar::Sidebar(const std::vector<PageEntry>& pages) : entries_(new QButtonGroup(this)) {
    named(this, "sidebar", tr("Pages"));
    setFixedWidth(176);
    QHBoxLayout* brand =
        hbox({new IconLabel(applicationIcon(), space::xl), {new Label(tr("Unread Console"), TextStyle::Strong), 1}});
    brand->setContentsMargins(space::s, space::xs, 0, space::l);
    QVBoxLayout* column = vbox({brand}, 2);
    column->setContentsMargins(space::s, space::s, space::s, space::s);
    setLayout(column);
    int index = 0;
    for (const PageEntry& page : pages) {
        auto* entry = new SidebarEntry(page);
        entries_->addButton(entry, index++);
        entry->setToolTip(QKeySequence(QString("Ctrl+%1").arg(index)).toString(QKeySequence::NativeText));
        column->addWidget(entry);
    }
    column->addStretch();
    connect(entries_, &QButtonGroup::idClicked, this, &Sidebar::chosen);
}

void Sidebar::setCurrent(int index) {
    entries_->button(index)->setChecked(true);
}

void Sidebar::setAttention(int index, const QString& text, Tone tone) {
    dynamic_cast<SidebarEntry&>(*entries_->button(index)).setAttention(text, tone);
}

} // namespace unread::ui

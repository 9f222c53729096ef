#include "ui/user/time_line.h"

#include "ui/charts/axis.h"
#include "ui/charts/chart.h"
#include "ui/widgets/label.h"
#include "ui/widgets/text.h"

#include <QMouseEvent>
#include <QPainter>

#include <map>

namespace unread::ui {
namespace {

constexpr qreal markPitch = 13;
constexpr qreal markRadius = 4.5;

} // namespace

TimeLine::TimeLine() {
    setObjectName("timeLine");
    setAccessibleName(tr("The list on a time line"));
    setMouseTracking(true);
    setMinimumHeight(150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TimeLine::setEntry(TimedEntry entry, Timestamp now) {
    entry_ = std::move(entry);
    now_ = now;
    first_ = std::min(now - std::chrono::minutes(1), entry_.marker.value_or(now));
    last_ = std::max(now, entry_.marker.value_or(now));
    for (const auto* items : {&entry_.counts, &entry_.messages, &entry_.retractions}) {
        for (const TimedItem& item : *items) {
            first_ = std::min(first_, item.time);
            last_ = std::max(last_, item.time);
        }
    }
    // There is room before the marker, to show that it covers all that is earlier.
    const Millis span = last_ - first_;
    first_ -= entry_.marker ? span / 4 : span / 20;
    last_ += span / 30;
    setAccessibleDescription(tr("%1 unread, %2 retracted, read up to %3")
                                 .arg(countText(entry_.count()), countText(std::ssize(entry_.retractions)),
                                      entry_.marker ? timeText(*entry_.marker) : noFigure()));
    update();
}

QRectF TimeLine::plot() const {
    return QRectF(rect()).adjusted(0, 0, -1, -(2 * space::l + space::m));
}

qreal TimeLine::axisY() const {
    return std::round(plot().height() * (entry_.retractions.empty() ? 0.88 : 0.74)) + 0.5;
}

qreal TimeLine::xOf(Timestamp time) const {
    return plot().width() * std::chrono::duration<double>(time - first_) / std::max(Millis(1), last_ - first_);
}

/// Items that would overlap are stacked, and a stack that has no room is pressed together.
std::vector<TimeLine::Mark> TimeLine::marks() const {
    std::map<std::pair<bool, int>, std::vector<Mark>> stacks;
    for (const auto& [kind, items] :
         {std::pair(Kind::Message, &entry_.messages), std::pair(Kind::Count, &entry_.counts),
          std::pair(Kind::Retraction, &entry_.retractions)}) {
        for (const TimedItem& item : *items) {
            stacks[{kind == Kind::Retraction, static_cast<int>(xOf(item.time) / markPitch)}].push_back({kind, item});
        }
    }
    std::vector<Mark> all;
    for (auto& [place, stack] : stacks) {
        const qreal room = place.first ? plot().bottom() - axisY() : axisY() - space::xl;
        const qreal step = std::min(markPitch, (room - markPitch) / static_cast<qreal>(stack.size()));
        qreal height = markPitch;
        for (Mark& mark : stack) {
            // A stack stands at its first item's time, so that none crosses the marker.
            mark.at = {xOf(stack.front().item.time), axisY() + (place.first ? height : -height)};
            height += step;
            all.push_back(mark);
        }
    }
    return all;
}

void TimeLine::paintAxis(QPainter& painter) const {
    constexpr int labelWidth = 84;
    const auto millis = [](Timestamp time) { return static_cast<double>(unixMillis(time)); };
    for (const Tick& tick : roundTicks(Unit::Time, millis(first_), millis(last_), std::max(2, width() / labelWidth))) {
        const qreal x = std::round(xOf(Timestamp(Millis(std::llround(tick.value))))) + 0.5;
        painter.setPen(rgb(Color::Border));
        painter.drawLine(QPointF(x, space::xl), QPointF(x, plot().bottom()));
        if (const qreal half = textWidth(tick.label, TextStyle::Caption) / 2.0; x >= half && x + half <= width()) {
            paintText(painter, {x - labelWidth / 2.0, plot().bottom() + space::xs, labelWidth, space::l}, tick.label,
                      TextStyle::Caption, Color::Muted, Qt::AlignHCenter);
        }
    }
    painter.setPen(rgb(Color::Faint));
    painter.drawLine(QPointF(0, axisY()), QPointF(plot().right(), axisY()));
    painter.setPen(QPen(rgb(Color::Muted), 1, Qt::DotLine));
    painter.drawLine(QPointF(xOf(now_), space::xl), QPointF(xOf(now_), plot().bottom()));
}

void TimeLine::paintMarker(QPainter& painter) const {
    const QString now = tr("now");
    const qreal nowWidth = textWidth(now, TextStyle::Caption) + space::s;
    paintText(painter, {std::min(xOf(now_) + nowWidth / 2, plot().right()) - nowWidth, 0, nowWidth, space::xl}, now,
              TextStyle::Caption, Color::Muted, Qt::AlignRight);
    if (!entry_.marker) {
        return;
    }
    const qreal x = xOf(*entry_.marker);
    painter.fillRect(QRectF(0, space::xl, x, plot().height() - space::xl), wash(Color::Good));
    painter.setPen(QPen(rgb(Color::Good), 2));
    painter.drawLine(QPointF(x, space::xl), QPointF(x, plot().bottom()));
    const QString text = tr("read up to %1").arg(timeText(*entry_.marker));
    const qreal length = textWidth(text, TextStyle::CaptionStrong) + space::xs;
    const qreal left = std::max(0.0, std::min(x - length / 2, xOf(now_) - nowWidth - length));
    paintText(painter, {left, 0, length, space::xl}, text, TextStyle::CaptionStrong, Color::Good);
}

void TimeLine::paintMark(QPainter& painter, const Mark& mark) const {
    const QPointF corner(markRadius - 0.5, markRadius - 0.5);
    const QColor ink = rgb(colorOf(Scheme::Timed));
    if (mark.kind == Kind::Retraction) {
        painter.setPen(QPen(rgb(Color::Critical), 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(mark.at - corner, mark.at + corner);
        painter.drawLine(mark.at + QPointF(-corner.x(), corner.y()), mark.at + QPointF(corner.x(), -corner.y()));
    } else if (mark.kind == Kind::Count) {
        painter.fillRect(QRectF(mark.at - corner, mark.at + corner), rgb(Color::Muted));
        const QString text = mark.item.number > 0 ? "+" + countText(mark.item.number) : QString();
        const qreal length = textWidth(text, TextStyle::Caption) + space::xs;
        const qreal left = std::clamp(mark.at.x() - length / 2, 0.0, std::max(0.0, width() - length));
        paintText(painter, {left, mark.at.y() - markRadius - space::l, length, space::l}, text, TextStyle::Caption,
                  Color::Muted);
    } else {
        painter.setPen(mark.item.undated ? QPen(ink, 1.5) : QPen(rgb(Color::Surface), 0.5));
        painter.setBrush(mark.item.undated ? rgb(Color::Surface) : ink);
        const qreal radius = markRadius + (mark.item.undated ? -0.5 : 0.5);
        painter.drawEllipse(mark.at, radius, radius);
    }
}

QString TimeLine::describe(const Mark& mark) {
    return mark.kind == Kind::Retraction ? tr("retracted")
           : mark.kind == Kind::Count    ? tr("%1 counted without their ids").arg(countText(mark.item.number))
           : mark.item.undated           ? tr("unread; it came without a time, so any read clears it")
                                         : tr("unread");
}

void TimeLine::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxis(painter);
    paintMarker(painter);
    const std::vector<Mark> all = marks();
    std::ranges::for_each(all, [&](const Mark& mark) { paintMark(painter, mark); });

    qreal left = 0;
    const qreal middle = height() - space::s;
    const auto addToLegend = [&](Kind kind, bool undated, const QString& text) {
        const auto like = [&](const Mark& one) {
            return one.kind == kind && (kind == Kind::Count || one.item.undated == undated);
        };
        if (std::ranges::none_of(all, like)) {
            return;
        }
        paintMark(painter, {kind, {.undated = undated}, {left + markPitch / 2, middle}});
        const qreal length = textWidth(text, TextStyle::Caption) + space::m;
        paintText(painter, {left + space::l, middle - space::s, length, space::l}, text, TextStyle::Caption,
                  Color::Muted);
        left += space::l + length;
    };
    addToLegend(Kind::Message, false, tr("unread"));
    addToLegend(Kind::Message, true, tr("undated"));
    addToLegend(Kind::Count, false, tr("id not kept"));
    addToLegend(Kind::Retraction, false, tr("retracted"));

    const auto distance = [this](const Mark& mark) {
        return (mark.at - pointer_.value_or(QPointF())).manhattanLength();
    };
    if (const auto nearest = std::ranges::min_element(all, {}, distance);
        pointer_ && nearest != all.end() && distance(*nearest) < 3 * markPitch) {
        const Color color = nearest->kind == Kind::Retraction ? Color::Critical : colorOf(Scheme::Timed);
        paintReadout(painter, rect(), nearest->at, timeText(nearest->item.time), {{describe(*nearest), color}});
    }
}

void TimeLine::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    update();
}

void TimeLine::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

} // namespace unread::ui

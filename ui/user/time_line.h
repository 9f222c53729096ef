#pragma once

#include "unread/schemes/timed.h"

#include <QWidget>

namespace unread::ui {

/// A timed list on a time axis: its messages stacked above it, its retractions below, and what its marker covers
/// shaded.
class TimeLine : public QWidget {
    Q_OBJECT

public:
    TimeLine();

    void setEntry(TimedEntry entry, Timestamp now);
    [[nodiscard]] const TimedEntry& entry() const { return entry_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Kind : std::uint8_t { Count, Message, Retraction };

    /// An item, and where it is drawn.
    struct Mark {
        Kind kind = Kind::Message;
        TimedItem item{};
        QPointF at{};
    };

    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] qreal axisY() const;
    [[nodiscard]] qreal xOf(Timestamp time) const;
    [[nodiscard]] std::vector<Mark> marks() const;
    void paintAxis(QPainter& painter) const;
    void paintMarker(QPainter& painter) const;
    void paintMark(QPainter& painter, const Mark& mark) const;
    [[nodiscard]] static QString describe(const Mark& mark);

    TimedEntry entry_;
    Timestamp now_;
    Timestamp first_;
    Timestamp last_;
    std::optional<QPointF> pointer_;
};

} // namespace unread::ui

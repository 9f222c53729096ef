#include "ui/charts/chart.h"

#include "ui/widgets/label.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsView>
#include <QValueAxis>

#include <cmath>
#include <span>

namespace unread::ui {
namespace {

/// The same for every chart, so that charts above one another line up.
constexpr int yLabelWidth = 52;
constexpr int captionHeight = 18;
constexpr int swatchWidth = 14;

void paintSwatch(QPainter& painter, const QRectF& line, Color color) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(rgb(color));
    painter.drawRoundedRect(QRectF(line.left(), line.center().y() - 4, 8, 8), 2, 2);
}

} // namespace

class Chart::Canvas : public QGraphicsView {
public:
    explicit Canvas(Chart* owner) : QGraphicsView(owner), owner_(*owner) {
        setScene(new QGraphicsScene(this));
        scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
        scene()->addItem(plot);
        setFrameShape(NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setViewportUpdateMode(FullViewportUpdate);
        setRenderHint(QPainter::Antialiasing);
        plot->setBackgroundVisible(false);
        plot->legend()->hide();
        plot->layout()->setContentsMargins(0, 0, 0, 0);
        plot->setMargins({});
        plot->addAxis(xAxis, Qt::AlignBottom);
        plot->addAxis(yAxis, Qt::AlignLeft);
        xAxis->hide();
        yAxis->hide();
    }

    QChart* plot = new QChart;
    QValueAxis* xAxis = new QValueAxis;
    QValueAxis* yAxis = new QValueAxis;

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override {
        painter->fillRect(area, rgb(Color::Surface));
        painter->save();
        owner_.paintAxes(*painter);
        owner_.paintUnder(*painter);
        painter->restore();
    }

    void drawForeground(QPainter* painter, const QRectF& /*area*/) override {
        painter->save();
        owner_.paintOver(*painter);
        painter->restore();
    }

private:
    const Chart& owner_;
};

Chart::Chart(Unit yUnit) : canvas_(new Canvas(this)), yUnit_(yUnit), emptyText_(tr("No data")) {
    setMouseTracking(true);
    setMinimumSize(140, 58);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&Theme::instance(), &Theme::changed, this, &Chart::rebuildSoon);
}

QRectF Chart::plotArea() const {
    const int foot = (xLabels_ ? captionHeight : space::m) + (legend_.empty() ? 0 : captionHeight + space::xs);
    const QRectF area = QRectF(rect()).adjusted(yLabelWidth, headroom_ ? captionHeight : space::m, -space::s, -foot);
    return {area.topLeft(), area.size().expandedTo({1, 1})};
}

QPointF Chart::toPixel(double x, double y) const {
    const QRectF area = plotArea();
    return {area.left() + (x - xLow_) / (xHigh_ - xLow_) * area.width(), area.bottom() - y / yHigh_ * area.height()};
}

double Chart::xAt(qreal pixel) const {
    const QRectF area = plotArea();
    return xLow_ + std::clamp((pixel - area.left()) / area.width(), 0.0, 1.0) * (xHigh_ - xLow_);
}

void Chart::setEmptyText(const QString& text) {
    emptyText_ = text;
    redraw();
}

void Chart::attach(QAbstractSeries* series) {
    canvas_->plot->addSeries(series);
    series->attachAxis(canvas_->xAxis);
    series->attachAxis(canvas_->yAxis);
}

void Chart::setRanges(double xLow, double xHigh, double yHigh, bool exact) {
    xLow_ = xLow;
    xHigh_ = xHigh > xLow ? xHigh : xLow + 1;
    yHigh_ = exact ? yHigh : roundTop(yUnit_, yHigh, ySteps());
    canvas_->plot->setPlotArea(plotArea());
    canvas_->xAxis->setRange(xLow_, xHigh_);
    canvas_->yAxis->setRange(0, yHigh_);
    redraw();
}

void Chart::setLegend(std::vector<Caption> legend) {
    legend_ = std::move(legend);
}

void Chart::setHeadroom(bool wanted) {
    headroom_ = wanted;
}

void Chart::redraw() {
    canvas_->viewport()->update();
}

void Chart::resizeEvent(QResizeEvent* /*event*/) {
    canvas_->setGeometry(rect());
    canvas_->setSceneRect(rect());
    canvas_->plot->resize(size());
    if (isVisible()) {
        rebuild();
    }
}

void Chart::showEvent(QShowEvent* /*event*/) {
    rebuild();
}

void Chart::rebuildSoon() {
    if (isVisible() && !std::exchange(rebuildQueued_, true)) {
        const auto run = [this] {
            rebuildQueued_ = false;
            rebuild();
        };
        QMetaObject::invokeMethod(this, run, Qt::QueuedConnection);
    }
}

int Chart::ySteps() const {
    return std::clamp(static_cast<int>(plotArea().height() / 22), 2, 5);
}

void Chart::paintAxes(QPainter& painter) const {
    const QRectF area = plotArea();
    for (const Tick& tick : roundTicks(yUnit_, 0, yHigh_, ySteps())) {
        const qreal y = std::round(toPixel(0, tick.value).y());
        if (tick.value == 0 || !empty()) {
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), wash(Color::Border, tick.value == 0 ? 1 : 0.55F));
            paintText(painter, {0, y - captionHeight / 2.0, yLabelWidth - 6, captionHeight}, tick.label,
                      TextStyle::Caption, Color::Muted, Qt::AlignRight);
        }
    }
    qreal freeFrom = 0;
    for (const Tick& tick : xTicks()) {
        const int labelWidth = textWidth(tick.label, TextStyle::Caption);
        const qreal x = std::round(toPixel(tick.value, 0).x());
        QRectF box(x - labelWidth / 2.0, area.bottom() + 3, labelWidth, captionHeight - 3);
        if (box.right() > width() && box.right() - width() < space::s) {
            box.moveRight(width());
        }
        if (box.left() >= freeFrom && box.right() <= width()) {
            painter.fillRect(QRectF(x, area.bottom(), 1, space::xs), rgb(Color::Border));
            paintText(painter, box, xLabels_ ? tick.label : QString(), TextStyle::Caption, Color::Muted);
            freeFrom = box.right() + space::s;
        }
    }
    paintLegend(painter, QRectF(area.left(), height() - captionHeight, area.width(), captionHeight), legend_);
    if (empty()) {
        painter.setFont(fontOf(TextStyle::Body));
        painter.setPen(rgb(Color::Muted));
        painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
    }
}

qreal Chart::paintMarker(QPainter& painter, double x, const QString& label, Color color) const {
    const QRectF area = plotArea();
    const qreal at = std::round(toPixel(x, 0).x()) + 0.5;
    const qreal top = headroom_ && !label.isEmpty() ? 0 : area.top();
    painter.setPen(QPen(rgb(color), 1, Qt::DashLine));
    painter.drawLine(QLineF(at, top + 2, at, area.bottom()));
    const bool atLeft = at + space::xs + textWidth(label, TextStyle::Caption) > width() && at > area.center().x();
    const QRectF box = atLeft ? QRectF(area.left(), top, at - area.left() - space::xs, captionHeight - space::xs)
                              : QRectF(at + space::xs, top, width() - at - space::xs, captionHeight - space::xs);
    paintText(painter, box, label, TextStyle::Caption, color, atLeft ? Qt::AlignRight : Qt::AlignLeft);
    return atLeft ? box.right() - textWidth(label, TextStyle::Caption) : at;
}

void paintLegend(QPainter& painter, const QRectF& box, const std::vector<Caption>& entries) {
    QRectF rest = box;
    for (const Caption& entry : entries) {
        if (rest.width() < 2 * space::xl) {
            return;
        }
        paintSwatch(painter, rest, entry.color.value_or(Color::Faint));
        rest.adjust(swatchWidth - 2, 0, 0, 0);
        const QString words = (entry.name + ' ' + entry.value).trimmed();
        paintText(painter, rest, words, TextStyle::Caption, Color::Muted);
        rest.adjust(textWidth(words, TextStyle::Caption) + space::m, 0, 0, 0);
    }
}

void paintReadout(QPainter& painter, const QRectF& bounds, QPointF anchor, const QString& title,
                  const std::vector<Caption>& rows) {
    constexpr int lineHeight = 16;
    const auto fitting = static_cast<std::size_t>(std::max(1.0, (bounds.height() - space::m) / lineHeight - 1));
    const std::span shown(rows.data(), std::min(rows.size(), fitting));
    int inner = textWidth(title, TextStyle::CaptionStrong);
    for (const Caption& row : shown) {
        inner = std::max(inner, swatchWidth + textWidth(row.name, TextStyle::Caption) + space::m +
                                    textWidth(row.value, TextStyle::CaptionStrong));
    }
    QRectF box(0, 0, std::min<qreal>(inner + 2 * space::s, bounds.width() - 1),
               static_cast<qreal>(shown.size() + 1) * lineHeight + space::s);
    const bool atRight = anchor.x() + space::m + box.width() <= bounds.right();
    box.moveLeft(std::floor(atRight ? anchor.x() + space::m : std::max(0.0, anchor.x() - space::m - box.width())) +
                 0.5);
    box.moveTop(std::floor(std::max(bounds.top(), std::min(anchor.y(), bounds.bottom() - box.height() - 1))) + 0.5);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(rgb(Color::Faint));
    painter.setBrush(wash(Color::Surface, 0.96F));
    painter.drawRoundedRect(box, 6, 6);
    QRectF line(box.left() + space::s, box.top() + space::xs, box.width() - 2 * space::s, lineHeight);
    paintText(painter, line, title, TextStyle::CaptionStrong, Color::Text);
    for (const Caption& row : shown) {
        line.translate(0, lineHeight);
        if (row.color) {
            paintSwatch(painter, line, *row.color);
        }
        const int valueWidth = textWidth(row.value, TextStyle::CaptionStrong) + space::s;
        paintText(painter, line.adjusted(row.color ? swatchWidth : 0, 0, -valueWidth, 0), row.name, TextStyle::Caption,
                  Color::Muted);
        paintText(painter, line, row.value, TextStyle::CaptionStrong, Color::Text, Qt::AlignRight);
    }
}

} // namespace unread::ui

#pragma once

#include "ui/charts/axis.h"
#include "ui/theme/theme.h"

#include <QWidget>

class QAbstractSeries;

namespace unread::ui {

/// A line of a legend, or of the box of values under the pointer.
struct Caption {
    QString name{};
    std::optional<Color> color{};
    QString value{};
};

/// Draws a row of coloured names from the left of `box`, as many as fit.
void paintLegend(QPainter& painter, const QRectF& box, const std::vector<Caption>& entries);
/// Draws a box of values beside `anchor`, within `bounds`.
void paintReadout(QPainter& painter, const QRectF& bounds, QPointF anchor, const QString& title,
                  const std::vector<Caption>& rows);

/// The base of our charts, and all that touches Qt Charts with them. Qt Charts draws the series. Axes, legends and
/// hover values are drawn here, because Qt Charts takes every label for HTML and sizes each plot by its own labels.
class Chart : public QWidget {
public:
    explicit Chart(Unit yUnit);

    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] QPointF toPixel(double x, double y) const;

    /// What it says while it has nothing to draw.
    void setEmptyText(const QString& text);
    /// For a chart that stands above another with the same x axis. Call it before the chart is shown.
    void hideXLabels() { xLabels_ = false; }

protected:
    /// Takes ownership of a series, and puts it on the axes.
    void attach(QAbstractSeries* series);
    /// The y axis runs from 0 to a round value that holds `yHigh`, or to `yHigh` itself if `exact`.
    void setRanges(double xLow, double xHigh, double yHigh, bool exact = false);
    void setLegend(std::vector<Caption> legend);
    /// Keeps a line free above the plot, for the labels of markers.
    void setHeadroom(bool wanted);
    void redraw();

    [[nodiscard]] Unit yUnit() const { return yUnit_; }
    [[nodiscard]] double xLow() const { return xLow_; }
    [[nodiscard]] double xHigh() const { return xHigh_; }
    [[nodiscard]] double xAt(qreal pixel) const;

    /// Gives the series their values and colours. Also called when the size or the theme changes.
    virtual void rebuild() = 0;
    /// Once for all changes before the next paint. A hidden chart waits until it is shown.
    void rebuildSoon();
    [[nodiscard]] virtual bool empty() const = 0;
    [[nodiscard]] virtual std::vector<Tick> xTicks() const = 0;
    virtual void paintUnder(QPainter& painter) const = 0;
    virtual void paintOver(QPainter& painter) const = 0;

    /// A dashed line from the top of the plot to its foot, with a label. Gives the leftmost pixel that it covers.
    qreal paintMarker(QPainter& painter, double x, const QString& label, Color color) const;

    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    class Canvas;

    void paintAxes(QPainter& painter) const;
    [[nodiscard]] int ySteps() const;

    Canvas* canvas_;
    Unit yUnit_;
    bool rebuildQueued_ = false;
    double xLow_ = 0;
    double xHigh_ = 1;
    double yHigh_ = 1;
    bool headroom_ = false;
    bool xLabels_ = true;
    std::vector<Caption> legend_;
    QString emptyText_;
};

} // namespace unread::ui

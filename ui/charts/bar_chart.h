#pragma once

#include "ui/charts/line_chart.h"

namespace unread::ui {

struct BarPart {
    QString name{};
    double value = 0;
    Color color = Color::Series1;
};

struct Bar {
    QString label{};
    std::vector<BarPart> parts{};
    QString figure{}; ///< At its right. Without one, the sum of the parts.
};

/// Horizontal bars of stacked parts, a row each, with a label and a figure. Put it on a Card.
class BarChart : public QWidget {
    Q_OBJECT

public:
    explicit BarChart(Unit unit);

    void setBars(std::vector<Bar> bars);
    [[nodiscard]] const std::vector<Bar>& bars() const { return bars_; }
    /// A line across the bars, such as a capacity.
    void setLimit(std::optional<Rule> limit);
    /// Names the parts' colours under the bars.
    void setLegendVisible(bool visible);

    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    void clicked(std::size_t bar);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    [[nodiscard]] QRectF rowBox(std::size_t bar) const;
    [[nodiscard]] QString figureOf(const Bar& bar) const;
    [[nodiscard]] std::vector<Caption> legend() const;

    Unit unit_;
    std::vector<Bar> bars_;
    std::optional<Rule> limit_;
    bool legendVisible_ = false;
    std::optional<std::size_t> pointed_;
    QPointF pointer_;
};

} // namespace unread::ui

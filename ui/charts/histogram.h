#pragma once

#include "ui/charts/line_chart.h"

class QStackedBarSeries;

namespace unread::ui {

struct Bin {
    QString title{}; ///< "64 to 127 ids", under the pointer.
    double count = 0;
    double margin = 0; ///< Draws an error bar this far up and down.
    Color color = Color::Series1;
};

/// Counts in equal bins, one of which can be picked with a click, or with the arrows and Space.
/// Bin i spans x from i to i + 1, which is where ticks and markers are placed. Put it on a Card.
class Histogram : public Chart {
    Q_OBJECT

public:
    /// `noun` names what is counted.
    explicit Histogram(QString noun);

    void setBins(std::vector<Bin> bins, std::vector<Tick> ticks);
    [[nodiscard]] const std::vector<Bin>& bins() const { return bins_; }
    void setMarkers(std::vector<Rule> markers);
    /// Dims the other bins. Sends no signal.
    void setPicked(std::optional<std::size_t> bin);

Q_SIGNALS:
    /// Empty if the picked bin was clicked again.
    void picked(std::optional<std::size_t> bin);

protected:
    void rebuild() override;
    [[nodiscard]] bool empty() const override;
    [[nodiscard]] std::vector<Tick> xTicks() const override;
    void paintUnder(QPainter& painter) const override;
    void paintOver(QPainter& painter) const override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void point(std::optional<std::size_t> bin);
    void pickPointed();
    [[nodiscard]] QRectF columnOf(std::size_t bin) const;

    QString noun_;
    QStackedBarSeries* series_;
    std::vector<Bin> bins_;
    std::vector<Tick> ticks_;
    std::vector<Rule> markers_;
    std::optional<std::size_t> picked_;
    std::optional<std::size_t> pointed_;
};

} // namespace unread::ui

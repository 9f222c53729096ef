#include "ui/user/filter_picture.h"

#include "ui/charts/chart.h"
#include "ui/widgets/text.h"

#include <QPainter>

#include <cmath>

namespace unread::ui {
namespace {

constexpr int pictureLegendHeight = 24;
/// Under this many pixels a bit there is no room for gaps, and the bits are drawn as one scaled image.
constexpr qreal leastPitchWithGaps = 3;

} // namespace

QRectF FilterPicture::Grid::cell(std::uint32_t bit) const {
    const std::uint32_t row = bit / columns;
    return {(bit % columns) * pitch, row * pitch, pitch, pitch};
}

FilterPicture::FilterPicture() {
    setObjectName("filterPicture");
    setAccessibleName(tr("The filter's bits"));
    setMinimumSize(160, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FilterPicture::setFilter(BloomFilter filter) {
    filter_ = std::move(filter);
    setAccessibleDescription(
        tr("%1 of %2 bits are set").arg(percentText(filter_.fillRatio()), countText(filter_.geometry.bits)));
    update();
}

void FilterPicture::setId(std::string id) {
    id_ = std::move(id);
    update();
}

std::vector<std::uint32_t> FilterPicture::litBits() const {
    return id_.empty() ? std::vector<std::uint32_t>() : filter_.geometry.offsets(id_);
}

FilterPicture::Grid FilterPicture::fittedGrid() const {
    const std::uint32_t bits = filter_.geometry.bits;
    const qreal room = height() - pictureLegendHeight;
    // The fewest columns with which the grid, as wide as the widget, is low enough.
    Grid grid;
    for (;; ++grid.columns) {
        grid.rows = (bits + grid.columns - 1) / grid.columns;
        grid.pitch = static_cast<qreal>(width()) / grid.columns;
        if (grid.rows * grid.pitch <= room) {
            return grid;
        }
    }
}

void FilterPicture::paintBits(QPainter& painter, const Grid& grid) const {
    const QColor set = wash(colorOf(Scheme::Bloom), id_.empty() ? 1 : 0.4F);
    const QColor clear = rgb(Color::Raised);
    if (grid.pitch >= leastPitchWithGaps) {
        for (std::uint32_t bit = 0; bit < filter_.geometry.bits; ++bit) {
            const QRectF cell = grid.cell(bit);
            const QRect whole(cell.topLeft().toPoint(), cell.bottomRight().toPoint() - QPoint(2, 2));
            painter.fillRect(whole, filter_.bit(bit) ? set : clear);
        }
        return;
    }
    QImage image(static_cast<int>(grid.columns), static_cast<int>(grid.rows), QImage::Format_Indexed8);
    image.setColorTable({clear.rgba(), set.rgba()});
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        uchar* line = image.scanLine(static_cast<int>(row));
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            line[column] = filter_.bit(row * grid.columns + column) ? 1 : 0;
        }
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRectF(0, 0, width(), grid.rows * grid.pitch), image);
}

void FilterPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Grid grid = fittedGrid();
    paintBits(painter, grid);

    // A bit of the id is a disc if it is set, and a ring if not, so that the shape tells as well as the colour.
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal radius = std::max(grid.pitch / 2, 4.0);
    for (const std::uint32_t bit : litBits()) {
        const bool set = filter_.bit(bit);
        painter.setPen(QPen(rgb(set ? Color::Surface : Color::Critical), set ? 1 : 2));
        painter.setBrush(rgb(set ? Color::Text : Color::Surface));
        painter.drawEllipse(grid.cell(bit).center() - QPointF(0.5, 0.5), radius, radius);
    }
    std::vector<Caption> legend{{tr("set"), colorOf(Scheme::Bloom)}, {tr("clear"), Color::Border}};
    if (!id_.empty()) {
        legend.push_back({tr("this id, set"), Color::Text});
        legend.push_back({tr("this id, clear"), Color::Critical});
    }
    paintLegend(painter, {0, grid.rows * grid.pitch + space::s, static_cast<qreal>(width()), space::l}, legend);
}

} // namespace unread::ui

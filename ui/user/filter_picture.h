#pragma once

#include "unread/schemes/bloom.h"

#include <QWidget>

namespace unread::ui {

/// A Bloom filter's bits as a grid, row by row from bit 0, with the bits of one id lit.
class FilterPicture : public QWidget {
    Q_OBJECT

public:
    FilterPicture();

    void setFilter(BloomFilter filter);
    /// Empty for none.
    void setId(std::string id);
    [[nodiscard]] std::vector<std::uint32_t> litBits() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Grid {
        std::uint32_t columns = 8;
        std::uint32_t rows = 1;
        qreal pitch = 1;

        [[nodiscard]] QRectF cell(std::uint32_t bit) const;
    };

    [[nodiscard]] Grid fittedGrid() const;
    void paintBits(QPainter& painter, const Grid& grid) const;

    BloomFilter filter_;
    std::string id_;
};

} // namespace unread::ui

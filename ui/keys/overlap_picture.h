#pragma once

#include "ops/keys/set_algebra.h"

#include <QWidget>

namespace unread::ui {

/// How keys overlap. Two or three are circles, with each region's count and the result shaded. Any other number of
/// keys are bars of their sizes beside the result's.
class OverlapPicture : public QWidget {
    Q_OBJECT

public:
    OverlapPicture();

    void setOverlap(ops::SetOperation operation, const ops::Combined& combined);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Operand {
        QString name;
        std::int64_t size;
    };

    void paintCircles(QPainter& painter, const QRectF& area) const;
    void paintLegend(QPainter& painter, QRectF line) const;
    void paintBars(QPainter& painter) const;

    ops::SetOperation operation_ = ops::SetOperation::Union;
    std::vector<Operand> operands_;
    std::vector<std::int64_t> regions_;
    std::int64_t resultSize_ = 0;
};

} // namespace unread::ui

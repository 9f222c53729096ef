#pragma once

#include "ops/lists/census/census.h"

#include <QWidget>

namespace unread::ui {

class BarChart;
class FilterBar;
class Histogram;
class Segments;

/// Set sizes, fill ratios and memory by scheme or type. A click on a bar changes the table's filter.
class CensusCharts : public QWidget {
    Q_OBJECT

public:
    explicit CensusCharts(FilterBar& filters);

    void setCensus(std::shared_ptr<const ops::Census> census);

private:
    void presentSizes();
    void presentFills();
    void presentMemory();
    void presentFilter();
    void filterByMemoryBar(std::size_t bar);
    [[nodiscard]] double marginOf(std::int64_t count) const;

    FilterBar& filters_;
    std::shared_ptr<const ops::Census> census_;
    Histogram* sizes_;
    Histogram* fills_;
    BarChart* memory_;
    Segments* grouping_;
    std::vector<ops::Selection> memoryFilters_; ///< What each of its first bars stands for.
};

/// The bytes of keys that match no template. Empty if an instance with such keys could not measure them.
[[nodiscard]] std::optional<std::int64_t> otherBytes(const ops::Census& census);

} // namespace unread::ui

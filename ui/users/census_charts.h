#pragma once

#include "ops/lists/census/census.h"

#include <QWidget>

namespace unread::ui {

class BarChart;
class Card;
class FilterBar;
class Histogram;
class Segments;

/// The histograms that apply to the fleet's schemes, and memory by scheme or type. A click on a bar changes the table's
/// filter.
class CensusCharts : public QWidget {
    Q_OBJECT

public:
    explicit CensusCharts(FilterBar& filters);

    void setCensus(std::shared_ptr<const ops::Census> census);

private:
    void presentBadges();
    void presentAges();
    void presentSizes();
    void presentFills();
    void presentMemory();
    void arrange();
    [[nodiscard]] Card* makeCard(const QString& title, QWidget* chart);
    /// `filter` with the condition on counts of that bin, or without any.
    [[nodiscard]] ops::Selection withBadgeBin(ops::Selection filter, std::optional<std::size_t> bin) const;
    [[nodiscard]] std::size_t badgeBins() const;
    void presentFilter();
    void filterByMemoryBar(std::size_t bar);
    [[nodiscard]] double marginOf(std::int64_t count) const;

    FilterBar& filters_;
    std::shared_ptr<const ops::Census> census_;
    Histogram* badges_;
    Histogram* ages_;
    Histogram* sizes_;
    Histogram* fills_;
    BarChart* memory_;
    Segments* grouping_;
    Segments* unreadChoice_; ///< Badges or ages, where there is no room for both.
    Card* badgesCard_ = nullptr;
    Card* agesCard_ = nullptr;
    Card* sizesCard_ = nullptr;
    Card* fillsCard_ = nullptr;
    std::vector<ops::Selection> memoryFilters_; ///< What each of its first bars stands for.
};

/// The bytes of keys that match no template. Empty if an instance with such keys could not measure them.
[[nodiscard]] std::optional<std::int64_t> otherBytes(const ops::Census& census);

} // namespace unread::ui

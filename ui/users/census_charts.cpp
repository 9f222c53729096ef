#include "ui/users/census_charts.h"

#include "ui/charts/bar_chart.h"
#include "ui/charts/histogram.h"
#include "ui/users/filter_bar.h"
#include "ui/users/list_cells.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <cmath>

namespace unread::ui {
namespace {

using ops::Census;

constexpr std::size_t fewestSizeBins = 11;
constexpr std::size_t mostTypeBars = 10;

/// `filter` with the condition on set sizes of that bin, or without any. No list has both a set and a fill ratio.
ops::Selection withSizeBin(ops::Selection filter, std::optional<std::size_t> bin) {
    filter.minSetSize = filter.maxSetSize = std::nullopt;
    if (bin) {
        filter.minFill = filter.fillBelow = std::nullopt;
        filter.minSetSize = std::int64_t{1} << *bin;
        if (*bin + 1 < Census::sizeBuckets) {
            filter.maxSetSize = 2 * *filter.minSetSize - 1;
        }
    }
    return filter;
}

double fillAt(std::size_t bin) {
    return static_cast<double>(bin) / Census::fillBuckets;
}

ops::Selection withFillBin(ops::Selection filter, std::optional<std::size_t> bin) {
    filter.minFill = filter.fillBelow = std::nullopt;
    if (bin) {
        filter.minSetSize = filter.maxSetSize = std::nullopt;
        filter.minFill = fillAt(*bin);
        if (*bin + 1 < Census::fillBuckets) {
            filter.fillBelow = fillAt(*bin + 1);
        }
    }
    return filter;
}

BarPart schemePart(Scheme scheme, std::int64_t bytes) {
    return {qs(schemeNames(scheme)), static_cast<double>(bytes), colorOf(scheme)};
}

} // namespace

std::optional<std::int64_t> otherBytes(const Census& census) {
    std::int64_t bytes = 0;
    for (const ops::InstanceCensus& instance : census.instances) {
        if (instance.otherKeys > 0 && !instance.otherBytes) {
            return std::nullopt;
        }
        bytes += instance.otherBytes.value_or(0);
    }
    return bytes;
}

CensusCharts::CensusCharts(FilterBar& filters)
    : filters_(filters), sizes_(named(new Histogram(tr("Sets")), "sizeHistogram", tr("Set sizes"))),
      fills_(named(new Histogram(tr("Filters")), "fillHistogram", tr("Fill ratios of filters"))),
      memory_(named(new BarChart(Unit::Bytes), "memoryBars", tr("Memory by scheme or type"))),
      grouping_(named(new Segments({tr("By scheme"), tr("By type")}), "memoryGrouping", tr("Group memory"))) {
    auto* sizesCard = new Card(tr("Set sizes"), sizes_);
    auto* fillsCard = new Card(tr("Filter fill"), fills_);
    auto* memoryCard = new Card(tr("Memory"), memory_);
    sizesCard->setNote(tr("sets by their ids, log scale"));
    fillsCard->setNote(tr("filters by their share of set bits"));
    sizes_->setEmptyText(tr("No list is a set"));
    fills_->setEmptyText(tr("No list is a filter"));
    memory_->setCursor(Qt::PointingHandCursor);
    memoryCard->addTool(grouping_);
    setLayout(hbox({}, space::m));
    for (Card* card : {sizesCard, fillsCard, memoryCard}) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->layout()->setContentsMargins(space::m, space::s, space::m, space::s);
        card->layout()->setSpacing(space::xs);
        layout()->addWidget(card);
    }

    connect(sizes_, &Histogram::picked, this,
            [this](std::optional<std::size_t> bin) { filters_.setFilter(withSizeBin(filters_.filter(), bin)); });
    connect(fills_, &Histogram::picked, this,
            [this](std::optional<std::size_t> bin) { filters_.setFilter(withFillBin(filters_.filter(), bin)); });
    connect(memory_, &BarChart::clicked, this, &CensusCharts::filterByMemoryBar);
    connect(grouping_, &Segments::chosen, this, &CensusCharts::presentMemory);
    connect(&filters, &FilterBar::changed, this, &CensusCharts::presentFilter);
}

void CensusCharts::setCensus(std::shared_ptr<const Census> census) {
    census_ = std::move(census);
    presentSizes();
    presentFills();
    presentMemory();
    presentFilter();
}

double CensusCharts::marginOf(std::int64_t count) const {
    if (!census_->sampled || census_->table.size() == 0) {
        return 0;
    }
    // Each list that was seen stands for `scale` lists. Two standard errors of such a count hold 95 times in 100.
    const double scale = static_cast<double>(census_->lists.value) / static_cast<double>(census_->table.size());
    return 2 * std::sqrt(static_cast<double>(count) * std::max(0.0, scale - 1));
}

void CensusCharts::presentSizes() {
    std::size_t used = Census::sizeBuckets;
    while (used > fewestSizeBins && census_->setSizes.at(used - 1) == 0) {
        --used;
    }
    std::vector<Bin> bins;
    for (std::size_t i = 0; i < used; ++i) {
        const ops::Selection range = withSizeBin({}, i);
        const QString title = i == 0 ? tr("1 id")
                              : range.maxSetSize
                                  ? tr("%1 to %2 ids").arg(countText(range.minSetSize), countText(range.maxSetSize))
                                  : tr("%1 ids or more").arg(countText(range.minSetSize));
        const std::int64_t count = census_->setSizes.at(i);
        bins.push_back({title, static_cast<double>(count), marginOf(count), colorOf(Scheme::Set)});
    }
    std::vector<Tick> ticks;
    for (double size = 1; std::log2(size) <= static_cast<double>(used); size *= 10) {
        ticks.push_back({std::log2(size), shortCount(size)});
    }
    sizes_->setBins(std::move(bins), std::move(ticks));
    const std::int64_t cap = census_->settings.cap;
    sizes_->setMarkers({{std::log2(static_cast<double>(cap)),
                         tr("badge stops at %1").arg(qs(census_->settings.badge(cap))), Color::Muted}});
}

void CensusCharts::presentFills() {
    const Settings& settings = census_->settings;
    std::vector<Bin> bins;
    std::vector<Tick> ticks;
    for (std::size_t i = 0; i < Census::fillBuckets; ++i) {
        const std::int64_t count = census_->fillRatios.at(i);
        bins.push_back({tr("%1 to %2 full").arg(percentText(fillAt(i), 0), percentText(fillAt(i + 1), 0)),
                        static_cast<double>(count), marginOf(count),
                        fillColor(std::min(Tone::Warning, fillTone(fillAt(i), settings.bloom, false)))});
    }
    for (std::size_t i = 0; i <= Census::fillBuckets; i += Census::fillBuckets / 4) {
        ticks.push_back({static_cast<double>(i), percentText(fillAt(i), 0)});
    }
    fills_->setBins(std::move(bins), std::move(ticks));
    fills_->setMarkers({{settings.bloom.expectedFill(static_cast<double>(settings.cap)) * Census::fillBuckets,
                         tr("design: %1 ids").arg(countText(settings.cap)), Color::Muted}});
}

void CensusCharts::presentMemory() {
    std::vector<Bar> bars;
    memoryFilters_.clear();
    const bool byType = grouping_->current() == 1;
    if (byType) {
        std::multimap<std::int64_t, const std::string*, std::greater<>> ranked;
        for (const auto& [type, shares] : census_->byType) {
            std::int64_t bytes = 0;
            for (const auto& [scheme, share] : shares) {
                bytes += share.bytes;
            }
            ranked.emplace(bytes, &type);
        }
        const std::size_t named = ranked.size() > mostTypeBars ? mostTypeBars - 1 : mostTypeBars;
        std::map<Scheme, std::int64_t> rest;
        for (const auto& [bytes, type] : ranked) {
            const bool own = bars.size() < named;
            if (own) {
                bars.push_back({typeText(*type)});
                memoryFilters_.push_back({.types = {*type}});
            }
            for (const auto& [scheme, share] : census_->byType.at(*type)) {
                if (own) {
                    bars.back().parts.push_back(schemePart(scheme, share.bytes));
                } else {
                    rest[scheme] += share.bytes;
                }
            }
        }
        if (!rest.empty()) {
            bars.push_back({tr("%1 more types").arg(ranked.size() - named)});
            for (const auto& [scheme, bytes] : rest) {
                bars.back().parts.push_back(schemePart(scheme, bytes));
            }
        }
    } else {
        for (const auto& [scheme, share] : census_->byScheme) {
            bars.push_back({qs(schemeNames(scheme)), {schemePart(scheme, share.bytes)}});
            memoryFilters_.push_back({.schemes = {scheme}});
        }
    }
    const auto other = otherBytes(*census_);
    bars.push_back(
        {tr("other"), {{tr("other keys"), static_cast<double>(other.value_or(0)), Color::Faint}}, bytesText(other)});
    memory_->setLegendVisible(byType);
    memory_->setBars(std::move(bars));
}

void CensusCharts::presentFilter() {
    const ops::Selection& filter = filters_.filter();
    const auto pickedBin = [&](std::size_t bins, const auto& withBin) -> std::optional<std::size_t> {
        for (std::size_t bin = 0; bin < bins; ++bin) {
            if (withBin(filter, bin) == filter) {
                return bin;
            }
        }
        return std::nullopt;
    };
    sizes_->setPicked(pickedBin(Census::sizeBuckets, withSizeBin));
    fills_->setPicked(pickedBin(Census::fillBuckets, withFillBin));
}

void CensusCharts::filterByMemoryBar(std::size_t bar) {
    if (bar >= memoryFilters_.size()) {
        return;
    }
    ops::Selection filter = filters_.filter();
    const auto toggle = [](auto& condition, const auto& clicked) {
        if (!clicked.empty()) {
            condition = condition == clicked ? std::decay_t<decltype(clicked)>() : clicked;
        }
    };
    toggle(filter.types, memoryFilters_[bar].types);
    toggle(filter.schemes, memoryFilters_[bar].schemes);
    filters_.setFilter(std::move(filter));
}

} // namespace unread::ui

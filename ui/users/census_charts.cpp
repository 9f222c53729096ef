#include "ui/users/census_charts.h"

#include "ui/charts/bar_chart.h"
#include "ui/charts/histogram.h"
#include "ui/users/filter_bar.h"
#include "ui/users/list_cells.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <bit>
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
    return {qs(storedSchemeNames(scheme)), static_cast<double>(bytes), colorOf(scheme)};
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
    : filters_(filters), badges_(named(new Histogram(tr("Lists")), "badgeHistogram", tr("Badges"))),
      ages_(named(new Histogram(tr("Messages")), "ageHistogram", tr("Age of unread messages"))),
      sizes_(named(new Histogram(tr("Sets")), "sizeHistogram", tr("Set sizes"))),
      fills_(named(new Histogram(tr("Filters")), "fillHistogram", tr("Fill ratios of filters"))),
      memory_(named(new BarChart(Unit::Bytes), "memoryBars", tr("Memory by scheme or type"))),
      grouping_(named(new Segments({tr("By scheme"), tr("By type")}), "memoryGrouping", tr("Group memory"))),
      unreadChoice_(named(new Segments({tr("Badges"), tr("Ages")}), "unreadChart", tr("Badges or ages"))) {
    setLayout(hbox({}, space::m));
    badgesCard_ = makeCard(tr("Badges"), badges_);
    agesCard_ = makeCard(tr("Unread messages"), ages_);
    sizesCard_ = makeCard(tr("Set sizes"), sizes_);
    fillsCard_ = makeCard(tr("Filter fill"), fills_);
    makeCard(tr("Memory"), memory_)->addTool(grouping_);
    sizesCard_->setNote(tr("sets by their ids, log scale"));
    fillsCard_->setNote(tr("filters by their share of set bits"));
    agesCard_->setNote(tr("by their age"));
    badges_->setEmptyText(tr("Nothing is unread"));
    memory_->setCursor(Qt::PointingHandCursor);
    badgesCard_->addTool(unreadChoice_);

    connect(badges_, &Histogram::picked, this,
            [this](std::optional<std::size_t> bin) { filters_.setFilter(withBadgeBin(filters_.filter(), bin)); });
    // A list has messages of many ages, so no filter goes with a bar.
    connect(ages_, &Histogram::picked, ages_, [this] { ages_->setPicked({}); });
    connect(unreadChoice_, &Segments::chosen, this, &CensusCharts::arrange);
    connect(sizes_, &Histogram::picked, this,
            [this](std::optional<std::size_t> bin) { filters_.setFilter(withSizeBin(filters_.filter(), bin)); });
    connect(fills_, &Histogram::picked, this,
            [this](std::optional<std::size_t> bin) { filters_.setFilter(withFillBin(filters_.filter(), bin)); });
    connect(memory_, &BarChart::clicked, this, &CensusCharts::filterByMemoryBar);
    connect(grouping_, &Segments::chosen, this, &CensusCharts::presentMemory);
    connect(&filters, &FilterBar::changed, this, &CensusCharts::presentFilter);
}

Card* CensusCharts::makeCard(const QString& title, QWidget* chart) {
    auto* card = new Card(title, chart);
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    card->layout()->setContentsMargins(space::m, space::s, space::m, space::s);
    card->layout()->setSpacing(space::xs);
    layout()->addWidget(card);
    return card;
}

void CensusCharts::arrange() {
    const bool hasAges = census_->ages.total() > 0;
    // Four charts fit side by side, so where all five apply, badges and ages share a card.
    const bool shared = hasAges && census_->hasSets() && census_->hasFilters();
    const bool agesInstead = shared && unreadChoice_->current() == 1;
    (shared ? badgesCard_ : agesCard_)->body()->addWidget(ages_, 1);
    unreadChoice_->setVisible(shared);
    badgesCard_->setTitle(shared ? tr("Unread") : tr("Badges"));
    badgesCard_->setNote(shared ? QString() : tr("lists by their count"));
    badges_->setHidden(agesInstead);
    ages_->setVisible(!shared || agesInstead);
    agesCard_->setVisible(hasAges && !shared);
    sizesCard_->setVisible(census_->hasSets());
    fillsCard_->setVisible(census_->hasFilters());
}

void CensusCharts::setCensus(std::shared_ptr<const Census> census) {
    census_ = std::move(census);
    arrange();
    presentBadges();
    presentAges();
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

/// The last is for the cap and above.
std::size_t CensusCharts::badgeBins() const {
    return static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(census_->settings.cap - 1))) + 1;
}

ops::Selection CensusCharts::withBadgeBin(ops::Selection filter, std::optional<std::size_t> bin) const {
    const std::int64_t cap = census_->settings.cap;
    filter.minCount = filter.maxCount = std::nullopt;
    if (bin) {
        filter.minCount = std::min(cap, std::int64_t{1} << *bin);
        if (*bin + 1 < badgeBins()) {
            filter.maxCount = std::min(cap, 2 * *filter.minCount) - 1;
        }
    }
    return filter;
}

void CensusCharts::presentBadges() {
    const Settings& settings = census_->settings;
    std::vector<Bin> bins;
    std::vector<Tick> ticks;
    for (std::size_t i = 0; i < badgeBins(); ++i) {
        const ops::Selection range = withBadgeBin({}, i);
        const QString least = qs(settings.badge(range.minCount.value_or(0)));
        const std::int64_t count = range.maxCount ? census_->badges.at(i) : census_->badgesAtCap;
        bins.push_back({range.maxCount > range.minCount ? tr("Badges of %1 to %2").arg(least, countText(range.maxCount))
                                                        : tr("Badges of %1").arg(least),
                        static_cast<double>(count), marginOf(count), range.maxCount ? Color::Series1 : Color::Warning});
        if (!range.maxCount || (i % 2 == 0 && i + 2 < badgeBins())) {
            ticks.push_back({static_cast<double>(i) + 0.5, least});
        }
    }
    badges_->setBins(std::move(bins), std::move(ticks));
}

void CensusCharts::presentAges() {
    constexpr std::size_t last = MessageAges::buckets - 1;
    const auto ageAt = [this](std::size_t bin) {
        return spanText(census_->settings.retention * static_cast<std::int64_t>(bin) / static_cast<std::int64_t>(last));
    };
    std::vector<Bin> bins;
    for (std::size_t i = 0; i <= last; ++i) {
        bins.push_back({i == 0      ? tr("Under %1 old").arg(ageAt(1))
                        : i == last ? tr("Over %1 old").arg(ageAt(i))
                                    : tr("%1 to %2 old").arg(ageAt(i), ageAt(i + 1)),
                        static_cast<double>(census_->ages.counts.at(i)), 0, colorOf(Scheme::Timed)});
    }
    std::vector<Tick> ticks;
    for (std::size_t i = 1; i <= last; i += 2) {
        ticks.push_back({static_cast<double>(i), ageAt(i)});
    }
    ages_->setBins(std::move(bins), std::move(ticks));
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
    sizes_->setMarkers({{std::log2(static_cast<double>(cap)), qs(census_->settings.badge(cap)), Color::Muted}});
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
            bars.push_back({qs(storedSchemeNames(scheme)), {schemePart(scheme, share.bytes)}});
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
    if (census_) {
        badges_->setPicked(pickedBin(badgeBins(), std::bind_front(&CensusCharts::withBadgeBin, this)));
    }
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

#include "ui/planner/plan_view.h"

#include "ui/charts/bar_chart.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"
#include "unread/tools/id_holder.h"
#include "words/common.h"

namespace unread::ui {
namespace {

constexpr int monthsAhead = 24;
constexpr int lowestChart = 130;
constexpr int barsHeight = 150;

std::optional<Rule> capacityRule(const ops::Capacity& capacity) {
    if (!capacity.instances) {
        return std::nullopt;
    }
    const double bytes = capacity.usableBytes(*capacity.instances);
    return Rule{bytes, PlanView::tr("room for %1").arg(bytesText(std::llround(bytes)))};
}

double fullestShareOfRoom(const ops::Plan& plan, Scheme scheme, double months) {
    return plan.fullestBytesAfter(scheme, months) / static_cast<double>(plan.of(scheme).fullestRoom);
}

} // namespace

PlanView::PlanView()
    : advice_(new Banner("planAdvice")), saving_(new Banner("planSaving")),
      memory_(named(new BarChart(Unit::Bytes), "planMemory", tr("Memory by scheme"))),
      growth_(named(new LineChart(Unit::Count, Unit::Bytes), "planGrowthChart", tr("Memory by months from now"))),
      misses_(named(new LineChart(Unit::Count, Unit::Ratio), "planMisses", tr("Chance of a miss by ids in the list"))),
      memoryCard_(new Card(tr("Memory and instances needed"), memory_)),
      growthCard_(new Card(tr("Memory as users grow"), growth_)),
      missesCard_(new Card(tr("Chance of missing a message"), misses_)), notes_(named(hintLabel(), "planNotes")) {
    for (LineChart* chart : {growth_, misses_}) {
        chart->setLegendVisible(true);
        chart->setMinimumHeight(lowestChart);
    }
    memory_->setMinimumHeight(barsHeight);
    missesCard_->setNote(tr("by ids held, and at the cap"));
    setLayout(vbox({advice_, saving_, memoryCard_, {hbox({{growthCard_, 1}, {missesCard_, 1}}, space::m), 1}, notes_},
                   space::m));
}

void PlanView::setPlan(const ops::Plan& plan) {
    const bool fits = plan.of(plan.recommended).monthsOfRoom != 0.0;
    advice_->showMessage(fits ? Tone::Good : Tone::Warning,
                         (fits ? tr("Use %1. %2") : tr("Use %1, with more instances. %2"))
                             .arg(qs(schemeNames(plan.recommended)), qs(plan.reason)));
    saving_->showMessage(Tone::Info, qs(plan.saving));
    saving_->setHidden(plan.saving.empty());
    showMemory(plan);
    showGrowth(plan);
    showMisses(plan);
    QStringList notes;
    std::ranges::transform(plan.notes, std::back_inserter(notes), [](const Phrase& note) { return qs(note); });
    notes_->setText(notes.join(' '));
}

void PlanView::showMemory(const ops::Plan& plan) {
    std::vector<Bar> bars;
    bool uneven = false;
    for (const ops::SchemePlan& option : plan.schemes) {
        const QString name = qs(schemeNames(option.scheme));
        QStringList figure{bytesText(option.bytes), qs(words::instanceCount(option.instances)),
                           qs(plan.verdict(option.scheme))};
        if (const std::int64_t saved = option.bytesSaved.value_or(0); saved != 0) {
            figure.insert(1, (saved > 0 ? tr("%1 less") : tr("%1 more")).arg(bytesText(std::abs(saved))));
        }
        figure.removeAll(QString());
        const auto bytes = static_cast<double>(option.bytes);
        Bar& bar = bars.emplace_back(
            Bar{name, {{name, bytes, option.available ? colorOf(option.scheme) : Color::Faint}}, figure.join(" · ")});
        if (const auto capacity = capacityRule(plan.request.capacity); capacity && option.imbalance >= 0.005) {
            // So the bar passes the fleet's room just when the fullest instance passes its own.
            const double asFullest = capacity->value * fullestShareOfRoom(plan, option.scheme, 0);
            uneven = true;
            bar.parts.push_back({tr("Lost to the imbalance"), std::max(0.0, asFullest - bytes), Color::Faint});
        }
        if (traitsOf(option.scheme).hasFillRatio) {
            bars.push_back(
                {tr("textbook formula"),
                 {{tr("The filters' bits alone"), static_cast<double>(plan.textbookBloomBytes), Color::Faint}},
                 tr("%1 · bloom's bits alone").arg(bytesText(plan.textbookBloomBytes))});
        }
    }
    memory_->setBars(std::move(bars));
    memory_->setLimit(capacityRule(plan.request.capacity));
    memoryCard_->setNote(
        (uneven ? tr("for %1 users with %2 lists; grey is room that the imbalance leaves unused")
                : tr("for %1 users with %2 lists, counting keys, lifetimes and counters"))
            .arg(countText(plan.request.workload.users), countText(std::llround(plan.request.workload.lists()))));
}

void PlanView::showGrowth(const ops::Plan& plan) {
    // What matters is where lines cross the capacity, so those far above it run off the top, or are left out.
    const auto room = static_cast<double>(plan.of(plan.recommended).fullestRoom);
    const auto capacity = plan.request.capacity.instances ? std::optional(Rule{room}) : std::nullopt;
    const auto bytesAfter = [&](Scheme scheme, int months) {
        return capacity ? room * fullestShareOfRoom(plan, scheme, months) : plan.bytesAfter(scheme, months);
    };
    const double wanted = 1.2 * bytesAfter(plan.recommended, monthsAhead);
    const auto ceiling = capacity ? std::optional(std::max(3 * capacity->value, wanted)) : std::nullopt;
    std::vector<Line> lines;
    for (const ops::SchemePlan& option : plan.schemes) {
        if (option.available && (!ceiling || bytesAfter(option.scheme, 0) < *ceiling)) {
            Line& line = lines.emplace_back(Line{qs(schemeNames(option.scheme)), {}, colorOf(option.scheme)});
            for (int month = 0; month <= monthsAhead; ++month) {
                line.points.append(QPointF(month, bytesAfter(option.scheme, month)));
            }
        }
    }
    growth_->setLines(std::move(lines));
    growth_->setCeiling(ceiling);
    std::vector<Rule> limits;
    if (capacity) {
        limits.push_back({capacity->value});
    }
    growth_->setLimits(std::move(limits));
    growthCard_->setNote(capacity ? tr("fullest instance, by months") : tr("by months from now"));
}

void PlanView::showMisses(const ops::Plan& plan) {
    constexpr int steps = 120;
    const Settings& settings = plan.request.config.settings;
    const auto cap = static_cast<double>(settings.cap);
    // Far enough for the filter to be all but blind.
    const double most =
        std::max(2 * cap, settings.bloom.estimatedIds(std::pow(0.9, 1.0 / settings.bloom.hashes)).value_or(0));
    std::vector<Line> lines;
    for (const Scheme scheme : allSchemes) {
        if (!traitsOf(scheme).listsIds) {
            Line& line = lines.emplace_back(
                Line{tr("%1: %2").arg(qs(schemeNames(scheme)), chanceText(plan.of(scheme).missChance)),
                     {},
                     colorOf(scheme)});
            for (int step = 0; step <= steps; ++step) {
                const double ids = std::round(most * step / steps);
                line.points.append({ids, missChance(scheme, settings, ids)});
            }
        }
    }
    misses_->setLines(std::move(lines));
    misses_->setMarkers({{cap, tr("cap"), Color::Muted}});
}

} // namespace unread::ui

#include "ui/fleet/trend_charts.h"

#include "ops/health/watch/health_watcher.h"
#include "ui/charts/time_chart.h"
#include "ui/fleet/instance_text.h"
#include "ui/session/job_feed.h"
#include "ui/session/session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/preferences.h"
#include "ui/widgets/text.h"

#include <cmath>
#include <numeric>

namespace unread::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::array<Millis, 6> chartSpans{5min, 1h, 6h, 24h, 7 * 24h, 30 * 24h};
/// More lines than this cannot be told apart by colour, so only the fullest instance's has one.
constexpr std::size_t mostColoredLines = 6;

} // namespace

TrendCharts::TrendCharts(Session& session)
    : session_(session), axis_(new TimeAxis(this)),
      memory_(named(new TimeChart(Unit::Bytes, axis_), "memoryChart", tr("Memory over time"))),
      memoryCard_(new Card(tr("Memory"), memory_)), zoomOut_(makeButton(tr("Zoom out"), "zoomOut")) {
    auto* spans = named(new Segments({tr("5 min"), tr("1 h"), tr("6 h"), tr("24 h"), tr("7 d"), tr("30 d")}),
                        "chartSpan", tr("Time shown"));
    spans->setCurrent(preferences().value("fleet/span", 0).toInt());
    span_ = chartSpans.at(static_cast<std::size_t>(spans->current()));
    zoomOut_->setProperty("role", "segment");
    zoomOut_->hide();
    memoryCard_->addTool(zoomOut_);
    memoryCard_->addTool(spans);

    auto* strips = new Card;
    strips->body()->setSpacing(0);
    evictions_ = addStrip(strips, "evictionsChart", tr("Evictions"), Unit::PerSecond);
    latency_ = addStrip(strips, "latencyChart", tr("Latency"), Unit::Milliseconds);
    operations_ = addStrip(strips, "operationsChart", tr("Operations"), Unit::PerSecond);
    evictions_.chart->hideXLabels();
    latency_.chart->hideXLabels();
    for (Card* card : {memoryCard_, strips}) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    }
    setLayout(hbox({{memoryCard_, 3}, {strips, 2}}, space::m));

    connect(spans, &Segments::chosen, this, [this](int index) {
        preferences().setValue("fleet/span", index);
        span_ = chartSpans.at(static_cast<std::size_t>(index));
        axis_->resetZoom();
        reload();
    });
    connect(zoomOut_, &QPushButton::clicked, axis_, &TimeAxis::resetZoom);
    connect(axis_, &TimeAxis::zoomChanged, this, [this] {
        zoomOut_->setVisible(axis_->zoomed());
        reload();
    });
    connect(&session.watcher(), &ops::HealthWatcher::changed, this, &TrendCharts::reloadIfDue);
    presentMemory();
    presentStrips();
}

TrendCharts::Strip TrendCharts::addStrip(Card* card, const QString& objectName, const QString& title, Unit unit) {
    const Strip strip{named(new TimeChart(unit, axis_), objectName, title),
                      new ElidedLabel({}, TextStyle::Caption, Color::Muted)};
    card->body()->addLayout(hbox({new Label(title, TextStyle::Strong), {strip.note, 1}}));
    card->body()->addWidget(strip.chart, 1);
    return strip;
}

void TrendCharts::setInstance(const std::string& address) {
    address_ = address;
    reload();
}

void TrendCharts::showEvent(QShowEvent* /*event*/) {
    reload();
}

void TrendCharts::reloadIfDue() {
    if (isVisible() && !window()->isMinimized() && !reading_.running() && SteadyClock::now() >= due_) {
        reload();
    }
}

void TrendCharts::reload() {
    const auto history = session_.watcher().state().history;
    if (!history) {
        return;
    }
    const Timestamp now = systemTime();
    // A history that is shorter than the span is read as finely as that allows, for the tiles' trends.
    const Timestamp from = axis_->zoomed() ? axis_->from() : now - span_;
    const Timestamp to = axis_->zoomed() ? axis_->to() : now;
    reading_.start(
        [history, from, to, zoomed = axis_->zoomed(), address = address_](const auto&) {
            Trends trends = readTrends(*history, from, to, address);
            if (const Timestamp start = trends.earliest.value_or(from) - trends.step;
                !zoomed && start - from > to - start) {
                trends = readTrends(*history, start, to, address);
            }
            return trends;
        },
        [this, now](Result<Trends> read) {
            if (!read.ok()) {
                memoryCard_->setNote(tr("Stale: %1").arg(qs(read.error().phrase())));
                return;
            }
            trends_ = std::move(read).value();
            // Sooner than one step, the picture would be the same.
            due_ = SteadyClock::now() + (trends_.earliest ? std::min<Millis>(trends_.step, 1min) - 500ms : 0ms);
            axis_->setWindow(now - span_, now);
            presentMemory();
            presentStrips();
            Q_EMIT trendsChanged();
        });
}

void TrendCharts::presentMemory() {
    const std::vector<ops::InstanceStatus> instances = session_.status().withOtherFleet();
    const auto chosen = std::ranges::find(instances, address_, &ops::InstanceStatus::address);
    const ops::InstanceStatus* lead = chosen != instances.end() ? &*chosen : session_.status().fullest();
    const bool oneHost = std::ranges::all_of(instances, [&](const auto& one) { return one.host == instances[0].host; });
    const bool colored = trends_.memory.size() <= mostColoredLines;
    std::vector<Line> lines;
    std::set<std::int64_t> limits;
    for (const ops::InstanceStatus& instance : instances) {
        const auto points = trends_.memory.find(instance.address);
        if (points == trends_.memory.end()) {
            continue;
        }
        const bool leads = lead != nullptr && instance.address == lead->address;
        lines.push_back(
            {oneHost && address_.empty() ? InstanceText::shortName(instance) : ops::displayText(instance.address),
             points->second,
             colored ? seriesColor(lines.size())
             : leads ? Color::Series1
                     : Color::Faint,
             leads     ? Line::Look::Filled
             : colored ? Line::Look::Solid
                       : Line::Look::Background});
        if (instance.maxBytes) {
            limits.insert(*instance.maxBytes);
        }
    }
    std::ranges::stable_partition(lines, [](const Line& line) { return line.look == Line::Look::Background; });
    std::vector<Rule> rules;
    if (lead != nullptr && lead->maxBytes) {
        const QString label = tr("maxmemory %1").arg(bytesText(lead->maxBytes));
        rules.push_back({static_cast<double>(*lead->maxBytes),
                         limits.size() > 1 ? tr("%1 on %2").arg(label, ops::displayText(lead->address)) : label});
    }
    memory_->setLegendVisible(lines.size() > 1);
    memory_->setLines(std::move(lines));
    memory_->setLimits(std::move(rules));
    std::vector<Rule> markers = trends_.markers;
    std::ranges::move(jobMarkers(session_.part<JobFeed>().jobs()), std::back_inserter(markers));
    std::ranges::sort(markers, {}, &Rule::value);
    memory_->setMarkers(std::move(markers));
    memoryCard_->setNote(axis_->zoomed() ? QString() : tr("drag to zoom"));
}

void TrendCharts::presentStrips() {
    const auto& instances = session_.status().instances;
    const bool denied = std::ranges::any_of(
        instances, [](const auto& one) { return one.state == ops::InstanceState::Up && one.problem; });
    const bool several = address_.empty() && instances.size() > 1;
    const QString nothing = trends_.earliest || axis_->zoomed() ? tr("Nothing was measured in this time")
                                                                : tr("Waiting for the first answers…");
    const QString noInfo = denied ? tr("Not known, because INFO is denied") : nothing;
    const auto present = [](const Strip& strip, Line line, const QString& note, const QString& emptyText) {
        strip.note->setText(note);
        strip.chart->setEmptyText(emptyText);
        line.look = Line::Look::Filled;
        strip.chart->setLines({std::move(line)});
    };
    memory_->setEmptyText(noInfo);
    present(evictions_, {tr("Evicted"), trends_.evictions, Color::Series5},
            several ? tr("keys a second, all instances") : tr("keys a second"), noInfo);
    present(latency_, {tr("Ping"), trends_.latency, Color::Series2},
            several ? tr("the slowest instance's ping") : tr("of a ping"), nothing);
    present(operations_, {tr("Commands"), trends_.operations, Color::Series3},
            several ? tr("commands a second, all instances") : tr("commands a second"), noInfo);
    // A scan sends far more than a service, so its line runs off the top instead of setting the scale.
    const auto peakOf = [](const QList<QPointF>& points) {
        return std::accumulate(points.begin(), points.end(), 0.0,
                               [](double peak, QPointF one) { return std::fmax(peak, one.y()); });
    };
    const double ceiling = std::max(10.0, 1.25 * peakOf(trends_.operations));
    const bool scanned = peakOf(trends_.scans) > ceiling / 10;
    operations_.chart->setCeiling(peakOf(trends_.scans) > ceiling ? std::optional(ceiling) : std::nullopt);
    if (scanned) {
        operations_.note->setText(tr("commands a second; scans in grey"));
        operations_.chart->setLines({{tr("Scans"), trends_.scans, Color::Faint}, operations_.chart->lines().front()});
    }
}

} // namespace unread::ui

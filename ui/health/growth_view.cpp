#include "ui/health/growth_view.h"

#include "ops/health/watch/health_watcher.h"
#include "ops/lists/census/census.h"
#include "ui/charts/time_chart.h"
#include "ui/session/census_banner.h"
#include "ui/session/census_runner.h"
#include "ui/session/session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

namespace unread::ui {
namespace {

constexpr std::size_t typesInColor = 6;
/// In days. The last is all that the history keeps.
constexpr std::array growthPeriods{1, 7, 30, 90, 10'000};

Cell changeCell(std::int64_t bytes) {
    return {(bytes > 0 ? "+" : "") + bytesText(bytes), static_cast<double>(bytes),
            bytes == 0 ? Color::Muted : Color::Text};
}

} // namespace

GrowthView::GrowthView(Session& session)
    : session_(session), axis_(new TimeAxis(this)), types_(makeHalf("growthByType", tr("Memory by type"), tr("Type"))),
      schemes_(makeHalf("growthByScheme", tr("Memory by scheme"), tr("Scheme"))),
      view_(named(new StateView(boxed(hbox({{types_.card, 1}, {schemes_.card, 1}}, space::m))), "growth")),
      period_(named(new Segments({tr("24 h"), tr("7 d"), tr("30 d"), tr("90 d"), tr("All")}), "growthPeriod",
                    tr("Period"))),
      export_(makeButton(tr("Export…"), "exportGrowth", ButtonRole::Normal, "export")),
      outcome_(new Banner("growthOutcome")) {
    setLayout(
        vbox({new CensusBanner(session, this), hbox({period_, stretch(), export_}), outcome_, {view_, 1}}, space::m));
    period_->setCurrent(growthPeriods.size() - 1);
    export_->setEnabled(false);
    connect(period_, &Segments::chosen, this, [this] {
        export_->setEnabled(false);
        reload();
    });
    connect(export_, &QPushButton::clicked, this, [this] {
        chooseFileToSave(this, tr("Export the growth"), "growth.csv", [this](const QString& path) { exportTo(path); });
    });
    view_->showLoading(tr("Reading the history…"));
    connect(&session, &Session::censusChanged, this, &GrowthView::reload);
}

GrowthView::Half GrowthView::makeHalf(const QString& name, const QString& title, const QString& noun) {
    auto* chart = named(new TimeChart(Unit::Bytes, axis_), name + "Chart", title);
    chart->setLegendVisible(true);
    auto* model = new RowModel<Part>(
        {{{noun}, [](const Part& part) { return badgeCell(part.name, part.color); }},
         {{tr("Lists"), 100, Qt::AlignRight}, [](const Part& part) { return countCell(part.lists); }},
         {{tr("Memory"), 100, Qt::AlignRight}, [](const Part& part) { return bytesCell(part.bytes.back()); }},
         {{tr("Change"), 100, Qt::AlignRight},
          [](const Part& part) { return changeCell(part.bytes.back() - part.bytes.front()); }}},
        this, [](const Part& part) { return part.name; });
    return {new Card(title, boxed(vbox({{chart, 1}, {new Table(model, name, title), 1}}))), chart, model};
}

void GrowthView::showEvent(QShowEvent* /*event*/) {
    reload();
}

void GrowthView::reload() {
    if (!isVisible()) {
        return;
    }
    const Timestamp from =
        systemTime() - std::chrono::days(growthPeriods.at(static_cast<std::size_t>(period_->current())));
    reading_.start([operations = session_.operations()](const auto&) { return operations.pastCensuses(); },
                   [this, from](Result<std::vector<ops::CensusTotals>> totals) {
                       if (totals.ok()) {
                           shown_ = std::move(totals).value();
                           std::erase_if(shown_, [from](const ops::CensusTotals& one) { return one.time < from; });
                           export_->setEnabled(!shown_.empty());
                           present(shown_);
                       } else {
                           view_->showFailed(tr("The history could not be read"), sentence(totals.error().phrase()),
                                             {tr("Try again"), [this] { reload(); }});
                       }
                   });
}

void GrowthView::exportTo(const QString& path) {
    exporting_.start(
        [censuses = shown_, path](const auto&) {
            ops::exportGrowth(censuses, path);
            return true;
        },
        [this, path](const Result<bool>& written) {
            outcome_->showMessage(written.ok() ? Tone::Good : Tone::Critical,
                                  written.ok() ? tr("Wrote %1.").arg(path) : sentence(written.error().phrase()),
                                  {tr("Dismiss"), [this] { outcome_->hide(); }});
        });
}

void GrowthView::present(const std::vector<ops::CensusTotals>& totals) {
    if (totals.size() < 2) {
        view_->showEmpty("planner", tr("Growth shows from the second census of the period on"),
                         tr("The totals of every census are kept, whether it is taken here or by unreadctl."),
                         {tr("Take a census"), [this] { session_.part<CensusRunner>().scan(); }});
        return;
    }
    std::map<QString, Part> types;
    std::map<QString, Part> schemes;
    for (std::size_t i = 0; i < totals.size(); ++i) {
        for (const ops::CensusShare& share : totals[i].shares) {
            const auto add = [&](std::map<QString, Part>& parts, const QString& name, Color color) {
                Part& part =
                    parts.try_emplace(name, Part{name, color, std::vector<std::int64_t>(totals.size())}).first->second;
                part.bytes[i] += share.bytes;
                part.lists += i + 1 == totals.size() ? share.lists : 0;
            };
            add(types, typeText(share.type), Color::Muted);
            add(schemes, qs(storedSchemeNames(share.scheme)), colorOf(share.scheme));
        }
    }
    const auto biggestFirst = [](const std::map<QString, Part>& parts) {
        std::vector<Part> sorted;
        std::ranges::transform(parts, std::back_inserter(sorted), [](const auto& entry) { return entry.second; });
        std::ranges::stable_sort(sorted, std::greater(), [](const Part& part) { return part.bytes.back(); });
        return sorted;
    };
    std::vector<Part> ranked = biggestFirst(types);
    // A type that was big and has been cleaned up still draws the highest line, so colours go by the peak.
    std::vector<Part*> byPeak;
    std::ranges::transform(ranked, std::back_inserter(byPeak), [](Part& part) { return &part; });
    std::ranges::stable_sort(byPeak, std::greater(), [](const Part* part) { return std::ranges::max(part->bytes); });
    for (std::size_t i = 0; i < std::min(typesInColor, byPeak.size()); ++i) {
        byPeak[i]->color = seriesColor(i);
    }
    axis_->setWindow(totals.front().time, totals.back().time);
    presentHalf(types_, std::move(ranked), totals);
    presentHalf(schemes_, biggestFirst(schemes), totals);
    view_->showContent();
}

void GrowthView::presentHalf(const Half& half, std::vector<Part> parts, const std::vector<ops::CensusTotals>& totals) {
    std::vector<Line> lines;
    for (const Part& part : parts) {
        Line& line = lines.emplace_back(
            Line{part.name, {}, part.color, part.color == Color::Muted ? Line::Look::Background : Line::Look::Solid});
        for (std::size_t i = 0; i < totals.size(); ++i) {
            line.points.append({chartTime(totals[i].time), static_cast<double>(part.bytes[i])});
        }
    }
    const auto sampled = std::ranges::count(totals, true, &ops::CensusTotals::sampled);
    half.card->setNote(tr("%1 censuses since %2").arg(countText(std::ssize(totals)), timeText(totals.front().time)) +
                       (sampled > 0 ? tr(", %1 from a sample").arg(countText(sampled)) : QString()));
    half.chart->setLines(std::move(lines));
    half.model->setRows(std::move(parts));
}

} // namespace unread::ui

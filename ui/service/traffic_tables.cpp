#include "ui/service/traffic_tables.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QStackedWidget>

namespace unread::ui {

TrafficTables::TrafficTables() : Card(tr("Calls")), hosts_(makeHosts()), types_(makeTypes()) {
    auto* tables = new QStackedWidget;
    tables->addWidget(new Table(hosts_, "serviceWriters", tr("Calls by host")));
    tables->addWidget(new Table(types_, "serviceTypes", tr("Calls by type")));
    auto* choice = named(new Segments({tr("By host"), tr("By type")}), "serviceTable", tr("Table"));
    addTool(choice);
    body()->addWidget(tables);
    connect(choice, &Segments::chosen, tables, &QStackedWidget::setCurrentIndex);
}

RowModel<TrafficTables::Row>* TrafficTables::makeModel(Columns first, const Columns& last) {
    const std::array headings{tr("New"), tr("Repeats"), tr("Stale"), tr("Reads"), tr("Retractions"), tr("Failures")};
    for (std::size_t i = 0; i < callFigures.size(); ++i) {
        const auto figure = callFigures.at(i);
        const bool rare = figure == &CallCounts::retracts;
        first.push_back({{headings.at(i), rare ? 100 : 82, Qt::AlignRight, rare}, [figure](const Row& row) {
                             Cell cell = countCell(row.calls ? std::optional((*row.calls).*figure) : std::nullopt);
                             cell.color = cell.number.value_or(0) == 0      ? Color::Muted
                                          : figure == &CallCounts::failures ? Color::Critical
                                                                            : Color::Text;
                             return cell;
                         }});
    }
    first.insert(first.end(), last.begin(), last.end());
    return new RowModel<Row>(std::move(first), this, [](const Row& row) { return ops::displayText(row.host.host); });
}

RowModel<TrafficTables::Row>* TrafficTables::makeHosts() {
    const auto latency = [](double share) {
        return [share](const Row& row) {
            const Stats stats = row.host.stats.value_or(Stats());
            const QString text = qs(ops::formatLatency(stats, share));
            return Cell{text.isEmpty() ? noFigure() : text, stats.latencyMillis(share)};
        };
    };
    const auto running = [](const Row& row) {
        Cell cell = countCell(row.host.running);
        cell.color = row.host.running > 0 ? Color::Text : Color::Warning;
        cell.tip = ops::displayText(row.host.client);
        return cell;
    };
    const auto failures = [](const Row& row) {
        if (!row.host.stats) {
            return Cell{.text = tr("Its calls are not known"), .color = Color::Muted};
        }
        const QString text = qs(words::joined(ops::describeFailures(*row.host.stats), words::comma));
        return Cell{.text = text, .color = Color::Critical, .tip = text};
    };
    return makeModel({{{tr("Host"), 150}, [](const Row& row) { return Cell{ops::displayText(row.host.host)}; }},
                      {{tr("Writers"), 72, Qt::AlignRight}, running}},
                     {{{tr("Median"), 78, Qt::AlignRight, true}, latency(0.5)},
                      {{tr("99% in"), 78, Qt::AlignRight}, latency(0.99)},
                      {{tr("How calls failed")}, failures}});
}

RowModel<TrafficTables::Row>* TrafficTables::makeTypes() {
    const auto type = [](const Row& row) {
        return row.host.host.empty() ? Cell{.text = tr("All types at once, and rare ones"), .color = Color::Muted}
                                     : Cell{ops::displayText(row.host.host)};
    };
    const auto wrong = [](const Row& row) {
        if (!row.audited) {
            return countCell(std::nullopt);
        }
        const double share = static_cast<double>(row.audited->wrong()) / static_cast<double>(row.audited->compared);
        return Cell{percentText(share), share, share > 0 ? Color::Critical : Color::Muted};
    };
    return makeModel({{{tr("Type")}, type}}, {{{tr("Wrong badges"), 120, Qt::AlignRight}, wrong}});
}

void TrafficTables::setTraffic(const ops::Traffic& traffic, const std::optional<ops::AuditSummary>& audit) {
    const auto worstFirst = [](std::vector<Row> rows) {
        std::ranges::stable_sort(rows, std::greater(), [](const Row& row) {
            const CallCounts calls = row.calls.value_or(CallCounts());
            return std::pair(calls.failures, calls.writes());
        });
        return rows;
    };
    std::vector<Row> hosts;
    for (const ops::HostTraffic& host : traffic.hosts) {
        hosts.push_back({host, host.stats ? std::optional(host.stats->total()) : std::nullopt});
    }
    std::vector<Row> types;
    for (const auto& [type, calls] : traffic.total().value_or(Stats()).types) {
        const bool audited = audit && audit->byType.contains(type);
        types.push_back({{type}, calls, audited ? std::optional(audit->byType.at(type)) : std::nullopt});
    }
    hosts_->setRows(worstFirst(std::move(hosts)));
    types_->setRows(worstFirst(std::move(types)));
    setNote(qs(words::joined(traffic.gaps(), words::then)));
}

} // namespace unread::ui

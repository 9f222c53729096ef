#include "ops/operations/report/incident.h"

#include "ops/lists/census/census_query.h"
#include "ops/operations/report/memory_chart.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <ranges>

namespace unread::ops {
namespace {

constexpr auto memoryHeadingText = WORDING("memoryHeading", "Memory");
constexpr auto asOfText = WORDING("asOf", "As of %1.");
constexpr auto timeColumnText = WORDING("timeColumn", "Time");
constexpr auto severityColumnText = WORDING("severityColumn", "Severity");
constexpr auto whatColumnText = WORDING("whatColumn", "What");

constexpr std::size_t usersInReport = 20;

constexpr std::string_view pageHead = R"(<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --text: #1c2330; --muted: #5d6879; --line: #dde1e8; --accent: #2563eb;
  --warning: #a35f00; --critical: #c62f3b; --cleared: #1a7f4b }
@media (prefers-color-scheme: dark) { :root { --text: #e4e8ef; --muted: #98a3b5; --line: #333a47; --accent: #6ea0ff;
  --warning: #e5ae4d; --critical: #f2777f; --cleared: #58c48a } }
body { font: 14px/1.5 Inter, system-ui, sans-serif; color: var(--text); max-width: 1000px; margin: 32px auto; padding: 0 24px }
h1 { margin: 0; font-size: 24px } h2 { margin: 32px 0 4px; font-size: 17px } p { margin: 4px 0 8px; color: var(--muted) }
table { border-collapse: collapse; width: 100% } tr, figure { break-inside: avoid }
th, td { text-align: left; vertical-align: top; padding: 6px 16px 6px 0; border-bottom: 1px solid var(--line) }
th { font-size: 12px; color: var(--muted) } td { overflow-wrap: anywhere }
td:not(:first-child) { min-width: 4em } small { display: block; color: var(--muted) }
.short, .figure, .info, .warning, .critical, .cleared { white-space: nowrap } .figure { text-align: right }
.warning { color: var(--warning) } .critical { color: var(--critical); font-weight: 600 } .cleared { color: var(--cleared) }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(380px, 1fr)); gap: 12px }
figure { margin: 0; padding: 10px 12px; border: 1px solid var(--line); border-radius: 8px }
figcaption span { float: right; color: var(--muted); font-size: 12px }
path { fill: none; stroke-linejoin: round } text { font-size: 10px; fill: var(--muted) }
.end { text-anchor: end } .middle { text-anchor: middle } .grid { stroke: var(--line) }
.used { stroke: var(--accent); stroke-width: 2; stroke-linecap: round }
.limit { stroke: var(--critical); stroke-dasharray: 4 3 } .job { stroke: var(--muted); stroke-dasharray: 1 2 }
</style>
)";

Phrase plain(std::string_view bytes) {
    return Phrase::verbatim(printable(bytes));
}

Phrase clockTime(Timestamp time) {
    return plain(formatTime(time).substr(0, 19).replace(10, 1, " "));
}

struct PageCell {
    Phrase text{};
    std::string_view style{};
    std::vector<Phrase> details{};
};
using PageRow = std::vector<PageCell>;

PageCell figureCell(std::string_view figure) {
    return {plain(figure), "figure"};
}

PageCell severityCell(Severity severity) {
    constexpr std::array names{WORDING("infoSeverity", "note"), WORDING("warningSeverity", "warning"),
                               WORDING("criticalSeverity", "critical")};
    return {names.at(static_cast<std::size_t>(severity)), severityNames(severity)};
}

/// All text goes in through `element`, which escapes it.
class IncidentPage {
public:
    IncidentPage(const Incident& incident, const Phrase::Language& language)
        : incident_(incident), language_(language) {}

    [[nodiscard]] std::string whole() const {
        const Phrase title = WORDING("reportTitle", "Report on %1")(printable(incident_.fleetName));
        std::string html =
            "<!doctype html>\n<html lang=\"" + WORDING("reportLanguage", "en")().in(language_) + "\">\n" +
            std::string(pageHead) + element("title", title) + element("h1", title) +
            element("p", WORDING("reportSpan", "From %1 to %2, in UTC. Written by %3.")(
                             clockTime(incident_.from), clockTime(incident_.to), plain(incident_.author)));
        for (const Phrase& gap : incident_.gaps) {
            html += element("p", gap);
        }
        return html + memory() + service() + jobs() + alerts() + findings() + users() + "</html>\n";
    }

private:
    [[nodiscard]] std::string element(const std::string& tag, const Phrase& text, std::string_view style = {},
                                      const std::string& more = {}) const {
        return "<" + tag + (style.empty() ? "" : " class=\"" + std::string(style) + '"') + ">" +
               QString::fromStdString(text.in(language_)).toHtmlEscaped().toStdString() + more + "</" + tag + ">\n";
    }

    [[nodiscard]] std::string table(const std::vector<Phrase>& headings, const std::vector<PageRow>& rows,
                                    const Phrase& ifEmpty) const {
        if (rows.empty()) {
            return element("p", ifEmpty);
        }
        std::string html = "<table><tr>";
        for (std::size_t i = 0; i < headings.size(); ++i) {
            html += element("th", headings[i], rows.front()[i].style == "figure" ? "figure" : "short");
        }
        for (const PageRow& row : rows) {
            html += "</tr><tr>";
            for (const PageCell& cell : row) {
                std::string details;
                for (const Phrase& detail : cell.details) {
                    details += detail.empty() ? "" : element("small", detail);
                }
                html += element("td", cell.text, cell.style, details);
            }
        }
        return html + "</tr></table>\n";
    }

    /// The fullest come first.
    [[nodiscard]] std::string memory() const {
        std::multimap<std::pair<double, std::int64_t>, std::string, std::greater<>> charts;
        for (const auto& [address, all] : incident_.memory.points) {
            auto measured =
                all | std::views::filter([](const HistoryPoint& point) { return point.usedBytes.has_value(); });
            if (measured.empty()) {
                continue;
            }
            const auto share = [](const HistoryPoint& point) {
                return point.maxBytes
                           ? static_cast<double>(point.usedBytes.value_or(0)) / static_cast<double>(*point.maxBytes)
                           : 0;
            };
            const auto usage = [&](const HistoryPoint& point) {
                const Phrase bytes = plain(formatBytes(point.usedBytes.value_or(0)));
                return point.maxBytes ? WORDING("shareOfLimit", "%1 (%2)")(bytes, formatPercent(share(point), 0))
                                      : bytes;
            };
            const HistoryPoint& peak = *std::ranges::max_element(measured, {}, &HistoryPoint::usedBytes);
            charts.emplace(std::pair(share(peak), peak.usedBytes.value_or(0)),
                           "<figure>" +
                               element("figcaption", plain(address), {},
                                       element("span", WORDING("peakAndLast", "peak %1, last %2")(
                                                           usage(peak), usage(measured.back())))) +
                               memoryChart(incident_, all) + "</figure>\n");
        }
        std::string html =
            element("h2", memoryHeadingText) +
            element("p", charts.empty()
                             ? WORDING("noHistory", "This computer did not watch the fleet in this time. History is "
                                                    "kept by the console and by unreadctl watch, while they run.")
                             : WORDING("chartKey", "The dashed line is maxmemory, and each numbered line the start of "
                                                   "a job. A gap is a time in which this computer did not watch.")) +
            "<div class=\"charts\">";
        for (const auto& [rank, chart] : charts) {
            html += chart;
        }
        return html + "</div>\n";
    }

    [[nodiscard]] std::string service() const {
        std::vector<Phrase> lines = incident_.traffic.gaps();
        std::ranges::for_each(incident_.traffic.surges(),
                              [&](const Surge& surge) { lines.push_back(surge.describe()); });
        const std::optional<AuditSummary>& audit = incident_.audit;
        lines.insert(
            lines.begin(),
            audit ? WORDING("auditInReport", "At %1, an audit of %2 found %3 of the badges right.")(
                        clockTime(audit->time), words::userCount(audit->users), formatPercent(1 - audit->wrongShare))
                  : words::fullStop(words::badgesUnchecked()));
        std::string html = element("h2", WORDING("serviceHeading", "Service"));
        std::ranges::for_each(lines, [&](const Phrase& line) { html += element("p", line); });
        std::vector<PageRow> rows;
        for (const HostTraffic& host : incident_.traffic.hosts) {
            const Stats stats = host.stats.value_or(Stats());
            PageRow& row = rows.emplace_back(PageRow{{plain(host.host), {}, describeFailures(stats)}});
            for (const auto figure : callFigures) {
                row.push_back(figureCell(host.stats ? formatCount(stats.total().*figure) : "?"));
            }
            row.push_back(figureCell(formatLatency(stats, 0.99)));
        }
        return html +
               table({WORDING("hostColumn", "Host"), WORDING("newColumn", "New"), WORDING("repeatsColumn", "Repeats"),
                      WORDING("staleColumn", "Stale"), WORDING("readsColumn", "Reads"),
                      WORDING("retractsColumn", "Retractions"), WORDING("failuresColumn", "Failures"), plain("p99")},
                     rows, WORDING("noWritersSeen", "This computer saw no writer in this time."));
    }

    [[nodiscard]] std::string jobs() const {
        std::vector<PageRow> rows;
        for (const JobSummary& job : incident_.jobs) {
            const JobTotals& totals = job.totals();
            const Phrase state = totals.failed > 0 ? WORDING("someFailed", "%1, %2 failed")(describe(job.state),
                                                                                            formatCount(totals.failed))
                                                   : describe(job.state);
            rows.push_back({figureCell(std::to_string(rows.size() + 1)),
                            {clockTime(job.started), "short"},
                            {job.title, {}, {job.remark}},
                            {plain(job.who)},
                            {plain(job.reason)},
                            {state, "short"},
                            {totals.matched > 0 ? countOf(job.subject, totals.changed) : Phrase(), "figure"},
                            figureCell(totals.matched > 0 ? formatBytes(totals.bytesFreed) : "")});
        }
        return element("h2", WORDING("jobsHeading", "Jobs")) + table({{},
                                                                      timeColumnText,
                                                                      whatColumnText,
                                                                      WORDING("whoColumn", "Who"),
                                                                      WORDING("whyColumn", "Why"),
                                                                      WORDING("outcomeColumn", "Outcome"),
                                                                      WORDING("changedColumn", "Changed"),
                                                                      WORDING("freedColumn", "Freed")},
                                                                     rows,
                                                                     WORDING("noJobs", "No job ran in this time."));
    }

    [[nodiscard]] std::string alerts() const {
        std::vector<PageRow> rows;
        for (const WatchEvent& event : incident_.events) {
            rows.push_back({{clockTime(event.time), "short"},
                            event.kind == EventKind::Cleared
                                ? PageCell{WORDING("clearedSeverity", "cleared"), "cleared"}
                                : severityCell(event.severity),
                            {event.message}});
        }
        return element("h2", WORDING("alertsHeading", "Alerts")) +
               (rows.size() == Incident::mostEvents
                    ? element("p", WORDING("moreEvents", "Only the last %1 are shown.")(rows.size()))
                    : "") +
               table({timeColumnText, severityColumnText, whatColumnText}, rows,
                     WORDING("noAlerts", "This computer saw no alert in this time."));
    }

    [[nodiscard]] std::string findings() const {
        std::vector<PageRow> rows;
        for (const auto& [check, concern] : incident_.diagnosis.findings) {
            rows.push_back({severityCell(concern.severity), {concern.message, {}, concern.evidence}});
            rows.back().back().details.push_back(concern.silence ? concern.silence->describe() : concern.remedy);
        }
        return element("h2", WORDING("findingsHeading", "Findings")) +
               element("p", asOfText(clockTime(incident_.diagnosis.time))) +
               table({severityColumnText, whatColumnText}, rows, WORDING("noFindings", "The checks found nothing."));
    }

    [[nodiscard]] std::string users() const {
        if (!incident_.census) {
            return {};
        }
        const Census& census = *incident_.census;
        std::vector<PageRow> rows;
        for (const UserTotal& total : biggestUsers(census, {}, usersInReport)) {
            rows.push_back({{plain(total.user)},
                            figureCell(formatBytes(total.share.bytes)),
                            figureCell(formatCount(total.share.lists)),
                            {words::comma(printable(total.biggestType), formatBytes(total.biggestBytes))},
                            {plain(total.instance)}});
        }
        return element("h2", WORDING("usersHeading", "Biggest users")) +
               element("p", (census.complete()
                                 ? asOfText
                                 : WORDING("usersSampled",
                                           "As of %1, from only some of the lists, so bigger users may be missing."))(
                                clockTime(census.takenAt))) +
               table({WORDING("userColumn", "User"), memoryHeadingText, WORDING("listsColumn", "Lists"),
                      WORDING("biggestColumn", "Biggest list"), WORDING("instanceColumn", "Instance")},
                     rows, WORDING("noListsFound", "No lists were found."));
    }

    const Incident& incident_;
    const Phrase::Language& language_;
};

} // namespace

std::string incidentPage(const Incident& incident, const Phrase::Language& language) {
    return IncidentPage(incident, language).whole();
}

} // namespace unread::ops

#include "ops/operations/report/memory_chart.h"

#include "ops/support/format.h"

#include <QDateTime>
#include <QRectF>

#include <cmath>

namespace unread::ops {
namespace {

constexpr QRectF plotBox(62, 18, 390, 122);

/// A step of 1, 2 or 5 times a power of ten, in a binary unit, that divides `top` into at most four.
double byteStep(double top) {
    const double unit = std::pow(1024, std::floor(std::log(top / 4) / std::log(1024)));
    const double decade = std::pow(10, std::floor(std::log10(top / 4 / unit))) * unit;
    const std::array steps{decade, 2 * decade, 5 * decade, 10 * decade};
    return *std::ranges::lower_bound(steps, top / 4);
}

Millis timeStep(Millis span) {
    constexpr std::array minutes{1, 2, 5, 10, 15, 30, 60, 120, 360, 720, 1440, 2880, 10080};
    const auto fits = [&](int step) { return span / std::chrono::minutes(step) <= 5; };
    return std::chrono::minutes(*std::find_if(minutes.begin(), minutes.end() - 1, fits));
}

QString svgText(double x, double y, const char* style, const QString& text) {
    return QString(R"(<text x="%1" y="%2" class="%3">%4</text>)").arg(x, 0, 'f', 1).arg(y, 0, 'f', 1).arg(style, text);
}

QString svgLine(QPointF from, QPointF to, const char* style) {
    return QString(R"(<path d="M%1 %2L%3 %4" class="%5"/>)")
        .arg(from.x(), 0, 'f', 1)
        .arg(from.y(), 0, 'f', 1)
        .arg(to.x(), 0, 'f', 1)
        .arg(to.y(), 0, 'f', 1)
        .arg(style);
}

} // namespace

std::string memoryChart(const Incident& incident, std::span<const HistoryPoint> points) {
    double top = 4096;
    for (const HistoryPoint& point : points) {
        top = std::max(
            {top, static_cast<double>(point.usedBytes.value_or(0)), static_cast<double>(point.maxBytes.value_or(0))});
    }
    const double step = byteStep(top);
    const int steps = static_cast<int>(std::ceil(top / step));
    const auto y = [&](double bytes) { return plotBox.bottom() - plotBox.height() * bytes / (step * steps); };
    const auto x = [&](Timestamp time) {
        const double share = std::chrono::duration<double>(time - incident.from) / (incident.to - incident.from);
        return plotBox.left() + plotBox.width() * std::clamp(share, 0.0, 1.0);
    };

    QString svg = R"(<svg viewBox="0 0 470 160" role="img">)";
    for (int i = 0; i <= steps; ++i) {
        svg += svgLine({plotBox.left(), y(i * step)}, {plotBox.right(), y(i * step)}, "grid") +
               svgText(plotBox.left() - 6, y(i * step) + 3, "end",
                       QString::fromStdString(formatBytes(std::llround(i * step))));
    }
    const Millis tick = timeStep(incident.to - incident.from);
    for (Timestamp time{(incident.from.time_since_epoch() / tick + 1) * tick}; time <= incident.to; time += tick) {
        const QDateTime utc = QDateTime::fromMSecsSinceEpoch(unixMillis(time)).toUTC();
        svg += svgText(x(time), plotBox.bottom() + 14, "middle",
                       utc.toString(utc.time() == QTime(0, 0) ? "MM-dd" : "HH:mm"));
    }
    double taken = 0;
    for (std::size_t i = 0; i < incident.jobs.size(); ++i) {
        const double at = x(incident.jobs[i].started);
        svg += svgLine({at, plotBox.top() - 2}, {at, plotBox.bottom()}, "job");
        if (at > taken) {
            svg += svgText(at, plotBox.top() - 6, "middle", QString::number(i + 1));
            taken = at + 12;
        }
    }
    for (const auto& [figure, style] :
         {std::pair(&HistoryPoint::maxBytes, "limit"), std::pair(&HistoryPoint::usedBytes, "used")}) {
        QString path;
        bool drawing = false;
        for (const HistoryPoint& point : points) {
            const auto bytes = point.*figure;
            if (bytes) {
                // A line of no length after each move shows a lone point as a dot.
                path += QString(drawing && !point.afterGap ? "L%1 %2" : "M%1 %2h0")
                            .arg(x(point.time), 0, 'f', 1)
                            .arg(y(static_cast<double>(*bytes)), 0, 'f', 1);
            }
            drawing = bytes.has_value();
        }
        svg += QString(R"(<path d="%1" class="%2"/>)").arg(path, style);
    }
    return svg.toStdString() + "</svg>";
}

} // namespace unread::ops

#include "ui/fleet/instance_tile.h"

#include "ui/charts/line_chart.h"
#include "ui/fleet/instance_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/label.h"
#include "ui/widgets/text.h"
#include "ui/widgets/usage_bar.h"

#include <QPainter>

#include <cmath>

namespace unread::ui {
namespace {

constexpr int trendBuckets = 16;
constexpr int tileLine = 16;
/// A trend's box spans at least this share of the memory in use, so that noise stays flat.
constexpr double leastTrendSpan = 0.08;

} // namespace

InstanceTile::InstanceTile(QWidget* parent) : QAbstractButton(parent) {
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

InstanceTile::Face InstanceTile::faceOf(const ops::InstanceStatus& instance, const ops::FillForecast& forecast) {
    Face face{.name = InstanceText::shortName(instance),
              .tag = instance.role == redis::Role::Primary ? QString() : tr("replica"),
              .module = instance.module.value_or(ops::ModuleState::Missing),
              .measured = instance.usedBytes.has_value()};
    if (!face.measured) {
        face.figure = InstanceText::state(instance);
        if (instance.problem) {
            face.detail = instance.state == ops::InstanceState::Up
                              ? tr("INFO is denied")
                              : qs(withoutAddress(instance.problem->phrase(), instance.address));
        }
        face.shortDetail = face.detail;
        return face;
    }
    const auto ratio = instance.usedRatio();
    face.figure = ratio ? percentText(ratio, 0) : bytesText(instance.usedBytes);
    face.permille = ratio ? std::optional(static_cast<int>(std::lround(std::min(*ratio, 1.0) * 1000))) : std::nullopt;
    face.detail = ratio ? InstanceText::memory(instance) : tr("no memory limit");
    face.shortDetail = bytesText(instance.usedBytes);
    if (instance.state == ops::InstanceState::WritesRefused) {
        face.outlook = face.shortDetail = tr("refusing writes");
        face.outlookTone = Tone::Critical;
    } else if (ratio && forecast.prospect != ops::Prospect::TooLittleData) {
        face.outlook = qs(forecast.describe());
        face.outlookTone = toneOf(forecast);
    }
    return face;
}

void InstanceTile::setStatus(const ops::InstanceStatus& instance, const ops::FillForecast& forecast, Tone tone,
                             bool fullest) {
    Face face = faceOf(instance, forecast);
    face.tone = tone;
    if (fullest) {
        face.tag = tr("fullest");
        face.fullest = true;
    }
    if (std::exchange(face_, face) == face) {
        return;
    }
    const QString address = ops::displayText(instance.address);
    QStringList facts{InstanceText::role(instance), face.figure,
                      instance.problem ? InstanceText::trouble(instance) : face.detail, face.outlook,
                      InstanceText::module(instance)};
    facts.removeAll(QString());
    setObjectName("tile " + address);
    setAccessibleName(address);
    setAccessibleDescription(facts.join(", "));
    setToolTip(plainTip(address + '\n' + facts.join('\n')));
    update();
}

void InstanceTile::setTrend(const QList<QPointF>& memory) {
    trend_.clear();
    if (!memory.isEmpty()) {
        trend_ = thinnedRuns(memory, memory.front().x(), memory.back().x(), trendBuckets);
    }
    update();
}

void InstanceTile::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Color ink = colorOf(face_.tone);
    const QRectF outline = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(rgb(Color::Surface));
    painter.drawRoundedRect(outline, space::s, space::s);
    painter.setPen(hasFocus() || underMouse() ? rgb(Color::Accent) : alarming() ? wash(ink, 0.6F) : rgb(Color::Border));
    painter.setBrush(alarming() ? wash(ink, 0.08F) : Qt::transparent);
    painter.drawRoundedRect(outline, space::s, space::s);

    const bool roomy = height() >= roomyHeight;
    const int rim = roomy ? space::s + 2 : space::xs + 1;
    const QRectF inner = QRectF(rect()).adjusted(space::s + 2, rim, -space::s - 2, -rim);
    QRectF head(inner.topLeft(), QSizeF(inner.width(), tileLine));
    const Color figureInk = alarming() ? ink : face_.measured ? Color::Text : Color::Muted;
    QRectF trendBox;
    if (roomy) {
        const QRectF middle(inner.left(), head.bottom() + space::xs, inner.width(), 28);
        const TextStyle style = face_.measured ? TextStyle::Figure : TextStyle::Heading;
        paintText(painter, middle, face_.figure, style, figureInk);
        trendBox = middle.adjusted(std::max(textWidth(face_.figure, style) + space::m, 64), 2, 0, -2);
    } else {
        paintText(painter, head, face_.figure, TextStyle::Strong, figureInk, Qt::AlignRight);
        head.adjust(0, 0, -textWidth(face_.figure, TextStyle::Strong) - space::xs, 0);
    }
    if (alarming()) {
        ui::icon(face_.tone).paint(&painter, QRectF(head.right() - 14, head.top() + 1, 14, 14).toRect());
        head.adjust(0, 0, -tileLine, 0);
    }
    paintText(painter, head, face_.name, TextStyle::Strong, Color::Text);
    head.adjust(textWidth(face_.name, TextStyle::Strong) + space::xs, 1, 0, 1);
    if (face_.module != ops::ModuleState::Missing) {
        ui::icon("module", face_.module == ops::ModuleState::Loaded ? Color::Text : Color::Faint)
            .paint(&painter, QRectF(head.left() - 1, head.top(), 14, 14).toRect());
        head.adjust(tileLine, 0, 0, 0);
    }
    paintText(painter, head, face_.tag, TextStyle::Caption, face_.fullest ? Color::Accent : Color::Muted);
    if (face_.measured) {
        const int tagWidth = textWidth(face_.tag, TextStyle::Caption) + space::xs;
        paintTrend(painter, roomy ? trendBox : head.adjusted(tagWidth, 1, -space::xs, -3));
    }
    paintFoot(painter, inner);
}

void InstanceTile::paintFoot(QPainter& painter, const QRectF& inner) const {
    QRectF foot(inner.left(), inner.bottom() - 14, inner.width(), 14);
    if (face_.permille) {
        const int lift = height() >= roomyHeight ? space::m : space::s + 1;
        paintUsageBar(painter, {inner.left(), foot.top() - lift, inner.width(), 6}, *face_.permille / 1000.0,
                      colorOf(face_.tone));
    }
    if (!face_.outlook.isEmpty()) {
        paintText(painter, foot, face_.outlook, TextStyle::Caption, colorOf(face_.outlookTone), Qt::AlignRight);
        foot.adjust(0, 0, -textWidth(face_.outlook, TextStyle::Caption) - space::xs, 0);
    }
    const bool fits = textWidth(face_.detail, TextStyle::Caption) <= foot.width();
    paintText(painter, foot, fits ? face_.detail : face_.shortDetail, TextStyle::Caption, Color::Muted);
}

void InstanceTile::paintTrend(QPainter& painter, const QRectF& box) const {
    QPolygonF all;
    for (const QList<QPointF>& run : trend_) {
        all += run;
    }
    const QRectF bounds = all.boundingRect();
    if (bounds.width() <= 0 || box.width() < space::l) {
        return;
    }
    const double span = std::max({bounds.height(), bounds.bottom() * leastTrendSpan, 1.0});
    painter.setPen(QPen(rgb(alarming() ? colorOf(face_.tone) : Color::Series1), 1.25));
    for (QList<QPointF> run : trend_) {
        for (QPointF& point : run) {
            point = {box.left() + (point.x() - bounds.left()) / bounds.width() * box.width(),
                     box.center().y() - (point.y() - bounds.center().y()) / span * box.height()};
        }
        painter.drawPolyline(run);
    }
}

} // namespace unread::ui

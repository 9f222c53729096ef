#pragma once

#include "ops/fleet/status/status.h"
#include "ops/health/forecast/forecast.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>

namespace unread::ui {

/// One instance at a glance: its share of maxmemory, its trend and its time to full, or what is wrong with it.
/// Its object name is "tile " and its address.
class InstanceTile : public QAbstractButton {
    Q_OBJECT

public:
    static constexpr int narrowest = 170;
    static constexpr int compactHeight = 52;
    static constexpr int roomyHeight = 100;

    explicit InstanceTile(QWidget* parent);

    void setStatus(const ops::InstanceStatus& instance, const ops::FillForecast& forecast, Tone tone, bool fullest);
    void setTrend(const QList<QPointF>& memory);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// All that is drawn but the trend. A tile is painted again only when this differs.
    struct Face {
        QString name{};
        QString tag{};
        QString figure{};
        QString detail{};
        QString shortDetail{};
        QString outlook{};
        std::optional<int> permille{};
        Tone tone = Tone::Neutral;
        Tone outlookTone = Tone::Neutral;
        ops::ModuleState module = ops::ModuleState::Missing;
        bool measured = false;
        bool fullest = false;

        bool operator==(const Face&) const = default;
    };

    [[nodiscard]] static Face faceOf(const ops::InstanceStatus& instance, const ops::FillForecast& forecast);
    [[nodiscard]] bool alarming() const { return face_.tone >= Tone::Warning; }
    void paintTrend(QPainter& painter, const QRectF& box) const;
    void paintFoot(QPainter& painter, const QRectF& inner) const;

    Face face_;
    std::vector<QList<QPointF>> trend_;
};

} // namespace unread::ui

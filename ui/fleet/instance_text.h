#pragma once

#include "ops/fleet/status/status.h"
#include "ops/health/forecast/forecast.h"
#include "ui/session/session.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>

namespace unread::ui {

/// How the Fleet page words an instance.
struct InstanceText {
    Q_DECLARE_TR_FUNCTIONS(InstanceText)

public:
    /// Its address less its host: ":6379".
    [[nodiscard]] static QString shortName(const ops::InstanceStatus& instance);
    /// "Down", "Not answering".
    [[nodiscard]] static QString state(const ops::InstanceStatus& instance);
    /// "Primary", "Replica of 10.0.0.1:6379", with the store if it is the counters'.
    [[nodiscard]] static QString role(const ops::InstanceStatus& instance);
    /// What is wrong and what to do, or why figures are missing. Empty if all is well.
    [[nodiscard]] static QString trouble(const ops::InstanceStatus& instance);
    /// Whether it has loaded unread.so. Empty if not.
    [[nodiscard]] static QString module(const ops::InstanceStatus& instance);
    /// "2.1 MiB of 4.0 MiB".
    [[nodiscard]] static QString memory(const ops::InstanceStatus& instance);
};

/// The worse of its state and its memory.
[[nodiscard]] Tone toneOf(const ops::InstanceStatus& instance, const Session& session);
[[nodiscard]] Tone toneOf(const ops::FillForecast& forecast);

} // namespace unread::ui

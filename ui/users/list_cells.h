#pragma once

#include "ops/lists/census/list_row.h"
#include "ui/widgets/table_model.h"

#include <QCoreApplication>

namespace unread::ui {

/// How tables show a list.
struct ListCells {
    Q_DECLARE_TR_FUNCTIONS(ListCells)

public:
    [[nodiscard]] static Cell badge(const ops::ListRow& list, const Settings& settings);
    [[nodiscard]] static Cell unread(const ops::ListRow& list, const Settings& settings);
    /// The time since its last message.
    [[nodiscard]] static Cell idle(const ops::ListRow& list, const Settings& settings);
    [[nodiscard]] static Cell scheme(const ops::ListRow& list);
    [[nodiscard]] static Cell fill(const ops::ListRow& list, const Settings& settings);
    [[nodiscard]] static Cell bytes(const ops::ListRow& list);
    [[nodiscard]] static Cell lifetime(const ops::ListRow& list);
    [[nodiscard]] static Cell instance(const ops::ListRow& list);
};

/// Neutral unless the filter is overfull and that can show: a badge that has reached the cap reads the same either way.
[[nodiscard]] Tone fillTone(double fill, const BloomGeometry& geometry, bool atCap);
/// For bars: the colour of filters, unless the tone is an alarm.
[[nodiscard]] Color fillColor(Tone tone);

} // namespace unread::ui

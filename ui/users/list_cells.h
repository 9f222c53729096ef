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
    [[nodiscard]] static Cell scheme(const ops::ListRow& list);
    [[nodiscard]] static Cell fill(const ops::ListRow& list, const BloomGeometry& geometry);
    [[nodiscard]] static Cell bytes(const ops::ListRow& list);
    [[nodiscard]] static Cell lifetime(const ops::ListRow& list);
    [[nodiscard]] static Cell instance(const ops::ListRow& list);
};

/// By the chance that a filter so full misses a message: a warning from 1 in 100, and critical from 1 in 10.
[[nodiscard]] Tone fillTone(double fill, const BloomGeometry& geometry);
/// For bars: the colour of filters, unless the tone is an alarm.
[[nodiscard]] Color fillColor(double fill, const BloomGeometry& geometry);

} // namespace unread::ui

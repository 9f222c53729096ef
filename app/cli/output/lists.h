#pragma once

#include "ops/lists/census/list_row.h"

#include <QJsonArray>

namespace unread::cli {

[[nodiscard]] QJsonArray listsJson(std::span<const ops::ListRow> lists, const Settings& settings);
[[nodiscard]] std::string listsTable(std::span<const ops::ListRow> lists, const Settings& settings);

} // namespace unread::cli

#pragma once

#include "ops/lists/planner/planner.h"

#include <QJsonObject>

namespace unread::cli {

[[nodiscard]] QJsonObject planJson(const ops::Plan& plan);
[[nodiscard]] std::string planText(const ops::Plan& plan);

} // namespace unread::cli

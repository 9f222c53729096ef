#pragma once

#include <QJsonObject>

#include <string_view>

namespace unread::cli {

/// These write to standard output at once, and throw Storage if that fails.
void writeText(std::string_view text);
/// One line.
void writeJson(const QJsonObject& json);

/// These write one line to standard error, from the main thread. A warning is not repeated.
void warn(std::string_view message);
void complain(std::string_view message);

} // namespace unread::cli

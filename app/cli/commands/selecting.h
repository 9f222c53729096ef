#pragma once

#include "cli/frame/command.h"
#include "ops/lists/census/selection.h"

namespace unread::cli {

/// `--type`, `--scheme`, `--min-size`, `--min-fill`, `--idle` and `--instance`.
[[nodiscard]] Parameters conditionParameters();
/// Those, after `--all`, `--user` and `--users-from`.
[[nodiscard]] Parameters selectionParameters();

/// "set, set-counter, bloom, packed or timed".
[[nodiscard]] std::string schemeChoices();

enum class IfNothingSelected : std::uint8_t { Refuse, TakeAll };

[[nodiscard]] ops::Selection readSelection(Session& session, const Arguments& arguments, IfNothingSelected fallback);

} // namespace unread::cli

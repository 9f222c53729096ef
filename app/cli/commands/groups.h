#pragma once

#include "cli/frame/command.h"

namespace unread::cli {

// Each group of commands is one file. `main.cpp` has their order.

[[nodiscard]] CommandGroup fleetCommands();
[[nodiscard]] CommandGroup instanceCommands();
[[nodiscard]] CommandGroup settingsCommands();
[[nodiscard]] CommandGroup userCommands();
[[nodiscard]] CommandGroup changeCommands();
[[nodiscard]] CommandGroup moveCommands();
[[nodiscard]] CommandGroup schemeCommands();
[[nodiscard]] CommandGroup journalCommands();
[[nodiscard]] CommandGroup replayCommands();
[[nodiscard]] CommandGroup serviceCommands();
[[nodiscard]] CommandGroup healthCommands();
[[nodiscard]] CommandGroup keyCommands();
[[nodiscard]] CommandGroup demoCommands();

/// One of the user's commands.
[[nodiscard]] Command explainCommand();

} // namespace unread::cli

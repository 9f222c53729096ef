#pragma once

#include "cli/frame/command.h"

#include <span>

namespace unread::cli {

struct Invocation {
    const Command* command = nullptr; ///< Null if the help or the version was asked for.
    Arguments arguments{};
    std::string answer{}; ///< That help or version.
};

/// Throws InvalidInput for bad usage. The message never repeats a value, since it might be a misplaced password.
[[nodiscard]] Invocation parseCommandLine(std::span<const CommandGroup> groups, std::vector<std::string> words);

} // namespace unread::cli

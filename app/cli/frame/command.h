#pragma once

#include "cli/frame/session.h"
#include "cli/output/streams.h"

namespace unread::cli {

/// A command reports bad usage by throwing InvalidInput.
enum class Exit : std::uint8_t { Success = 0, Failure = 1, BadUsage = 2 };

[[nodiscard]] constexpr Exit successIf(bool succeeded) {
    return succeeded ? Exit::Success : Exit::Failure;
}

/// Writes each failure to standard error. It is a success if there are none.
[[nodiscard]] inline Exit exitAfter(const std::vector<Error>& failures) {
    for (const Error& failure : failures) {
        complain(failure.what());
    }
    return successIf(failures.empty());
}

enum class Times : std::uint8_t { Optional, Once, Any, OneOrMore };

/// `{"USER", "help", Times::Once}` is positional, `{"--top N", "help"}` takes a value, `{"--apply", "help"}` is a flag.
struct Parameter {
    std::string usage{};
    std::string help{};
    Times times = Times::Optional;
};
using Parameters = std::vector<Parameter>;

[[nodiscard]] inline Parameters operator+(Parameters first, const Parameters& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

struct Command {
    std::string name{}; ///< "status", or "keys search" after a command "keys" that has no `run`.
    std::string help{};
    Parameters parameters{};
    Exit (*run)(Session& session, const Arguments& arguments) = nullptr;
};

/// The commands that the help lists under one heading.
struct CommandGroup {
    std::string heading{};
    std::vector<Command> commands{};
};

} // namespace unread::cli

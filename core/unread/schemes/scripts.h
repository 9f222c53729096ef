#pragma once

#include "redis/command.h"

namespace unread {

/// The scripts in `lua/`, with their includes resolved.
struct Scripts {
    redis::Script record;
    redis::Script count;
    redis::Script contains;
    redis::Script read;
    redis::Script save;
    redis::Script change;
    redis::Script restore;
    redis::Script choose;
    redis::Script lease;
    redis::Script announce;
    redis::Script identify;
    redis::Script retract;
    redis::Script counts;
    redis::Script contents;
    redis::Script mirror;
    redis::Script mirrorCheck; ///< The same script, for calls that only compare.
    redis::Script jobLog;
    redis::Script keepRecord;
    redis::Script checkRecord; ///< The same script, for calls that only look.
    redis::Script types;       ///< What it writes is safe to write again, so it counts as a read.
    redis::Script scanTypes;
    redis::Script hasKeys;
    redis::Script erase;
    redis::Script rewrite;
    redis::Script hasModule;
};

[[nodiscard]] const Scripts& scripts();

/// The command with which the server module does that script's work for timed lists. Empty if it has none.
[[nodiscard]] std::string_view moduleCommandFor(const redis::Script& script);

} // namespace unread

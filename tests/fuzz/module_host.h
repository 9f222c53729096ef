#pragma once

#include "unread/schemes/clock.h"

#include <map>
#include <vector>

namespace unread::fuzz {

/// Stands in for a server, so that the module can run inside the fuzzer, which then sees the branches that it takes.
struct ModuleHost {
    struct Value {
        std::map<std::string, std::string> fields{};
        std::optional<Timestamp> end{};
        bool isHash = true;

        bool operator==(const Value&) const = default;
    };

    /// Runs one of the module's commands. Aborts unless it gives exactly one whole reply, changes nothing if that is
    /// nil, has only one key open for writing, and leaves only fields that can be read, in keys that end.
    void call(const std::vector<std::string>& words);

    std::map<std::string, Value> keys{};
    Timestamp now{std::chrono::days(20'000)};
};

/// Takes the bytes as steps: calls, sound or not, damage to what is stored, and the passing of time.
void driveModule(std::string_view bytes);

} // namespace unread::fuzz

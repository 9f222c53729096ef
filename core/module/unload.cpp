// A server frees a module's commands as it unloads it, but forgets what still points at them, and then crashes. So the
// module goes only if it can see that nothing does.
#include "module/server.h"

#include <optional>
#include <string>

namespace unread::module {
namespace {

/// The ids of the connections in a CLIENT LIST whose field of that name contains the text.
std::vector<std::string> connectionsWith(const std::string& list, const std::string& field, std::string_view text) {
    std::vector<std::string> ids;
    for (std::size_t at = 0; (at = list.find(' ' + field + '=', at + 1)) != std::string::npos;) {
        const std::string_view rest = std::string_view(list).substr(at + field.size() + 2);
        if (rest.substr(0, rest.find_first_of(" \n")).find(text) != std::string_view::npos) {
            const std::size_t id = list.rfind('\n', at) + 1 + 3; // Each line starts with "id=".
            ids.push_back(list.substr(id, list.find(' ', id) - id));
        }
    }
    return ids;
}

std::optional<const char*> reasonToStay(Context* context, const std::string& connections) {
    const std::string users = ask(context, "ACL", {"LIST"});
    const std::string threads = ask(context, "CONFIG", {"GET", "io-threads"});
    if (!connections.starts_with("id=") || !users.starts_with("user ") || !threads.starts_with("io-threads")) {
        return "It stays loaded, because it cannot run CLIENT LIST, ACL LIST and CONFIG GET. At a shutdown that is "
               "normal.";
    }
    if (users.find(" +ur.") != std::string::npos || users.find(" -ur.") != std::string::npos) {
        return "It stays loaded, because an ACL user names its commands.";
    }
    if (threads != "io-threads\n1\n") {
        return "It stays loaded, because I/O threads may have looked up its commands.";
    }
    if (!connectionsWith(connections, "flags", "b").empty() || !connectionsWith(connections, "flags", "x").empty()) {
        return "It stays loaded while a connection is blocked, paused or in a transaction.";
    }
    return std::nullopt;
}

} // namespace
} // namespace unread::module

// NOLINTNEXTLINE(readability-identifier-naming): the server looks for this name.
extern "C" __attribute__((visibility("default"))) int RedisModule_OnUnload(unread::module::Context* context) noexcept {
    using namespace unread::module;
    const std::string connections = ask(context, "CLIENT", {"LIST"});
    if (const auto reason = reasonToStay(context, connections)) {
        logWarning(context, *reason);
        return 1;
    }
    // Each connection points at its last command.
    for (const std::string& id : connectionsWith(connections, "cmd", "ur.")) {
        ask(context, "CLIENT", {"KILL", "ID", id});
    }
    return 0;
}

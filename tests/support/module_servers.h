#pragma once

#include "support/preloading.h"
#include "support/test_fleet.h"

namespace unread::test {

/// The runtime that a module built with AddressSanitizer needs in its server. Empty in any other build.
[[nodiscard]] QByteArray sanitizerRuntime();

/// Calls `start`, which starts servers that may load the module.
template <class Start>
auto forModule(const Start& start) {
    const Preloading preloading(sanitizerRuntime());
    return start();
}

/// A server's arguments that allow MODULE LOAD and MODULE UNLOAD; and those that also load it at the start.
[[nodiscard]] QStringList allowingModules();
[[nodiscard]] inline QStringList loadingModule() {
    return allowingModules() + QStringList{"--loadmodule", UNREAD_MODULE};
}

[[nodiscard]] inline TestServer serverWithModule(const QStringList& arguments = {}) {
    return forModule([&] { return TestServer(loadingModule() + arguments); });
}

/// How often the server has run that command, in lower case. Redis forgets a module's as it is unloaded.
[[nodiscard]] std::int64_t callsOf(redis::Node& node, std::string_view command);

} // namespace unread::test

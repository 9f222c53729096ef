#pragma once

namespace unread {

/// How the server module names itself.
inline constexpr const char* moduleName = "unread";
/// It rises whenever the scripts come to answer or store anything else, so that no client uses an earlier module.
/// `lua/has_module.lua` asks for it.
inline constexpr int moduleVersion = 1;

} // namespace unread

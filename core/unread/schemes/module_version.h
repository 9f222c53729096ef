#pragma once

namespace unread {

/// How the server module names itself.
inline constexpr const char* moduleName = "unread";
/// It rises whenever the scripts come to answer or store anything else, so that no client uses an earlier module.
/// `lua/has_module.lua` asks for it. A client may call before it has asked again, so each later version must also give
/// its calls a form that the others decline.
inline constexpr int moduleVersion = 1;

} // namespace unread

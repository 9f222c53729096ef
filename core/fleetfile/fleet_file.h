#pragma once

#include "fleetfile/fleet_spec.h"

#include <filesystem>

namespace unread {

inline constexpr std::int64_t fleetFileVersion = 1;

/// Reads a fleet file, and the passwords that it takes from the environment. Errors name the file and the line.
[[nodiscard]] FleetSpec loadFleetFile(const std::filesystem::path& path);

/// Reads a fleet file and no passwords, as for listing or editing it.
[[nodiscard]] FleetSpec peekFleetFile(const std::filesystem::path& path);

/// The same from text. `path` names it in errors, and relative paths in it start from its folder.
[[nodiscard]] FleetSpec parseFleetFile(std::string_view text, const std::filesystem::path& path);

/// One of the SharedSettings as a fleet file would have it, such as `retention = "30d"`.
[[nodiscard]] std::string formatSetting(Setting setting, std::string_view text);

/// The text of a fleet file that reads back as `spec`, less every password.
[[nodiscard]] std::string formatFleetFile(const FleetSpec& spec);

} // namespace unread

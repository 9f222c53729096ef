#pragma once

#include "ops/operations/open_move.h"

// What a service needs in order to follow a move.
namespace unread::ops {

enum class ServiceLanguage : std::uint8_t { Python, Java, Cpp };

/// The code that makes a Moving from old.toml and new.toml. With `ownCode`, it wraps the service's code instead of a
/// client of the old fleet.
[[nodiscard]] std::string_view movingCode(ServiceLanguage language, bool ownCode);

/// That fleet as a file for the service: writable, without a tunnel, and with its passwords in the environment.
[[nodiscard]] FleetSpec fileForService(const OpenMove& move, Side side);

} // namespace unread::ops

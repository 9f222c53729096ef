#pragma once

#include "fleetfile/fleet_spec.h"

#include <QString>

#include <memory>

namespace unread::demo {

enum class Story : std::uint8_t {
    FillingFleet,
    OldService, ///< Three servers, with a service that has sets under its own keys and is ready to follow a move.
};

/// The name of the file, beside an old service's own, of the fleet to move it to.
inline constexpr const char* newFleetFile = "new-fleet.toml";

/// Six real servers on loopback, the synthetic reference population in mixed schemes, and steady traffic under which
/// one instance nears its limit and some filters overfill. A SQLite database behind the traffic, saved with the fleet's
/// rules, has messages that one server never got. No server outlives this object or its process.
class Demo {
public:
    /// Blocks for a second or two, until the servers are up and loaded. Throws Error.
    explicit Demo(Story story = Story::FillingFleet);
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    ~Demo();

    [[nodiscard]] const FleetSpec& spec() const;
    [[nodiscard]] QString fleetFile() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace unread::demo

#pragma once

#include "fleetfile/fleet_spec.h"

#include <QString>

#include <memory>

namespace unread::demo {

/// Six real servers on loopback, the synthetic reference population in mixed schemes, and steady traffic under which
/// one instance nears its limit and some filters overfill. No server outlives this object or its process.
class Demo {
public:
    /// Blocks for a second or two, until the servers are up and loaded. Throws Error.
    Demo();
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

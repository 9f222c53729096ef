#pragma once

#include "fleetfile/fleet_spec.h"
#include "unread/store.h"

namespace unread::ops {

/// An open fleet: what every operation takes. Thread-safe; share it with workers through a shared_ptr.
class Fleet {
public:
    /// Validates the spec. Sends nothing.
    explicit Fleet(FleetSpec spec, Clock clock = systemTime)
        : spec_(std::move(spec)), store_(spec_.config, std::move(clock)) {}

    [[nodiscard]] const FleetSpec& spec() const { return spec_; }
    [[nodiscard]] const Config& config() const { return spec_.config; }
    [[nodiscard]] const Settings& settings() const { return spec_.config.settings; }
    Store& store() { return store_; }
    Keyspace& keyspace() { return store_.keyspace(); }

    /// The node of either store with that address, replicas included. Throws InvalidInput if there is none.
    redis::Node& instance(std::string_view address);

private:
    FleetSpec spec_;
    Store store_;
};

} // namespace unread::ops

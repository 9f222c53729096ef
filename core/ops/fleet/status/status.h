#pragma once

#include "ops/fleet/fleet.h"
#include "redis/info.h"

namespace unread::ops {

enum class InstanceState : std::uint8_t {
    Connecting, ///< Not heard from yet.
    Up,
    Loading, ///< Still reading its data from disk.
    Down,
    Refused,       ///< It answers, but not to these credentials.
    WritesRefused, ///< It is up, but takes no writes: it cannot save, or has too few replicas.
};
inline constexpr EnumNames<InstanceState, 6> instanceStateNames{
    "state", {"connecting", "up", "loading", "down", "refused", "writes-refused"}};

/// Whether a server has loaded unread.so.
enum class ModuleState : std::uint8_t {
    Missing,
    Loaded,
    OtherVersion, ///< This release's clients do not use it.
};
inline constexpr EnumNames<ModuleState, 3> moduleStateNames{"module", {"missing", "loaded", "other-version"}};

/// Commands a second.
struct CommandRates {
    std::int64_t service = 0; ///< All but those of scans.
    std::int64_t scans = 0;
};

/// One look at one instance. A figure that is not known is empty, and `problem` says why.
struct InstanceStatus {
    std::string address{};
    std::string host{};
    StoreKind store = StoreKind::Main;
    redis::Role role = redis::Role::Primary;
    std::string primary{}; ///< The address that a replica follows.
    InstanceState state = InstanceState::Connecting;
    Timestamp time{};
    std::optional<Error> problem{}; ///< Why it is not up; or, if it is, why INFO gave nothing.
    bool timedOut = false;

    std::optional<std::chrono::microseconds> latency{}; ///< Of a PING.
    std::optional<std::int64_t> usedBytes{};
    std::optional<std::int64_t> maxBytes{}; ///< Also empty for no limit; `usedBytes` tells the two apart.
    std::optional<std::int64_t> keys{};
    std::optional<std::int64_t> clients{};
    std::optional<std::int64_t> operationsPerSecond{};
    std::optional<std::int64_t> evictedKeys{}; ///< Since it started.
    std::optional<std::chrono::seconds> uptime{};
    std::optional<std::string> product{}; ///< "Redis 7.0.15".
    std::optional<std::string> evictionPolicy{};
    std::shared_ptr<const redis::Info> info{}; ///< Every field. Null unless INFO answered.
    bool scanWarmsKeys = false;                ///< It evicts by LRU or LFU, and would count a scan as use of each key.
    std::optional<std::int64_t> expiringKeys{};
    std::optional<std::int64_t> flushes{}; ///< Since it started.
    std::optional<Side> otherFleet{};      ///< Set on an instance of a move's other fleet: which of the two that is.
    std::optional<CommandRates> rates{};   ///< Since the look before, which only a poller has.
    std::optional<ModuleState> module{};

    [[nodiscard]] std::optional<double> usedRatio() const;
    /// Whether it serves reads.
    [[nodiscard]] bool answers() const { return state == InstanceState::Up || state == InstanceState::WritesRefused; }
};

/// The writers that had announced themselves at one moment.
struct WriterLook {
    Timestamp time{};
    std::vector<Announcement> writers{};
    bool retired = false; ///< The service has moved to another fleet.
};

/// What the fleet's record and its writers add to its status.
struct RecordNews {
    std::optional<Timestamp> publishedSince{};
    Timestamp acknowledged{};                    ///< Operators know of the data that was lost up to then.
    std::optional<Error> otherFleetGap{};        ///< Why the other fleet of an open move is not covered.
    std::shared_ptr<const WriterLook> writers{}; ///< Null if no shard has said.
};

struct FleetStatus {
    std::vector<InstanceStatus> instances{};
    /// While a move is open, the instances that only its other fleet has. The figures below leave them out.
    std::vector<InstanceStatus> otherFleet{};
    RecordNews news{};
    bool awaitsNews = false; ///< Those two have yet to be read.

    /// Both of the above.
    [[nodiscard]] std::vector<InstanceStatus> withOtherFleet() const;

    /// Sums over the primaries that gave the figure.
    [[nodiscard]] std::int64_t usedBytes() const;
    [[nodiscard]] std::int64_t maxBytes() const;
    [[nodiscard]] std::size_t upCount() const;
    /// The primary nearest its limit; without limits, the one that uses most.
    [[nodiscard]] const InstanceStatus* fullest() const;
};

struct FleetMember {
    redis::Instance instance{};
    StoreKind store = StoreKind::Main;
    std::optional<Error> discoveryFailure{}; ///< Set on configured addresses that stand in for an unknown topology.
    std::optional<Side> otherFleet{};
    std::shared_ptr<Fleet> owner{}; ///< Keeps the node of a move's other fleet alive.
};

struct Surroundings {
    RecordNews news{};
    std::vector<FleetMember> otherFleet{};
};

/// INFO, with the section that counts calls.
[[nodiscard]] redis::Info readInfoWithCalls(redis::Node& node);
/// Reads the fleet's record, and finds the other fleet of an open move. Never throws.
[[nodiscard]] Surroundings readSurroundings(Fleet& fleet);

/// The instances of one store. Never throws: if they cannot be discovered, gives the configured addresses.
[[nodiscard]] std::vector<FleetMember> discoverMembers(Fleet& fleet, StoreKind store);
/// A member's names and role, in the state Connecting.
[[nodiscard]] InstanceStatus unheardStatus(const FleetMember& member);
/// Never throws.
[[nodiscard]] InstanceStatus readInstanceStatus(const FleetMember& member);
/// Asks all instances of both stores at once. Never throws.
[[nodiscard]] FleetStatus readFleetStatus(Fleet& fleet);
/// The same with its surroundings.
[[nodiscard]] FleetStatus readFullStatus(Fleet& fleet);

/// A warning if a scan would make cold keys look recently used to an LRU or LFU server.
[[nodiscard]] std::optional<Phrase> scanWarning(const FleetStatus& status);

} // namespace unread::ops

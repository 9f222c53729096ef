#pragma once

#include "redis/node.h"

namespace unread::redis {

enum class Role { Primary, Replica };
inline constexpr EnumNames<Role, 2> roleNames{"role", {"primary", "replica"}};

struct Instance {
    Node* node = nullptr;
    Role role = Role::Primary;
    Node* primary = nullptr; ///< Whom a replica follows.

    bool operator==(const Instance&) const = default;
};

/// A shard's number or a cluster slot. Keys of one place may share a script call.
using Place = std::uint32_t;

/// Who serves what, at one moment.
struct Topology {
    std::vector<Instance> instances{};
    std::vector<Node*> owners{}; ///< By place; null where nobody serves it.
    /// Grows whenever a place changes hands. A scan that spans a change may have missed keys.
    std::uint64_t generation = 0;
};

/// Maps keys to servers for one mode. Thread-safe.
class Router {
public:
    Router() = default;
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;
    virtual ~Router() = default;

    [[nodiscard]] virtual Mode mode() const = 0;
    /// `owner` is the user whom the key belongs to, or the key itself if it has none.
    [[nodiscard]] virtual Place place(std::string_view key, std::string_view owner) const = 0;
    /// False where place() is only a stand-in, because the sharding rule cannot say.
    [[nodiscard]] virtual bool places(std::string_view /*key*/, std::string_view /*owner*/) const { return true; }

    /// The latest picture, asking the servers again if it is older than `maxAge`. If they don't answer,
    /// the last picture serves; without one, this throws.
    std::shared_ptr<const Topology> topology(Millis maxAge);
    /// The picture for routing an ordinary call.
    std::shared_ptr<const Topology> topology() { return topology(usualAge()); }

    /// The node at an address that a redirect from `origin` named, if this mode follows redirects.
    virtual Node* redirected(const Node& /*origin*/, std::string_view /*address*/) { return nullptr; }

protected:
    /// Asks the servers. `last` is null the first time.
    virtual Topology discover(const Topology* last) = 0;
    [[nodiscard]] virtual Millis usualAge() const = 0;

private:
    std::mutex discovering_;
    std::mutex mutex_;
    std::shared_ptr<const Topology> current_;
    SteadyClock::time_point askedAt_;
    bool unanswered_ = false;
};

/// One server, or the shards of a ring.
[[nodiscard]] std::unique_ptr<Router> makeRingRouter(NodeDirectory& nodes);
[[nodiscard]] std::unique_ptr<Router> makeClusterRouter(NodeDirectory& nodes);
[[nodiscard]] std::unique_ptr<Router> makeSentinelRouter(NodeDirectory& nodes);

/// The configured mode's router, or, without one, that of whatever the servers turn out to be.
[[nodiscard]] std::unique_ptr<Router> makeRouter(NodeDirectory& nodes);

} // namespace unread::redis

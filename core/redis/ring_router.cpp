#include "redis/ring.h"
#include "redis/router.h"

namespace unread::redis {
namespace {

class RingRouter : public Router {
public:
    explicit RingRouter(NodeDirectory& nodes) : nodes_(nodes), ring_(nodes.options()) {}

    [[nodiscard]] Mode mode() const override {
        return nodes_.options().endpoints.size() == 1 ? Mode::Single : Mode::Sharded;
    }

    [[nodiscard]] Place place(std::string_view key, std::string_view owner) const override {
        return find(key, owner).value_or(0);
    }

    [[nodiscard]] bool places(std::string_view key, std::string_view owner) const override {
        return find(key, owner).has_value();
    }

protected:
    Topology discover(const Topology* /*last*/) override {
        Topology topology;
        for (const auto& endpoint : nodes_.options().endpoints) {
            topology.owners.push_back(&nodes_.dataNode(endpoint));
            topology.instances.push_back({topology.owners.back()});
        }
        return topology;
    }

    [[nodiscard]] Millis usualAge() const override { return Millis::max(); }

private:
    [[nodiscard]] std::optional<Place> find(std::string_view key, std::string_view owner) const {
        return mode() == Mode::Single ? 0 : ring_.find(nodes_.options().shardBy == ShardBy::User ? owner : key);
    }

    NodeDirectory& nodes_;
    Ring ring_;
};

} // namespace

std::unique_ptr<Router> makeRingRouter(NodeDirectory& nodes) {
    return std::make_unique<RingRouter>(nodes);
}

} // namespace unread::redis

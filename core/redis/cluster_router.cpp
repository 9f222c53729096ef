#include "redis/hashing.h"
#include "redis/router.h"
#include "words/common.h"

#include <algorithm>

namespace unread::redis {
namespace {

class ClusterRouter : public Router {
public:
    explicit ClusterRouter(NodeDirectory& nodes) : nodes_(nodes) {}

    [[nodiscard]] Mode mode() const override { return Mode::Cluster; }

    [[nodiscard]] Place place(std::string_view key, std::string_view /*owner*/) const override {
        return clusterSlot(key);
    }

    Node* redirected(const Node& origin, std::string_view address) override {
        const auto colon = address.rfind(':');
        if (colon == std::string_view::npos) {
            return nullptr;
        }
        return named(origin, address.substr(0, colon), parseNumber<std::int64_t>(address.substr(colon + 1)));
    }

protected:
    Topology discover(const Topology* last) override {
        std::vector<Node*> candidates;
        const auto offer = [&](Node* node) {
            if (node != nullptr && std::find(candidates.begin(), candidates.end(), node) == candidates.end()) {
                candidates.push_back(node);
            }
        };
        offer(informant_);
        for (const auto& endpoint : nodes_.options().endpoints) {
            offer(&nodes_.dataNode(endpoint));
        }
        for (const auto& instance : last != nullptr ? last->instances : std::vector<Instance>()) {
            offer(instance.node);
        }
        for (Node* candidate : candidates) {
            auto topology = attempt([&] { return ask(*candidate); });
            if (topology.ok() || candidate == candidates.back()) {
                informant_ = topology.ok() ? candidate : nullptr;
                return std::move(topology).value();
            }
        }
        return {};
    }

    [[nodiscard]] Millis usualAge() const override { return Millis(5000); }

private:
    /// An empty host means the host that answered; `?` means that the cluster knows none.
    Node* named(const Node& origin, std::string_view host, std::optional<std::int64_t> port) {
        if (host == "?" || !port || *port <= 0 || *port > 65535) {
            return nullptr;
        }
        Endpoint endpoint = origin.endpoint();
        endpoint.address = {host.empty() ? endpoint.address.host : std::string(host),
                            static_cast<std::uint16_t>(*port)};
        return &nodes_.dataNode(endpoint);
    }

    Topology ask(Node& informant) {
        Topology topology;
        topology.owners.assign(clusterSlotCount, nullptr);
        const auto note = [&](const Instance& instance) {
            auto& all = topology.instances;
            if (instance.node != nullptr &&
                std::none_of(all.begin(), all.end(), [&](const Instance& i) { return i.node == instance.node; })) {
                all.push_back(instance);
            }
        };
        std::map<std::string_view, Node*> byId;
        const Reply slots = informant.call({"CLUSTER", "SLOTS"});
        for (const Reply& range : slots.array()) {
            const auto member = [&](std::size_t i) {
                Node* node = named(informant, range.at(i).at(0).bytes, range.at(i).at(1).integer());
                if (range.at(i).array().size() > 2) {
                    byId[range.at(i).at(2).bytes] = node;
                }
                return node;
            };
            const std::int64_t first = range.at(0).integer();
            const std::int64_t last = range.at(1).integer();
            if (first < 0 || last < first || last >= clusterSlotCount) {
                throw Error(
                    ErrorKind::Protocol,
                    WORDING("impossibleSlot", "%1: CLUSTER SLOTS names an impossible slot")(informant.address()));
            }
            Node* primary = member(2);
            std::fill(topology.owners.begin() + first, topology.owners.begin() + last + 1, primary);
            note({primary});
            for (std::size_t i = 3; i < range.array().size(); ++i) {
                note({member(i), Role::Replica, primary});
            }
        }
        if (topology.instances.empty()) {
            throw Error(ErrorKind::Unreachable,
                        WORDING("noSlots", "%1: the cluster has no slots assigned")(informant.address()));
        }
        noteIdleMembers(informant, std::move(byId), note);
        std::sort(topology.instances.begin(), topology.instances.end(),
                  [](const Instance& a, const Instance& b) { return a.node->address() < b.node->address(); });
        return topology;
    }

    /// CLUSTER SLOTS leaves out failed nodes, lagging replicas and primaries without slots, and an operator
    /// must see those most of all. CLUSTER NODES has them, where it is allowed. `byId` has the others.
    template <class Note>
    void noteIdleMembers(Node& informant, std::map<std::string_view, Node*> byId, const Note& note) {
        const auto listing = attempt([&] { return informant.call({"CLUSTER", "NODES"}).text(); });
        if (!listing.ok()) {
            return;
        }
        std::vector<std::vector<std::string_view>> rows;
        for (const auto line : split(listing.value(), '\n')) {
            // id, ip:port@bus[,hostname], flags, primary's id, ...
            auto row = split(line, ' ');
            if (row.size() >= 8 && row[2].find("handshake") == std::string_view::npos) {
                rows.push_back(std::move(row));
            }
        }
        // A node must keep its name when it fails: its host name if CLUSTER SLOTS goes by those, or else its IP
        // address.
        const auto hostName = [](const auto& row) {
            const auto parts = split(row[1], ',');
            return parts.size() > 1 ? parts[1] : std::string_view();
        };
        const bool byName = std::ranges::any_of(rows, [&](const auto& row) {
            const auto known = byId.find(row[0]);
            return known != byId.end() && known->second != nullptr &&
                   known->second->endpoint().address.host == hostName(row);
        });
        for (const auto& row : rows) {
            std::string address(row[1].substr(0, row[1].find('@')));
            if (byName && !hostName(row).empty()) {
                address.replace(0, address.rfind(':'), hostName(row));
            }
            if (!byId.contains(row[0])) {
                byId[row[0]] = redirected(informant, address);
            }
        }
        for (const auto& row : rows) {
            const bool replica = row[2].find("slave") != std::string_view::npos;
            note({byId[row[0]], replica ? Role::Replica : Role::Primary, replica ? byId[row[3]] : nullptr});
        }
    }

    NodeDirectory& nodes_;
    Node* informant_ = nullptr; ///< Who answered last time, so that a dead seed costs one timeout only.
};

} // namespace

std::unique_ptr<Router> makeClusterRouter(NodeDirectory& nodes) {
    return std::make_unique<ClusterRouter>(nodes);
}

} // namespace unread::redis

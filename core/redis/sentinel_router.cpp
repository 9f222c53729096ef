#include "redis/router.h"
#include "words/common.h"

namespace unread::redis {
namespace {

class SentinelRouter : public Router {
public:
    explicit SentinelRouter(NodeDirectory& nodes) : nodes_(nodes), masterName_(nodes.options().masterName) {}

    [[nodiscard]] Mode mode() const override { return Mode::Sentinel; }

    [[nodiscard]] Place place(std::string_view /*key*/, std::string_view /*owner*/) const override { return 0; }

protected:
    Topology discover(const Topology* /*last*/) override {
        const auto& sentinels = nodes_.options().endpoints;
        for (std::size_t tried = 1;; ++tried, informant_ = (informant_ + 1) % sentinels.size()) {
            auto topology = attempt([&] { return ask(sentinels[informant_]); });
            if (topology.ok() || tried == sentinels.size()) {
                return std::move(topology).value();
            }
        }
    }

    /// A demoted primary goes on taking writes for some seconds and then loses them, so ask often.
    [[nodiscard]] Millis usualAge() const override { return Millis(250); }

private:
    Topology ask(const Endpoint& endpoint) {
        Node& sentinel = nodes_.sentinelNode(endpoint);
        if (masterName_.empty()) {
            masterName_ = onlyMasterName(sentinel);
        }
        const Reply address = sentinel.call({"SENTINEL", "get-master-addr-by-name", masterName_});
        if (address.isNil()) {
            throw Error(ErrorKind::InvalidInput,
                        WORDING("noSuchPrimary", "%1: the sentinel watches no primary named %2")(
                            sentinel.address(), inQuotes(masterName_)));
        }
        Node* primary = &dataNode(endpoint, address.at(0).text(), address.at(1).text());
        Topology topology{{{primary}}, {primary}};
        const auto replicas = attempt([&] { return sentinel.call({"SENTINEL", "replicas", masterName_}).array(); });
        for (const Reply& replica : replicas.ok() ? replicas.value() : std::vector<Reply>()) {
            Node* node = &dataNode(endpoint, replica.field("ip").value_or(""), replica.field("port").value_or(""));
            if (node != primary) {
                topology.instances.push_back({node, Role::Replica, primary});
            }
        }
        return topology;
    }

    static std::string onlyMasterName(Node& sentinel) {
        const Reply masters = sentinel.call({"SENTINEL", "masters"});
        if (masters.array().size() == 1) {
            return masters.at(0).field("name").value_or("");
        }
        std::vector<std::string> names;
        for (const Reply& master : masters.array()) {
            names.push_back(inQuotes(master.field("name").value_or("")));
        }
        throw Error(ErrorKind::InvalidInput,
                    names.empty() ? WORDING("watchesNothing",
                                            "%1: set master_name; the sentinel watches no primary")(sentinel.address())
                                  : WORDING("watchesSeveral", "%1: set master_name; the sentinel watches %2")(
                                        sentinel.address(), words::joined(names, words::then)));
    }

    Node& dataNode(const Endpoint& sentinel, const std::string& host, std::string_view portText) {
        const auto port = parseNumber<std::uint16_t>(portText);
        if (host.empty() || !port || *port == 0) {
            throw Error(ErrorKind::Protocol,
                        WORDING("impossibleAddress", "%1: the sentinel named an impossible address")(sentinel.label()));
        }
        return nodes_.dataNode({.address = {host, *port}, .tls = sentinel.tls, .database = sentinel.database});
    }

    NodeDirectory& nodes_;
    std::string masterName_;
    std::size_t informant_ = 0;
};

} // namespace

std::unique_ptr<Router> makeSentinelRouter(NodeDirectory& nodes) {
    return std::make_unique<SentinelRouter>(nodes);
}

} // namespace unread::redis

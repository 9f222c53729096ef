#pragma once

#include "fleetfile/fleet_spec.h"
#include "support/secure_access.h"

namespace unread::test {

/// A real cluster of three primaries, numbered from 0. With replicas, node `i + 3` follows node `i`.
class TestCluster {
public:
    static constexpr std::size_t primaries = 3;

    explicit TestCluster(bool withReplicas, const TestCertificates* tls = nullptr, QStringList arguments = {});

    /// Names only the first node, and no mode.
    [[nodiscard]] FleetSpec spec() const;
    demo::LocalServer& server(std::size_t index) { return *members_.at(index).server; }
    redis::Node& node(std::size_t index) { return *members_.at(index).client->primaries().front(); }
    /// Where a slot lies until it is moved.
    [[nodiscard]] static std::size_t firstOwnerOf(std::uint32_t slot);

    /// The steps of moving a slot, as redis-cli takes them. `moveKeys` tells whether it found any.
    void beginMove(std::uint32_t slot, std::size_t from, std::size_t to);
    bool moveKeys(std::uint32_t slot, std::size_t from, std::size_t to, int most);
    void finishMove(std::uint32_t slot, std::size_t from, std::size_t to);
    /// Returns once every node says the same of who serves each slot.
    void awaitAgreement();
    /// Has the replica of a dead primary take over, without waiting for the others to notice the death.
    void promoteReplicaOf(std::size_t primary);

private:
    struct Member {
        std::unique_ptr<demo::LocalServer> server;
        std::unique_ptr<redis::Client> client;
        std::string id{};
    };

    std::vector<Member> members_;
};

} // namespace unread::test

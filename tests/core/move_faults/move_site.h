#pragma once

#include "move_scenario.h"
#include "support/fault_proxy.h"
#include "support/test_fleet.h"

#include <list>
#include <random>

namespace unread::test {

/// The servers of a scenario, and what can be done to them. One of them is the one that fails.
class MoveSite {
public:
    MoveSite(const MoveScenario& scenario, std::mt19937& random);

    [[nodiscard]] const QString& file(Side side) const { return files_[side]; }
    /// Whether each fleet can take the other's ids, so that a repeat is one on both sides.
    [[nodiscard]] bool carriesIds() const { return carriesIds_; }
    /// What opens the move for a client. One that `canBeCutOff` goes through proxies.
    [[nodiscard]] std::string request(bool canBeCutOff) const { return canBeCutOff ? proxiedRequest_ : request_; }
    /// Whether the user's lists lie on the failing server in that fleet.
    [[nodiscard]] bool isOnFailing(Side side, const std::string& user) const;

    /// Notes the state to which an older file or a lagging replica will go back.
    void fallBehind();
    /// Does what the scenario's fault does to servers.
    void strike();
    void cutOff(Side side, bool cut) { cut_[side] = cut; }
    /// Ends a hang and any cut.
    void heal();

private:
    void evictSome();

    MoveScenario scenario_;
    std::vector<std::unique_ptr<TestServer>> servers_;
    BySide<std::vector<std::size_t>> shards_; ///< Positions in `servers_`.
    std::size_t failing_ = 0;
    std::optional<TestServer> replica_;
    std::optional<FaultProxy> failover_; ///< The failing server's address, which a failover keeps.
    BySide<std::atomic<bool>> cut_{};
    std::list<FaultProxy> proxies_;
    BySide<FleetSpec> specs_;
    BySide<QString> files_;
    std::string request_;
    std::string proxiedRequest_;
    std::string policy_;
    bool carriesIds_ = false;
};

} // namespace unread::test

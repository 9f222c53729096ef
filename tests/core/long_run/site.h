#pragma once

#include "support/test_cluster.h"
#include "support/test_fleet.h"

#include <QTcpSocket>

#include <list>

namespace unread::test {

/// The servers of one fleet in a long run, and the faults that they can be given.
class Site {
public:
    /// `mode` is Sentinel, Cluster or Sharded.
    Site(redis::Mode mode, Scheme scheme);

    [[nodiscard]] const FleetSpec& spec() const { return spec_; }
    [[nodiscard]] const QString& file() const { return file_; }

    /// Each shard that has a replica can fail over once.
    [[nodiscard]] bool canFailOver() const { return failedOver_ < replicas_.size(); }
    /// Kills a primary, whose replica has all that was written before this call. If there is a `whileCutOff`, it is
    /// called before the kill, and the replica gets nothing that is written from then on.
    void failOver(const std::function<void()>& whileCutOff);

    /// The first primary stands still during `work`.
    void whileFrozen(const std::function<void()>& work);
    /// Sets `maxmemory` on one primary to that share of its memory, or lifts the limit for 0.
    void limitMemory(double share, std::size_t anyNumber);
    /// A job's lease outlasts it if a failover loses its release, or the job is killed just before that.
    void awaitEndOfLease();

private:
    struct Member {
        demo::LocalServer* server;
        redis::Node* node;
    };

    Member addServer();

    std::optional<TestCluster> cluster_;
    std::optional<TestServer> sentinel_;
    std::vector<std::unique_ptr<TestServer>> servers_;
    std::vector<Member> primaries_;
    std::vector<Member> replicas_;
    std::list<QTcpSocket> heldPorts_;
    std::size_t failedOver_ = 0;
    FleetSpec spec_;
    QString file_;
};

} // namespace unread::test

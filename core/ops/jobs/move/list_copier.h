#pragma once

#include "ops/jobs/job_control.h"
#include "ops/jobs/move/fleet_pair.h"
#include "ops/jobs/room.h"
#include "unread/footprint.h"
#include "unread/list_info.h"
#include "unread/list_transfer.h"

namespace unread::ops {

/// Finds and copies the lists of a move, while writers write to both fleets. Thread-safe.
class ListCopier {
public:
    enum class Side : bool { Old, New };
    using Visitor = std::function<void(Side side, std::span<const ListInfo> lists)>;

    ListCopier(const FleetPair& pair, JobControl& control, bool fullSpeed);

    /// Gives `visit` the old fleet's lists a page at a time, and then the new fleet's, on a thread for each instance.
    /// Those that lie where their own fleet does not look are left out. Returns the instances' failures.
    std::vector<Error> scan(Millis patience, const Visitor& visit);
    /// Those of the new fleet's lists of which the old one has nothing.
    std::vector<ListId> onlyInNew(std::span<const ListInfo> lists);

    /// Makes each list hold in the new fleet what it holds in the old, and looks at the old one again. If that has
    /// changed meanwhile, and the two differ, it is copied again. Stops short of the new fleet's maxmemory.
    std::vector<Result<void>> copy(std::span<const ListId> lists);
    struct Difference {
        Phrase text{}; ///< Empty if there is none.
        bool newHasMore = false;
    };
    std::vector<Difference> check(std::span<const ListId> lists);

    /// The scheme in which the new fleet stores a list of a user without a pin.
    [[nodiscard]] Scheme targetScheme() const { return target_; }
    void setTargetScheme(Scheme scheme) { target_ = scheme; }
    [[nodiscard]] footprint::Cost costOf(const ListId& list, std::int64_t ids) const;
    [[nodiscard]] redis::Node& targetOf(const ListId& list) const;
    [[nodiscard]] const ListTransfer& transfer() const { return transfer_; }

private:
    void takeRoom(const ListId& list, std::int64_t bytes);
    void copyMembers(const ListId& list, Millis ttl);

    const FleetPair& pair_;
    JobControl& control_;
    bool fullSpeed_;
    ListTransfer transfer_;
    Scheme target_;
    std::mutex mutex_;
    std::map<redis::Node*, Room> rooms_;
};

} // namespace unread::ops

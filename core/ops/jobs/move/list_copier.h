#pragma once

#include "ops/jobs/job_control.h"
#include "ops/jobs/memory_headroom.h"
#include "ops/jobs/move/fleet_pair.h"
#include "unread/tools/footprint.h"
#include "unread/tools/list_info.h"
#include "unread/tools/list_transfer.h"
#include "unread/tools/server_costs.h"

namespace unread::ops {

/// Copies lists from one fleet of a move to the other, while writers write to both. Thread-safe.
class ListCopier {
public:
    /// What may be done with a list that has been read from the source.
    enum class Permit : std::uint8_t { Overwrite, Raise, Leave };
    /// Is asked after each reading. `again` is set for lists that this call has written, and has then read once more.
    using Guard = std::function<std::vector<Permit>(std::span<const ListId> lists, bool again)>;

    ListCopier(const FleetPair& pair, Side source, JobControl& control, bool fullSpeed);

    /// Makes each list hold in the target what it holds in the source, and looks at the source again. If that has
    /// changed meanwhile, and the two differ, it is copied again. Stops short of the target's maxmemory.
    std::vector<Result<void>> copy(std::span<const ListId> lists, const Guard& guard);

    /// The scheme in which the target stores a list of a user without a pin.
    [[nodiscard]] Scheme targetScheme() const { return scheme_; }
    void setTargetScheme(Scheme scheme) { scheme_ = scheme; }
    /// `textId` is the length of its ids, unless they are numbers.
    [[nodiscard]] footprint::Cost costOf(const ListId& list, std::int64_t ids, std::optional<std::int64_t> textId);
    /// The length that such members of the source's have in the target, unless they are numbers there.
    [[nodiscard]] std::optional<std::int64_t> textLength(std::span<const std::string> members) const;
    [[nodiscard]] redis::Node& targetOf(const ListId& list) const;
    [[nodiscard]] const ListTransfer& transfer() const { return transfer_; }

private:
    void reserveMemory(const ListId& list, std::int64_t bytes);
    void copyMembers(const ListId& list, Millis ttl);

    Side sourceSide_;
    Keyspace& source_;
    Keyspace& target_;
    JobControl& control_;
    bool fullSpeed_;
    ListTransfer transfer_;
    Scheme scheme_;
    std::mutex mutex_;
    std::map<redis::Node*, MemoryHeadroom> rooms_;
    std::once_flag measuring_;
    footprint::ServerCosts measured_;
    std::int64_t measuredLength_ = 0;
};

} // namespace unread::ops

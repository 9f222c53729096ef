#pragma once

#include "unread/servers/move_state.h"

namespace unread::test {

enum class MoveKind : std::uint8_t { OtherServers, OneShardMore, OwnCode };
inline constexpr EnumNames<MoveKind, 3> moveKindNames{"move", {"other-servers", "one-shard-more", "own-code"}};

enum class MoveFault : std::uint8_t {
    RestartEmpty,
    OlderFile,
    LaggingReplica,
    Flush,
    Eviction,
    HungShard,
    WriterKilled, ///< After it has failed to reach that side, and before it can say so.
    WriterPaused, ///< Until the move is finished: on the old side between two calls, and on the new one amid a batch.
    WriterCutOff,
    LostRecord,
};
inline constexpr EnumNames<MoveFault, 10> moveFaultNames{"fault",
                                                         {"restart-empty", "older-file", "lagging-replica", "flush",
                                                          "eviction", "hung-shard", "writer-killed", "writer-paused",
                                                          "writer-cut-off", "lost-record"}};

/// By the step that comes next.
enum class MoveGap : std::uint8_t { Copy, Compare, Switch, Back, SecondSwitch, BackToIdle, Finish, Drop };
inline constexpr EnumNames<MoveGap, 8> moveGapNames{
    "gap", {"copy", "compare", "switch", "back", "second-switch", "back-to-idle", "finish", "drop"}};

/// One fault, on one side, in one gap of one kind of move. The seed picks the schemes, the clients and the traffic.
struct MoveScenario {
    MoveKind kind = MoveKind::OtherServers;
    MoveFault fault = MoveFault::RestartEmpty;
    Side side = Side::Old;
    MoveGap gap = MoveGap::Copy;
    unsigned seed = 0;

    [[nodiscard]] bool losesData() const { return fault <= MoveFault::Eviction; }
    [[nodiscard]] bool goesBackInTime() const {
        return fault == MoveFault::OlderFile || fault == MoveFault::LaggingReplica;
    }
    [[nodiscard]] std::string name() const {
        return std::string(moveKindNames(kind)) + " " + std::string(moveFaultNames(fault)) + " on " +
               std::string(sideNames(side)) + " before " + std::string(moveGapNames(gap));
    }
};

} // namespace unread::test

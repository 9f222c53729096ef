#pragma once

#include "ops/jobs/move/fleet_pair.h"
#include "ops/jobs/move/server_loss.h"
#include "unread/tools/list_transfer.h"

namespace unread::ops {

/// The operator's choice for lists of which neither fleet is known to be whole. `Unharmed` is the copy whose server
/// has lost no data, or else the higher.
enum class Keep : std::uint8_t { Higher, Unharmed, Old, New };
inline constexpr EnumNames<Keep, 4> keepNames{"--keep", {"higher", "unharmed", "old", "new"}};

/// Which of a list's two copies is right.
struct Verdict {
    enum class Basis : std::uint8_t {
        Whole,     ///< The source has had every write, and has lost nothing.
        Higher,    ///< The source has the higher count, and wins only while it does.
        Chosen,    ///< The operator has named the source.
        Undecided, ///< There is no source.
        Excused,   ///< Neither is wrong: they differ as lifetimes end, or since the move was finished.
    };

    Basis basis = Basis::Undecided;
    Side source = Side::Old;

    [[nodiscard]] bool hasSource() const { return basis <= Basis::Chosen; }
};

/// Decides between the two copies of lists that differ.
///
/// It asks each server once whether it has lost data. So make one after reading the lists, and for those lists only:
/// a server that is whole now was whole when they were read.
class Arbiter {
public:
    Arbiter(const FleetPair& pair, const MoveState& state, std::optional<Keep> keep = {})
        : pair_(pair), state_(state), keep_(keep) {}

    [[nodiscard]] Verdict judge(const ListId& list, const BySide<ListContents>& contents);
    /// The worst among the servers that hold the list in that fleet.
    [[nodiscard]] Loss lossOf(Side side, const ListId& list);
    [[nodiscard]] bool isWhole(Side side, const ListId& list);

private:
    [[nodiscard]] Verdict byChoice(const ListId& list, const BySide<ListContents>& contents);
    [[nodiscard]] Scheme defaultOf(Side side) const;
    [[nodiscard]] bool lifetimesExplain(const BySide<ListContents>& contents) const;

    const FleetPair& pair_;
    const MoveState& state_;
    std::optional<Keep> keep_;
    std::map<redis::Node*, ServerLook> looks_;
};

} // namespace unread::ops

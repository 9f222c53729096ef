#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/truth_source.h"
#include "unread/schemes/packed.h"
#include "unread/tools/list_info.h"

#include <stop_token>

namespace unread::ops {

/// One way to bring a list into line with the ids that should be unread.
struct Correction {
    enum class Kind : std::uint8_t { RecordMissing, RetractExtra, Rebuild };

    Kind kind = Kind::RecordMissing;
    ListId list{};
    std::vector<std::string> ids{};
    GivenList outcome{};

    /// It names neither the user nor an id.
    [[nodiscard]] Phrase title() const;
    [[nodiscard]] Phrase effect() const;
};

/// What a list remembers of the ids that should be unread, as far as its scheme can tell.
struct IdComparison {
    static constexpr std::size_t mostExtraNamed = 10'000;

    std::vector<std::string> counted{};
    std::vector<std::string> missing{};
    std::int64_t extra = 0;              ///< How much of the count is for other messages.
    std::vector<std::string> extraIds{}; ///< Those of them that a set holds.
    bool badgeIsRight = false;
    /// Those that would help, the gentlest first. A rebuild is offered only where the others fall short.
    std::vector<Correction> corrections{};
};

struct Explanation {
    ListInfo list{};
    Phrase verdict{};
    std::vector<Phrase> notes{};
    std::vector<PackedDay> days{}; ///< Of a packed entry, oldest first.
    std::optional<IdComparison> ids{};
};

/// Uses plain reads, and pages through a set. Throws the list's problem if that hides its count.
[[nodiscard]] Explanation explainList(Fleet& fleet, const ListId& list,
                                      const std::optional<std::vector<std::string>>& unread,
                                      const std::stop_token& stop = {});

} // namespace unread::ops

#pragma once

#include "redis/names.h"

#include <atomic>

namespace unread::test {

/// What a long run counts.
enum class Counted : std::uint8_t {
    Checked,
    Messages,
    Crowded,
    NewIds,
    Lookups,
    Reads,
    Retractions,
    RefusedByFilters,
    RefusedWhenFull,
    Unreachable,
    Overtaken,
    Recounted,
    Unknown,
    NotReplicated,
    FalseInFilter,
    FalseInFullFilter,
    FalseInPacked,
    FalseOnOneSide,
    WrongAfterRepair,
    Jobs,
    Undos,
    Moves,
    Kills,
    Resumes,
    Failovers,
    Fillings,
    Delivered,
    Replayed,
    WrongBeforeReplay,
    UsersCompared,
};
inline constexpr EnumNames<Counted, 30> countedNames{"count",
                                                     {"checked operations",
                                                      "messages",
                                                      "messages to a list that all writers wrote at once",
                                                      "new ids",
                                                      "counts",
                                                      "reads",
                                                      "retractions",
                                                      "retractions refused by a filter",
                                                      "writes refused by a full server",
                                                      "calls that reached no server",
                                                      "lists that took a batch in another order",
                                                      "ids counted again after being forgotten",
                                                      "writes reported as unknown",
                                                      "writes lost before they were replicated",
                                                      "false repeats in a filter under the cap",
                                                      "false repeats in a filter at the cap",
                                                      "false repeats in a packed entry",
                                                      "false repeats on one side of a move",
                                                      "lists wrong after a live repair of counts alone",
                                                      "jobs",
                                                      "undos",
                                                      "moves",
                                                      "kills",
                                                      "resumes",
                                                      "failovers",
                                                      "full servers",
                                                      "deliveries from the queue",
                                                      "deliveries in replays",
                                                      "users wrong between a failover and its replay",
                                                      "users compared with the truth"}};

class Tally {
public:
    void add(Counted what, std::int64_t count = 1) { counts_.at(static_cast<std::size_t>(what)) += count; }
    [[nodiscard]] std::int64_t operator[](Counted what) const { return counts_.at(static_cast<std::size_t>(what)); }

    [[nodiscard]] std::string text() const {
        std::string text;
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            if (counts_.at(i) > 0) {
                text += (text.empty() ? "" : ", ") + std::to_string(counts_.at(i)) + " " +
                        std::string(countedNames.words.at(i));
            }
        }
        return text;
    }

private:
    std::array<std::atomic<std::int64_t>, countedNames.words.size()> counts_{};
};

} // namespace unread::test

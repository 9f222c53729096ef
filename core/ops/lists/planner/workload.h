#pragma once

#include "unread/tools/list_info.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace unread::ops {

struct Census;

/// How many ids the lists of a typed workload hold.
enum class Spread : std::uint8_t {
    Even, ///< All the same.
    /// 70% of users read, and have 1 to 5 ids in a fifth of their types. The rest never read: the sizes of their
    /// lists are log-normal about the given median, with sigma 2, up to 70,000.
    Skewed,
};

/// What a census found on one instance of the main store.
struct InstanceLoad {
    std::string address{};
    double users = 0;
    std::map<std::int64_t, double> lists{}; ///< By number of ids.
};

/// The users and lists to be stored, whatever the scheme.
struct Workload {
    static constexpr std::int64_t mostUsers = 10'000'000'000;
    static constexpr std::int64_t mostIds = 1'000'000;

    std::int64_t users = 0;
    /// By number of ids, how many such lists the average user has.
    std::map<std::int64_t, double> listsPerUser{};
    /// The sizes of the lists of some typical users, for a scheme that stores a user's lists together.
    std::vector<std::vector<std::int64_t>> someUsers{};
    std::size_t userLength = 9;
    std::size_t typeLength = 6;
    std::optional<std::int64_t> textIdLength{}; ///< Empty for ids that are numbers, which small sets keep cheaply.
    bool sizesCapped = false;                   ///< Some sizes come from schemes that stop counting, so may be low.
    std::vector<InstanceLoad> instances{};      ///< How the lists lie now. Empty for typed figures.
    MessageAges ages{};                         ///< If they are all 0, messages are taken to come evenly.

    /// Throws InvalidInput for a figure that is out of range.
    [[nodiscard]] static Workload typed(std::int64_t users, std::int64_t types, std::int64_t idsPerList,
                                        Spread spread = Spread::Even);
    /// Throws InvalidInput if it found no lists.
    [[nodiscard]] static Workload counted(const Census& census);

    [[nodiscard]] double lists() const;
    /// The same users if messages lasted for `to` instead of `from`. Each list keeps the share of its messages that are
    /// young enough, and one that keeps none is gone. Past `from`, messages pile up as in its last seventh.
    [[nodiscard]] Workload underRetention(Millis from, Millis to) const;
};

} // namespace unread::ops

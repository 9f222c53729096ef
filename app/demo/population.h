#pragma once

#include "unread/store.h"

namespace unread::demo {

struct SyntheticList {
    std::string type{};
    std::vector<std::string> ids{}; ///< Distinct 15-digit numbers.
    Millis age{0};                  ///< How long ago its messages came.
};

struct SyntheticUser {
    std::string name{};
    bool active = true; ///< False for a user who never reads.
    std::vector<SyntheticList> lists{};
};

/// The synthetic reference population. 70% of users are active: each of their ten types has, with chance 0.2, 1 to 5
/// unread ids. The rest never read: each type holds a log-normal number of ids (median 20, sigma 2).
///
/// A user depends only on the seed and their number, so any part can be made alone, on any thread and platform.
struct Population {
    std::uint64_t seed = 1;
    std::int64_t longestList = 70'000; ///< A lower limit cuts lists short, and changes nothing else.
    Millis oldest{0};                  ///< The lists' ages are spread evenly up to this.

    [[nodiscard]] static const std::vector<std::string>& types();
    /// "100000001" for user 0.
    [[nodiscard]] static std::string nameOf(std::int64_t number);
    /// The 15-digit id that these random bits stand for.
    [[nodiscard]] static std::string idFrom(std::uint64_t bits);

    [[nodiscard]] SyntheticUser user(std::int64_t number) const;
};

struct Loaded {
    std::int64_t lists = 0;
    std::int64_t messages = 0;
};

/// Records every id of `count` users, numbered from `first`, through the batch path. Throws the first failure.
/// `also` is given each batch.
Loaded loadPopulation(Store& store, const Population& population, std::int64_t count, std::int64_t first = 0,
                      const std::function<void(std::span<const Message>)>& also = {});

} // namespace unread::demo

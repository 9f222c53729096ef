#include "demo/population.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace unread::demo {
namespace {

/// The standard fixes what its engines give, but not its distributions, so those are spelled out here.
class Dice {
public:
    Dice(std::uint64_t seed, std::int64_t stream)
        : engine_(seed * 0x9E3779B97F4A7C15ULL + static_cast<std::uint64_t>(stream)) {}

    std::uint64_t bits() { return engine_(); }
    /// From 0 to under 1.
    double uniform() { return std::ldexp(static_cast<double>(bits() >> 11U), -53); }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

private:
    std::mt19937_64 engine_;
};

std::int64_t drawListSize(Dice& dice, bool active) {
    if (active) {
        return dice.uniform() < 0.2 ? 1 + static_cast<std::int64_t>(dice.bits() % 5) : 0;
    }
    return std::max<std::int64_t>(1, std::llround(20 * std::exp(2 * dice.normal())));
}

} // namespace

const std::vector<std::string>& Population::types() {
    static const std::vector<std::string> names{"trade",  "item",  "refund", "rate",    "logistics",
                                                "member", "promo", "system", "service", "finance"};
    return names;
}

std::string Population::nameOf(std::int64_t number) {
    return std::to_string(100'000'001 + number);
}

std::string Population::idFrom(std::uint64_t bits) {
    constexpr std::uint64_t lowest = 100'000'000'000'000;
    return std::to_string(lowest + bits % (9 * lowest));
}

SyntheticUser Population::user(std::int64_t number) const {
    Dice dice(seed, number);
    SyntheticUser user{nameOf(number), dice.uniform() < 0.7};
    for (const std::string& type : types()) {
        const std::int64_t size = std::min(drawListSize(dice, user.active), longestList);
        if (size == 0) {
            continue;
        }
        SyntheticList& list = user.lists.emplace_back(SyntheticList{type});
        list.age = std::chrono::floor<Millis>(oldest * dice.uniform());
        std::mt19937_64 ids(dice.bits());
        list.ids.resize(static_cast<std::size_t>(size));
        std::ranges::generate(list.ids, [&] { return idFrom(ids()); });
    }
    return user;
}

Loaded loadPopulation(Store& store, const Population& population, std::int64_t count, std::int64_t first,
                      const std::function<void(std::span<const Message>)>& also) {
    constexpr std::size_t batchSize = 2000;
    Loaded loaded;
    std::vector<Message> batch;
    const auto send = [&] {
        for (const auto& result : store.record(batch)) {
            result.value();
        }
        if (also) {
            also(batch);
        }
        loaded.messages += std::ssize(batch);
        batch.clear();
    };
    for (std::int64_t number = first; number < first + count; ++number) {
        SyntheticUser user = population.user(number);
        loaded.lists += std::ssize(user.lists);
        for (SyntheticList& list : user.lists) {
            const auto time = list.age > Millis(0) ? std::optional(store.keyspace().now() - list.age) : std::nullopt;
            for (std::string& id : list.ids) {
                batch.push_back({user.name, list.type, std::move(id), time});
                if (batch.size() == batchSize) {
                    send();
                }
            }
        }
    }
    send();
    return loaded;
}

} // namespace unread::demo

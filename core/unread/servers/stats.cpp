#include "unread/servers/stats.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace unread {
namespace {

/// An item is parts between colons. Only its last can be any text.
void addItem(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ",") + percentEncoded(item, "%,=");
}

std::string_view takePart(std::string_view& item) {
    const std::string_view part = item.substr(0, item.find(':'));
    item.remove_prefix(std::min(item.size(), part.size() + 1));
    return part;
}

std::int64_t takeCount(std::string_view& item) {
    // This keeps any sum of them in range, and exact in a double.
    constexpr std::int64_t highest = std::int64_t{1} << 46U;
    return std::clamp<std::int64_t>(parseNumber<std::int64_t>(takePart(item)).value_or(0), 0, highest);
}

} // namespace

CallCounts Stats::total() const {
    CallCounts sum;
    for (const auto& [type, counts] : types) {
        for (const auto figure : callFigures) {
            sum.*figure += counts.*figure;
        }
    }
    return sum;
}

std::optional<double> Stats::latencyMillis(double share) const {
    const std::int64_t calls = std::reduce(latency.begin(), latency.end());
    if (calls == 0) {
        return std::nullopt;
    }
    std::int64_t passed = 0;
    for (std::size_t bucket = 0; bucket < latencyBoundsMillis.size(); ++bucket) {
        passed += latency.at(bucket);
        if (static_cast<double>(passed) >= share * static_cast<double>(calls)) {
            return latencyBoundsMillis.at(bucket);
        }
    }
    return std::numeric_limits<double>::infinity();
}

Stats& Stats::add(const Stats& other, double share) {
    const auto part = [share](std::int64_t whole) {
        return static_cast<std::int64_t>(static_cast<double>(whole) * share);
    };
    age += Millis(part(other.age.count()));
    for (const auto& [type, counts] : other.types) {
        CallCounts& ours = types[type];
        for (const auto figure : callFigures) {
            ours.*figure += part(counts.*figure);
        }
        if (ours == CallCounts()) {
            types.erase(type);
        }
    }
    for (const auto& [failure, count] : other.failures) {
        failures[failure] += part(count);
        if (failures[failure] == 0) {
            failures.erase(failure);
        }
    }
    for (std::size_t bucket = 0; bucket < latency.size(); ++bucket) {
        latency.at(bucket) += part(other.latency.at(bucket));
    }
    return *this;
}

Fields fieldsOf(const Stats& stats) {
    Fields fields{{"age", std::to_string(stats.age.count())}, {"calls", ""}, {"failures", ""}};
    for (const auto& [type, counts] : stats.types) {
        std::string item;
        for (const auto figure : callFigures) {
            item += std::to_string(counts.*figure) + ':';
        }
        addItem(fields["calls"], item + type);
    }
    for (const auto& [failure, count] : stats.failures) {
        addItem(fields["failures"], std::to_string(count) + ':' + std::string(failureKindNames(failure.kind)) + ':' +
                                        std::to_string(failure.shard) + ':' + failure.server);
    }
    for (const std::int64_t calls : stats.latency) {
        addItem(fields["latency"], std::to_string(calls));
    }
    return fields;
}

std::optional<Stats> statsIn(Fields& fields) {
    if (!fields.contains("age")) {
        return std::nullopt;
    }
    std::string_view age = fields["age"];
    Stats stats{Millis(takeCount(age))};
    for (const std::string& item : settingItems(fields["calls"])) {
        std::string_view rest = item;
        CallCounts counts;
        for (const auto figure : callFigures) {
            counts.*figure = takeCount(rest);
        }
        stats.types.emplace(rest, counts);
    }
    for (const std::string& item : settingItems(fields["failures"])) {
        std::string_view rest = item;
        const std::int64_t count = takeCount(rest);
        const FailureKind kind = failureKindNames.find(takePart(rest)).value_or(FailureKind::Other);
        const auto shard = static_cast<std::size_t>(takeCount(rest));
        stats.failures[{kind, shard, std::string(rest)}] += count;
    }
    const std::vector<std::string> buckets = settingItems(fields["latency"]);
    for (std::size_t i = 0; i < std::min(buckets.size(), stats.latency.size()); ++i) {
        std::string_view calls = buckets[i];
        stats.latency.at(i) = takeCount(calls);
    }
    return stats;
}

} // namespace unread

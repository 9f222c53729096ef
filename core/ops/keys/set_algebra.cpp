#include "ops/keys/set_algebra.h"

#include "ops/support/format.h"
#include "words/common.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace unread::ops {
namespace {

constexpr std::size_t mostKeysInOverlap = 3;

std::int64_t totalSize(std::span<const KeyFacts> keys) {
    return std::accumulate(keys.begin(), keys.end(), std::int64_t{0},
                           [](std::int64_t sum, const KeyFacts& key) { return sum + key.size.value_or(0); });
}

bool lieTogether(std::span<const KeyFacts> keys) {
    const KeyFacts& first = keys.front();
    const bool bySlot = first.address.client->mode() == redis::Mode::Cluster;
    return std::ranges::all_of(keys, [&](const KeyFacts& key) {
        return key.instance == first.instance && (!bySlot || key.address.route == first.address.route);
    });
}

std::vector<Member> askServer(SetOperation operation, std::span<const KeyFacts> keys, bool scored) {
    redis::Command command{(scored ? "z" : "s") + std::string(setOperationNames(operation))};
    if (scored) {
        command.add(std::ssize(keys));
    }
    for (const KeyFacts& key : keys) {
        command.add(key.name());
    }
    return membersIn(keys.front().call(scored ? command.add("WITHSCORES") : command), scored);
}

/// From the size of every intersection, the larger ones first, by taking out what each shares with further keys.
std::vector<std::int64_t> regionsOnServer(std::span<const KeyFacts> keys, bool scored) {
    std::vector<std::int64_t> regions(std::size_t{1} << keys.size());
    for (std::size_t region = regions.size() - 1; region > 0; --region) {
        std::vector<KeyFacts> some;
        for (std::size_t key = 0; key < keys.size(); ++key) {
            if (((region >> key) & 1U) != 0) {
                some.push_back(keys[key]);
            }
        }
        regions[region] = totalSize(some);
        if (some.size() > 1) {
            regions[region] = std::ssize(askServer(SetOperation::Intersection, some, scored));
        }
        for (std::size_t wider = region + 1; wider < regions.size(); ++wider) {
            regions[region] -= (wider & region) == region ? regions[wider] : 0;
        }
    }
    return regions;
}

/// Combines keys here. It scans as few as the answer needs, and asks the others only about the members met in those.
class StreamedCombination {
public:
    StreamedCombination(SetOperation operation, std::span<const KeyFacts> keys, const std::stop_token& stop)
        : operation_(operation), keys_(keys), bySize_(keys.size()), reader_(stop) {
        std::iota(bySize_.begin(), bySize_.end(), 0);
        std::ranges::stable_sort(bySize_, {}, [&](std::size_t key) { return keys[key].size; });
    }

    void run(bool overlap, Combined& result) {
        std::vector<KeyFacts> scanned;
        std::vector<std::size_t> scannedKeys;
        std::vector<std::size_t> askedKeys;
        for (const std::size_t key : bySize_) {
            const bool needed = operation_ == SetOperation::Union ||
                                key == (operation_ == SetOperation::Difference ? 0 : bySize_.front());
            if (needed || (overlap && key != bySize_.back())) {
                scanned.push_back(keys_[key]);
                scannedKeys.push_back(key);
            } else {
                askedKeys.push_back(key);
            }
        }
        requireHoldable(scanned);
        reader_.scan(scanned, [&](std::size_t index, Member& member) {
            note(tallies_[std::move(member.bytes)], scannedKeys[index], member.score);
        });
        for (const std::size_t key : askedKeys) {
            askAbout(key);
        }
        if (overlap) {
            result.regions = regions(askedKeys);
        }
        for (const auto& [member, tally] : tallies_) {
            if (admits(tally)) {
                result.members.push_back({member, result.scored ? tally.score : 1});
            }
        }
    }

private:
    struct Tally {
        double score = 0;
        std::uint16_t keys = 0;
        std::uint16_t lastKey = UINT16_MAX;
        std::uint8_t region = 0; ///< Of the first few keys.
    };

    static void note(Tally& tally, std::size_t key, double score) {
        if (std::exchange(tally.lastKey, static_cast<std::uint16_t>(key)) != key) {
            ++tally.keys;
            tally.region |= static_cast<std::uint8_t>(key < mostKeysInOverlap ? 1U << key : 0);
            // As on a server, opposite infinities add up to 0.
            tally.score = std::isnan(tally.score + score) ? 0 : tally.score + score;
        }
    }

    void askAbout(std::size_t key) {
        constexpr std::size_t atOnce = 20'000;
        for (auto next = tallies_.begin(); next != tallies_.end() && keys_[key].exists();) {
            auto first = next;
            std::vector<std::string> members;
            for (; next != tallies_.end() && members.size() < atOnce; ++next) {
                members.push_back(next->first);
            }
            for (const std::optional<double>& score : reader_.scores(keys_[key], members)) {
                if (Tally& tally = (first++)->second; score) {
                    note(tally, key, *score);
                }
            }
        }
    }

    [[nodiscard]] bool admits(const Tally& tally) const {
        return operation_ == SetOperation::Union ||
               (operation_ == SetOperation::Intersection ? tally.keys == keys_.size()
                                                         : tally.keys == 1 && tally.region == 1);
    }

    /// At most one key was not scanned. What it has alone is the rest of its size.
    [[nodiscard]] std::vector<std::int64_t> regions(std::span<const std::size_t> askedKeys) const {
        std::vector<std::int64_t> counts(std::size_t{1} << keys_.size());
        for (const auto& [member, tally] : tallies_) {
            ++counts[tally.region];
        }
        for (const std::size_t key : askedKeys) {
            const std::size_t alone = std::size_t{1} << key;
            std::int64_t rest = keys_[key].size.value_or(0);
            for (std::size_t region = 0; region < counts.size(); ++region) {
                rest -= (region & alone) != 0 ? counts[region] : 0;
            }
            counts[alone] = rest;
        }
        return counts;
    }

    SetOperation operation_;
    std::span<const KeyFacts> keys_;
    std::vector<std::size_t> bySize_;
    MemberReader reader_;
    std::unordered_map<std::string, Tally> tallies_;
};

} // namespace

void requireHoldable(std::span<const KeyFacts> keys) {
    if (totalSize(keys) > mostMembersHeld) {
        throw Error(ErrorKind::InvalidInput,
                    PLURAL("tooManyMembers", "this would read %n member into memory; the limit is %1",
                           "this would read %n members into memory; the limit is %1")(totalSize(keys),
                                                                                      formatCount(mostMembersHeld)));
    }
}

bool regionInResult(SetOperation operation, std::size_t region, std::size_t keyCount) {
    return operation == SetOperation::Union          ? region != 0
           : operation == SetOperation::Intersection ? std::cmp_equal(std::popcount(region), keyCount)
                                                     : region == 1;
}

Combined combineKeys(Fleet& fleet, const Combination& combination, const CombineOptions& options) {
    if (combination.keys.empty() || combination.keys.size() > mostKeysCombined) {
        throw Error(ErrorKind::InvalidInput, WORDING("keysOutOfRange", "name from 1 to 1,000 keys to combine"));
    }
    Combined result{readKeyFacts(fleet, combination.keys)};
    const std::span<const KeyFacts> keys = result.keys;
    for (const KeyFacts& key : keys) {
        result.scored = key.requireMembers().type == KeyType::SortedSet || result.scored;
    }
    const bool overlap = options.overlap && keys.size() > 1 && keys.size() <= mostKeysInOverlap;
    result.onServer = lieTogether(keys) && totalSize(keys) <= options.mostOnServer &&
                      std::ranges::all_of(keys, [](const KeyFacts& key) { return key.size.has_value(); });
    if (result.onServer) {
        result.members = askServer(combination.operation, keys, result.scored);
        result.regions = overlap ? regionsOnServer(keys, result.scored) : result.regions;
    } else {
        StreamedCombination(combination.operation, keys, options.stop).run(overlap, result);
    }
    // Keys that changed between two looks must not give a count below zero.
    for (std::int64_t& count : result.regions) {
        count = std::max<std::int64_t>(count, 0);
    }
    std::sort(result.members.begin(), result.members.end(), [](const Member& a, const Member& b) {
        return a.score != b.score ? a.score < b.score : a.bytes < b.bytes;
    });
    return result;
}

} // namespace unread::ops

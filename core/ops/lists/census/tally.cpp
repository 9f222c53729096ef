#include "ops/lists/census/tally.h"

#include "ops/fleet/scan/pacer.h"
#include "redis/info.h"
#include "unread/tools/staging_key.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace unread::ops {
namespace {

/// Other keys are weighed a batch of each page up to here, and from then on a few of each page.
constexpr std::int64_t otherKeysWeighedInFull = 20'000;
constexpr std::size_t otherKeysWeighedPerPage = 8;

std::size_t sizeBucketOf(std::int64_t size) {
    return std::min(static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(size))) - 1,
                    Census::sizeBuckets - 1);
}

std::size_t fillBucketOf(double fill) {
    std::size_t bucket = Census::fillBuckets - 1;
    while (fill < static_cast<double>(bucket) / Census::fillBuckets && bucket > 0) {
        --bucket;
    }
    return bucket;
}

double squared(std::int64_t value) {
    return static_cast<double>(value) * static_cast<double>(value);
}

} // namespace

void InstanceTally::addKeys(const ScanPage& page) {
    if (page.first) {
        keysSeen_ = otherKeys_ = otherKeysWeighed_ = otherBytesWeighed_ = 0;
    }
    keysSeen_ += std::ssize(page.keys) + std::ssize(page.otherKeys);
    sawLastPage_ = page.last;
    store_ = page.store;
    std::ranges::move(abandonedStagingKeys(*page.node, page.otherKeys), std::inserter(abandoned_, abandoned_.end()));
    std::vector<redis::Command> questions;
    for (const std::string& key : page.otherKeys) {
        if (isFleetKey(key) && !key.starts_with(stagingKeyPrefix)) {
            continue;
        }
        if (questions.size() <
            (++otherKeys_ <= otherKeysWeighedInFull ? Pacer::largestBatch : otherKeysWeighedPerPage)) {
            questions.push_back({"MEMORY", "USAGE", key});
        }
    }
    for (const auto& usage : page.node->pipeline(questions)) {
        if (usage.ok()) {
            ++otherKeysWeighed_;
            otherBytesWeighed_ += usage.value().number;
        }
    }
}

void InstanceTally::addList(const ListInfo& list, const std::string& type) {
    const bool inPackedKey = list.fingerprints || list.scheme == Scheme::Hash;
    if (!inPackedKey || list.id.user != lastPackedUser_) {
        lastKey_ = {};
        lastPackedUser_ = inPackedKey ? list.id.user : "";
    }
    listSquares_ += squared(lastKey_.lists + 1) - squared(lastKey_.lists);
    byteSquares_ += squared(lastKey_.bytes + list.estimatedBytes) - squared(lastKey_.bytes);
    for (Share* share : {&whole_, &lastKey_, &byType_[type][list.scheme]}) {
        ++share->lists;
        share->bytes += list.estimatedBytes;
    }
    problems_ += list.problem ? 1 : 0;
    countBadge(list.count, 1);
    ages_.add(list.ages);
    bytesMeasured_ = bytesMeasured_ && list.bytes;
    if (list.setSize > 0) {
        ++setSizes_.at(sizeBucketOf(list.setSize.value_or(1)));
    }
    if (list.fillRatio) {
        ++fillRatios_.at(fillBucketOf(*list.fillRatio));
        overfullFilters_ += list.overfull() ? 1 : 0;
    }
}

void InstanceTally::remove(const ListRow& row, const std::string& type) {
    auto& schemes = byType_[type];
    for (Share* share : {&whole_, &schemes[row.scheme]}) {
        --share->lists;
        share->bytes -= row.estimatedBytes;
    }
    if (schemes[row.scheme].lists == 0) {
        schemes.erase(row.scheme);
    }
    if (row.setSize) {
        --setSizes_.at(sizeBucketOf(*row.setSize));
    }
    countBadge(row.count, -1);
}

void InstanceTally::countBadge(std::optional<std::int64_t> count, int lists) {
    if (count > 0) {
        (count >= cap_ ? badgesAtCap_ : badges_.at(sizeBucketOf(count.value_or(1)))) += lists;
    }
}

void InstanceTally::stopEarly(redis::Node& node) {
    stoppedEarly_ = true;
    const auto info = attempt([&] { return redis::Info(node.call({"INFO", "memory"}).text()); });
    if (const auto used = info.ok() ? info.value().usedBytes() : std::nullopt) {
        constexpr std::int64_t tableSlot = 8;
        std::int64_t bytes = *used - keys_.value_or(0) * tableSlot;
        for (const char* overhead : {"used_memory_startup", "mem_clients_normal", "used_memory_scripts",
                                     "mem_replication_backlog", "mem_cluster_links"}) {
            bytes -= info.value().number(overhead).value_or(0);
        }
        dataBytes_ = bytes;
    }
}

double InstanceTally::scale() const {
    return stoppedEarly_ && keysSeen_ > 0
               ? std::max(1.0, static_cast<double>(keys_.value_or(0)) / static_cast<double>(keysSeen_))
               : 1.0;
}

double InstanceTally::variance(std::int64_t sum, double squares) const {
    const double spread = squares - squared(sum) / static_cast<double>(std::max<std::int64_t>(keysSeen_, 1));
    // Keys that were all alike do not prove that the rest are, so the spread is at least that of one odd key.
    return scale() * (scale() - 1) * std::max(1.0, spread);
}

std::optional<std::int64_t> InstanceTally::otherBytes() const {
    if (otherKeysWeighed_ == 0) {
        return otherKeys_ == 0 ? std::optional<std::int64_t>(0) : std::nullopt;
    }
    return std::llround(static_cast<double>(otherBytesWeighed_) / static_cast<double>(otherKeysWeighed_) *
                        static_cast<double>(otherKeys_) * scale());
}

double InstanceTally::unexplainedBytes() const {
    return dataBytes_ ? static_cast<double>(*dataBytes_ - otherBytes().value_or(0)) -
                            static_cast<double>(whole_.bytes) * scale()
                      : 0;
}

void InstanceTally::addTo(Census& census, const redis::Node& node) const {
    const auto scaled = [&](std::int64_t seen) { return std::llround(static_cast<double>(seen) * scale()); };
    InstanceCensus& instance =
        census.instances.emplace_back(InstanceCensus{node.address(),
                                                     {},
                                                     scaled(otherKeys_),
                                                     otherBytes(),
                                                     {abandoned_.begin(), abandoned_.end()},
                                                     store_,
                                                     node.standIn() != nullptr ? node.standIn()->address() : ""});
    for (const auto& [type, schemes] : byType_) {
        for (const auto& [scheme, seen] : schemes) {
            for (Share* share : {&instance.unread, &census.byScheme[scheme], &census.byType[type][scheme]}) {
                share->lists += scaled(seen.lists);
                share->bytes += scaled(seen.bytes);
            }
        }
    }
    census.lists.value += instance.unread.lists;
    census.bytes.value += instance.unread.bytes;
    census.problems += scaled(problems_);
    census.overfullFilters += scaled(overfullFilters_);
    census.bytesMeasured = census.bytesMeasured && bytesMeasured_;
    census.badgesAtCap += scaled(badgesAtCap_);
    const auto addBuckets = [&](auto& total, const auto& seen) {
        std::ranges::transform(total, seen, total.begin(),
                               [&](std::int64_t sum, std::int64_t more) { return sum + scaled(more); });
    };
    addBuckets(census.setSizes, setSizes_);
    addBuckets(census.fillRatios, fillRatios_);
    addBuckets(census.badges, badges_);
    addBuckets(census.ages.counts, ages_.counts);
}

} // namespace unread::ops

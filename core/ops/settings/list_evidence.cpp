#include "ops/settings/list_evidence.h"

#include "fleetfile/fleet_file.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t fewestListsForScheme = 20;
constexpr std::size_t mostHashEstimates = 200;

Phrase listText(const ListId& list) {
    return words::listOfUser(inQuotes(list.type), inQuotes(list.user));
}

/// To the whole days, hours or minutes that people set.
Millis roundedUp(Millis lifetime) {
    const Millis unit = lifetime > 20h ? Millis(24h) : lifetime > 50min ? Millis(1h) : Millis(1min);
    return (lifetime + unit - 1ms) / unit * unit;
}

/// The geometry that a usual cap and error rate give a filter of about that length.
std::optional<BloomGeometry> usualGeometryOf(std::int64_t length, const Settings& settings) {
    for (const std::int64_t cap : {settings.cap, std::int64_t{100}, std::int64_t{1000}, std::int64_t{200},
                                   std::int64_t{500}, std::int64_t{50}}) {
        for (const double rate : {1e-4, 1e-3, 1e-2, 1e-5, 1e-6}) {
            const BloomGeometry geometry = BloomGeometry::sizedFor(cap, rate, settings.bloom.hash);
            if (const auto spare = static_cast<std::int64_t>(geometry.bitBytes()) - length; spare == 0 || spare == 1) {
                return geometry;
            }
        }
    }
    return std::nullopt;
}

/// The figure that four in five are close to. Cleared filters and reset counters give stray ones.
std::optional<double> commonFigure(std::vector<double> figures) {
    constexpr std::size_t fewest = 5;
    if (figures.size() < fewest) {
        return std::nullopt;
    }
    std::ranges::sort(figures);
    const double median = figures[figures.size() / 2];
    const auto close =
        std::ranges::count_if(figures, [&](double figure) { return std::abs(figure / median - 1) < 0.12; });
    return 5 * close >= 4 * std::ssize(figures) ? std::optional(median) : std::nullopt;
}

} // namespace

void ListEvidence::Extreme::offer(std::int64_t value, const ListId& id) {
    if (value > figure) {
        *this = {value, id};
    }
}

void ListEvidence::add(const ListInfo& list) {
    if (!list.dayLength) {
        lifetime_.offer(list.ttl.value_or(0ms).count(), list.id);
    } else if (*list.dayLength != (keyspace_.settings().retention + 6ms) / 7) {
        otherDayLength_.offer(list.dayLength->count(), list.id);
    }
    entryIds_.offer(list.packedCount.value_or(list.fingerprints.value_or(0)), list.id);
    schemes_[list.scheme] += list.holdsIds ? 1 : 0;
    if (list.bareFilter) {
        addFilter(list, list.bareFilter->first, list.bareFilter->second);
    }
}

void ListEvidence::addFilter(const ListInfo& list, std::int64_t length, std::int64_t setBits) {
    const BloomGeometry& geometry = keyspace_.settings().bloom;
    if (std::cmp_greater(length, geometry.bitBytes())) {
        ++filtersTooLong_;
        tooLong_.offer(length, list.id);
        return;
    }
    ++filtersFitting_;
    longestFitting_.offer(length, list.id);
    setBits_ += setBits;
    const double fill = static_cast<double>(setBits) / geometry.bits;
    if (list.count > 0 && fill > 0 && fill < 0.5 && hashesPerId_.size() < mostHashEstimates) {
        hashesPerId_.push_back(-std::log1p(-fill) * geometry.bits / static_cast<double>(*list.count));
    }
}

Mismatch ListEvidence::settingsMismatch() const {
    const Config& config = keyspace_.config();
    Mismatch mismatch{.kind = MismatchKind::StoredLists,
                      .message = WORDING("writtenOtherwise", "Lists were written with other settings"),
                      .refuses = Write::Lists};
    const auto here = [&](Setting setting) { return formatSetting(setting, settingText(config, setting)); };
    SharedSettings& suggested = mismatch.suggestion.settings;
    // A list that was packed once may last a seventh longer.
    if (Millis(lifetime_.figure) > config.settings.retention * 8 / 7 + 1s) {
        mismatch.evidence.push_back(WORDING("outlivesRetention", "Here: %1. But %2 expires in %3.")(
            here(Setting::Retention), listText(lifetime_.list), describeSpan(Millis(lifetime_.figure))));
        suggested[Setting::Retention] = std::to_string(roundedUp(Millis(lifetime_.figure)).count());
    } else if (otherDayLength_.figure > 0) {
        const Millis retention = std::chrono::floor<std::chrono::seconds>(Millis(otherDayLength_.figure * 7));
        mismatch.evidence.push_back(WORDING("packedForOtherRetention", "Here: %1. But %2 was written for %3.")(
            here(Setting::Retention), listText(otherDayLength_.list), describeSpan(retention)));
        suggested[Setting::Retention] = std::to_string(retention.count());
    }
    if (entryIds_.figure > config.settings.cap) {
        mismatch.evidence.push_back(
            PLURAL("packedPastCap", "Here: %1. But %2 holds %n id, so the cap is at least that.",
                   "Here: %1. But %2 holds %n ids, so the cap is at least that.")(entryIds_.figure, here(Setting::Cap),
                                                                                  listText(entryIds_.list)));
    }
    mismatch.remedy =
        suggested.empty()
            ? WORDING("giveServiceSettings", "Give the fleet file the service's own settings. If they were changed on "
                                             "purpose, this ends when the older lists expire.")
            : WORDING("giveLikelySettings",
                      "Give the fleet file the service's own settings, probably %1. If they were changed on purpose, "
                      "this ends when the older lists expire.")(mismatch.suggestion.settingsText());
    return mismatch;
}

Mismatch ListEvidence::schemeMismatch() const {
    Mismatch mismatch{.kind = MismatchKind::StoredLists,
                      .message = WORDING("otherScheme", "The service uses another scheme"),
                      .refuses = Write::NewData};
    const Scheme ours = keyspace_.nearestSupported(keyspace_.config().scheme());
    const auto most = std::ranges::max_element(schemes_, {}, [](const auto& entry) { return entry.second; });
    if (keyspace_.config().externalWriters() && most != schemes_.end() && most->second >= fewestListsForScheme &&
        (!schemes_.contains(ours) || schemes_.at(ours) == 0)) {
        mismatch.evidence = {WORDING(
            "noListInScheme", "A new list would start as %1, but none of the service's is one.")(schemeNames(ours))};
        mismatch.suggestion.settings = {{Setting::Scheme, std::string(schemeNames(most->first))}};
        mismatch.remedy = words::setThis(mismatch.suggestion.settingsText());
    }
    return mismatch;
}

Mismatch ListEvidence::filterMismatch() const {
    const BloomGeometry& geometry = keyspace_.settings().bloom;
    Mismatch mismatch{.kind = MismatchKind::Filters,
                      .message = WORDING("filtersDoNotFit", "The service's filters do not fit the Bloom settings"),
                      .refuses = Write::NewData};
    // SETBIT makes a filter only as long as its highest bit. This is the chance that none of the bits lay further out.
    // The bits of one id are evenly spaced and can bunch, so those of three ids prove nothing.
    const double chance = std::pow(std::min(1.0, 8.0 * static_cast<double>(longestFitting_.figure) / geometry.bits),
                                   std::max<std::int64_t>(0, setBits_ - std::int64_t{3} * geometry.hashes));
    const Extreme& longest = filtersTooLong_ > filtersFitting_ ? tooLong_ : longestFitting_;
    std::optional<BloomGeometry> fitting;
    if (filtersTooLong_ > filtersFitting_ || chance < 1e-3) {
        mismatch.evidence = {PLURAL("otherFilterLength",
                                    "The settings make a filter %n byte long, but the longest has %1: %2.",
                                    "The settings make a filter %n bytes long, but the longest has %1: %2.")(
            static_cast<std::int64_t>(geometry.bitBytes()), formatCount(longest.figure), listText(longest.list))};
        fitting = usualGeometryOf(longest.figure, keyspace_.settings());
    } else if (const auto hashes = commonFigure(hashesPerId_);
               hashes >= 2 && std::abs(*hashes / geometry.hashes - 1) > 0.15) {
        fitting = {geometry.bits,
                   static_cast<std::uint32_t>(std::min<double>(std::round(*hashes), BloomGeometry::mostHashes))};
        mismatch.evidence = {
            PLURAL("otherHashCount",
                   "The settings have an id set %n bit, but the filters have about %1 for each that is counted.",
                   "The settings have an id set %n bits, but the filters have about %1 for each that is counted.")(
                geometry.hashes, formatCount(fitting->hashes))};
    }
    if (fitting) {
        mismatch.suggestion.settings = {
            {Setting::FilterSize, settingText({.settings = {.bloom = *fitting}}, Setting::FilterSize)}};
    }
    mismatch.remedy = fitting ? WORDING("giveLikelyGeometry", "Give [bloom] the service's own figures, probably %1.")(
                                    mismatch.suggestion.settingsText())
                              : WORDING("giveServiceGeometry", "Give [bloom] the service's own figures.");
    return mismatch;
}

std::vector<Mismatch> ListEvidence::mismatches() const {
    std::vector<Mismatch> all{settingsMismatch(), schemeMismatch(), filterMismatch()};
    std::erase_if(all, [](const Mismatch& mismatch) { return mismatch.evidence.empty(); });
    return all;
}

Suggestion ListEvidence::likelySettings() const {
    Suggestion likely;
    if (const auto most = std::ranges::max_element(schemes_, {}, [](const auto& entry) { return entry.second; });
        most != schemes_.end() && !isShape(most->first)) {
        likely.settings[Setting::Scheme] = schemeNames(most->first);
    }
    if (lifetime_.figure > 0) {
        likely.settings[Setting::Retention] = std::to_string(roundedUp(Millis(lifetime_.figure)).count());
    }
    return likely;
}

} // namespace unread::ops

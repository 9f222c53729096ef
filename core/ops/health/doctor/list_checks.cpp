#include "ops/health/doctor/checks.h"
#include "ops/support/format.h"
#include "unread/footprint.h"
#include "unread/list_reader.h"
#include "words/doctor.h"

#include <algorithm>
#include <cmath>

namespace unread::ops::checks {
namespace {

constexpr std::size_t examplesShown = 3;
/// A finding names this many lists at most, for showing or fixing them.
constexpr std::size_t mostNamed = 2000;
constexpr std::size_t mostConfirmed = 50;

/// The lists of a census that have some fault.
class Suspects {
public:
    template <class Test>
    Suspects(const Evidence& evidence, Outcome& outcome, const Test& faulty) {
        const Census* census = censusIfAny(evidence, outcome);
        const std::size_t size = census != nullptr ? census->table.size() : 0;
        for (ListTable::Index i = 0; i < size && !evidence.stop.stop_requested(); ++i) {
            if (const ListRow row = census->table[i]; faulty(row)) {
                ++count_;
                bytes_ += row.estimatedBytes;
                rows_.push_back(row);
                if (rows_.size() == 2 * mostNamed) {
                    keepBiggest();
                }
            }
        }
        keepBiggest();
    }

    /// Lists are read key by key under live traffic, so a look can catch one halfway through a change, and the
    /// census may be old. This reads them again, and forgets those that are sound.
    template <class Test>
    void confirm(const Evidence& evidence, const Test& faulty) {
        ListReader reader(evidence.fleet.keyspace());
        std::size_t upheld = 0;
        count_ -= static_cast<std::int64_t>(std::erase_if(rows_, [&](const ListRow& row) {
            // After this many are confirmed the fault is real, so the rest are not read again.
            if (upheld == mostConfirmed || evidence.stop.stop_requested()) {
                return false;
            }
            const auto list = attempt([&] { return reader.read({std::string(row.user), std::string(row.type)}); });
            const bool sound = list.ok() && !faulty(list.value());
            upheld += sound ? 0 : 1;
            return sound;
        }));
        count_ = rows_.empty() ? 0 : count_;
    }

    [[nodiscard]] bool any() const { return count_ > 0; }
    [[nodiscard]] std::int64_t count() const { return count_; }
    [[nodiscard]] std::string bytes() const { return formatBytes(bytes_); }

    [[nodiscard]] Selection selection() const {
        Selection named;
        for (const ListRow& row : rows_) {
            named.lists.push_back({std::string(row.user), std::string(row.type)});
        }
        return named;
    }

    /// The biggest few, each with what `detail` says of it.
    template <class Detail>
    [[nodiscard]] std::vector<Phrase> examples(const Detail& detail) const {
        std::vector<Phrase> lines;
        for (const ListRow& row : std::span(rows_).first(std::min(examplesShown, rows_.size()))) {
            lines.push_back(words::exampleList(inQuotes(row.user), printable(row.type), row.instance, detail(row)));
        }
        return lines;
    }

private:
    void keepBiggest() {
        std::ranges::sort(rows_, std::greater(),
                          [](const ListRow& row) { return std::pair(row.estimatedBytes, row.fillRatio); });
        rows_.resize(std::min(rows_.size(), mostNamed));
    }

    std::vector<ListRow> rows_;
    std::int64_t count_ = 0;
    std::int64_t bytes_ = 0;
};

/// The slowest entry for each set that the slow logs name: those of `big` first.
std::vector<Phrase> slowCommandsOnOurKeys(const Evidence& evidence, const std::vector<ListId>& big) {
    using Entry = std::tuple<bool, std::chrono::microseconds, std::string, std::string, std::string>;
    std::map<std::string, Entry> byKey;
    std::vector<std::string> unread;
    const KeyLayout& layout = evidence.fleet.keyspace().layout();
    for (const auto& [address, answers] : evidence.answers) {
        if (!answers.slowLog.ok()) {
            unread.push_back(address);
            continue;
        }
        for (const SlowCommand& command : answers.slowLog.value()) {
            for (const std::string& word : command.words) {
                if (const auto key = layout.parse(word); key && key->kind == KeyKind::Set) {
                    const Entry entry{std::ranges::count(big, ListId{key->user, key->type}) > 0, command.duration,
                                      address, printable(command.words.front()), inQuotes(word)};
                    byKey[word] = std::max(byKey[word], entry);
                    break;
                }
            }
        }
    }
    std::set<Entry, std::greater<>> ranked;
    for (const auto& [key, entry] : byKey) {
        ranked.insert(entry);
    }
    std::vector<Phrase> lines;
    for (auto entry = ranked.begin(); entry != ranked.end() && lines.size() < examplesShown; ++entry) {
        const auto& [isBig, duration, address, command, key] = *entry;
        lines.push_back(words::slowCommand(address, command, key, describeSpan(std::chrono::ceil<Millis>(duration))));
    }
    if (!unread.empty()) {
        lines.push_back(words::slowLogUnread(someOf(unread)));
    }
    return lines;
}

Phrase describeGeometry(const BloomGeometry& geometry) {
    return words::geometry(geometry.bits, geometry.hashes, bloomHashNames(geometry.hash));
}

/// Whether a filter or set holds far more ids than its counter has counted. Past the cap no badge shows it.
bool undercounts(std::optional<std::int64_t> count, double ids, const Settings& settings) {
    return count && *count < settings.cap && ids >= 2 * static_cast<double>(*count) + 5;
}

std::optional<Scheme> smallestBoundedScheme(const Keyspace& keyspace) {
    const Settings& settings = keyspace.settings();
    std::map<std::int64_t, Scheme> byCost;
    for (const Scheme scheme : allSchemes) {
        if (traitsOf(scheme).bounded && keyspace.supports(scheme)) {
            byCost.emplace(footprint::of(scheme, {.ids = settings.cap / 2}, settings).perList(), scheme);
        }
    }
    return byCost.empty() ? std::nullopt : std::optional(byCost.begin()->second);
}

double idsIn(std::optional<double> fill, std::optional<std::int64_t> setSize, const BloomGeometry& geometry) {
    return fill ? geometry.estimatedIds(*fill).value_or(geometry.bits) : static_cast<double>(setSize.value_or(0));
}

} // namespace

Outcome bigSet(const Evidence& evidence) {
    Outcome outcome;
    const Keyspace& keyspace = evidence.fleet.keyspace();
    const Selection big{.minSetSize = std::max<std::int64_t>(1000, 2 * keyspace.settings().cap)};
    const Suspects sets(evidence, outcome, [&](const ListRow& row) { return row.setSize >= big.minSetSize; });
    if (!sets.any()) {
        return outcome;
    }
    std::vector<Phrase> lines = sets.examples([](const ListRow& row) {
        return words::comma(words::idCount(row.setSize.value_or(0)), formatBytes(row.estimatedBytes));
    });
    std::ranges::move(slowCommandsOnOurKeys(evidence, sets.selection().lists), std::back_inserter(lines));
    const auto bounded = keyspace.config().externalWriters() ? std::nullopt : smallestBoundedScheme(keyspace);
    const std::string badge = keyspace.settings().badge(keyspace.settings().cap);
    outcome.concerns.push_back(
        {Severity::Warning, words::bigSets(sets.count(), sets.bytes(), formatCount(*big.minSetSize)), lines,
         bounded ? words::migrateBigSets(badge, schemeNames(*bounded)) : words::cleanUpBigSets(badge), "", big,
         bounded ? JobSpec{.kind = JobKind::Migrate, .selection = big, .target = *bounded}
                 : JobSpec{.kind = JobKind::Cleanup, .selection = big}});
    outcome.concerns.back().moves = !bounded;
    return outcome;
}

Outcome overfullFilter(const Evidence& evidence) {
    Outcome outcome;
    const Settings& settings = evidence.fleet.settings();
    const BloomGeometry& geometry = settings.bloom;
    const double designed = geometry.missChance(geometry.expectedFill(static_cast<double>(settings.cap)));
    const double tolerated = std::clamp(10 * designed, BloomGeometry::overfullChance, 0.9);
    const Selection overfull{.minFill = std::round(100 * std::pow(tolerated, 1.0 / geometry.hashes)) / 100};
    const auto detail = [&](const ListRow& row) {
        const double fill = row.fillRatio.value_or(0);
        return words::fillAndMisses(formatPercent(fill, 0), formatPercent(geometry.missChance(fill), 0));
    };
    bool shows = false;
    const Suspects filters(evidence, outcome, [&](const ListRow& row) {
        shows = shows || (row.fillRatio >= overfull.minFill && row.count < settings.cap);
        return row.fillRatio >= overfull.minFill;
    });
    if (shows) {
        outcome.concerns.push_back({Severity::Warning,
                                    words::overfullFilters(filters.count(), formatPercent(tolerated, 0)),
                                    filters.examples(detail), words::clearFilters, "", overfull,
                                    JobSpec{.kind = JobKind::Clear, .selection = overfull}});
    } else if (filters.any()) {
        outcome.concerns.push_back({Severity::Info, words::overfullAtCap(filters.count(), settings.badge(settings.cap)),
                                    filters.examples(detail), words::noNeedToClear, "", overfull,
                                    JobSpec{.kind = JobKind::Clear, .selection = overfull}});
    }
    return outcome;
}

Outcome filterGeometry(const Evidence& evidence) {
    Outcome outcome = mismatches(evidence, {MismatchKind::Filters});
    const Census* census = evidence.census.ok() ? evidence.census.value().get() : nullptr;
    if (census == nullptr || census->otherGeometries.empty()) {
        return outcome;
    }
    std::vector<Phrase> lines{words::settingsGeometry(describeGeometry(census->settings.bloom))};
    std::int64_t filters = 0;
    for (const GeometryShare& other : census->otherGeometries) {
        filters += other.lists;
        lines.push_back(words::filtersWithGeometry(other.lists, describeGeometry(other.geometry),
                                                   inQuotes(other.example.user), printable(other.example.type)));
    }
    outcome.concerns.push_back({Severity::Warning, words::otherGeometry(filters), lines, words::checkBloomSettings});
    return outcome;
}

Outcome stuckBadge(const Evidence& evidence) {
    Outcome outcome;
    const Config& config = evidence.fleet.config();
    const Settings& settings = config.settings;
    const auto remembers = [&](const ListRow& row) {
        const auto ids = std::llround(idsIn(row.fillRatio, row.setSize, settings.bloom));
        return row.hasCounter ? words::idsAndCount(ids, formatCount(row.count.value_or(0)))
                              : words::idsWithoutCounter(ids);
    };
    const auto counted = [](const ListRow& row) {
        return traitsOf(row.scheme).counted && row.holdsIds && row.problem.empty() && !row.misplaced &&
               !row.hasLeftovers;
    };

    Suspects lost(evidence, outcome, [&](const ListRow& row) { return counted(row) && !row.hasCounter; });
    lost.confirm(evidence, [](const ListInfo& list) { return list.holdsIds && !list.hasCounter; });
    if (lost.any()) {
        outcome.concerns.push_back({Severity::Critical, words::lostCounters(lost.count()), lost.examples(remembers),
                                    config.counters ? Phrase(words::dropStuckIds)
                                                    : words::then(words::dropStuckIds, words::mayHaveCounterStore),
                                    "", lost.selection(),
                                    // A repair drops filters, but not the sets that a counter store can leave alone.
                                    config.counters ? JobSpec{.kind = JobKind::Clear, .selection = lost.selection()}
                                                    : JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }

    Outcome sameGaps;
    Suspects low(evidence, sameGaps, [&](const ListRow& row) {
        return counted(row) && row.hasCounter &&
               undercounts(row.count, idsIn(row.fillRatio, row.setSize, settings.bloom), settings);
    });
    low.confirm(evidence, [&](const ListInfo& list) {
        return undercounts(list.count, idsIn(list.fillRatio, list.setSize, list.geometry.value_or(settings.bloom)),
                           settings);
    });
    if (low.any()) {
        outcome.concerns.push_back({Severity::Critical, words::lowCounts(low.count()), low.examples(remembers),
                                    words::clearLowCounts, "", low.selection(),
                                    JobSpec{.kind = JobKind::Clear, .selection = low.selection()}});
    }
    return outcome;
}

Outcome noExpiry(const Evidence& evidence) {
    Outcome outcome;
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.lacksLifetime; });
    if (lists.any()) {
        outcome.concerns.push_back({Severity::Warning, words::neverExpire(lists.count()),
                                    lists.examples([](const ListRow& row) { return formatBytes(row.estimatedBytes); }),
                                    words::giveLifetimes(lists.bytes()), "", lists.selection(),
                                    JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }
    return outcome;
}

Outcome misplacedList(const Evidence& evidence) {
    Outcome outcome{.applies = evidence.fleet.keyspace().client().mode() == redis::Mode::Sharded};
    if (!outcome.applies) {
        return outcome;
    }
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.misplaced; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Warning, words::misplacedLists(lists.count()),
             lists.examples([](const ListRow& row) { return words::countIs(formatCount(row.count.value_or(0))); }),
             words::checkSharding, "", lists.selection()});
    }
    return outcome;
}

Outcome damagedList(const Evidence& evidence) {
    Outcome outcome;
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return !row.problem.empty() && !row.badCounter; });
    if (lists.any()) {
        outcome.concerns.push_back({Severity::Critical, words::damagedLists(lists.count()),
                                    lists.examples([](const ListRow& row) { return row.problem; }),
                                    words::findWhatWroteIt, "", lists.selection()});
    }
    return outcome;
}

Outcome badCounter(const Evidence& evidence) {
    Outcome outcome;
    for (const bool negative : {false, true}) {
        outcome.gaps.clear(); // Each look finds the same ones.
        const Suspects lists(evidence, outcome,
                             [&](const ListRow& row) { return row.badCounter && row.count.has_value() == negative; });
        if (lists.any()) {
            outcome.concerns.push_back({negative ? Severity::Warning : Severity::Critical,
                                        (negative ? words::negativeCounters : words::unreadableCounters)(lists.count()),
                                        lists.examples([](const ListRow& row) { return row.problem; }),
                                        negative ? words::resetCounters : words::mendCounters, "", lists.selection(),
                                        JobSpec{.kind = JobKind::Cleanup, .repair = true}});
        }
    }
    return outcome;
}

Outcome leftoverWriter(const Evidence& evidence) {
    Outcome outcome{.applies = !evidence.fleet.config().externalWriters()};
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.hasLeftovers; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Warning, words::leftoverWriter(lists.count()), lists.examples([](const ListRow& row) {
                 return row.setSize ? words::setBeside(*row.setSize, schemeNames(row.scheme))
                                    : words::counterBeside(schemeNames(row.scheme));
             }),
             words::findOldWriter, "", lists.selection(), JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }
    return outcome;
}

} // namespace unread::ops::checks

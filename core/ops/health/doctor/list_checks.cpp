#include "ops/health/doctor/checks.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"
#include "unread/tools/footprint.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>

namespace unread::ops::checks {
namespace {

constexpr auto dropStuckIdsText =
    WORDING("dropStuckIds", "The badge shows nothing, and messages about those ids are swallowed as repeats. Dropping "
                            "the ids lets them count again. Eviction is the usual cause.");

constexpr std::size_t examplesShown = 3;
/// A finding names this many lists at most, for showing or fixing them.
constexpr std::size_t mostNamed = 2000;
constexpr std::size_t mostConfirmed = 50;

/// The lists of a census that have some fault.
class Suspects {
public:
    template <class Test>
    Suspects(const Evidence& evidence, CheckResult& outcome, const Test& faulty) {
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
            lines.push_back(WORDING("exampleList", "User %1, %2, on %3: %4")(inQuotes(row.user), printable(row.type),
                                                                             row.instance, detail(row)));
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
                if (const auto key = layout.parse(word);
                    key &&
                    (key->kind == KeyKind::Set || key->kind == KeyKind::SortedSet || key->kind == KeyKind::List)) {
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
        lines.push_back(WORDING("slowCommand", "Slow log of %1: %2 on %3 took %4")(
            address, command, key, describeSpan(std::chrono::ceil<Millis>(duration))));
    }
    if (!unread.empty()) {
        lines.push_back(WORDING("slowLogUnread", "The slow log could not be read on %1.")(someOf(unread)));
    }
    return lines;
}

Phrase describeGeometry(const BloomGeometry& geometry) {
    return PLURAL("geometry", "%n bit and %1 %2 hashes", "%n bits and %1 %2 hashes")(geometry.bits, geometry.hashes,
                                                                                     bloomHashNames(geometry.hash));
}

/// Whether a filter or set holds far more ids than its counter has counted. Past the cap no badge shows it.
bool undercounts(std::optional<std::int64_t> count, double ids, const Settings& settings) {
    return count && *count < settings.cap && ids >= 2 * static_cast<double>(*count) + 5;
}

double idsIn(std::optional<double> fill, std::optional<std::int64_t> setSize, const BloomGeometry& geometry) {
    return fill ? geometry.estimatedIds(*fill).value_or(geometry.bits) : static_cast<double>(setSize.value_or(0));
}

} // namespace

CheckResult bigSet(const Evidence& evidence) {
    CheckResult outcome;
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
    const bool migrates = !keyspace.config().externalWriters();
    const Scheme bounded = keyspace.supports(usualScheme) ? usualScheme : Scheme::Bloom;
    const std::string badge = keyspace.settings().badge(keyspace.settings().cap);
    outcome.concerns.push_back(
        {Severity::Warning,
         PLURAL("bigSets", "%1 in %n set of %2 ids or more",
                "%1 in %n sets of %2 ids or more")(sets.count(), sets.bytes(), formatCount(*big.minSetSize)),
         lines,
         migrates ? WORDING("migrateBigSets",
                            "No badge shows more than %1, and deleting or expiring such a set holds up its server. "
                            "Migrate them to %2, which is bounded.")(badge, schemeNames(bounded))
                  : WORDING("cleanUpBigSets",
                            "No badge shows more than %1, and deleting or expiring such a set holds up its server. A "
                            "cleanup shrinks them, and keeps every badge. A move to timed ends their growth.")(badge),
         "", big,
         migrates ? JobSpec{.kind = JobKind::Migrate, .selection = big, .target = bounded}
                  : JobSpec{.kind = JobKind::Cleanup, .selection = big}});
    outcome.concerns.back().moves = !migrates;
    return outcome;
}

CheckResult overfullFilter(const Evidence& evidence) {
    CheckResult outcome;
    const Settings& settings = evidence.fleet.settings();
    const BloomGeometry& geometry = settings.bloom;
    const double designed = geometry.missChance(geometry.expectedFill(static_cast<double>(settings.cap)));
    const double tolerated = std::clamp(10 * designed, BloomGeometry::overfullChance, 0.9);
    const Selection overfull{.minFill = std::round(100 * std::pow(tolerated, 1.0 / geometry.hashes)) / 100};
    const auto detail = [&](const ListRow& row) {
        const double fill = row.fillRatio.value_or(0);
        return WORDING("fillAndMisses", "%1 full, missing %2")(formatPercent(fill, 0),
                                                               formatPercent(geometry.missChance(fill), 0));
    };
    bool shows = false;
    const Suspects filters(evidence, outcome, [&](const ListRow& row) {
        shows = shows || (row.fillRatio >= overfull.minFill && row.count < settings.cap);
        return row.fillRatio >= overfull.minFill;
    });
    if (shows) {
        outcome.concerns.push_back(
            {Severity::Warning,
             PLURAL("overfullFilters", "%n filter so full that %1 or more of new messages are missed",
                    "%n filters so full that %1 or more of new messages are missed")(filters.count(),
                                                                                     formatPercent(tolerated, 0)),
             filters.examples(detail),
             WORDING("clearFilters",
                     "Clearing them forgets their ids and keeps their counts. The timed scheme cannot overfill."),
             "", overfull, JobSpec{.kind = JobKind::Clear, .selection = overfull}});
    } else if (filters.any()) {
        outcome.concerns.push_back(
            {Severity::Info,
             PLURAL("overfullAtCap",
                    "%n filter is overfull, but its badge reads %1 already, so nobody sees a difference",
                    "%n filters are overfull, but their badges read %1 already, so nobody sees a difference")(
                 filters.count(), settings.badge(settings.cap)),
             filters.examples(detail),
             WORDING("noNeedToClear", "Nothing needs doing. A filter starts afresh when its user reads."), "", overfull,
             JobSpec{.kind = JobKind::Clear, .selection = overfull}});
    }
    return outcome;
}

CheckResult filterGeometry(const Evidence& evidence) {
    CheckResult outcome = mismatches(evidence, {MismatchKind::Filters});
    const Census* census = evidence.census.ok() ? evidence.census.value().get() : nullptr;
    if (census == nullptr || census->otherGeometries.empty()) {
        return outcome;
    }
    std::vector<Phrase> lines{
        WORDING("settingsGeometry", "The settings give %1.")(describeGeometry(census->settings.bloom))};
    std::int64_t filters = 0;
    for (const GeometryShare& other : census->otherGeometries) {
        filters += other.lists;
        lines.push_back(PLURAL("filtersWithGeometry", "%n filter with %1, such as that of user %2, %3",
                               "%n filters with %1, such as that of user %2, %3")(
            other.lists, describeGeometry(other.geometry), inQuotes(other.example.user),
            printable(other.example.type)));
    }
    outcome.concerns.push_back(
        {Severity::Warning,
         PLURAL("otherGeometry", "%n filter made with other Bloom settings than the fleet's",
                "%n filters made with other Bloom settings than the fleet's")(filters),
         lines,
         WORDING("checkBloomSettings",
                 "Each is read by its own geometry, and ends when it is read or expires. If you did not change cap or "
                 "[bloom] lately, some writer has other settings than this fleet file.")});
    return outcome;
}

CheckResult stuckBadge(const Evidence& evidence) {
    CheckResult outcome;
    const Config& config = evidence.fleet.config();
    const Settings& settings = config.settings;
    const auto remembers = [&](const ListRow& row) {
        const auto ids = std::llround(idsIn(row.fillRatio, row.setSize, settings.bloom));
        return row.hasCounter ? PLURAL("idsAndCount", "about %n id, count %1",
                                       "about %n ids, count %1")(ids, formatCount(row.count.value_or(0)))
                              : PLURAL("idsWithoutCounter", "about %n id, no counter", "about %n ids, no counter")(ids);
    };
    const auto counted = [](const ListRow& row) {
        return traitsOf(row.scheme).counted && row.holdsIds && row.problem.empty() && !row.misplaced &&
               !row.hasLeftovers;
    };

    Suspects lost(evidence, outcome, [&](const ListRow& row) { return counted(row) && !row.hasCounter; });
    lost.confirm(evidence, [](const ListInfo& list) { return list.holdsIds && !list.hasCounter; });
    if (lost.any()) {
        outcome.concerns.push_back(
            {Severity::Critical,
             PLURAL("lostCounters", "%n list with ids remembered but no counter",
                    "%n lists with ids remembered but no counter")(lost.count()),
             lost.examples(remembers),
             config.counters
                 ? Phrase(dropStuckIdsText)
                 : words::then(dropStuckIdsText,
                               WORDING("mayHaveCounterStore",
                                       "If the counters are on other servers, give those under [counters] instead.")),
             "", lost.selection(),
             // A repair drops filters, but not the sets that a counter store can leave alone.
             config.counters ? JobSpec{.kind = JobKind::Clear, .selection = lost.selection()}
                             : JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }

    CheckResult sameGaps;
    Suspects low(evidence, sameGaps, [&](const ListRow& row) {
        return counted(row) && row.hasCounter &&
               undercounts(row.count, idsIn(row.fillRatio, row.setSize, settings.bloom), settings);
    });
    low.confirm(evidence, [&](const ListInfo& list) {
        return undercounts(list.count, idsIn(list.fillRatio, list.setSize, list.geometry.value_or(settings.bloom)),
                           settings);
    });
    if (low.any()) {
        outcome.concerns.push_back(
            {Severity::Critical,
             PLURAL("lowCounts", "%n list with a count far below the ids remembered",
                    "%n lists with a count far below the ids remembered")(low.count()),
             low.examples(remembers),
             WORDING("clearLowCounts", "The counter was lost or reset while the ids stayed, so messages about them are "
                                       "swallowed as repeats. Clearing forgets the ids and keeps the count."),
             "", low.selection(), JobSpec{.kind = JobKind::Clear, .selection = low.selection()}});
    }
    return outcome;
}

CheckResult noExpiry(const Evidence& evidence) {
    CheckResult outcome;
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.lacksLifetime; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Warning,
             PLURAL("neverExpire", "%n list with a key that never expires",
                    "%n lists with a key that never expires")(lists.count()),
             lists.examples([](const ListRow& row) { return formatBytes(row.estimatedBytes); }),
             WORDING("giveLifetimes",
                     "They take %1 for good. A repair gives them a lifetime; also find the writer that sets none.")(
                 lists.bytes()),
             "", lists.selection(), JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }
    return outcome;
}

CheckResult misplacedList(const Evidence& evidence) {
    CheckResult outcome{.applies = evidence.fleet.keyspace().client().mode() == redis::Mode::Sharded};
    if (!outcome.applies) {
        return outcome;
    }
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.misplaced; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Warning,
             PLURAL("misplacedLists", "%n list stored where the ring does not look",
                    "%n lists stored where the ring does not look")(lists.count()),
             lists.examples(
                 [](const ListRow& row) { return WORDING("countIs", "count %1")(formatCount(row.count.value_or(0))); }),
             WORDING("checkSharding", "Looking up their users does not find them. Check that the addresses, in their "
                                      "order, the shards' names and what picks a shard are the service's. If the ring "
                                      "was changed on purpose, these lists go when they expire."),
             "", lists.selection()});
    }
    return outcome;
}

CheckResult damagedList(const Evidence& evidence) {
    CheckResult outcome;
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return !row.problem.empty() && !row.badCounter; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Critical,
             PLURAL("damagedLists", "%n list that cannot be read or written",
                    "%n lists that cannot be read or written")(lists.count()),
             lists.examples([](const ListRow& row) { return row.problem; }),
             WORDING("findWhatWroteIt",
                     "New messages for them fail. No job touches such a key: find out what wrote it, and then delete "
                     "it. A filter that is only too long needs the right [bloom] settings instead."),
             "", lists.selection()});
    }
    return outcome;
}

CheckResult badCounter(const Evidence& evidence) {
    CheckResult outcome;
    for (const bool negative : {false, true}) {
        outcome.gaps.clear(); // Each look finds the same ones.
        const Suspects lists(evidence, outcome,
                             [&](const ListRow& row) { return row.badCounter && row.count.has_value() == negative; });
        if (lists.any()) {
            constexpr auto negativeCounters =
                PLURAL("negativeCounters", "%n counter below zero", "%n counters below zero");
            constexpr auto unreadableCounters =
                PLURAL("unreadableCounters", "%n counter holds no count", "%n counters hold no count");
            outcome.concerns.push_back(
                {negative ? Severity::Warning : Severity::Critical,
                 (negative ? negativeCounters : unreadableCounters)(lists.count()),
                 lists.examples([](const ListRow& row) { return row.problem; }),
                 negative
                     ? WORDING("resetCounters",
                               "The service's next messages only make up the difference, and show no badge. A repair "
                               "sets such a counter to 0; also find the code that lowers a counter too often.")
                     : WORDING("mendCounters",
                               "New messages for them fail. A repair keeps the whole number in such a counter, and "
                               "drops one that has none. Also find the code that wrote it."),
                 "", lists.selection(), JobSpec{.kind = JobKind::Cleanup, .repair = true}});
        }
    }
    return outcome;
}

CheckResult leftoverWriter(const Evidence& evidence) {
    CheckResult outcome{.applies = !evidence.fleet.config().externalWriters()};
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.hasLeftovers; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Warning,
             PLURAL("leftoverWriter", "A writer with old code has added to %n migrated list",
                    "A writer with old code has added to %n migrated lists")(lists.count()),
             lists.examples([](const ListRow& row) {
                 return row.setSize
                            ? PLURAL("setBeside", "%1, with a set of %n id beside it",
                                     "%1, with a set of %n ids beside it")(*row.setSize, schemeNames(row.scheme))
                            : WORDING("counterBeside", "%1, with a counter beside it")(schemeNames(row.scheme));
             }),
             WORDING("findOldWriter",
                     "Some instance of the service still writes without the scripts, and shows its users badges that "
                     "are too low. Find it among the server's clients, and upgrade or stop it. The scripts count both "
                     "parts, and the next message or a repair merges them."),
             "", lists.selection(), JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }
    return outcome;
}

} // namespace unread::ops::checks

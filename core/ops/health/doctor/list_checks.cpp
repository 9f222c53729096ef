#include "ops/health/doctor/checks.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"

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
        const Census* census = scanned(evidence, outcome);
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
            // Once so many have been borne out, the fault is real, and the rest are taken on trust.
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
    [[nodiscard]] std::string counted(std::string_view noun) const { return formatCount(count_, noun); }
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
    [[nodiscard]] std::vector<std::string> examples(const Detail& detail) const {
        std::vector<std::string> lines;
        for (const ListRow& row : std::span(rows_).first(std::min(examplesShown, rows_.size()))) {
            lines.push_back("User " + inQuotes(row.user) + ", " + printable(row.type) + ", on " +
                            std::string(row.instance) + ": " + detail(row));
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
std::vector<std::string> slowCommandsOnOurKeys(const Evidence& evidence, const std::vector<ListId>& big) {
    using Entry = std::tuple<bool, std::chrono::microseconds, std::string>;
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
                                      "Slow log of " + address + ": " + printable(command.words.front()) + " on " +
                                          inQuotes(word) + " took " +
                                          formatSpan(std::chrono::ceil<Millis>(command.duration))};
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
    std::vector<std::string> lines;
    for (auto entry = ranked.begin(); entry != ranked.end() && lines.size() < examplesShown; ++entry) {
        lines.push_back(std::get<std::string>(*entry));
    }
    if (!unread.empty()) {
        lines.push_back("The slow log could not be read on " + someOf(unread) + ".");
    }
    return lines;
}

std::string describeGeometry(const BloomGeometry& geometry) {
    return formatCount(geometry.bits, "bit") + " and " + std::to_string(geometry.hashes) + " " +
           std::string(bloomHashNames(geometry.hash)) + " hashes";
}

/// Whether a filter or set holds far more ids than its counter has counted. Past the cap no badge shows it.
bool undercounts(std::optional<std::int64_t> count, double ids, const Settings& settings) {
    return count && *count < settings.cap && ids >= 2 * static_cast<double>(*count) + 5;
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
    std::vector<std::string> lines = sets.examples([](const ListRow& row) {
        return formatCount(row.setSize.value_or(0), "id") + ", " + formatBytes(row.estimatedBytes);
    });
    std::ranges::move(slowCommandsOnOurKeys(evidence, sets.selection().lists), std::back_inserter(lines));
    const Scheme bounded = keyspace.supports(Scheme::Packed) ? Scheme::Packed : Scheme::Bloom;
    const bool migrates = !keyspace.config().externalWriters() && keyspace.supports(bounded);
    outcome.concerns.push_back(
        {Severity::Warning,
         sets.bytes() + " in " + sets.counted("set") + " of " + formatCount(*big.minSetSize) + " ids or more", lines,
         "No badge shows more than " + keyspace.settings().badge(keyspace.settings().cap) +
             ", and deleting or expiring such a set holds up its server. " +
             (migrates ? "Migrate them to " + std::string(schemeNames(bounded)) + ", which is bounded."
                       : "A cleanup shrinks them, and keeps every badge."),
         "", big,
         migrates ? JobSpec{.kind = JobKind::Migrate, .selection = big, .target = bounded}
                  : JobSpec{.kind = JobKind::Cleanup, .selection = big}});
    return outcome;
}

Outcome overfullFilter(const Evidence& evidence) {
    Outcome outcome;
    const Settings& settings = evidence.fleet.settings();
    const BloomGeometry& geometry = settings.bloom;
    const double designed = geometry.missChance(geometry.expectedFill(static_cast<double>(settings.cap)));
    const double tolerated = std::clamp(10 * designed, BloomGeometry::overfullChance, 0.9);
    const Selection overfull{.minFill = std::round(100 * std::pow(tolerated, 1.0 / geometry.hashes)) / 100};
    const Suspects filters(evidence, outcome, [&](const ListRow& row) { return row.fillRatio >= overfull.minFill; });
    if (filters.any()) {
        outcome.concerns.push_back(
            {Severity::Warning,
             filters.counted("filter") + " so full that " + formatPercent(tolerated, 0) +
                 " or more of new messages are missed",
             filters.examples([&](const ListRow& row) {
                 const double fill = row.fillRatio.value_or(0);
                 return formatPercent(fill, 0) + " full, missing " + formatPercent(geometry.missChance(fill), 0);
             }),
             "Clearing them forgets their ids and keeps their counts. The packed scheme cannot overfill.", "", overfull,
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
    std::vector<std::string> lines{"The settings give " + describeGeometry(census->settings.bloom) + "."};
    std::int64_t filters = 0;
    for (const GeometryShare& other : census->otherGeometries) {
        filters += other.lists;
        lines.push_back(formatCount(other.lists, "filter") + " with " + describeGeometry(other.geometry) +
                        ", such as that of user " + inQuotes(other.example.user) + ", " +
                        printable(other.example.type));
    }
    outcome.concerns.push_back(
        {Severity::Warning, formatCount(filters, "filter") + " made with other Bloom settings than the fleet's", lines,
         "Each is read by its own geometry, and ends when it is read or expires. If you did not change cap or [bloom] "
         "lately, some writer has other settings than this fleet file."});
    return outcome;
}

Outcome stuckBadge(const Evidence& evidence) {
    Outcome outcome;
    const Config& config = evidence.fleet.config();
    const Settings& settings = config.settings;
    const auto remembers = [&](const ListRow& row) {
        return "about " + formatCount(std::llround(idsIn(row.fillRatio, row.setSize, settings.bloom)), "id") +
               (row.hasCounter ? ", count " + formatCount(row.count.value_or(0)) : ", no counter");
    };
    const auto counted = [](const ListRow& row) {
        return traitsOf(row.scheme).counted && row.holdsIds && row.problem.empty() && !row.misplaced &&
               !row.hasLeftovers;
    };

    Suspects lost(evidence, outcome, [&](const ListRow& row) { return counted(row) && !row.hasCounter; });
    lost.confirm(evidence, [](const ListInfo& list) { return list.holdsIds && !list.hasCounter; });
    if (lost.any()) {
        outcome.concerns.push_back(
            {Severity::Critical, lost.counted("list") + " with ids remembered but no counter", lost.examples(remembers),
             std::string("The badge shows nothing, and messages about those ids are swallowed as repeats. "
                         "Dropping the ids lets them count again. Eviction is the usual cause.") +
                 (config.counters ? "" : " If the counters are on other servers, give those under [counters] instead."),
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
        outcome.concerns.push_back(
            {Severity::Critical, low.counted("list") + " with a count far below the ids remembered",
             low.examples(remembers),
             "The counter was lost or reset while the ids stayed, so messages about them are "
             "swallowed as repeats. Clearing forgets the ids and keeps the count.",
             "", low.selection(), JobSpec{.kind = JobKind::Clear, .selection = low.selection()}});
    }
    return outcome;
}

Outcome noExpiry(const Evidence& evidence) {
    Outcome outcome;
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.lacksLifetime; });
    if (lists.any()) {
        outcome.concerns.push_back({Severity::Warning, lists.counted("list") + " with a key that never expires",
                                    lists.examples([](const ListRow& row) { return formatBytes(row.estimatedBytes); }),
                                    "They take " + lists.bytes() +
                                        " for good. A repair gives them a lifetime; also find the writer that "
                                        "sets none.",
                                    "", lists.selection(), JobSpec{.kind = JobKind::Cleanup, .repair = true}});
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
            {Severity::Warning, lists.counted("list") + " stored where the ring does not look",
             lists.examples([](const ListRow& row) { return "count " + formatCount(row.count.value_or(0)); }),
             "Looking up their users does not find them. Check that the addresses, in their order, the shards' names "
             "and what picks a shard are the service's. If the ring was changed on purpose, these lists go when they "
             "expire.",
             "", lists.selection()});
    }
    return outcome;
}

Outcome damagedList(const Evidence& evidence) {
    Outcome outcome;
    const Suspects lists(evidence, outcome,
                         [](const ListRow& row) { return !row.problem.empty() && !row.negativeCounter; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Critical, lists.counted("list") + " that cannot be read or written",
             lists.examples([](const ListRow& row) { return std::string(row.problem); }),
             "New messages for them fail. No job touches such a key: find out what wrote it, and then delete it. A "
             "filter that is only too long needs the right [bloom] settings instead.",
             "", lists.selection()});
    }
    return outcome;
}

Outcome badCounter(const Evidence& evidence) {
    Outcome outcome;
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.negativeCounter; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Warning, lists.counted("counter") + " below zero",
             lists.examples([](const ListRow& row) { return std::string(row.problem); }),
             "The service's next messages only make up the difference, and show no badge. A repair sets "
             "such a counter to 0; also find the code that lowers a counter too often.",
             "", lists.selection(), JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }
    return outcome;
}

Outcome leftoverWriter(const Evidence& evidence) {
    Outcome outcome{.applies = !evidence.fleet.config().externalWriters()};
    const Suspects lists(evidence, outcome, [](const ListRow& row) { return row.hasLeftovers; });
    if (lists.any()) {
        outcome.concerns.push_back(
            {Severity::Warning, "A writer with old code has added to " + lists.counted("migrated list"),
             lists.examples([](const ListRow& row) {
                 return std::string(schemeNames(row.scheme)) + ", with " +
                        (row.setSize ? "a set of " + formatCount(*row.setSize, "id") : "a counter") + " beside it";
             }),
             "Some instance of the service still writes without the scripts, and shows its users badges that are too "
             "low. Find it among the server's clients, and upgrade or stop it. The scripts count both parts, and the "
             "next message or a repair merges them.",
             "", lists.selection(), JobSpec{.kind = JobKind::Cleanup, .repair = true}});
    }
    return outcome;
}

} // namespace unread::ops::checks

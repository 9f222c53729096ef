#include "ops/jobs/audit/judge.h"

#include <unordered_map>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

/// One row for each id, with its latest time.
void dropRepeats(TruthRows& rows) {
    std::ranges::sort(rows, std::greater());
    rows.erase(std::unique(rows.begin(), rows.end(), [](auto& a, auto& b) { return a.id == b.id; }), rows.end());
}

AuditVerdict verdictOn(std::int64_t count, std::int64_t wanted, const Settings& settings) {
    return std::min(count, settings.cap) == std::min(wanted, settings.cap) ? AuditVerdict::Right
           : count > wanted                                                ? AuditVerdict::TooHigh
                                                                           : AuditVerdict::TooLow;
}

/// Spreads a number over 56 bits, so that a sum of them stands for the set.
std::int64_t mixed(std::int64_t number) {
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(number) * 0x9E3779B97F4A7C15ULL) >> 8U);
}

/// Sorts the items, and keeps the ids of only the newest. The others become a count for each seventh of the retention.
void keepNewest(std::vector<NewItem>& items, std::int64_t mostIds, const Settings& settings) {
    std::ranges::stable_sort(items, {}, [](const NewItem& one) { return one.item.time; });
    std::int64_t spare = std::ranges::count(items, false, &NewItem::isCount) - mostIds;
    std::map<std::pair<std::int64_t, bool>, TimedItem> counts;
    std::vector<NewItem> kept;
    for (NewItem& one : items) {
        if (!one.isCount && spare-- <= 0) {
            kept.push_back(std::move(one));
            continue;
        }
        TimedItem& count = counts[{one.item.time.time_since_epoch() * 7 / settings.retention, one.item.undated}];
        count = {count.number + (one.isCount ? one.item.number : 1), one.item.time, one.item.undated};
    }
    items = std::move(kept);
    std::ranges::for_each(counts, [&](const auto& count) { items.push_back({count.second, "", true}); });
    std::ranges::stable_sort(items, {}, [](const NewItem& one) { return one.item.time; });
}

/// A timed list knows when each thing happened to it, so it is merged with the truth.
class TimedJudge {
public:
    TimedJudge(const ListState& list, const Moment& moment, const Keyspace& keyspace)
        : list_(list), moment_(moment), settings_(keyspace.settings()), now_(keyspace.now()),
          entry_(list.entry && list.entry->timed ? *list.entry->timed : TimedEntry()) {}

    Judgement run(const TruthRows& rows, bool keepsOthers) {
        std::unordered_map<std::int64_t, TimedItem> held;
        std::ranges::for_each(entry_.messages, [&](const TimedItem& item) { held.emplace(item.number, item); });
        for (const TruthRow& row : rows) {
            if (const auto own = held.extract(timedFingerprintOf(row.id))) {
                found_.items.push_back({own.mapped()});
            } else {
                addIfUnread(row);
            }
        }
        for (const auto& [fingerprint, item] : held) {
            if (item.time > moment_.horizon || keepsOthers) {
                found_.items.push_back({item});
                inDoubt_ = inDoubt_ || item.time <= moment_.claimed;
            } else {
                found_.difference ^= mixed(-fingerprint);
            }
        }
        std::int64_t wanted = std::ssize(found_.items);
        bool hasLateCount = false;
        for (const TimedItem& count : entry_.counts) {
            hasLateCount = hasLateCount || count.time > moment_.horizon;
            found_.difference ^= mixed(count.number + unixMillis(count.time));
            if (keepsOthers) {
                found_.items.push_back({count, "", true});
                wanted += count.number;
            }
        }
        const std::int64_t count = list_.info.count.value_or(0);
        const AuditVerdict verdict = verdictOn(count, wanted, settings_);
        // A count may stand for messages that came later, and a row in doubt may be one of those that it stands for.
        const bool unsure = verdict == AuditVerdict::Right
                                ? inDoubt_ && wanted < settings_.cap
                                : (hasLateCount && !isPresent()) ||
                                      (verdict == AuditVerdict::TooHigh && inDoubt_ && !entry_.counts.empty());
        found_.counts = {unsure ? AuditVerdict::Unsure : verdict, count, wanted};
        keepNewest(found_.items, settings_.cap, settings_);
        return std::move(found_);
    }

private:
    [[nodiscard]] bool isPresent() const { return moment_.knows == Moment::Knows::Present; }

    /// For a row that the list does not hold.
    void addIfUnread(const TruthRow& row) {
        const auto retracted = entry_.retractionOf(row.id);
        const auto marker = list_.marker();
        const auto lastRead = std::max(list_.lastRead(), entry_.lastRead);
        const bool settledSince = std::max(lastRead, retracted) > moment_.horizon;
        TimedItem item{timedFingerprintOf(row.id), row.time.value_or(now_), !row.time};
        if (item.time <= now_ - settings_.retention || (isPresent() && row.time > moment_.horizon)) {
            return;
        }
        // A read without a time clears whatever has come, and a database may round a time up to its second.
        const auto readWithoutTime = std::max(entry_.lastRead, list_.forAll ? list_.forAll->lastRead : std::nullopt);
        const auto covering =
            std::max({marker, retracted, readWithoutTime > moment_.horizon ? readWithoutTime : marker});
        const Millis rounding = unixMillis(item.time) % 1000 == 0 ? 999ms : 1ms;
        if (covering && (!row.time || item.time - std::max(rounding, moment_.lead) <= covering)) {
            if (!isPresent() || settledSince) {
                inDoubt_ = inDoubt_ || (row.time ? item.time > covering : !settledSince);
                return;
            }
            item.undated = item.undated || item.time <= covering; // With its time, the list would drop it again.
        }
        found_.items.push_back({item, row.id});
        found_.difference ^= mixed(item.number);
    }

    const ListState& list_;
    const Moment& moment_;
    const Settings& settings_;
    Timestamp now_;
    TimedEntry entry_;
    Judgement found_;
    bool inDoubt_ = false; ///< It cannot be told whether some message should count.
};

/// Any other list tells only its count, and roughly when it last took a message. A read leaves no sign in it.
Judgement judgeByCount(const ListState& list, const TruthRows& rows, const Moment& moment, const Keyspace& keyspace,
                       std::int64_t others) {
    constexpr std::int64_t mostIdsOfSet = 1000;
    const Settings& settings = keyspace.settings();
    const Timestamp now = keyspace.now();
    const std::int64_t count = list.info.count.value_or(0);
    Judgement found{.difference = mixed(-count - 1), .onlyLosesIds = moment.knows == Moment::Knows::Past};
    for (const TruthRow& row : rows) {
        if (!row.time || row.time > now - settings.retention) {
            found.items.push_back({{0, std::min(now, row.time.value_or(now))}, row.id});
            found.difference ^= mixed(timedFingerprintOf(row.id));
        }
    }
    const std::int64_t wanted = std::ssize(found.items) + others;
    if (others > 0) {
        found.items.push_back({{others, now}, "", true});
    }
    // These schemes keep a message somewhat past the retention.
    std::int64_t overdue = 0;
    for (const PackedDay& day : list.entry&& list.entry->packed ? list.entry->packed->days : std::vector<PackedDay>()) {
        overdue += day.begins <= now - settings.retention ? day.ids + day.carried : 0;
    }
    overdue = std::max(overdue, std::ssize(rows) + others - wanted);
    AuditVerdict verdict = verdictOn(count, std::clamp(count, wanted, wanted + overdue), settings);

    const LastMessage last = lastMessageOf(list.info, keyspace);
    if (moment.knows != Moment::Knows::Present && std::min(count, wanted) < settings.cap) {
        const bool past = moment.knows == Moment::Knows::Past;
        const bool changed = last.earliest > moment.horizon + lifetimeSlack;
        const bool explicable =
            verdict == AuditVerdict::TooLow || (verdict == AuditVerdict::TooHigh && last.latest > moment.horizon);
        verdict = changed || (past && explicable) ? AuditVerdict::Unsure : verdict;
    }
    // Adding a message that is on its way does no harm, so for a repair a busy list need only stay equally far behind.
    if (count < wanted) {
        found.difference = mixed(wanted - count);
    } else if (list.entry && list.entry->packed) {
        found.difference ^= mixed(timedFingerprintOf(list.entry->packed->fingerprints));
    }
    found.counts = {verdict, count, wanted};
    const SchemeTraits traits = traitsOf(list.info.scheme);
    keepNewest(found.items, traits.bounded ? settings.cap : std::max(settings.cap, mostIdsOfSet), settings);
    return found;
}

} // namespace

LastMessage lastMessageOf(const ListInfo& list, const Keyspace& keyspace) {
    if (list.count.value_or(0) == 0) {
        return {};
    }
    const Timestamp now = keyspace.now();
    if (!list.ttl || keyspace.config().externalWriters()) {
        return {{}, now};
    }
    const Timestamp renewed = now + *list.ttl - keyspace.settings().retention;
    if (list.scheme == Scheme::Packed) {
        return {renewed - list.dayLength.value_or(Millis(0)), renewed};
    }
    // A lifetime past the retention was given under other settings.
    const bool renews = list.scheme == Scheme::Timed || keyspace.settings().expiry == Expiry::Renew;
    return {renewed <= now + 5min ? renewed : Timestamp(), renews ? renewed : now};
}

bool mayAgreeByChance(const Judgement& found, const ListState& list, TruthRows before, TruthRows after,
                      const Settings& settings) {
    std::ranges::sort(before);
    std::ranges::sort(after);
    return found.counts.verdict == AuditVerdict::Right && list.info.scheme != Scheme::Timed &&
           found.counts.count < settings.cap && before != after;
}

bool Looks::confirm(const Judgement& found, const ListState& list, TruthRows rows, const Moment& moment,
                    const Keyspace& keyspace) {
    std::ranges::sort(rows);
    const Looks last = std::exchange(*this, {});
    difference_ = found.difference;
    ttl_ = list.info.ttl;
    rows_ = std::move(rows);
    const bool untimed = list.info.scheme != Scheme::Timed;
    if (untimed && found.counts.verdict == AuditVerdict::TooLow) {
        // A busy list may lack a new message at every look, so only the rows that were there before count. They must
        // be unread at the next look too, since a read may reach Redis before the database.
        TruthRows old;
        std::ranges::set_intersection(rows_, last.rows_, std::back_inserter(old), {}, &TruthRow::id, &TruthRow::id);
        if (judge(list, old, moment, keyspace).counts.verdict == AuditVerdict::TooLow) {
            fellShortOf_ = std::move(old);
        }
        return last.fellShortOf_ && std::ranges::includes(rows_, *last.fellShortOf_, {}, &TruthRow::id, &TruthRow::id);
    }
    // A list that has been read, and has had a message since, may be just as high again. Its lifetime gives that away.
    const bool refilled = untimed && found.counts.verdict == AuditVerdict::TooHigh && last.ttl_ &&
                          ttl_ > *last.ttl_ - settlingTime + lifetimeSlack;
    return found.difference == 0 || (last.difference_ == found.difference && !refilled);
}

std::vector<Millis> leadsOf(const TruthRows& rows, const ListState& list) {
    std::unordered_map<std::int64_t, Timestamp> held;
    for (const TimedItem& item :
         list.entry&& list.entry->timed ? list.entry->timed->messages : std::vector<TimedItem>()) {
        if (!item.undated) {
            held.emplace(item.number, item.time);
        }
    }
    std::vector<Millis> leads;
    for (const TruthRow& row : rows) {
        if (const auto own = held.find(timedFingerprintOf(row.id)); own != held.end() && row.time) {
            leads.push_back(*row.time - own->second);
        }
    }
    return leads;
}

Judgement judge(const ListState& list, TruthRows rows, const Moment& moment, const Keyspace& keyspace,
                const std::optional<GivenList>& given) {
    dropRepeats(rows);
    const std::int64_t others = given ? given->others : 0;
    Judgement found = list.info.scheme == Scheme::Timed ? TimedJudge(list, moment, keyspace).run(rows, others > 0)
                                                        : judgeByCount(list, rows, moment, keyspace, others);
    if (found.counts.verdict == AuditVerdict::Right && found.difference != 0) {
        found.difference = Judgement::onlyBadgeAgrees;
    }
    if (given) {
        // The operator wants these ids in it, even where that leaves the badge as it is.
        found.counts.verdict = found.counts.count != given->count         ? AuditVerdict::Unsure
                               : found.counts.count > found.counts.wanted ? AuditVerdict::TooHigh
                                                                          : AuditVerdict::TooLow;
    }
    return found;
}

} // namespace unread::ops

#include "ops/operations/explain.h"

#include "ops/settings/fleet_check.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"
#include "unread/servers/list_call.h"
#include "words/common.h"

#include <unordered_map>

namespace unread::ops {
namespace {

/// Sorts the ids that should be unread by what one list holds.
class IdMatcher {
public:
    IdMatcher(Fleet& fleet, const ListInfo& list, std::span<const std::string> unread)
        : fleet_(fleet), list_(list), unread_(unread), held_(unread.size()) {}

    void matchSet(const std::stop_token& stop) {
        std::unordered_map<std::string, std::size_t> positions;
        for (std::size_t i = 0; i < unread_.size(); ++i) {
            positions[storedId(fleet_.config(), Scheme::Set, unread_[i])] = i;
        }
        for (std::optional<std::string> cursor = "0"; cursor;) {
            if (stop.stop_requested()) {
                throw Error(ErrorKind::Cancelled, words::cancelled);
            }
            const MemberPage page = ListReader(fleet_.keyspace()).members(list_.id, *cursor, 500, foundOn());
            for (const std::string& member : page.members) {
                if (const auto position = positions.find(member); position != positions.end()) {
                    held_[position->second] = true;
                } else if (strangers_.size() < IdComparison::mostExtraNamed) {
                    strangers_.insert(decoded(fleet_.config().idEncoding(), member).value_or(member));
                }
            }
            cursor = page.next;
        }
    }

    /// `holder` is a filter or an entry.
    template <class Holder>
    void match(const std::optional<Holder>& holder) {
        for (std::size_t i = 0; holder && i < unread_.size(); ++i) {
            held_[i] = held_[i] || holder->holds(storedId(fleet_.config(), list_.scheme, unread_[i]));
        }
    }

    [[nodiscard]] IdComparison result() const {
        IdComparison ids{.extraIds = {strangers_.begin(), strangers_.end()}};
        for (std::size_t i = 0; i < unread_.size(); ++i) {
            (held_[i] ? ids.counted : ids.missing).push_back(unread_[i]);
        }
        return ids;
    }

    [[nodiscard]] redis::Node* foundOn() const { return list_.misplaced ? list_.node : nullptr; }

private:
    Fleet& fleet_;
    const ListInfo& list_;
    std::span<const std::string> unread_;
    std::vector<bool> held_;
    std::set<std::string> strangers_;
};

/// How much of the count is for messages whose ids the list no longer holds.
std::int64_t forgottenIn(const ListInfo& list) {
    const std::int64_t count = list.count.value_or(0);
    const std::int64_t gap = count - (list.holdsIds ? list.idsHeld().value_or(count) : 0);
    // A filter's number of ids is an estimate.
    return gap > (list.fillRatio ? count / 10 : 0) ? gap : 0;
}

/// Works out the extra, the verdict, the notes and the corrections.
void judge(Explanation& explanation, IdComparison& ids, const std::vector<std::string>& unread,
           const Settings& settings) {
    const ListInfo& list = explanation.list;
    const std::int64_t count = list.count.value_or(0);
    const std::int64_t wanted = std::ssize(unread);
    const std::int64_t counted = std::ssize(ids.counted);
    const bool capped = traitsOf(list.scheme).bounded && count >= settings.cap;
    const std::int64_t perhaps = std::min<std::int64_t>(forgottenIn(list), std::ssize(ids.missing));
    ids.extra = std::max<std::int64_t>(0, count - counted - perhaps);
    ids.badgeIsRight = settings.badge(count) == settings.badge(wanted);
    constexpr auto badgeTooHigh = WORDING("badgeTooHigh", "The badge reads %1 and should read %2: it is too high.");
    constexpr auto badgeTooLow = WORDING("badgeTooLow", "The badge reads %1 and should read %2: it is too low.");
    explanation.verdict =
        ids.badgeIsRight ? WORDING("badgeRight", "The badge reads %1, which is right.")(settings.badge(count))
                         : (count > wanted ? badgeTooHigh : badgeTooLow)(settings.badge(count), settings.badge(wanted));
    const auto note = [&](bool applies, const Phrase& text) {
        if (applies) {
            explanation.notes.push_back(text);
        }
    };
    note(perhaps > 0,
         PLURAL("perhapsCounted", "So %n of the missing ids may be counted already, and is not offered for recording.",
                "So %n of the missing ids may be counted already, and are not offered for recording.")(perhaps));
    note(counted > count && !capped,
         PLURAL("swallowedIds",
                "The list takes %n id more for a repeat than it has counted, so recording cannot raise the badge.",
                "The list takes %n ids more for repeats than it has counted, so recording cannot raise the badge.")(
             counted - count));
    note(capped && !ids.missing.empty(),
         WORDING("stopsAtCap",
                 "This scheme stops at the cap of %1, so it cannot tell which further ids it has seen.")(settings.cap));
    note(ids.extra > 0 && ids.extraIds.empty(),
         WORDING("extraUnnamed", "The extra ids cannot be named, since the list does not keep them."));
    note(ids.extraIds.size() == IdComparison::mostExtraNamed,
         WORDING("extraCutShort", "Only the first %1 extra ids are named.")(formatCount(std::ssize(ids.extraIds))));
    if (list.fillRatio && list.geometry && counted > 0) {
        note(true, WORDING("filterUncertain",
                           "A filter can take an id for counted that never was. Here the chance is %1 for each.")(
                       formatChance(std::max(list.geometry->missChance(*list.fillRatio), 1e-9))));
    }

    if (isShape(list.scheme)) {
        return; // Only the service can correct it.
    }
    const bool retracts = !ids.extraIds.empty() && !traitsOf(list.scheme).hasFillRatio;
    const std::int64_t kept = std::max<std::int64_t>(0, count - (retracts ? std::ssize(ids.extraIds) : 0));
    // Never past the database's number: what a filter has forgotten is only an estimate.
    const std::int64_t toRecord =
        capped ? 0 : std::clamp<std::int64_t>(wanted - kept, 0, std::ssize(ids.missing) - perhaps);
    const auto offer = [&](Correction::Kind kind, std::span<const std::string> named, std::int64_t total,
                           std::initializer_list<std::span<const std::string>> held) {
        GivenList outcome{.count = count};
        std::ranges::for_each(held,
                              [&](auto some) { outcome.ids.insert(outcome.ids.end(), some.begin(), some.end()); });
        // A filter may take more ids for counted than it has counted.
        outcome.ids.erase(outcome.ids.begin(),
                          outcome.ids.end() - std::min<std::int64_t>(total, std::ssize(outcome.ids)));
        outcome.others = total - std::ssize(outcome.ids);
        ids.corrections.push_back({kind, list.id, {named.begin(), named.end()}, std::move(outcome)});
    };
    if (toRecord > 0) {
        const auto added = std::span(ids.missing).last(static_cast<std::size_t>(toRecord));
        offer(Correction::Kind::RecordMissing, added, count + toRecord, {ids.extraIds, ids.counted, added});
    }
    if (retracts) {
        offer(Correction::Kind::RetractExtra, ids.extraIds, kept, {ids.counted});
    }
    if (settings.badge(kept + toRecord) != settings.badge(wanted) || (ids.extra > 0 && !retracts && !capped)) {
        offer(Correction::Kind::Rebuild, unread, wanted, {unread});
    }
}

} // namespace

Phrase Correction::title() const {
    constexpr std::array titles{WORDING("recordMissingTitle", "Record %1 in one list"),
                                WORDING("retractExtraTitle", "Retract %1 from one list"),
                                WORDING("rebuildTitle", "Rebuild one list from %1")};
    return titles.at(static_cast<std::size_t>(kind))(words::idCount(std::ssize(ids)));
}

Phrase Correction::effect() const {
    constexpr std::array effects{
        WORDING("recordMissingEffect", "The badge rises by one for each. Their lifetimes start now."),
        WORDING("retractExtraEffect", "The badge falls by one for each. A message that came after the database was "
                                      "asked is among them, so paste fresh ids."),
        WORDING("rebuildEffect",
                "The list then holds the given ids and no others. A message that came after the database was asked "
                "is lost, so paste fresh ids.")};
    return effects.at(static_cast<std::size_t>(kind));
}

Explanation explainList(Fleet& fleet, const ListId& list, const std::optional<std::vector<std::string>>& unread,
                        const std::stop_token& stop) {
    Keyspace& keyspace = fleet.keyspace();
    keyspace.validate(list);
    keyspace.noteType(list.type);
    // Reading the whole user also finds a list that lies on another shard.
    const std::vector<ListInfo> lists = ListReader(keyspace).readUser(list.user).lists;
    const auto found = std::ranges::find(lists, list, &ListInfo::id);
    Explanation explanation{found != lists.end() ? *found : ListReader(keyspace).read(list)};
    const ListInfo& info = explanation.list;
    info.requireCount();
    explanation.verdict = WORDING("badgeReads", "The badge reads %1.")(fleet.settings().badge(info.count.value_or(0)));
    explanation.notes = textsOf(explainLists(fleet, lists));
    const auto forAll = std::ranges::find_if(lists, &ListInfo::isUserMarker);
    if (const auto marker = info.exists || forAll == lists.end() ? info.marker : forAll->marker) {
        explanation.notes.push_back(
            WORDING("readUpTo", "It was read up to %1, so no message up to then counts.")(formatTime(*marker)));
    }
    if (const std::int64_t forgotten = forgottenIn(info);
        forgotten > 0 && info.fingerprints < fleet.settings().cap && !isShape(info.scheme)) {
        explanation.notes.push_back(PLURAL(
            "forgottenIds", "The count includes %n message whose id was forgotten in a clear, cleanup or migration.",
            "The count includes %n messages whose ids were forgotten in a clear, cleanup or migration.")(forgotten));
    }

    IdMatcher matcher(fleet, info, unread ? std::span(*unread) : std::span<const std::string>());
    if (info.exists && traitsOf(info.scheme).holder == KeyKind::Packed) {
        const auto entry = ListReader(keyspace).entry(list, matcher.foundOn());
        explanation.days = entry && entry->packed ? entry->packed->days : std::vector<PackedDay>();
        matcher.match(entry);
    }
    if (unread) {
        if (info.fillRatio) {
            matcher.match(ListReader(keyspace).filter(list, matcher.foundOn()));
        }
        if (info.setSize) {
            matcher.matchSet(stop);
        }
        judge(explanation, explanation.ids.emplace(matcher.result()), *unread, fleet.settings());
    }
    return explanation;
}

} // namespace unread::ops

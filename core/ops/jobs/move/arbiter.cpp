#include "ops/jobs/move/arbiter.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// By count, and then by the ids that it remembers.
Side higherOf(const BySide<ListContents>& contents) {
    const auto rank = [](const ListContents& list) { return std::tuple(list.count, list.setSize, list.filter.size()); };
    return rank(contents.fresh) > rank(contents.old) ? Side::New : Side::Old;
}

/// How much of the list's count is gone within that time.
std::int64_t endingWithin(const ListContents& list, Millis time) {
    if (list.entry.empty()) {
        return list.ttl > Millis(0) && list.ttl <= time ? list.count : 0;
    }
    const Timestamp now = systemTime();
    if (list.isTimed()) {
        return list.count - decodeTimed(list.entry, now + time).count();
    }
    std::int64_t ending = 0;
    for (const PackedDay& day : decodePackedBody(list.entry, Millis(list.dayLength), now).days) {
        ending += day.expires <= now + time ? day.ids + day.carried : 0;
    }
    return ending;
}

/// Whether only one of the two keeps times, and has had a read or a retraction that the other could not place. It keeps
/// the messages after a read, and leaves out those that come late.
bool timesExplain(const BySide<ListContents>& contents, const BySide<Scheme>& defaults) {
    const Side timed = contents.fresh.isTimed() ? Side::New : Side::Old;
    const ListContents& other = contents[otherSide(timed)];
    if (!contents[timed].isTimed() || other.isTimed() ||
        (other.count == 0 && defaults[otherSide(timed)] == Scheme::Timed)) {
        return false;
    }
    const TimedEntry entry = decodeTimed(contents[timed].entry, systemTime());
    return entry.marker || entry.lastRead || !entry.retractions.empty();
}

} // namespace

Loss Arbiter::lossOf(Side side, const ListId& list) {
    const auto holders = attempt([&] { return pair_.holdersOf(side, list); });
    Loss worst = holders.ok() ? Loss::None : Loss::Unknown;
    for (redis::Node* node : holders.ok() ? holders.value() : std::vector<redis::Node*>()) {
        const auto known = looks_.find(node);
        const ServerLook& look = known != looks_.end() ? known->second : looks_[node] = lookAtServer(*node);
        worst = std::max(worst, look.lossSince(state_.sides[side].marks));
    }
    return worst;
}

bool Arbiter::isWhole(Side side, const ListId& list) {
    return (side == Side::Old || state_.filled) && !state_.sides[side].gaps.any() && lossOf(side, list) == Loss::None;
}

Verdict Arbiter::byChoice(const ListId& list, const BySide<ListContents>& contents) {
    if (!keep_) {
        return {};
    }
    for (const Side side : bothSides) {
        if (keep_ == Keep::Unharmed && lossOf(side, list) == Loss::None &&
            mayHaveLostData(lossOf(otherSide(side), list))) {
            return {Verdict::Basis::Chosen, side};
        }
    }
    if (keep_ == Keep::Higher || keep_ == Keep::Unharmed) {
        const bool tied = contents.old.count == contents.fresh.count;
        return {tied ? Verdict::Basis::Chosen : Verdict::Basis::Higher, higherOf(contents)};
    }
    return {Verdict::Basis::Chosen, keep_ == Keep::New ? Side::New : Side::Old};
}

Verdict Arbiter::judge(const ListId& list, const BySide<ListContents>& contents) {
    using enum Verdict::Basis;
    if (state_.phase == MovePhase::Idle) {
        return {Whole, Side::Old};
    }
    if (state_.phase == MovePhase::Finished) {
        // The old fleet is out of date, and matters only as the last copy of what the new one has lost.
        // A server that went back to older data may also have lists that were read since.
        const Loss loss = lossOf(Side::New, list);
        const bool mayMatter =
            contents.old.count > 0 || keep_ == Keep::Old || (loss == Loss::Restarted && !state_.dropped);
        const bool needed = mayMatter && (mayHaveLostData(loss) || (loss == Loss::Unknown && keep_));
        const Verdict chosen = needed ? byChoice(list, contents) : Verdict{Excused};
        return chosen.hasSource() && chosen.source == Side::New ? Verdict{Excused} : chosen;
    }
    const Side read = sideRead(state_.phase);
    const Side other = otherSide(read);
    if (!isWhole(read, list)) {
        // A server that cannot be asked may well be the whole one.
        return lossOf(read, list) != Loss::Unknown && isWhole(other, list) ? Verdict{Whole, other}
                                                                           : byChoice(list, contents);
    }
    if (!isWhole(other, list) || state_.unsureWrites > 0) {
        return {Whole, read};
    }
    if (lifetimesExplain(contents) || timesExplain(contents, {defaultOf(Side::Old), defaultOf(Side::New)})) {
        return {Excused};
    }
    // Nothing on record explains it. Until the switch the old fleet rules; after it, no copy is lowered.
    return read == Side::Old || contents.old.count == contents.fresh.count ? Verdict{Whole, Side::Old}
                                                                           : Verdict{Higher, higherOf(contents)};
}

Scheme Arbiter::defaultOf(Side side) const {
    return pair_[side].keyspace().defaultSchemes(std::array{redis::Route()}).front();
}

/// An entry drops its ids one by one, or by the day, and any other list goes as a whole. The fleets may also differ in
/// their retention.
bool Arbiter::lifetimesExplain(const BySide<ListContents>& contents) const {
    const Side high = higherOf(contents);
    const ListContents& more = contents[high];
    const ListContents& less = contents[otherSide(high)];
    const Settings& ofMore = pair_[high].settings();
    const Settings& ofLess = pair_[otherSide(high)].settings();
    if (more.count == less.count) {
        return false;
    }
    const bool moreById = !more.entry.empty();
    const bool lessById =
        less.count > 0 ? !less.entry.empty() : traitsOf(defaultOf(otherSide(high))).holder == KeyKind::Packed;
    const bool lessByDay = less.count > 0 ? less.isPacked() : traitsOf(defaultOf(otherSide(high))).keepsDays;
    const Millis longer = std::max(Millis(0), ofMore.retention - ofLess.retention);
    const bool roundsUp = more.isPacked() && (!lessByDay || ofMore.retention != ofLess.retention);

    // The surplus is about to end here too.
    const Millis lag = longer + Millis(roundsUp ? more.dayLength : 0) + std::chrono::seconds(2);
    if (endingWithin(more, lag) >= std::min(more.count, ofLess.cap) - less.count) {
        return true;
    }
    const Timestamp now = systemTime();
    // A sorted set still has ids whose times have passed the other fleet's retention since the move began.
    const auto passed = std::ranges::count_if(more.times, [&](const std::optional<Timestamp>& time) {
        return time > state_.began - ofLess.retention && time <= now + lag - ofLess.retention;
    });
    if (lessById && passed >= std::min(more.count, ofLess.cap) - less.count) {
        return true;
    }
    // The two were renewed by different rules, and the move has been open long enough for that to show.
    if (lessById && !moreById) {
        const Millis day(less.isPacked() ? less.dayLength : ofLess.retention.count() / 7);
        return less.count > 0 && now.time_since_epoch() / day != state_.began.time_since_epoch() / day;
    }
    const bool outlasts = (moreById && !lessById) || longer > Millis(0) ||
                          (!lessById && ofMore.expiry == Expiry::Renew && ofLess.expiry == Expiry::Fixed);
    return outlasts && now - state_.began >= ofLess.retention / 7;
}

} // namespace unread::ops

#include "ops/jobs/audit/soundness.h"

#include "ops/support/format.h"

namespace unread::ops {

void Soundness::add(const ListId& list, Sides sides, AuditVerdict verdict) {
    const std::int64_t lowered = verdict == AuditVerdict::TooHigh ? 1 : 0;
    withRows_ += sides.hasRows ? 1 : 0;
    onBothSides_ += sides.hasRows && sides.hasBadge ? 1 : 0;
    for (Badges* badges : {&all_, &byType_[list.type]}) {
        badges->shown += sides.hasBadge ? 1 : 0;
        badges->lowered += lowered;
    }
    if (lowered > 0 && !sides.userHasRows && exported_ != nullptr && exported_->isPastTheEnd) {
        ++(exported_->isPastTheEnd(list.user) ? pastTheEnd_ : amidTheRows_);
    }
}

void Soundness::addTimes(Millis apart) {
    using namespace std::chrono_literals;
    const Millis about = std::chrono::abs(apart) + 1s;
    ++timesMatched_;
    timesShifted_ += about >= 30min && about < 27h && about % 15min <= 2s ? 1 : 0;
}

std::optional<Phrase> Soundness::flaw() const {
    if (all_.lowered > 0 && withRows_ == 0) {
        return WORDING("truthEmpty", "The truth is empty: it has no unread message for these lists.");
    }
    if (all_.lowered > 0 && onBothSides_ == 0) {
        return WORDING("truthMatchesNothing",
                       "No user and type in the truth matches a list. See that it names them as the service does.");
    }
    if (exported_ != nullptr && exported_->lastRowCut) {
        return WORDING("exportEndsInRow", "The export looks cut off: it ends in the middle of a row.");
    }
    if (pastTheEnd_ >= fewestToTell && pastTheEnd_ > amidTheRows_ / 10) {
        return PLURAL("exportEndsEarly",
                      "The export looks cut off: it is sorted by user, and %n list comes after its last.",
                      "The export looks cut off: it is sorted by user, and %n lists come after its last.")(pastTheEnd_);
    }
    return std::nullopt;
}

std::vector<Phrase> Soundness::objections() const {
    if (const auto why = flaw()) {
        return {*why};
    }
    std::vector<Phrase> found;
    if (all_.mostFall()) {
        found.push_back(WORDING("lowersMost", "A repair would lower most badges: %1 of %2.")(formatCount(all_.lowered),
                                                                                             formatCount(all_.shown)));
    }
    for (const auto& [type, badges] : byType_) {
        if (!all_.mostFall() && badges.lowered >= fewestToTell && badges.mostFall()) {
            found.push_back(WORDING("lowersMostOfType", "A repair would lower most badges of the type %1: %2 of %3.")(
                inQuotes(type), formatCount(badges.lowered), formatCount(badges.shown)));
        }
    }
    if (timesShifted_ >= 3 && 2 * timesShifted_ > timesMatched_) {
        found.emplace_back(WORDING("timesShifted", "The truth's times are off by whole hours or half hours, as if "
                                                   "they were in another time zone. Give them with their offset."));
    }
    return found;
}

} // namespace unread::ops

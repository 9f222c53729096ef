#include "module/user_hash.h"

#include "unread/schemes/big_endian.h"

#include <algorithm>

namespace unread::module {
namespace {

/// No sound field has more: a thousand messages, as many retractions, and their counts.
constexpr std::size_t mostFieldBytes = 20'000;
/// These keep the format's own limits out of reach.
constexpr std::size_t mostCounts = 64;
constexpr std::int64_t largestCount = 1 << 30;

Timestamp headOf(std::string_view field) {
    return Timestamp(Millis(bigEndian(field.substr(1, 6))));
}

/// Whether it is a timed or a packed field, and has ended. Both start with two numbers whose sum is that time.
bool hasEnded(std::string_view field, Timestamp now) {
    return field.size() >= 12 && (field[0] == '\1' || field[0] == '\x81') &&
           headOf(field) + Millis(bigEndian(field.substr(7, 5))) <= now;
}

} // namespace

UserHash::UserHash(const Server& server, Word key, Hash::Access access, const Rules& rules)
    : hash_(server, key, access), rules_(rules) {
    if (hash_.isHashOrMissing()) {
        static const OwnedWord forAllTypes("");
        const OwnedWord field = hash_.get(forAllTypes.word());
        forAll_ = field ? parseSound(field.word().text()) : TimedField{rules.retention};
    }
}

bool UserHash::isUsable(std::size_t newFields) const {
    return forAll_ && forAll_->messages.empty() && forAll_->counts.empty() && forAll_->retractions.size() <= 1 &&
           hash_.size() + newFields <= mostTypesOfUser;
}

/// The scripts' short paths and their general one may treat any other field differently, so they keep those.
std::optional<TimedField> UserHash::parseSound(std::string_view bytes) const {
    auto field = bytes.size() <= mostFieldBytes ? TimedField::parse(bytes) : std::nullopt;
    const auto inOrder = [](const auto& items) { return std::ranges::is_sorted(items, {}, &TimedItem::time); };
    const bool sound = field && field->retention <= longestRetention && field->isOnlyMarker() == (bytes.size() == 12) &&
                       field->retractions.size() <= rules_.cap && field->counts.size() <= mostCounts &&
                       field->count() <= largestCount && inOrder(field->messages) && inOrder(field->retractions) &&
                       field->headTime() == headOf(bytes) &&
                       headOf(bytes) <= rules_.now + furthestAhead + timedStep(field->retention);
    return sound ? std::move(field) : std::nullopt;
}

std::optional<UserList> UserHash::list(Word type) const {
    const OwnedWord field = hash_.get(type);
    return list(type.text(), field ? std::optional(field.word().text()) : std::nullopt);
}

std::optional<UserList> UserHash::list(std::string_view type, std::optional<std::string_view> field) const {
    auto value = field ? parseSound(*field) : TimedField{rules_.retention};
    if (!value) {
        return std::nullopt;
    }
    const bool markerEnded = forAll_->marker <= rules_.now - forAll_->retention;
    // Only the scripts' short paths go on using a marker that has ended, under a longer retention than its own.
    if (markerEnded && forAll_->marker > rules_.now - std::max(rules_.retention, value->retention)) {
        return std::nullopt;
    }
    const auto end = field ? std::optional(timedEnd(headOf(*field), value->retention)) : std::nullopt;
    UserList list{std::move(*value), type.empty() || markerEnded ? std::nullopt : forAll_->marker, end};
    list.value.prune(rules_.now, list.userMarker);
    if (list.value.retention != rules_.retention && !list.matters()) {
        list.value = {rules_.retention};
        list.value.prune(rules_.now, list.userMarker);
    }
    return list;
}

std::optional<Hash::Fields> UserHash::fields() {
    Hash::Fields all = hash_.all();
    return all.size() == hash_.size() ? std::optional(std::move(all)) : std::nullopt;
}

void UserHash::save(Word type, const UserList& list) {
    if (!list.matters()) {
        hash_.remove(type);
        return;
    }
    const std::size_t fieldsBefore = hash_.size();
    const std::string field = list.value.bytes();
    const Timestamp needed = timedEnd(headOf(field), list.value.retention);
    const bool mayLengthen = list.storedEnd < needed;
    const auto lifetime = mayLengthen ? hash_.lifetime() : std::nullopt;
    hash_.set(type, field);
    const bool lengthens = mayLengthen && lifetime < needed - rules_.now;
    if (lengthens) {
        // As the scripts do, it gives a key that had no end a whole retention, and adds 20 ms.
        const bool wasEndless = fieldsBefore > 0 && !lifetime;
        hash_.endAt(std::max(needed, wasEndless ? rules_.now + rules_.retention : needed) + Millis(20));
    }
    // Fields that have ended would stay for as long as the key does.
    if ((lengthens && fieldsBefore > 0) || (!list.storedEnd && fieldsBefore > 16)) {
        dropEnded(lengthens ? 16 : 2);
    }
}

void UserHash::dropEnded(int sampleSize) {
    for (const auto& [type, field] : hash_.sample(sampleSize)) {
        if (hasEnded(field, rules_.now)) {
            hash_.remove(OwnedWord(type).word());
        }
    }
}

} // namespace unread::module

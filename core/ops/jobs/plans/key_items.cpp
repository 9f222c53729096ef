#include "ops/jobs/plans/key_items.h"

#include "words/common.h"

namespace unread::ops {

Finding findingFor(JobContext& context, const KeyFacts& key) {
    if (key.user) {
        context.warn(WORDING(
            "keyIsUnreadData",
            "Key %1 is unread data of user %2. Unlike a clear or a migration, changing it can change their badge.")(
            inQuotes(key.name()), inQuotes(*key.user)));
    } else if (isFleetKey(key.name())) {
        context.warn(WORDING("keySteersFleet", "Key %1 steers the fleet's writers or its jobs.")(inQuotes(key.name())));
    }
    return {.instance = key.instance, .item = {.name = KeyItem{key.name()}, .foundOn = key.instance}};
}

KeyFacts keyOfItem(JobContext& context, const WorkItem& item) {
    return readKeyFacts(context.fleet, {item.key(), item.foundOn});
}

ListMark markOfKey(const KeyFacts& key) {
    return {key.size.value_or(0), key.ttl ? unixMillis(systemTime() + *key.ttl) : 0, key.typeName};
}

KeyType typeInMark(const ListMark& mark) {
    return keyTypeNames.find(mark.digest).value_or(KeyType::Other);
}

std::optional<Millis> lifeLeft(const ListMark& mark) {
    return mark.expiresAt == 0 ? std::nullopt : std::optional(Millis(mark.expiresAt - unixMillis(systemTime())));
}

} // namespace unread::ops

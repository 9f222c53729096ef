#include "unread/tools/list_info.h"

#include "words/common.h"

#include <algorithm>
#include <cmath>

namespace unread {

std::optional<std::int64_t> ListInfo::idsHeld() const {
    if (geometry && fillRatio) {
        const auto estimate = geometry->estimatedIds(*fillRatio);
        return estimate ? std::optional<std::int64_t>(std::llround(*estimate)) : std::nullopt;
    }
    if (!holdsIds) {
        return 0;
    }
    return setSize ? setSize : fingerprints;
}

std::int64_t ListInfo::size() const {
    return std::max(count.value_or(0), setSize.value_or(0));
}

std::optional<Millis> ListInfo::idle(const Settings& settings) const {
    return ttl ? std::optional(std::max(Millis(0), settings.retention - *ttl)) : std::nullopt;
}

void ListInfo::requireCount() const {
    if (!count && problem) {
        throw Error(*problem);
    }
}

std::optional<std::int64_t> parseCounter(const redis::Reply& reply, std::string_view key) {
    if (reply.isNil()) {
        return std::nullopt;
    }
    const auto count = parseNumber<std::int64_t>(reply.text());
    if (!count || reply.text().size() > 15) {
        throw Error(ErrorKind::Damaged, WORDING("notACount", "counter %1 does not hold a count, but %2")(
                                            inQuotes(key), inQuotes(reply.text())));
    }
    return std::max<std::int64_t>(0, *count);
}

} // namespace unread

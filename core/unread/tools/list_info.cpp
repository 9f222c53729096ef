#include "unread/tools/list_info.h"

#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace unread {

void MessageAges::add(const MessageAges& more) {
    std::ranges::transform(counts, more.counts, counts.begin(), std::plus());
}

std::int64_t MessageAges::total() const {
    return std::reduce(counts.begin(), counts.end());
}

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

void takeCounter(ListInfo& list, const redis::Reply& value, std::string_view key, const redis::Node& node) {
    const auto count = attempt([&] { return parseCounter(value, key); });
    list.count = count.ok() ? count.value() : std::nullopt;
    if (!count.ok()) {
        list.badCounter = true;
        list.problem = count.error().at(node.address());
    } else if (value.bytes.starts_with('-') && !list.problem) {
        list.negativeCounter = true;
        list.problem =
            Error(ErrorKind::Damaged,
                  WORDING("negativeCounter", "counter %1 holds %2, which counts as 0")(inQuotes(key), value.bytes))
                .at(node.address());
    }
}

} // namespace unread

#include "ops/lists/census/list_row.h"

namespace unread::ops {

ListRow rowOf(const ListInfo& list) {
    return {.user = list.id.user,
            .type = list.id.type,
            .instance = list.node != nullptr ? list.node->address() : std::string_view(),
            .scheme = list.scheme,
            .count = list.count,
            .setSize = list.setSize,
            .fillRatio = list.fillRatio,
            .estimatedBytes = list.estimatedBytes,
            .bytesMeasured = list.bytes.has_value(),
            .ttl = list.ttl,
            .problem = list.problem ? list.problem->phrase() : Phrase(),
            .holdsIds = list.holdsIds,
            .hasCounter = list.hasCounter,
            .lacksLifetime = list.lacksLifetime,
            .misplaced = list.misplaced,
            .hasLeftovers = list.leftoverBytes.has_value(),
            .badCounter = list.negativeCounter || list.badCounter};
}

} // namespace unread::ops

#pragma once

#include "unread/tools/list_probe.h"

// Reads the lists of a fleet that is in a shape.
namespace unread {

struct ShapeQuestion {
    ListId list{}; ///< For a hash, the type "" stands for every field.
    KeyAddress address{};
    std::int64_t mostIds = 0; ///< How many of its newest ids are wanted.
};

struct ShapedList {
    ListInfo info{};
    std::vector<std::string> ids{};                ///< As stored, and oldest first.
    std::vector<std::optional<Timestamp>> times{}; ///< Of those, if they come from a sorted set.
};

/// A number of ten digits or more is a time, as of the last read, or an id. It is no count.
[[nodiscard]] bool readsAsCount(std::string_view value);

/// The lists that each key holds, in one round trip, and one more for each further page of a huge key.
[[nodiscard]] std::vector<Result<std::vector<ShapedList>>> readShapes(Keyspace& keyspace,
                                                                      std::span<const ShapeQuestion> questions);

} // namespace unread

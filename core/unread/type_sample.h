#pragma once

#include "unread/keyspace.h"

namespace unread {

struct TypeSample {
    std::set<std::string> types{};
    bool worthKeeping = false; ///< Every server answered, and the sample stopped at its bound.
    bool likelyPartial =
        false; ///< Keys were left unseen, and a type was so rare that others like it may have been missed.
};

/// The types in a bounded SCAN of each primary. Servers that do not answer are left out.
[[nodiscard]] TypeSample sampleTypes(Keyspace& keyspace);

} // namespace unread

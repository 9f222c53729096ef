#pragma once

#include "unread/keyspace.h"

namespace unread {

struct TypeSample {
    std::set<std::string> types{};
    bool worthKeeping = false; ///< Every server answered, and the sample stopped at its bound.
};

/// The types in a bounded SCAN of each primary. Servers that do not answer are left out.
[[nodiscard]] TypeSample sampleTypes(Keyspace& keyspace);

} // namespace unread

#pragma once

#include "unread/servers/keyspace.h"

namespace unread::footprint {

/// How many bytes more a key takes than `footprint.h` says.
struct KeyExcess {
    std::int64_t resident = 0; ///< In `used_memory`.
    std::int64_t reported = 0; ///< By MEMORY USAGE, with `lifetimeEntry`.
};

/// How many bytes more than `footprint.h` says a hash adds to `used_memory` once it is a table.
struct HashExcess {
    std::int64_t firstField = 24;
    std::int64_t furtherField = 8;
};

/// What keys take on one kind of server. As constructed, it describes Debian's Redis 7.0.
struct ServerCosts {
    std::string product{}; ///< That of the server that was measured. Empty if none was.
    KeyExcess counter{-8}; ///< All counters that hold the same small number share one object.
    KeyExcess shortString{8};
    KeyExcess longString{8};
    KeyExcess smallSet{8};
    HashExcess shortFields{};
    HashExcess longFields{};
    /// By number of members, what a set adds to `used_memory`. Empty if such sets were not measured.
    std::map<std::int64_t, std::int64_t> bigNumberSets{};
    std::map<std::int64_t, std::int64_t> textSets{};
    double bigSetResidentPerReported = 1;
    std::int64_t keysPerBucket = 1;
    std::int64_t bytesPerBucket = 8;

    /// Empty where the model must serve.
    [[nodiscard]] std::optional<std::int64_t> measuredSet(std::int64_t members, bool text) const;
    /// Redis 8 and Valkey keep a field's name and value in one allocation if both fit in 128 bytes with their headers.
    [[nodiscard]] const HashExcess& fieldsOf(std::int64_t nameAndValue) const {
        return nameAndValue + 6 <= 128 ? shortFields : longFields;
    }
    /// The server's two tables, of keys and of their lifetimes.
    [[nodiscard]] std::int64_t keyTables(std::int64_t keys) const;
};

/// What to measure.
struct Samples {
    std::size_t keyLength = 0;
    bool bigSets = true;
    std::optional<std::int64_t> textIdLength{}; ///< Also sets of such ids.

    bool operator==(const Samples&) const = default;
};

/// Has one of the fleet's primaries make sample keys, weigh them and delete them, all inside short scripts, so that no
/// client, replica or file sees them. Gives an error, and writes nothing, if the fleet is read-only or the servers are
/// nearly full.
[[nodiscard]] Result<ServerCosts> measureServer(Keyspace& keyspace, const Samples& samples);

} // namespace unread::footprint

#pragma once

#include "ops/keys/member_reader.h"
#include "unread/tools/staging_key.h"

// The writes of the key tools. Each is bounded, and happens only if the key is as the caller last saw it.
// Change keys through a job of the kind EditKeys, which journals them.
namespace unread::ops {

/// A member's score, or empty for its absence.
struct MemberSwap {
    std::string member{};
    std::optional<double> from{};
    std::optional<double> to{};
};

enum class Swapped : std::uint8_t { Done, AlreadySo, MovedOn };

/// Changes members of a key that is of that `type` or missing. A key that this makes gets the `lifetime`.
std::vector<Swapped> swapMembers(const KeyFacts& key, KeyType type, std::span<const MemberSwap> swaps,
                                 std::optional<Millis> lifetime = {});

/// A piece of a key's value, as the arguments of the command that adds it to a key of that type.
using ValuePage = std::vector<std::string>;

/// Throws Unsupported for a big value of a type that can only be fetched whole.
void requireSavable(const KeyFacts& key);
/// Gives a key of any type in pages.
void readValue(const KeyFacts& key, MemberReader& reader, const std::function<void(ValuePage)>& take);

/// A value that is built under a temporary name beside a key, and then takes its place in one step.

class StagedValue {
public:
    /// `owner` is that of its StagingKey. `makeRoom` sees each page first, and throws if it must not be added.
    StagedValue(const KeyFacts& key, KeyType type, std::string_view owner,
                std::function<void(const ValuePage&)> makeRoom);

    void add(const ValuePage& page, MemberReader& pace);
    void add(std::span<const Member> members, MemberReader& pace);
    /// Replaces the key, or deletes it if nothing was added. False if its type or size is no longer that of `seen`.
    bool commit(const KeyFacts& seen, std::optional<Millis> lifetime = {});

private:
    KeyFacts key_;
    KeyType type_;
    std::function<void(const ValuePage&)> makeRoom_;
    StagingKey staging_;
};

} // namespace unread::ops

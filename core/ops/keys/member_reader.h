#pragma once

#include "ops/fleet/scan/pacer.h"
#include "ops/keys/key_facts.h"

namespace unread::ops {

struct Member {
    std::string bytes{};
    double score = 1; ///< In a plain set it is 1, as ZUNION takes it to be.

    bool operator==(const Member&) const = default;
};

/// The members in a reply, which has a score after each if `scored`.
[[nodiscard]] std::vector<Member> membersIn(const redis::Reply& reply, bool scored);

/// Streams keys of any size in small commands, paced by their latency. For one thread.
/// Every call throws Cancelled once a stop is asked for.
class MemberReader {
public:
    explicit MemberReader(std::stop_token stop = {}) : stop_(std::move(stop)) {}

    /// Gives every member of each set or sorted set, one key after the other. A member may come twice.
    void scan(std::span<const KeyFacts> keys, const std::function<void(std::size_t key, Member& member)>& visit);
    /// The score that each of the members has in the key. Empty for one that it lacks.
    std::vector<std::optional<double>> scores(const KeyFacts& key, std::span<const std::string> members);
    /// Whether each of the keys has that member.
    std::vector<bool> holders(std::span<const KeyFacts> keys, std::string_view member);

    /// How many members the next command should ask for.
    std::size_t pageSize(const KeyFacts& key);
    /// Runs one command where the key lies, and then rests.
    redis::Reply call(const KeyFacts& key, redis::Command command);

private:
    Pacer& pacerFor(const KeyFacts& key);
    std::vector<redis::Reply> callEach(std::span<const KeyFacts> keys,
                                       const std::function<redis::Command(const KeyFacts&)>& command);

    std::stop_token stop_;
    std::map<std::string, Pacer> pacers_;
};

} // namespace unread::ops

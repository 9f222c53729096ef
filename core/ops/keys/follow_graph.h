#pragma once

#include "ops/keys/member_reader.h"

namespace unread::ops {

inline constexpr const char* usualFollowTemplate = "follows:<user>";

/// Questions about users who each have a set, or a sorted set, of the users whom they follow.
class FollowGraph {
public:
    /// `keyTemplate` is like `follows:<user>`. Throws InvalidInput if it is not.
    FollowGraph(Fleet& fleet, std::string_view keyTemplate, std::stop_token stop = {});

    /// What combineKeys needs to tell whom both follow.
    [[nodiscard]] Combination inCommon(std::string_view user, std::string_view other) const;
    /// Those whom the user follows and who follow the user, by name.
    std::vector<Member> followingBack(const std::string& user);
    /// Those followed by someone whom the user follows, less the user and their own follows. Each one's score is the
    /// number of such shared contacts, and the highest come first.
    std::vector<Member> secondDegree(const std::string& user);

private:
    [[nodiscard]] KeyRef keyOf(std::string_view user) const { return {template_.expand(user)}; }
    std::vector<KeyFacts> keysOf(std::span<const std::string> users);
    /// By name.
    std::vector<std::string> followedBy(const std::string& user);

    Fleet& fleet_;
    KeyTemplate template_;
    std::stop_token stop_;
    MemberReader reader_;
};

} // namespace unread::ops

#include "ops/keys/follow_graph.h"

#include "ops/keys/set_algebra.h"
#include "ops/support/format.h"
#include "words/common.h"

namespace unread::ops {
namespace {

/// Each of them is a key to look at.
constexpr std::int64_t mostFollows = 100'000;

} // namespace

FollowGraph::FollowGraph(Fleet& fleet, std::string_view keyTemplate, std::stop_token stop)
    : fleet_(fleet), template_(keyTemplate), stop_(std::move(stop)), reader_(stop_) {
    if (template_.hasType()) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("templateTakesUser", "this template takes <user> alone, as in follows:<user>"));
    }
}

Combination FollowGraph::inCommon(std::string_view user, std::string_view other) const {
    validateUser(user);
    validateUser(other);
    return {SetOperation::Intersection, {keyOf(user), keyOf(other)}};
}

std::vector<KeyFacts> FollowGraph::keysOf(std::span<const std::string> users) {
    constexpr std::size_t atOnce = 500;
    std::vector<KeyFacts> keys;
    std::vector<KeyRef> references;
    for (const std::string& user : users) {
        references.push_back(keyOf(user));
        if (references.size() < atOnce && &user != &users.back()) {
            continue;
        }
        if (stop_.stop_requested()) {
            throw Error(ErrorKind::Cancelled, WORDING("questionStopped", "the question was stopped"));
        }
        for (const KeyFacts& key : readKeyFacts(fleet_, std::exchange(references, {}))) {
            keys.push_back(key.requireMembers());
        }
    }
    return keys;
}

std::vector<std::string> FollowGraph::followedBy(const std::string& user) {
    validateUser(user);
    const std::vector<KeyFacts> own = keysOf({&user, 1});
    if (own.front().size > mostFollows) {
        throw Error(ErrorKind::InvalidInput,
                    PLURAL("followsTooMany", "user %1 follows more than the limit of %n user",
                           "user %1 follows more than the limit of %n users")(mostFollows, inQuotes(user)));
    }
    std::set<std::string> names;
    reader_.scan(own, [&](std::size_t, Member& member) { names.insert(std::move(member.bytes)); });
    return {names.begin(), names.end()};
}

std::vector<Member> FollowGraph::followingBack(const std::string& user) {
    const std::vector<std::string> follows = followedBy(user);
    const std::vector<bool> back = reader_.holders(keysOf(follows), user);
    std::vector<Member> members;
    for (std::size_t i = 0; i < follows.size(); ++i) {
        if (back[i] && follows[i] != user) {
            members.push_back({follows[i]});
        }
    }
    return members;
}

std::vector<Member> FollowGraph::secondDegree(const std::string& user) {
    struct Shared {
        std::int64_t contacts = 0;
        std::size_t lastKey = SIZE_MAX;
    };
    const std::vector<std::string> follows = followedBy(user);
    const std::vector<KeyFacts> keys = keysOf(follows);
    requireHoldable(keys);
    std::unordered_map<std::string, Shared> reached;
    reader_.scan(keys, [&](std::size_t key, Member& member) {
        Shared& shared = reached[std::move(member.bytes)];
        shared.contacts += std::exchange(shared.lastKey, key) != key ? 1 : 0;
    });
    std::vector<Member> members;
    for (const auto& [name, shared] : reached) {
        if (name != user && !std::ranges::binary_search(follows, name)) {
            members.push_back({name, static_cast<double>(shared.contacts)});
        }
    }
    std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) {
        return a.score != b.score ? a.score > b.score : a.bytes < b.bytes;
    });
    return members;
}

} // namespace unread::ops

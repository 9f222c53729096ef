#pragma once

#include "redis/client.h"

#include <functional>

namespace unread {

/// A temporary key beside another, in which a big value is built before it takes that key's place. It goes with this
/// object. If the process dies, a small one soon expires. A big one does not, because a server frees what expires
/// while everybody waits; it stays until its owner comes back, or a job's scan finds it abandoned.
class StagingKey {
public:
    /// Runs a command on the server of the other key.
    using Call = std::function<redis::Reply(redis::Command)>;

    /// The same `owner` gets the same key again, and so removes what it once left. An empty one is unique.
    StagingKey(std::string_view beside, std::string_view owner, Call call);
    StagingKey(const StagingKey&) = delete;
    StagingKey& operator=(const StagingKey&) = delete;
    ~StagingKey();

    [[nodiscard]] static std::string nameFor(std::string_view beside, std::string_view owner);
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool started() const { return started_; }

    /// Adds to the value with a command such as SADD, in calls of a bounded size that go through `paced` if it is
    /// given.
    void add(std::string_view command, std::span<const std::string> arguments, const Call& paced = {});

private:
    std::string name_;
    Call call_;
    bool started_ = false;
    std::size_t added_ = 0;
};

/// Those of the keys on `node` that are staging keys to which nothing has been added for ten minutes.
[[nodiscard]] std::vector<std::string> abandonedStagingKeys(redis::Node& node, std::span<const std::string> keys);

} // namespace unread

#include "unread/tools/staging_key.h"

#include "redis/hashing.h"
#include "unread/schemes/key_layout.h"
#include "unread/servers/fleet_record.h"

namespace unread {
namespace {

// ARGV: whether the key must exist by now; its lifetime; the command; its arguments.
constexpr std::string_view stagePageLua = R"lua(
if ARGV[1] == '1' and redis.call('EXISTS', KEYS[1]) == 0 then
  return redis.error_reply('ERR the temporary copy of the key was evicted or has expired')
end
redis.call(ARGV[3], KEYS[1], unpack(ARGV, 4))
return redis.call('PEXPIRE', KEYS[1], ARGV[2])
)lua";

/// Lua's `unpack` is safe well under 1,000 values. An even number keeps pairs together.
constexpr std::size_t mostStagedPerCall = 500;
constexpr std::size_t mostFreedByExpiry = 5000;
constexpr Millis idleLimit = std::chrono::minutes(10);
/// As good as none. What has passed of it tells how long the key has been idle.
constexpr Millis endlessLifetime = std::chrono::days(3650);

} // namespace

StagingKey::StagingKey(std::string_view beside, std::string_view owner, Call call)
    : name_(nameFor(beside, owner)), call_(std::move(call)) {}

StagingKey::~StagingKey() {
    constexpr int tries = 3;
    for (int i = 0; started_ && i < tries; ++i) {
        started_ = !attempt([&] { return call_({"UNLINK", name_}); }).ok();
    }
}

std::string StagingKey::nameFor(std::string_view beside, std::string_view owner) {
    return std::string(stagingKeyPrefix) + redis::hashTagBeside(beside) + ":" +
           (owner.empty() ? randomId() : std::string(owner) + ":" + std::to_string(redis::murmur64(beside, 0)));
}

void StagingKey::add(std::string_view command, std::span<const std::string> arguments, const Call& paced) {
    static const redis::Script script(stagePageLua, redis::Access::ReadWrite);
    while (!arguments.empty()) {
        const auto some = arguments.first(std::min(arguments.size(), mostStagedPerCall));
        arguments = arguments.subspan(some.size());
        const bool first = !std::exchange(started_, true);
        if (first) {
            // Not in the script, where it would let the next write past maxmemory.
            call_({"UNLINK", name_});
        }
        added_ += some.size();
        redis::Command page(script, 1);
        page.add(name_).add(first ? "0" : "1").add((added_ > mostFreedByExpiry ? endlessLifetime : idleLimit).count());
        (paced ? paced : call_)(std::move(page.add(command).addAll(some)));
    }
}

std::vector<std::string> abandonedStagingKeys(redis::Node& node, std::span<const std::string> keys) {
    std::vector<std::string> abandoned;
    for (const std::string& key : keys) {
        if (!key.starts_with(stagingKeyPrefix)) {
            continue;
        }
        const auto left = attempt([&] { return Millis(node.call({"PTTL", key}).integer()); });
        if (left.ok() && left.value() > idleLimit && left.value() < endlessLifetime - idleLimit) {
            abandoned.push_back(key);
        }
    }
    return abandoned;
}

} // namespace unread

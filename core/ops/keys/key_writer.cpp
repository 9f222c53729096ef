#include "ops/keys/key_writer.h"

#include "words/common.h"

namespace unread::ops {
namespace {

// ARGV: the type; the lifetime of a new key or ""; then member, score now, score wanted, with "" for absent.
// Every read comes before the first write, since a key that has lost its last member cannot be read in a moving slot.
constexpr std::string_view swapMembersLua = R"lua(
local key, sorted = KEYS[1], ARGV[1] == 'zset'
local held = redis.call('TYPE', key).ok
local replies = {}
for i = 3, #ARGV, 3 do
  local now = nil
  if held == ARGV[1] then
    now = tonumber(sorted and redis.call('ZSCORE', key, ARGV[i]) or
      (not sorted and redis.call('SISMEMBER', key, ARGV[i]) == 1 and 1) or '')
  end
  local fits = held == ARGV[1] or held == 'none'
  replies[i / 3] = fits and (now == tonumber(ARGV[i + 2]) and 1 or now == tonumber(ARGV[i + 1]) and 0) or 2
end
for i = 3, #ARGV, 3 do
  if replies[i / 3] == 0 then
    if ARGV[i + 2] == '' then
      redis.call(sorted and 'ZREM' or 'SREM', key, ARGV[i])
    elseif sorted then
      redis.call('ZADD', key, ARGV[i + 2], ARGV[i])
    else
      redis.call('SADD', key, ARGV[i])
    end
  end
end
if held == 'none' and ARGV[2] ~= '' then
  redis.call('PEXPIRE', key, ARGV[2])
end
return replies
)lua";

// KEYS: the key, and the staged one if there is one. ARGV: the type, size command and size expected; a lifetime or "".
// RENAME would free a big value while everybody waits, and UNLINK does it in the background.
constexpr std::string_view commitStagedLua = R"lua(
if redis.call('TYPE', KEYS[1]).ok ~= ARGV[1] or (ARGV[2] ~= '' and redis.call(ARGV[2], KEYS[1]) ~= tonumber(ARGV[3])) then
  return 0
end
if KEYS[2] and redis.call('EXISTS', KEYS[2]) == 0 then
  return redis.error_reply('ERR the temporary copy of the key was evicted or has expired')
end
if not KEYS[2] or tonumber(ARGV[3]) > 5000 then
  redis.call('UNLINK', KEYS[1])
end
if KEYS[2] then
  redis.call('RENAME', KEYS[2], KEYS[1])
  redis.call(ARGV[4] == '' and 'PERSIST' or 'PEXPIRE', KEYS[1], unpack({ ARGV[4] ~= '' and ARGV[4] or nil }))
end
return 1
)lua";

constexpr std::size_t stagedPageSize = 500;
constexpr std::int64_t stringPageBytes = 256 << 10;
constexpr std::int64_t mostDumpedBytes = 1 << 20;
constexpr std::int64_t mostDumpedEntries = 1000;

std::string scoreArgument(std::optional<double> score) {
    return score ? formatScore(*score) : "";
}

std::string lifetimeArgument(std::optional<Millis> lifetime) {
    return lifetime ? std::to_string(std::max<std::int64_t>(lifetime->count(), 1)) : "";
}

std::string_view addCommand(KeyType type) {
    switch (type) {
    case KeyType::Set:
        return "SADD";
    case KeyType::SortedSet:
        return "ZADD";
    case KeyType::String:
        return "APPEND";
    case KeyType::List:
        return "RPUSH";
    case KeyType::Hash:
        return "HSET";
    case KeyType::Missing:
    case KeyType::Stream:
    case KeyType::Other:
        break;
    }
    return "RESTORE";
}

bool onlyDumpable(KeyType type) {
    return type == KeyType::Stream || type == KeyType::Other;
}

void readByCursor(const KeyFacts& key, MemberReader& reader, const std::function<void(ValuePage)>& take) {
    const char* command = key.type == KeyType::Set ? "SSCAN" : key.type == KeyType::Hash ? "HSCAN" : "ZSCAN";
    std::string cursor = "0";
    do {
        const auto reply =
            reader.call(key, {command, key.name(), cursor, "COUNT", std::to_string(reader.pageSize(key))});
        ValuePage page = reply.at(1).texts();
        for (std::size_t i = 0; key.type == KeyType::SortedSet && i + 1 < page.size(); i += 2) {
            std::swap(page[i], page[i + 1]);
        }
        if (!page.empty()) {
            take(std::move(page));
        }
        cursor = reply.at(0).text();
    } while (cursor != "0");
}

void readByRange(const KeyFacts& key, MemberReader& reader, const std::function<void(ValuePage)>& take) {
    const bool list = key.type == KeyType::List;
    std::int64_t first = 0;
    do {
        const std::int64_t last =
            first - 1 + (list ? static_cast<std::int64_t>(reader.pageSize(key)) : stringPageBytes);
        const auto reply =
            reader.call(key, {list ? "LRANGE" : "GETRANGE", key.name(), std::to_string(first), std::to_string(last)});
        take(list ? reply.texts() : ValuePage{reply.text()});
        first = last + 1;
    } while (first < key.size);
}

} // namespace

std::vector<Swapped> swapMembers(const KeyFacts& key, KeyType type, std::span<const MemberSwap> swaps,
                                 std::optional<Millis> lifetime) {
    static const redis::Script script(swapMembersLua, redis::Access::ReadWrite);
    redis::Command command(script, 1);
    command.add(key.name()).add(keyTypeNames(type)).add(lifetimeArgument(lifetime));
    for (const MemberSwap& swap : swaps) {
        command.add(swap.member).add(scoreArgument(swap.from)).add(scoreArgument(swap.to));
    }
    const redis::Reply reply = key.call(std::move(command));
    std::vector<Swapped> outcomes;
    for (std::size_t i = 0; i < swaps.size(); ++i) {
        outcomes.push_back(static_cast<Swapped>(reply.at(i).integer()));
    }
    return outcomes;
}

void requireSavable(const KeyFacts& key) {
    const bool small = key.bytes ? *key.bytes <= mostDumpedBytes : key.size && *key.size <= mostDumpedEntries;
    if (onlyDumpable(key.type) && !small) {
        throw Error(ErrorKind::Unsupported, words::tooBigToSave(inQuotes(key.name()), printable(key.typeName)));
    }
}

void readValue(const KeyFacts& key, MemberReader& reader, const std::function<void(ValuePage)>& take) {
    if (onlyDumpable(key.type)) {
        requireSavable(key);
        take({"0", reader.call(key, {"DUMP", key.name()}).optionalText().value_or("")});
    } else if (key.type == KeyType::List || key.type == KeyType::String) {
        readByRange(key, reader, take);
    } else if (key.exists()) {
        readByCursor(key, reader, take);
    }
}

StagedValue::StagedValue(const KeyFacts& key, KeyType type, std::string_view owner,
                         std::function<void(const ValuePage&)> makeRoom)
    : key_(key), type_(type), makeRoom_(std::move(makeRoom)),
      staging_(key.name(), owner, [this](redis::Command command) { return key_.call(std::move(command)); }) {}

void StagedValue::add(const ValuePage& page, MemberReader& pace) {

    makeRoom_(page);
    staging_.add(addCommand(type_), page, [&](redis::Command command) { return pace.call(key_, std::move(command)); });
}

void StagedValue::add(std::span<const Member> members, MemberReader& pace) {
    ValuePage page;
    for (const Member& member : members) {
        if (type_ == KeyType::SortedSet) {
            page.push_back(formatScore(member.score));
        }
        page.push_back(member.bytes);
        if (page.size() == stagedPageSize) {
            add(std::exchange(page, {}), pace);
        }
    }
    add(page, pace);
}

bool StagedValue::commit(const KeyFacts& seen, std::optional<Millis> lifetime) {
    static const redis::Script script(commitStagedLua, redis::Access::ReadWrite);
    redis::Command command(script, staging_.started() ? 2 : 1);
    command.add(key_.name());
    if (staging_.started()) {
        command.add(staging_.name());
    }
    command.add(seen.typeName).add(seen.size ? sizeCommand(seen.type) : "").add(seen.size.value_or(0));
    return key_.call(command.add(lifetimeArgument(lifetime))).integer() == 1;
}

} // namespace unread::ops

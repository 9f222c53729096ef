#include "ops/jobs/move/key_pages.h"

#include "unread/schemes/packed.h"
#include "words/common.h"

#include <map>

namespace unread::ops {
namespace {

constexpr std::int64_t membersAtOnce = 500;

} // namespace

redis::Command KeyPages::next() const {
    if (type_ == "string") {
        return {"GETRANGE", key_, "0", std::to_string(longestPackedValue)};
    }
    if (type_ == "list") {
        return {"LRANGE", key_, std::to_string(position_), std::to_string(position_ + membersAtOnce - 1)};
    }
    const std::string_view scan = type_ == "set" ? "SSCAN" : type_ == "zset" ? "ZSCAN" : "HSCAN";
    return {scan, key_, cursor_, "COUNT", std::to_string(membersAtOnce)};
}

std::vector<std::string> KeyPages::take(const redis::Reply& reply) {
    if (type_ == "string") {
        if (reply.bytes.size() > longestPackedValue) {
            throw Error(ErrorKind::Damaged, words::damagedValue(inQuotes(key_)));
        }
        done_ = true;
        return {reply.text()};
    }
    if (type_ == "list") {
        position_ += membersAtOnce;
        done_ = std::ssize(reply.array()) < membersAtOnce;
        return reply.texts();
    }
    cursor_ = reply.at(0).text();
    done_ = cursor_ == "0";
    return reply.at(1).texts();
}

redis::Command KeyPages::writing(std::vector<std::string> page) const {
    static const std::map<std::string, std::string_view> commands{
        {"string", "SET"}, {"set", "SADD"}, {"zset", "ZADD"}, {"list", "RPUSH"}, {"hash", "HSET"}};
    if (type_ == "zset") {
        std::ranges::reverse(page); // ZADD takes each score before its member.
    }
    return redis::Command{commands.at(type_), key_}.addAll(page);
}

} // namespace unread::ops

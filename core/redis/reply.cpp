#include "redis/reply.h"

#include "redis/error.h"
#include "redis/text.h"
#include "words/common.h"

#include <hiredis.h>

#include <algorithm>
#include <utility>

namespace unread::redis {
namespace {

constexpr std::size_t longestArray = std::size_t{1} << 24U;
constexpr std::size_t largestReplyBytes = std::size_t{600} << 20U; // above Redis's own 512 MiB for one string
constexpr int deepestNesting = 7;

void expectKind(const Reply& reply, Reply::Kind kind, const words::Wording<0>& complaint) {
    if (reply.kind != kind) {
        throw Error(ErrorKind::Protocol, complaint);
    }
}

// A parent's vector grows only while none of its children is open, so the pointers that hiredis keeps stay valid.
Reply* placeReply(const redisReadTask* task, Reply::Kind kind) {
    Reply* reply = task->parent == nullptr ? static_cast<Reply*>(task->privdata)
                                           : &static_cast<Reply*>(task->parent->obj)->elements.emplace_back();
    reply->kind = kind;
    return reply;
}

/// hiredis 1.x also parses RESP3, and would skip such an element of an array if it had no builder for it.
template <class Functions>
void refuseResp3(Functions& functions) {
    if constexpr (requires { functions.createBool; }) {
        functions.createBool = [](const redisReadTask*, int) -> void* { return nullptr; };
        functions.createDouble = [](const redisReadTask*, double, char*, std::size_t) -> void* { return nullptr; };
    }
}

// `auto` parameters take whichever integer type this version of hiredis passes.
redisReplyObjectFunctions replyBuilders() {
    redisReplyObjectFunctions functions{};
    functions.createString = [](const redisReadTask* task, char* data, std::size_t size) -> void* {
        Reply* reply = placeReply(task, task->type == REDIS_REPLY_ERROR ? Reply::Kind::Failure : Reply::Kind::Text);
        reply->bytes.assign(data, size);
        return reply;
    };
    functions.createArray = [](const redisReadTask* task, auto length) -> void* {
        int depth = 0;
        for (const auto* outer = task->parent; outer != nullptr; outer = outer->parent) {
            ++depth;
        }
        if (static_cast<std::size_t>(length) > longestArray || depth >= deepestNesting) {
            return nullptr;
        }
        Reply* reply = placeReply(task, Reply::Kind::Array);
        reply->elements.reserve(std::min<std::size_t>(static_cast<std::size_t>(length), 2048));
        return reply;
    };
    functions.createInteger = [](const redisReadTask* task, long long value) -> void* {
        Reply* reply = placeReply(task, Reply::Kind::Integer);
        reply->number = value;
        return reply;
    };
    functions.createNil = [](const redisReadTask* task) -> void* { return placeReply(task, Reply::Kind::Nil); };
    functions.freeObject = [](void*) {};
    refuseResp3(functions);
    return functions;
}

redisReader* createReader() {
    static redisReplyObjectFunctions functions = replyBuilders();
    redisReader* reader = redisReaderCreateWithFunctions(&functions);
    if (reader == nullptr) {
        throw std::bad_alloc();
    }
    return reader;
}

} // namespace

std::int64_t Reply::integer() const {
    expectKind(*this, Kind::Integer, WORDING("numberDue", "unexpected reply: a number was due"));
    return number;
}

std::optional<std::int64_t> Reply::optionalInteger() const {
    return isNil() ? std::nullopt : std::optional(integer());
}

const std::string& Reply::text() const {
    expectKind(*this, Kind::Text, WORDING("stringDue", "unexpected reply: a string was due"));
    return bytes;
}

std::optional<std::string> Reply::optionalText() const {
    return isNil() ? std::nullopt : std::optional(text());
}

const std::vector<Reply>& Reply::array() const {
    expectKind(*this, Kind::Array, WORDING("arrayDue", "unexpected reply: an array was due"));
    return elements;
}

const Reply& Reply::at(std::size_t index) const {
    if (index >= array().size()) {
        throw Error(ErrorKind::Protocol, WORDING("arrayTooShort", "unexpected reply: the array is too short"));
    }
    return elements[index];
}

std::vector<std::string> Reply::texts() const {
    std::vector<std::string> all;
    all.reserve(array().size());
    for (const auto& element : elements) {
        all.push_back(element.text());
    }
    return all;
}

std::optional<std::string> Reply::field(std::string_view name) const {
    for (std::size_t i = 0; i + 1 < array().size(); i += 2) {
        if (elements[i].bytes == name) {
            return elements[i + 1].bytes;
        }
    }
    return std::nullopt;
}

ReplyParser::ReplyParser() : reader_(createReader(), redisReaderFree) {
    reader_->privdata = &root_;
}

void ReplyParser::feed(std::string_view bytes) {
    unparsedBytes_ += bytes.size();
    if (unparsedBytes_ > largestReplyBytes || redisReaderFeed(reader_.get(), bytes.data(), bytes.size()) != REDIS_OK) {
        throw Error(ErrorKind::Protocol, WORDING("replyTooLong", "the reply is absurdly long"));
    }
}

std::optional<Reply> ReplyParser::next() {
    void* done = nullptr;
    if (redisReaderGetReply(reader_.get(), &done) != REDIS_OK) {
        throw Error(ErrorKind::Protocol,
                    reader_->err == REDIS_ERR_OOM
                        ? WORDING("replyAbsurd", "the reply declares an absurd length, or is not RESP2")
                        : WORDING("notRedis", "the peer does not speak the Redis protocol (%1)")(
                              printable(static_cast<const char*>(reader_->errstr))));
    }
    if (done == nullptr) {
        return std::nullopt;
    }
    if (done != &root_) {
        throw Error(ErrorKind::Protocol, WORDING("resp3Reply", "the peer sent a RESP3 reply, which was not asked for"));
    }
    unparsedBytes_ = 0;
    return std::exchange(root_, {});
}

} // namespace unread::redis

#include "ops/keys/member_reader.h"

#include "unread/servers/batch.h"
#include "words/common.h"

namespace unread::ops {
namespace {

/// The pacer counts in commands, and one costs a server about as much as this many members of a reply.
constexpr std::size_t membersPerCommand = 4;
constexpr std::size_t bytesPerCommand = std::size_t{256} << 10U;

redis::Command membershipCommand(const KeyFacts& key) {
    return {key.type == KeyType::SortedSet ? "ZMSCORE" : "SMISMEMBER", key.name()};
}

std::optional<double> scoreIn(const redis::Reply& reply) {
    if (reply.kind == redis::Reply::Kind::Integer) {
        return reply.integer() == 1 ? std::optional(1.0) : std::nullopt;
    }
    return reply.isNil() ? std::nullopt : std::optional(parseScore(reply.text()));
}

} // namespace

std::vector<Member> membersIn(const redis::Reply& reply, bool scored) {
    std::vector<Member> members;
    for (std::size_t i = 0; i < reply.array().size(); i += scored ? 2 : 1) {
        members.push_back({reply.at(i).text(), scored ? parseScore(reply.at(i + 1).text()) : 1});
    }
    return members;
}

Pacer& MemberReader::pacerFor(const KeyFacts& key) {
    return pacers_.try_emplace(key.instance, key.address.client->node(key.address.route), false).first->second;
}

std::size_t MemberReader::pageSize(const KeyFacts& key) {
    return std::clamp(bytesPerCommand / key.bytesPerEntry(), membersPerCommand,
                      pacerFor(key).batchSize() * membersPerCommand);
}

std::vector<redis::Reply> MemberReader::callEach(std::span<const KeyFacts> keys,
                                                 const std::function<redis::Command(const KeyFacts&)>& command) {
    if (stop_.stop_requested()) {
        throw Error(ErrorKind::Cancelled, words::stoppedReading(inQuotes(keys.front().name())));
    }
    Batch batch;
    std::vector<Batch::Ticket> tickets;
    for (const KeyFacts& key : keys) {
        tickets.push_back(batch.add(*key.address.client, key.address.route, command(key)));
    }
    Pacer& pacer = pacerFor(keys.front());
    pacer.timed(1, [&] { batch.run(); });
    pacer.rest(pacer.batchSize(), stop_);
    std::vector<redis::Reply> replies;
    replies.reserve(tickets.size());
    for (const Batch::Ticket& ticket : tickets) {
        replies.push_back(batch[ticket].value());
    }
    return replies;
}

redis::Reply MemberReader::call(const KeyFacts& key, redis::Command command) {
    return std::move(callEach({&key, 1}, [&](const KeyFacts&) { return std::move(command); }).front());
}

void MemberReader::scan(std::span<const KeyFacts> keys, const std::function<void(std::size_t, Member&)>& visit) {
    const auto pageOf = [this](const KeyFacts& key, const std::string& cursor) -> redis::Command {
        return {key.type == KeyType::SortedSet ? "ZSCAN" : "SSCAN", key.name(), cursor, "COUNT",
                std::to_string(pageSize(key))};
    };
    for (std::size_t first = 0; first < keys.size();) {
        // Small keys share a round trip.
        std::size_t count = 0;
        for (std::size_t work = 0; first + count < keys.size() && work < pageSize(keys[first]); ++count) {
            work += membersPerCommand + static_cast<std::size_t>(keys[first + count].size.value_or(INT32_MAX));
        }
        auto pages = callEach(keys.subspan(first, count), [&](const KeyFacts& key) { return pageOf(key, "0"); });
        for (redis::Reply& page : pages) {
            const KeyFacts& key = keys[first];
            for (;; page = call(key, pageOf(key, page.at(0).text()))) {
                for (Member& member : membersIn(page.at(1), key.type == KeyType::SortedSet)) {
                    visit(first, member);
                }
                if (page.at(0).text() == "0") {
                    break;
                }
            }
            ++first;
        }
    }
}

std::vector<std::optional<double>> MemberReader::scores(const KeyFacts& key, std::span<const std::string> members) {
    std::vector<std::optional<double>> found;
    while (!members.empty()) {
        const auto some = members.first(std::min(members.size(), pageSize(key)));
        members = members.subspan(some.size());
        const redis::Reply reply = call(key, membershipCommand(key).addAll(some));
        for (std::size_t i = 0; i < some.size(); ++i) {
            found.push_back(scoreIn(reply.at(i)));
        }
    }
    return found;
}

std::vector<bool> MemberReader::holders(std::span<const KeyFacts> keys, std::string_view member) {
    std::vector<bool> found;
    while (!keys.empty()) {
        const auto some = keys.first(std::min(keys.size(), pageSize(keys.front()) / membersPerCommand));
        keys = keys.subspan(some.size());
        const auto ask = [&](const KeyFacts& key) { return membershipCommand(key).add(member); };
        for (const redis::Reply& reply : callEach(some, ask)) {
            found.push_back(scoreIn(reply.at(0)).has_value());
        }
    }
    return found;
}

} // namespace unread::ops

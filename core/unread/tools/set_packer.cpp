#include "unread/tools/set_packer.h"

#include "lua_sources.h"
#include "unread/schemes/packed.h"

#include <algorithm>
#include <bit>

namespace unread {
namespace {

/// Bounds one script's work, and its keys.
constexpr std::size_t mostSetsOfUser = 32;

void appendBigEndian(std::string& out, std::uint64_t number, int bytes) {
    for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
        out += static_cast<char>(number >> static_cast<unsigned>(shift));
    }
}

/// `digestOf` in `lua/lib/image.lua`, for a list without a counter or a filter.
std::string digestOfList(std::size_t setSize, std::int64_t sumOfFingerprints) {
    std::string figures;
    for (const double figure : {static_cast<double>(setSize), -1.0, static_cast<double>(sumOfFingerprints)}) {
        appendBigEndian(figures, std::bit_cast<std::uint64_t>(figure), 8);
    }
    return redis::sha1Hex(figures).substr(0, 12);
}

void appendPackedText(std::string& out, std::string_view text) {
    constexpr std::size_t longestShort = 31;
    out += static_cast<char>(text.size() <= longestShort ? 0xa0U + text.size() : 0xdbU);
    appendBigEndian(out, text.size(), text.size() <= longestShort ? 0 : 4);
    out += text;
}

/// `imageOf` in `lua/lib/image.lua`: a MessagePack map.
std::string imageOfSet(const SmallSet& set) {
    std::string image = "\x84";
    appendPackedText(image, "v");
    image += '\x01';
    appendPackedText(image, "size");
    image += static_cast<char>(set.members.size());
    appendPackedText(image, "setEnds");
    image += '\xcf';
    appendBigEndian(image, static_cast<std::uint64_t>(set.expiresAt), 8);
    appendPackedText(image, "members");
    image += '\xdc';
    appendBigEndian(image, set.members.size(), 2);
    for (const std::string& member : set.members) {
        appendPackedText(image, member);
    }
    return image;
}

/// Trouble with the server is the caller's to wait out. Any other is ListEditor's to put into words.
template <class Value>
Result<std::optional<Value>> failedOrDeclined(const Error& error) {
    if (error.kind() == ErrorKind::Unreachable || error.kind() == ErrorKind::OutcomeUnknown) {
        return error;
    }
    return std::optional<Value>();
}

bool sameUser(const Target& a, const Target& b) {
    return a.id.user == b.id.user && a.node == b.node;
}

/// One script call, and the marks that its lists will have but for their expiry.
struct PackCall {
    std::size_t first = 0;
    std::vector<ListMark> left{};
};

redis::Command packCommand(Keyspace& keyspace, std::span<const SmallSet* const> sets, std::vector<ListMark>& left) {
    static const redis::Script script(lua::pack_sets, redis::Access::ReadWrite);
    const KeyLayout& layout = keyspace.layout();
    const std::string& user = sets.front()->target.id.user;
    redis::Command command(script, 1 + 3 * sets.size());
    command.add(layout.key(KeyKind::Packed, user));
    for (const KeyKind kind : {KeyKind::Filter, KeyKind::Counter, KeyKind::Set}) {
        for (const SmallSet* set : sets) {
            command.add(layout.key(kind, user, set->target.id.type));
        }
    }
    command.add(keyspace.settings().retention.count());
    for (const SmallSet* set : sets) {
        std::string joined;
        std::string prints;
        std::int64_t sum = 0;
        for (const std::string& member : set->members) {
            joined.append(member).append(1, '\0');
            const std::int64_t print = fingerprintOf(member);
            appendBigEndian(prints, static_cast<std::uint64_t>(print), 3);
            sum += print;
        }
        joined.pop_back();
        command.add(set->target.id.type).add(joined).add(prints).add(set->expiresAt);
        left.push_back({std::ssize(set->members), 0, digestOfList(0, sum)});
    }
    return command;
}

} // namespace

SavedState SmallSet::savedState() const {
    return {{std::ssize(members), expiresAt, digestOfList(members.size(), 0) + members.front()}, imageOfSet(*this)};
}

bool SetPacker::possible() {
    const auto direct = attempt([&] {
        redis::Client& client = keyspace_.client();
        return client.mode() != redis::Mode::Single || !client.node({}).isProxy();
    });
    return keyspace_.config().atomic() && direct.ok() && direct.value();
}

std::vector<Result<std::optional<SmallSet>>> SetPacker::read(std::span<const Target> targets) {
    const std::int64_t most = std::min(mostMembers, keyspace_.settings().cap);
    const std::string oneMore = std::to_string(most + 1);
    std::vector<redis::Request> requests;
    requests.reserve(3 * targets.size());
    std::vector<Result<std::pair<std::size_t, std::size_t>>> asked; // Where its server's time and its own replies are.
    std::size_t time = 0;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        asked.push_back(attempt([&] {
            const KeyAddress set = keyspace_.locate(KeyKind::Set, targets[i].id, targets[i].node);
            if (i == 0 || !sameUser(targets[i], targets[i - 1]) || !asked.back().ok()) {
                time = requests.size();
                requests.push_back({set.route, {"TIME"}});
            }
            requests.push_back({set.route, {"PTTL", set.key}});
            requests.push_back({set.route, {"SRANDMEMBER", set.key, oneMore}});
            return std::pair(time, requests.size() - 2);
        }));
    }
    const auto replies = keyspace_.client().run(requests);
    const auto plain = [](const std::string& id) { return id.find('\0') == std::string::npos; };
    std::vector<Result<std::optional<SmallSet>>> sets;
    sets.reserve(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
        auto set = attempt([&]() -> std::optional<SmallSet> {
            const auto [clock, own] = asked[i].value();
            const redis::Reply& now = replies[clock].value();
            const std::int64_t nowMillis = parseNumber<std::int64_t>(now.at(0).text()).value_or(0) * 1000 +
                                           parseNumber<std::int64_t>(now.at(1).text()).value_or(0) / 1000;
            const std::int64_t ttl = replies[own].value().integer();
            SmallSet found{targets[i], replies[own + 1].value().texts(), ttl < 0 ? 0 : nowMillis + ttl};
            const bool fits = !found.members.empty() && std::ssize(found.members) <= most;
            return fits && std::ranges::all_of(found.members, plain) ? std::optional(std::move(found)) : std::nullopt;
        });
        sets.push_back(set.ok() ? std::move(set) : failedOrDeclined<SmallSet>(set.error()));
    }
    return sets;
}

std::vector<Result<std::optional<Edited>>> SetPacker::pack(std::span<const SmallSet* const> sets) {
    std::vector<Result<std::optional<Edited>>> results(sets.size(), std::optional<Edited>());
    std::vector<redis::Request> requests;
    std::vector<PackCall> calls;
    for (std::size_t first = 0, end = 0; first < sets.size(); first = end) {
        const Target& target = sets[first]->target;
        while (end < sets.size() && sameUser(sets[end]->target, target)) {
            ++end;
        }
        const auto route = attempt([&] { return keyspace_.locate(KeyKind::Set, target.id, target.node).route; });
        if (route.ok() && end - first <= mostSetsOfUser) {
            PackCall& call = calls.emplace_back(PackCall{first});
            requests.push_back({route.value(), packCommand(keyspace_, sets.subspan(first, end - first), call.left)});
        }
    }
    const auto replies = keyspace_.client().run(requests);
    for (std::size_t i = 0; i < calls.size(); ++i) {
        std::vector<ListMark>& left = calls[i].left;
        for (std::size_t own = 0; own < left.size(); ++own) {
            auto& result = results[calls[i].first + own];
            if (!replies[i].ok()) {
                result = failedOrDeclined<Edited>(replies[i].error());
            } else if (const redis::Reply& reply = replies[i].value(); !reply.isNil()) {
                result = attempt([&] {
                    // The first list bears the whole new value.
                    const std::int64_t before = reply.at(2 * own + 1).integer();
                    const std::int64_t freed = before - (own == 0 ? reply.at(0).integer() : 0);
                    left[own].expiresAt = reply.at(2 * own + 2).integer();
                    return std::optional(Edited{ChangeOutcome::Changed, false,
                                                before > 0 ? std::optional(freed) : std::nullopt,
                                                std::move(left[own])});
                });
            }
        }
    }
    return results;
}

} // namespace unread

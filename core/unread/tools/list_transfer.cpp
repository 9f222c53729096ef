#include "unread/tools/list_transfer.h"

#include "unread/list_reader.h"
#include "unread/schemes/big_endian.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/batch.h"
#include "unread/servers/list_call.h"
#include "unread/tools/shape_readers.h"

#include <algorithm>

namespace unread {
namespace {

constexpr std::size_t listsPerTransfer = 8;
constexpr EnumNames<ListTransfer::Mode, 4> modeWords{"mode", {"check", "repair", "write", "raise"}};
constexpr EnumNames<ListTransfer::MirrorOutcome, 5> outcomeWords{"outcome",
                                                                 {"same", "differs", "written", "started", "merged"}};

} // namespace

std::vector<Result<ListContents>> ListTransfer::readShaped(Scheme shape, std::span<const ListId> lists) {
    std::vector<Result<ListContents>> all(lists.size(), ListContents());
    std::vector<ShapeQuestion> questions;
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        const auto address = attempt([&] { return from_.locate(traitsOf(shape).holder, lists[i]); });
        if (!address.ok()) {
            all[i] = address.error();
        } else if (!lists[i].type.empty()) { // A shape has no marker for all types.
            questions.push_back({lists[i], address.value(), to_.settings().cap});
            positions.push_back(i);
        }
    }
    auto answers = readShapes(from_, questions);
    for (std::size_t i = 0; i < answers.size(); ++i) {
        all[positions[i]] = attempt([&] {
            if (answers[i].value().empty()) {
                return ListContents();
            }
            auto& [info, ids, times] = answers[i].value().front();
            info.requireCount();
            return ListContents{.count = info.count.value_or(0),
                                .setSize = info.setSize.value_or(0),
                                .ids = std::move(ids),
                                .ttl = info.ttl ? std::max(*info.ttl, Millis(1)) : Millis(0),
                                .times = std::move(times)};
        });
    }
    return all;
}

std::vector<Result<ListContents>> ListTransfer::read(std::span<const ListId> lists) {
    if (const auto shape = from_.config().shape()) {
        return readShaped(*shape, lists);
    }
    // Where no script sees a whole list, plain reads give its scheme, count and lifetime.
    const bool atomic = from_.config().atomic();
    const auto infos = atomic ? std::vector<Result<ListInfo>>() : ListReader(from_).readAll(lists);
    std::vector<ListCall> calls;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        calls.push_back({lists[i], {}, nullptr, !atomic && infos[i].ok() ? infos[i].value().scheme : Scheme::Set});
    }
    const auto replies = callListScript(from_, scripts().contents, calls, listsPerTransfer);
    std::vector<Result<ListContents>> all;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        all.push_back(attempt([&] {
            const redis::Reply& reply = replies[i].value();
            ListContents contents{reply.at(0).integer(),        reply.at(2).integer(), reply.at(3).texts(),
                                  reply.at(4).text(),           reply.at(5).text(),    reply.at(6).integer(),
                                  Millis(reply.at(1).integer())};
            if (!atomic) {
                const ListInfo& info = infos[i].value();
                info.requireCount();
                contents.count = info.count.value_or(0);
                contents.ttl = info.ttl ? std::max(*info.ttl, Millis(1)) : Millis(0);
            }
            return contents;
        }));
    }
    return all;
}

std::string ListTransfer::recoded(const std::string& member) const {
    const Encoding from = from_.config().idEncoding();
    const Encoding to = to_.config().idEncoding();
    return from == to ? member : encoded(to, decoded(from, member).value_or(member));
}

bool ListTransfer::hashesAlike(Scheme scheme) const {
    return storedId(from_.config(), scheme, "id") == storedId(to_.config(), scheme, "id");
}

bool ListTransfer::carriesIds(Scheme scheme, Scheme target) const {
    return traitsOf(scheme).listsIds || (scheme == target && hashesAlike(scheme));
}

std::vector<Result<ListTransfer::Mirrored>> ListTransfer::mirror(std::span<const Order> orders) {
    const bool filters = hashesAlike(Scheme::Bloom);
    const bool entries = hashesAlike(Scheme::Packed);
    std::vector<ListCall> calls;
    for (const auto& [list, contents, mode] : orders) {
        std::string ids;
        for (std::size_t i = 0; i < contents.ids.size(); ++i) {
            // Nothing that long can be recorded again, so it need not be remembered.
            if (const std::string id = recoded(contents.ids[i]); id.size() <= UINT16_MAX) {
                putNumber(ids, contents.times.empty() ? 0 : unixMillis(contents.times[i].value_or(Timestamp())), 6);
                putNumber(ids, std::ssize(id), 2);
                ids += id;
            }
        }
        // An entry holds no more ids than its own fleet's cap.
        const std::int64_t bound =
            std::min(to_.settings().cap, contents.entry.empty() ? to_.settings().cap : from_.settings().cap);
        calls.push_back({.list = list,
                         .arguments = {std::string(modeWords(mode)), std::to_string(bound),
                                       std::to_string(contents.count), std::to_string(contents.ttl.count()),
                                       std::to_string(contents.setSize), std::move(ids), filters ? contents.filter : "",
                                       entries ? contents.entry : "", std::to_string(contents.dayLength)},
                         .creates = true});
    }
    const bool looks = std::ranges::all_of(orders, [](const Order& order) { return order.mode == Mode::Check; });
    const auto replies = callListScript(to_, looks ? scripts().mirrorCheck : scripts().mirror, calls, listsPerTransfer);
    std::vector<Result<Mirrored>> results;
    results.reserve(replies.size());
    for (const auto& reply : replies) {
        results.push_back(attempt([&] {
            return Mirrored{outcomeWords.parse(reply.value().at(0).text()), reply.value().at(1).integer()};
        }));
    }
    return results;
}

void ListTransfer::addPage(const ListId& list, std::span<const std::string> members, Millis ttl) {
    const KeyAddress set = to_.locate(KeyKind::Set, list);
    redis::Command add{"SADD", set.key};
    for (const std::string& member : members) {
        add.add(recoded(member));
    }
    Batch batch;
    const Batch::Ticket added = batch.add(*set.client, set.route, std::move(add));
    const Batch::Ticket lifetime = batch.add("PTTL", set);
    batch.run();
    (void)batch[added].value();
    // The list was read meanwhile, and this page has started it again.
    if (batch[lifetime].value().integer() == -1 && ttl > Millis(0)) {
        set.client->call(set.route, {"PEXPIRE", set.key, std::to_string(ttl.count())});
    }
}

} // namespace unread

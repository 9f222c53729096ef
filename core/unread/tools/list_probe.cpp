#include "unread/tools/list_probe.h"

#include "unread/tools/footprint.h"
#include "words/common.h"

#include <algorithm>
#include <numeric>

namespace unread {
namespace {

words::Wording<2> wrongTypeFor(KeyKind kind) {
    switch (kind) {
    case KeyKind::Set:
        return WORDING("notASet", "key %1 holds a %2, not a set");
    case KeyKind::Filter:
        return WORDING("notAFilter", "key %1 holds a %2, not a filter");
    case KeyKind::Counter:
        return WORDING("notACounter", "key %1 holds a %2, not a counter");
    case KeyKind::Packed:
        return WORDING("notAPackedValue", "key %1 holds a %2, not a user's lists");
    case KeyKind::SortedSet:
        return WORDING("notASortedSet", "key %1 holds a %2, not a sorted set");
    case KeyKind::List:
        return WORDING("notAList", "key %1 holds a %2, not a list");
    case KeyKind::Hash:
        return WORDING("notAHash", "key %1 holds a %2, not a hash");
    case KeyKind::Pin:
        break;
    }
    return WORDING("notAPin", "key %1 holds a %2, not a pin");
}

void describeEntry(ListInfo& info, const Entry& entry, Timestamp now, const Settings& settings) {
    info.scheme = entry.packed ? Scheme::Packed : Scheme::Timed;
    if (const auto& packed = entry.packed) {
        info.packedCount = packed->ids + packed->carried;
        info.count = std::min(settings.cap, packed->ids + packed->carried);
        info.fingerprints = packed->ids;
        info.dayLength = packed->dayLength;
        info.ttl = packed->ttl;
        for (const PackedDay& day : packed->days) {
            info.ages.add(now - day.begins - packed->dayLength / 2, day.ids + day.carried, settings.retention);
        }
    } else if (const auto& timed = entry.timed) {
        info.count = timed->count();
        info.fingerprints = std::ssize(timed->messages);
        info.dayLength = (timed->retention + Millis(6)) / 7;
        info.ttl = timed->ends() - now;
        info.marker = timed->marker;
        info.onlyLastRead = info.count == 0 && timed->lastRead && !timed->marker && timed->retractions.empty();
        for (const TimedItem& message : timed->messages) {
            info.fingerprintSum += message.number;
            info.ages.add(now - message.time, 1, settings.retention);
        }
        for (const TimedItem& count : timed->counts) {
            info.ages.add(now - count.time, count.number, settings.retention);
        }
    }
    info.holdsIds = info.fingerprints > 0;
    info.idBytes = footprint::of(info.scheme, {.ids = info.fingerprints.value_or(0)}, settings).ids;
}

} // namespace

redis::Command memoryUsageCommand(KeyKind kind, std::string_view key) {
    // A user's lists differ too much in size for the usual sample of five.
    return kind == KeyKind::Packed ? redis::Command{"MEMORY", "USAGE", key, "SAMPLES", "128"}
                                   : redis::Command{"MEMORY", "USAGE", key};
}

void KeyProbe::askValue(Batch& batch) {
    if (!usable() || std::exchange(askedValue_, true)) {
        return;
    }
    static const std::string lastFilterByte = std::to_string(BloomGeometry::mostBits / 8 + BloomGeometry::trailerBytes);
    switch (kind_) {
    case KeyKind::Set:
        valueTicket_ = batch.add("SCARD", address_);
        break;
    case KeyKind::Filter:
        valueTicket_ = batch.add("GETRANGE", address_, {"0", lastFilterByte});
        break;
    case KeyKind::SortedSet:
        valueTicket_ = batch.add("ZCARD", address_);
        break;
    case KeyKind::List:
        valueTicket_ = batch.add("LLEN", address_);
        break;
    case KeyKind::Hash:
        valueTicket_ = batch.add("HLEN", address_);
        break;
    case KeyKind::Packed:
        valueTicket_ = batch.add("TYPE", address_);
        break;
    case KeyKind::Counter:
    case KeyKind::Pin:
        valueTicket_ = batch.add("GET", address_);
        break;
    }
}

void KeyProbe::askLifetimeAndBytes(Batch& batch) {
    if (usable() && !std::exchange(askedSize_, true)) {
        const auto ttl = batch.add("PTTL", address_);
        sizeTickets_ = {ttl, batch.add(*address_.client, address_.route, memoryUsageCommand(kind_, address_.key))};
    }
}

redis::Command KeyProbe::entriesCommand(const std::string& cursor) const {
    static const std::string lastByte = std::to_string(longestPackedValue);
    if (isHash_ && onlyType_) {
        return {"HMGET", address_.key, *onlyType_, ""};
    }
    return isHash_ ? redis::Command{"HSCAN", address_.key, cursor, "COUNT", "200"}
                   : redis::Command{"GETRANGE", address_.key, "0", lastByte};
}

void KeyProbe::askEntries(Batch& batch, std::optional<std::string> type) {
    onlyType_ = std::move(type);
    if (present_ && !problem_) {
        entriesTicket_ = batch.add(*address_.client, address_.route, entriesCommand("0"));
    }
}

void KeyProbe::takeEntries(Result<redis::Reply> reply) {
    const auto ask = [this](const std::string& cursor) {
        return attempt([&] { return address_.client->call(address_.route, entriesCommand(cursor)); });
    };
    for (int changes = 0;;) {
        if (!reply.ok() && reply.error().kind() == ErrorKind::WrongType && changes++ < 3) {
            // The user has got their first timed list, or lost their last.
            isHash_ = !isHash_;
            members_.clear();
            reply = ask("0");
        } else if (!isHash_) {
            value_ = std::move(reply).value();
            present_ = !value_.bytes.empty();
            return;
        } else if (onlyType_) {
            for (std::size_t i = 0; i < 2; ++i) {
                if (const auto field = reply.value().at(i).optionalText()) {
                    members_.insert(members_.end(), {i == 0 ? *onlyType_ : "", *field});
                }
            }
            return;
        } else {
            std::ranges::move(reply.value().at(1).texts(), std::back_inserter(members_));
            const std::string cursor = reply.value().at(0).text();
            if (members_.size() > 4 * mostTypesOfUser) {
                problem_ = blame(ErrorKind::Damaged, words::damagedValue(inQuotes(address_.key)));
            }
            if (cursor == "0" || problem_) {
                return;
            }
            reply = ask(cursor);
        }
    }
}

std::vector<Entry> KeyProbe::entries(Timestamp now) const {
    if (problem_) {
        throw Error(*problem_);
    }
    if (isHash_ || !present_) {
        return entriesOfHash(members_, now);
    }
    try {
        return entriesOfValue(value_.bytes, now);
    } catch (const Error& error) {
        throw blame(error.kind(),
                    error.phrase().about(WORDING("packedValueNamed", "the packed value %1")(inQuotes(address_.key))));
    }
}

void KeyProbe::askLifetimeAfter(const KeyProbe& other, Batch& batch) {
    if (present_ && other.sizeTickets_) {
        laterTtlTicket_ = batch.add("PTTL", address_);
    }
}

void KeyProbe::askMembers(Batch& batch, std::int64_t count) {
    membersTicket_ = batch.add("SSCAN", address_, {"0", "COUNT", std::to_string(count)});
}

void KeyProbe::collect(Batch& batch) {
    if (const auto ticket = std::exchange(membersTicket_, std::nullopt)) {
        members_ = batch[*ticket].value().at(1).texts();
    }
    if (const auto ticket = std::exchange(entriesTicket_, std::nullopt)) {
        takeEntries(std::move(batch[*ticket]));
    }
    if (const auto ticket = std::exchange(valueTicket_, std::nullopt)) {
        auto& reply = batch[*ticket];
        const auto wrongType = [&](const std::string& type) {
            problem_ = blame(ErrorKind::WrongType, wrongTypeFor(kind_)(inQuotes(address_.key), printable(type)));
            present_ = true;
        };
        if (kind_ == KeyKind::Packed) {
            const std::string& type = reply.value().text();
            present_ = type != "none";
            isHash_ = type == "hash";
            if (present_ && !isHash_ && type != "string") {
                wrongType(type);
            }
        } else if (!reply.ok() && reply.error().kind() == ErrorKind::WrongType) {
            wrongType(address_.client->call(address_.route, {"TYPE", address_.key}).text());
        } else {
            value_ = std::move(reply).value();
            const bool plainGet = kind_ == KeyKind::Counter || kind_ == KeyKind::Pin;
            present_ = plainGet ? !value_.isNil() : value_.number > 0 || !value_.bytes.empty();
        }
    }
    if (const auto tickets = std::exchange(sizeTickets_, std::nullopt)) {
        const std::int64_t ttl = batch[tickets->first].value().integer();
        ttl_ = ttl >= 0 ? std::optional(Millis(ttl)) : std::nullopt;
        neverExpires_ = ttl == -1;
        if (const auto& usage = batch[tickets->second]; usage.ok() && !usage.value().isNil()) {
            bytes_ = usage.value().integer() + (ttl_ ? footprint::lifetimeEntry : 0);
        }
    }
    if (const auto ticket = std::exchange(laterTtlTicket_, std::nullopt); ticket && ttl_) {
        ttl_ = Millis(std::max<std::int64_t>(0, batch[*ticket].value().integer()));
    }
}

Error KeyProbe::blame(ErrorKind kind, const Phrase& problem) const {
    return Error(kind, problem).at(node().address());
}

void addKey(ListInfo& info, const KeyProbe& key, std::int64_t modelBytes, bool holdsIds) {
    const std::int64_t bytes = key.bytes().value_or(modelBytes);
    info.bytes =
        key.bytes() && (info.bytes || !info.exists) ? std::optional(info.bytes.value_or(0) + bytes) : std::nullopt;
    info.estimatedBytes += bytes;
    info.idBytes += holdsIds ? bytes : 0;
    info.lacksLifetime = info.lacksLifetime || key.neverExpires();
    info.ttl = key.ttl();
    if (!info.exists) {
        info.node = &key.node();
        if (const KeyAddress& address = key.address(); address.route.fixed != nullptr) {
            (address.client->places(address.key, info.id.user) ? info.misplaced : info.searched) = true;
        }
    }
    if (key.problem()) {
        info.problem = key.problem();
    }
    info.exists = true;
    info.holdsIds = info.holdsIds || holdsIds;
}

void keepShare(ListInfo& list, std::int64_t from, std::int64_t to, std::int64_t parts) {
    const auto upTo = [&](std::int64_t part) { return list.estimatedBytes * part / std::max<std::int64_t>(1, parts); };
    list.estimatedBytes = upTo(to) - upTo(from);
    list.bytes = list.bytes ? std::optional(list.estimatedBytes) : std::nullopt;
}

void addEntries(std::vector<ListInfo>& lists, const ListInfo& whole, std::span<const Entry> entries, Timestamp now,
                const Settings& settings) {
    const auto stored = static_cast<std::int64_t>(std::transform_reduce(entries.begin(), entries.end(), std::size_t{0},
                                                                        std::plus(), std::mem_fn(&Entry::storedBytes)));
    std::int64_t storedSoFar = 0;
    for (const Entry& entry : entries) {
        const std::int64_t from = storedSoFar;
        storedSoFar += static_cast<std::int64_t>(entry.storedBytes);
        ListInfo& info = lists.emplace_back(whole);
        keepShare(info, from, storedSoFar, stored);
        info.id.type = entry.type;
        describeEntry(info, entry, now, settings);
    }
}

ListInfo interpretList(const ListProbe& probe, Scheme next, const Keyspace& keyspace) {
    ListInfo info{.id = probe.id, .scheme = next, .count = 0, .hasCounter = probe.counter.present()};
    if (info.hasCounter && next == Scheme::Set) {
        info.scheme = Scheme::SetCounter;
    }
    if (const KeyProbe& set = probe.set; set.present()) {
        addKey(info, set, footprint::setKey(set.address().key.size(), set.value().number), true);
        if (info.bytes) {
            const std::int64_t bytes = keyspace.setSizes().bytesOf(set.node(), set.value().number, *info.bytes);
            info.bytes = info.estimatedBytes = info.idBytes = bytes;
        }
        info.scheme = info.hasCounter || keyspace.config().counters ? Scheme::SetCounter : Scheme::Set;
        info.setSize = set.problem() ? std::nullopt : std::optional(set.value().number);
    }
    if (const KeyProbe& filter = probe.filter; filter.present()) {
        addKey(info, filter, footprint::stringKey(filter.address().key.size(), std::ssize(filter.value().bytes)), true);
        info.scheme = Scheme::Bloom;
        const auto decoded =
            attempt([&] { return BloomFilter::decode(filter.value().bytes, keyspace.settings().bloom); });
        if (const std::string& bits = filter.value().bytes; !bits.empty() && !BloomFilter::recordsGeometry(bits)) {
            info.bareFilter = {std::ssize(bits), BloomFilter{{}, bits}.setBits()};
        }
        if (!decoded.ok()) {
            info.problem = filter.blame(
                ErrorKind::Damaged, decoded.error().phrase().about(words::filterNamed(inQuotes(filter.address().key))));
        } else if (!filter.problem()) {
            info.geometry = decoded.value().geometry;
            info.fillRatio = decoded.value().fillRatio();
        }
    }
    if (const KeyProbe& counter = probe.counter; counter.present()) {
        addKey(info, counter, footprint::bareKey(counter.address().key.size()), false);
        if (counter.problem()) {
            info.count.reset();
        } else {
            takeCounter(info, counter.value(), counter.address().key, counter.node());
            info.badCounter = info.badCounter && !probe.set.problem() && !probe.filter.problem();
        }
    } else if (info.scheme == Scheme::Set) {
        info.count = info.setSize.value_or(0);
    }
    if (probe.set.problem() || probe.filter.problem()) {
        info.count.reset();
    }
    return info;
}

std::vector<ListInfo> interpretEntries(const std::string& user, const KeyProbe& key, const Keyspace& keyspace) {
    if (!key.present()) {
        return {};
    }
    const Timestamp now = keyspace.now();
    const auto found = attempt([&] { return key.entries(now); });
    ListInfo whole{.id = {user, ""}, .scheme = Scheme::Packed};
    const std::size_t keyLength = key.address().key.size();
    addKey(whole, key,
           key.members().empty() ? footprint::stringKey(keyLength, std::ssize(key.value().bytes))
                                 : footprint::hashKey(keyLength, key.members()),
           true);
    if (!found.ok()) {
        whole.problem = found.error();
        return {whole};
    }
    std::vector<ListInfo> lists;
    addEntries(lists, whole, found.value(), now, keyspace.settings());
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (const Entry& entry = found.value()[i]; entry.problem) {
            const Phrase list =
                WORDING("entryNamed", "the list %1 in %2")(inQuotes(entry.type), inQuotes(key.address().key));
            lists[i].problem = key.blame(ErrorKind::Damaged, entry.problem->phrase().about(list));
        }
    }
    return lists;
}

} // namespace unread

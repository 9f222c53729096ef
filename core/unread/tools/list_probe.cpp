#include "unread/tools/list_probe.h"

#include "unread/schemes/packed.h"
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
        return WORDING("notAPackedValue", "key %1 holds a %2, not a packed value");
    case KeyKind::Pin:
        break;
    }
    return WORDING("notAPin", "key %1 holds a %2, not a pin");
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

} // namespace

void KeyProbe::askValue(Batch& batch) {
    if (!usable() || std::exchange(askedValue_, true)) {
        return;
    }
    static const std::string lastFilterByte = std::to_string(BloomGeometry::mostBits / 8 + BloomGeometry::trailerBytes);
    static const std::string lastPackedByte = std::to_string(longestPackedValue);
    switch (kind_) {
    case KeyKind::Set:
        valueTicket_ = batch.add("SCARD", address_);
        break;
    case KeyKind::Filter:
        valueTicket_ = batch.add("GETRANGE", address_, {"0", lastFilterByte});
        break;
    case KeyKind::Packed:
        valueTicket_ = batch.add("GETRANGE", address_, {"0", lastPackedByte});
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
        sizeTickets_ = {ttl, batch.add(*address_.client, address_.route, {"MEMORY", "USAGE", address_.key})};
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
    if (const auto ticket = std::exchange(valueTicket_, std::nullopt)) {
        auto& reply = batch[*ticket];
        if (!reply.ok() && reply.error().kind() == ErrorKind::WrongType) {
            const std::string type = address_.client->call(address_.route, {"TYPE", address_.key}).text();
            problem_ = blame(ErrorKind::WrongType, wrongTypeFor(kind_)(inQuotes(address_.key), printable(type)));
            present_ = true;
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
        const auto count = attempt([&] { return parseCounter(counter.value(), counter.address().key); });
        info.count = count.ok() ? count.value() : std::nullopt;
        if (!count.ok()) {
            info.badCounter = !counter.problem() && !probe.set.problem() && !probe.filter.problem();
            info.problem = counter.problem().value_or(counter.blame(ErrorKind::Damaged, count.error().phrase()));
        } else if (counter.value().bytes.starts_with('-') && !info.problem) {
            info.negativeCounter = true;
            info.problem =
                counter.blame(ErrorKind::Damaged, WORDING("negativeCounter", "counter %1 holds %2, which counts as 0")(
                                                      inQuotes(counter.address().key), counter.value().bytes));
        }
    } else if (info.scheme == Scheme::Set) {
        info.count = info.setSize.value_or(0);
    }
    if (probe.set.problem() || probe.filter.problem()) {
        info.count.reset();
    }
    return info;
}

std::vector<ListInfo> interpretPacked(const std::string& user, const KeyProbe& value, const Keyspace& keyspace) {
    if (!value.present()) {
        return {};
    }
    ListInfo whole{.id = {user, ""}, .scheme = Scheme::Packed};
    addKey(whole, value, footprint::stringKey(value.address().key.size(), std::ssize(value.value().bytes)), true);
    const auto entries = attempt([&] { return decodePacked(value.value().bytes, keyspace.now()); });
    if (!entries.ok()) {
        whole.problem = value.problem().value_or(value.blame(
            ErrorKind::Damaged, entries.error().phrase().about(WORDING("packedValueNamed", "the packed value %1")(
                                    inQuotes(value.address().key)))));
        return {whole};
    }
    const auto stored =
        static_cast<std::int64_t>(std::transform_reduce(entries.value().begin(), entries.value().end(), std::size_t{0},
                                                        std::plus(), std::mem_fn(&PackedEntry::storedBytes)));
    std::vector<ListInfo> lists;
    std::int64_t storedSoFar = 0;
    for (const PackedEntry& entry : entries.value()) {
        ListInfo& info = lists.emplace_back(whole);
        const std::int64_t before = whole.estimatedBytes * storedSoFar / stored;
        storedSoFar += static_cast<std::int64_t>(entry.storedBytes);
        info.estimatedBytes = whole.estimatedBytes * storedSoFar / stored - before;
        info.bytes = whole.bytes ? std::optional(info.estimatedBytes) : std::nullopt;
        info.id.type = entry.type;
        info.count = std::min(keyspace.settings().cap, entry.ids + entry.carried);
        info.fingerprints = entry.ids;
        info.packedCount = entry.ids + entry.carried;
        info.dayLength = entry.dayLength;
        info.holdsIds = entry.ids > 0;
        info.idBytes = footprint::of(Scheme::Packed, {.ids = entry.ids}, keyspace.settings()).ids;
        info.ttl = entry.ttl;
    }
    return lists;
}

} // namespace unread

#include "unread/tools/server_costs.h"

#include "lua_sources.h"
#include "redis/info.h"
#include "redis/pipeline_slicer.h"
#include "redis/read_only_scope.h"
#include "unread/servers/fleet_record.h"
#include "unread/tools/footprint.h"
#include "unread/tools/id_holder.h"
#include "words/common.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace unread::footprint {
namespace {

constexpr auto tooFullToMeasureText = WORDING("tooFullToMeasure", "its servers are nearly full");

constexpr std::int64_t largestWeighedSet = 2048;
/// The median of these leaves out what a server allocates once, or frees meanwhile.
constexpr std::size_t weighings = 3;
constexpr std::int64_t smallCopies = 20;
constexpr std::int64_t fillerKeys = 33;
constexpr std::int64_t shortLength = 30;
constexpr std::int64_t longLength = 252;
constexpr std::int64_t shortFieldLength = 100;
constexpr std::int64_t fieldsWeighed = 4;
constexpr std::string_view numberStart = "5288123456";
/// The digits that the script puts after the start of a member.
constexpr std::int64_t memberDigits = 5;

/// One call of `lua/weigh.lua`.
struct Weighing {
    std::int64_t copies = 1;
    std::string_view kind{};
    std::string text{};
    std::vector<std::int64_t> sizes{smallCopies};
    /// For each size: `used_memory` of all the copies, and MEMORY USAGE of one or 0.
    std::vector<std::pair<std::int64_t, std::int64_t>> bytes{};
};

/// Both sides of each point at which a set changes its encoding or doubles its table, and some between.
std::vector<std::int64_t> bigSizes() {
    return {513, 768, 1024, 1025, 1280, 1536, 1664, 1792, largestWeighedSet};
}

std::vector<std::string> sampleNames(std::size_t length) {
    const std::string start = std::string(stagingKeyPrefix) + "{" + randomId().substr(0, 3) + "}";
    std::vector<std::string> names;
    for (std::int64_t i = 0; i < smallCopies + fillerKeys; ++i) {
        std::string& name = names.emplace_back(start + std::to_string(10 + i));
        name.resize(std::max(name.size(), length), '-');
    }
    return names;
}

void weighAll(redis::Client& client, const redis::Route& route, std::span<const std::string> names,
              std::span<Weighing> all) {
    static const redis::Script script(lua::weigh, redis::Access::ReadWrite);
    std::vector<redis::Request> requests;
    for (const Weighing& one : all) {
        redis::Command command(script, names.size());
        command.addAll(names).add(one.copies).add(one.kind).add(one.text).addAll(one.sizes);
        requests.insert(requests.end(), weighings, {route, command});
    }
    const redis::ReadOnlyScope lifted(false); // The samples are gone before each script ends, so nothing changes.
    redis::PipelineSlicer slicer(requests.size(), Millis(6), requests.size());
    const redis::PipelineSlicer::Scope scope(&slicer);
    const auto replies = client.run(requests, Millis(0));
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (std::size_t step = 0; step < all[i].sizes.size(); ++step) {
            std::vector<std::pair<std::int64_t, std::int64_t>> seen;
            for (const auto& reply : std::span(replies).subspan(i * weighings, weighings)) {
                if (reply.value().isNil()) {
                    throw Error(ErrorKind::OutOfMemory, tooFullToMeasureText);
                }
                seen.emplace_back(reply.value().at(2 * step).integer(), reply.value().at(2 * step + 1).integer());
            }
            std::ranges::sort(seen);
            if (step + 1 == all[i].sizes.size() && seen[weighings / 2].first <= 0) {
                throw Error(ErrorKind::Server, WORDING("memoryUnsteady", "the server's memory did not hold still"));
            }
            all[i].bytes.push_back(seen[weighings / 2]);
        }
    }
}

/// Some servers allocate more for a key whose bucket is taken. The samples come last, so they meet with that about
/// twice as often as the average key has. Gives the bytes by which this makes each too heavy.
std::int64_t crowdingOf(const Weighing& oneByOne) {
    std::vector<std::int64_t> each;
    for (std::size_t i = 1; i < oneByOne.bytes.size(); ++i) {
        each.push_back(oneByOne.bytes[i].first - oneByOne.bytes[i - 1].first);
    }
    std::ranges::sort(each);
    const std::int64_t alone = each[2];
    return std::max<std::int64_t>(0, oneByOne.bytes.back().first / oneByOne.copies - alone) / 2;
}

KeyExcess excessOver(std::int64_t model, const Weighing& weighed, std::int64_t crowding) {
    const auto [resident, reported] = weighed.bytes.back();
    return {resident / weighed.copies - crowding - model, reported > 0 ? reported + lifetimeEntry - model : 0};
}

HashExcess excessOfFields(std::size_t keyLength, const Weighing& weighed, std::int64_t crowding) {
    const auto excessAt = [&](std::size_t step) {
        std::vector<std::string> fields;
        for (std::int64_t i = 0; i < weighed.sizes[step]; ++i) {
            fields.insert(fields.end(), {"type1", weighed.text});
        }
        return weighed.bytes[step].first / weighed.copies - crowding - hashKey(keyLength, fields);
    };
    return {excessAt(0), (excessAt(1) - excessAt(0)) / (fieldsWeighed - 1)};
}

ServerCosts measureOn(redis::Client& client, const redis::Route& route, std::span<const std::string> names,
                      const Samples& samples, SetSizes& sizes) {
    const redis::Info info(client.node(route).call({"INFO"}).text());
    if (const auto limit = info.maxBytes(); limit && info.usedBytes() > *limit * 9 / 10) {
        throw Error(ErrorKind::OutOfMemory, tooFullToMeasureText);
    }
    constexpr std::int64_t smallSize = 3;
    std::vector<Weighing> all{{smallCopies, "string", "7"},
                              {smallCopies, "string", std::string(shortLength, 'x')},
                              {smallCopies, "string", std::string(longLength, 'x')},
                              {smallCopies, "set", std::string(numberStart), {smallSize}}};
    all[0].sizes.resize(smallCopies);
    std::iota(all[0].sizes.begin(), all[0].sizes.end(), 1);
    const std::size_t firstCurve = all.size();
    if (samples.bigSets) {
        all.push_back({1, "set", std::string(numberStart), bigSizes()});
    }
    // Longer ids would make the samples big, and each further byte costs a byte.
    const std::int64_t idLength = std::clamp<std::int64_t>(samples.textIdLength.value_or(0), memberDigits + 1, 100);
    if (samples.textIdLength) {
        const std::string start(static_cast<std::size_t>(idLength - memberDigits), 'x');
        all.push_back({smallCopies, "set", start, {1, 2, 3, 4, 5, 8, 9, 12, 16, 17, 20, 24, 32}});
        all.push_back({2, "set", start, {33, 48, 64, 65, 80, 100, 128, 129, 192, 256, 257, 384, 512}});
        all.push_back({1, "set", start, bigSizes()});
    }
    weighAll(client, route, names, all);

    const std::size_t length = names.front().size();
    const std::int64_t crowding = crowdingOf(all[0]);
    ServerCosts costs{.product = info.product().value_or("Redis"),
                      .counter = excessOver(bareKey(length), all[0], crowding),
                      .shortString = excessOver(stringKey(length, shortLength), all[1], crowding),
                      .longString = excessOver(stringKey(length, longLength), all[2], crowding),
                      .smallSet = excessOver(setKey(length, smallSize), all[3], crowding)};
    std::vector<Weighing> hashes{{smallCopies, "hash", std::string(shortFieldLength, 'x'), {1, fieldsWeighed}},
                                 {smallCopies, "hash", std::string(longLength, 'x'), {1, fieldsWeighed}}};
    // The ACL of a fleet without `timed` need not allow hashes.
    if (attempt([&] { weighAll(client, route, names, hashes); }).ok()) {
        costs.shortFields = excessOfFields(length, hashes[0], crowding);
        costs.longFields = excessOfFields(length, hashes[1], crowding);
    }
    for (const Weighing& curve : std::span(all).subspan(firstCurve)) {
        const bool numbers = curve.text == numberStart;
        std::int64_t resident = 0;
        std::int64_t reported = 0;
        for (std::size_t i = 0; i < curve.sizes.size(); ++i) {
            const std::int64_t unweighed =
                numbers ? 0 : std::max<std::int64_t>(0, samples.textIdLength.value_or(0) - idLength);
            (numbers ? costs.bigNumberSets : costs.textSets)[curve.sizes[i]] =
                curve.bytes[i].first / curve.copies + curve.sizes[i] * unweighed;
            resident += curve.bytes[i].first;
            reported += sizes.bytesOf(client.node(route), curve.sizes[i], curve.bytes[i].second);
        }
        if (numbers && reported > 0) {
            costs.bigSetResidentPerReported = static_cast<double>(resident) / static_cast<double>(reported);
        }
    }
    // A server's own tables cannot be weighed without filling them. Valkey's have had this shape since 8.1.
    const std::string valkey = info.text("valkey_version").value_or("0");
    if (parseNumber<int>(split(valkey, '.').front()) >= 8 && !valkey.starts_with("8.0.")) {
        costs.keysPerBucket = 7;
        costs.bytesPerBucket = 64;
    }
    return costs;
}

} // namespace

std::optional<std::int64_t> ServerCosts::measuredSet(std::int64_t members, bool text) const {
    const auto& points = text ? textSets : bigNumberSets;
    if (points.empty() || members < points.begin()->first) {
        return std::nullopt;
    }
    // A table doubles as it fills, so a set costs about twice as much as one of half its size.
    double scale = 1;
    auto size = static_cast<double>(members);
    while (size > largestWeighedSet) {
        size /= 2;
        scale *= 2;
    }
    const auto above = points.lower_bound(std::llround(std::ceil(size)));
    const auto below = above == points.begin() ? above : std::prev(above);
    const double between =
        above == below ? 0
                       : (size - static_cast<double>(below->first)) / static_cast<double>(above->first - below->first);
    return std::llround(scale *
                        std::lerp(static_cast<double>(below->second), static_cast<double>(above->second), between));
}

std::int64_t ServerCosts::keyTables(std::int64_t keys) const {
    return 2 * bucketBytes((keys + keysPerBucket - 1) / keysPerBucket) / 8 * bytesPerBucket;
}

Result<ServerCosts> measureServer(Keyspace& keyspace, const Samples& samples) {
    return attempt([&] {
        keyspace.requireWritable();
        redis::Client& client = keyspace.client();
        const std::vector<std::string> names = sampleNames(samples.keyLength);
        const std::vector<redis::Route> routes = client.routesOfShared(names.front());
        for (const redis::Route& route : std::span(routes).first(routes.size() - 1)) {
            // Another shard may have room.
            auto costs = attempt([&] { return measureOn(client, route, names, samples, keyspace.setSizes()); });
            if (costs.ok() || costs.error().kind() != ErrorKind::OutOfMemory) {
                return std::move(costs).value();
            }
        }
        return measureOn(client, routes.back(), names, samples, keyspace.setSizes());
    });
}

} // namespace unread::footprint

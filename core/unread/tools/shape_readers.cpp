#include "unread/tools/shape_readers.h"

#include "unread/tools/footprint.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace unread {
namespace {

constexpr std::int64_t itemsInAPage = 500;

/// A key that is present and of the right type.
struct ShapeKey {
    const ShapeQuestion& question;
    const KeyProbe& probe; ///< Its value is the key's size, or the counter.
    const Keyspace& keyspace;
    ListInfo info;

    [[nodiscard]] redis::Reply ask(const redis::Command& command) const {
        return question.address.client->call(question.address.route, command);
    }
};

struct ShapeReader {
    /// The command for a key's first page, which goes in a batch with those of other keys. Null if it needs none.
    redis::Command (*firstPage)(const ShapeQuestion& question);
    std::vector<ShapedList> (*read)(const ShapeKey& key, redis::Reply&& page);
};

ShapedList listOfIds(const ShapeKey& key, std::int64_t count) {
    ShapedList list{key.info};
    list.info.count = list.info.setSize = count;
    list.info.holdsIds = true;
    list.info.idBytes = list.info.estimatedBytes;
    return list;
}

/// A score is taken for a Unix time, in seconds or milliseconds, if that lies between 2001 and now.
std::optional<Timestamp> timeOfScore(const std::string& text, Timestamp now) {
    const double score = parseNumber<double>(text).value_or(0);
    const double millis = score < 1e11 ? score * 1000 : score;
    const auto latest = static_cast<double>(unixMillis(now + std::chrono::minutes(5)));
    return millis >= 1e12 && millis <= latest ? std::optional(Timestamp(Millis(std::llround(millis)))) : std::nullopt;
}

constexpr ShapeReader sortedSetReader{
    [](const ShapeQuestion& question) -> redis::Command {
        return {"ZRANGE", question.address.key, std::to_string(-question.mostIds), "-1", "WITHSCORES"};
    },
    [](const ShapeKey& key, redis::Reply&& page) {
        const Timestamp now = key.keyspace.now();
        const std::int64_t read = std::ssize(page.elements) / 2;
        // The set may have changed between the two replies, and a page that is not full is the whole of it.
        ShapedList list = listOfIds(key, read < key.question.mostIds ? read : std::max(read, key.probe.value().number));
        for (std::size_t i = 0; i + 1 < page.elements.size(); i += 2) {
            list.ids.push_back(std::move(page.elements[i].bytes));
            if (const auto time = list.times.emplace_back(timeOfScore(page.elements[i + 1].bytes, now))) {
                // The oldest id that was read stands for those that were not.
                list.info.ages.add(now - *time, i == 0 ? list.info.size() - read + 1 : 1,
                                   key.keyspace.settings().retention);
            }
        }
        return std::vector{std::move(list)};
    }};

redis::Command listPage(const ShapeQuestion& question, std::int64_t first) {
    return {"LRANGE", question.address.key, std::to_string(first), std::to_string(first + itemsInAPage - 1)};
}

/// The newest ids are taken to be at the head, where LPUSH puts them.
constexpr ShapeReader listReader{[](const ShapeQuestion& question) { return listPage(question, 0); },
                                 [](const ShapeKey& key, redis::Reply&& page) {
                                     std::unordered_set<std::size_t> seen;
                                     std::vector<std::string> newest;
                                     for (std::int64_t next = itemsInAPage;; next += itemsInAPage) {
                                         for (redis::Reply& id : page.elements) {
                                             if (seen.insert(std::hash<std::string>()(id.bytes)).second &&
                                                 std::ssize(newest) < key.question.mostIds) {
                                                 newest.push_back(std::move(id.bytes));
                                             }
                                         }
                                         if (std::ssize(page.elements) < itemsInAPage) {
                                             break;
                                         }
                                         page = key.ask(listPage(key.question, next));
                                     }
                                     ShapedList list = listOfIds(key, std::ssize(seen));
                                     list.ids.assign(newest.rbegin(), newest.rend());
                                     return std::vector{std::move(list)};
                                 }};

redis::Command hashPage(const ShapeQuestion& question, std::string_view cursor) {
    return {"HSCAN", question.address.key, cursor, "COUNT", std::to_string(itemsInAPage)};
}

bool isTimeOrId(std::string_view value) {
    return parseNumber<std::int64_t>(value) && !readsAsCount(value);
}

constexpr ShapeReader hashReader{
    [](const ShapeQuestion& question) {
        return question.list.type.empty() ? hashPage(question, "0")
                                          : redis::Command{"HMGET", question.address.key, question.list.type};
    },
    [](const ShapeKey& key, redis::Reply&& page) {
        std::map<std::string, redis::Reply> fields;
        const bool whole = key.question.list.type.empty();
        if (!whole && !page.at(0).isNil()) {
            fields[key.question.list.type] = page.at(0);
        }
        for (bool more = whole; more; page = more ? key.ask(hashPage(key.question, page.at(0).text())) : page) {
            for (std::size_t i = 0; i + 1 < page.at(1).elements.size(); i += 2) {
                fields[page.at(1).at(i).text()] = page.at(1).at(i + 1);
            }
            more = page.at(0).text() != "0";
        }
        std::erase_if(fields, [](const auto& field) { return isTimeOrId(field.second.bytes); });
        std::vector<ShapedList> lists;
        for (const auto& [type, value] : fields) {
            const std::int64_t parts = whole ? std::ssize(fields) : key.probe.value().number;
            ListInfo list = key.info;
            keepShare(list, std::ssize(lists), std::ssize(lists) + 1, parts);
            list.id.type = type;
            takeCounter(list, value, key.question.address.key, key.probe.node());
            lists.push_back({std::move(list)});
        }
        return lists;
    }};

std::vector<ShapedList> readCounter(const ShapeKey& key, redis::Reply&& /*page*/) {
    if (isTimeOrId(key.probe.value().bytes)) {
        return {};
    }
    ShapedList list{key.info};
    takeCounter(list.info, key.probe.value(), key.question.address.key, key.probe.node());
    return {std::move(list)};
}

constexpr ShapeReader counterReader{nullptr, readCounter};

const ShapeReader& readerOf(Scheme shape) {
    return shape == Scheme::SortedSet ? sortedSetReader
           : shape == Scheme::List    ? listReader
           : shape == Scheme::Hash    ? hashReader
                                      : counterReader;
}

} // namespace

bool readsAsCount(std::string_view value) {
    constexpr std::int64_t leastUnixTime = 1'000'000'000;
    return parseNumber<std::int64_t>(value).value_or(leastUnixTime) < leastUnixTime;
}

std::vector<Result<std::vector<ShapedList>>> readShapes(Keyspace& keyspace, std::span<const ShapeQuestion> questions) {
    const Scheme shape = keyspace.config().shape().value();
    const ShapeReader& reader = readerOf(shape);
    Batch batch;
    std::vector<KeyProbe> probes;
    std::vector<Batch::Ticket> pages;
    for (const ShapeQuestion& question : questions) {
        KeyProbe& probe = probes.emplace_back(traitsOf(shape).holder, question.address);
        probe.askValue(batch);
        probe.askLifetimeAndBytes(batch);
        if (reader.firstPage != nullptr) {
            pages.push_back(batch.add(*question.address.client, question.address.route, reader.firstPage(question)));
        }
    }
    batch.run();
    std::vector<Result<std::vector<ShapedList>>> all;
    for (std::size_t i = 0; i < questions.size(); ++i) {
        all.push_back(attempt([&]() -> std::vector<ShapedList> {
            KeyProbe& probe = probes[i];
            probe.collect(batch);
            if (!probe.present()) {
                return {};
            }
            ShapeKey key{questions[i], probe, keyspace, {.id = questions[i].list, .scheme = shape}};
            addKey(key.info, probe, footprint::setKey(probe.address().key.size(), probe.value().number), false);
            if (probe.problem()) {
                return {{key.info}};
            }
            return reader.read(key, pages.empty() ? redis::Reply() : std::move(batch[pages[i]]).value());
        }));
    }
    return all;
}

} // namespace unread

#include "ops/keys/key_view.h"

#include "ops/support/csv/csv_writer.h"

#include <unordered_set>

namespace unread::ops {
namespace {

constexpr std::int64_t mostPreviewEntries = 100;
constexpr std::int64_t mostPreviewBytes = 4096;
constexpr std::size_t mostPageBytes = std::size_t{8} << 20U;

/// Without a filter, a command need not ask for more than the page still lacks.
std::size_t stepFor(const KeyFacts& key, const MemberQuery& query, const MembersPage& page, MemberReader& reader) {
    return query.contains.empty() ? std::min(reader.pageSize(key), query.count - page.members.size())
                                  : reader.pageSize(key);
}

MembersPage setPage(const KeyFacts& key, const MemberQuery& query, MemberReader& reader) {
    MembersPage page{.next = query.cursor};
    while (page.next && page.members.size() < query.count) {
        const redis::Reply reply =
            reader.call(key, {"SSCAN", key.name(), *page.next, "MATCH", "*" + redis::globEscaped(query.contains) + "*",
                              "COUNT", std::to_string(stepFor(key, query, page, reader))});
        std::ranges::move(membersIn(reply.at(1), false), std::back_inserter(page.members));
        page.next = reply.at(0).text() == "0" ? std::nullopt : std::optional(reply.at(0).text());
    }
    std::ranges::sort(page.members, {}, &Member::bytes);
    page.members.erase(std::unique(page.members.begin(), page.members.end()), page.members.end());
    return page;
}

/// The cursor is a rank. One member more than is needed tells whether a page follows.
MembersPage sortedSetPage(const KeyFacts& key, const MemberQuery& query, MemberReader& reader) {
    MembersPage page;
    std::unordered_set<std::string> seen;
    for (auto rank = parseNumber<std::size_t>(query.cursor).value_or(0);;) {
        const std::size_t step = stepFor(key, query, page, reader);
        redis::Command range{"ZRANGE", key.name(), std::to_string(rank), std::to_string(rank + step), "WITHSCORES"};
        auto members = membersIn(reader.call(key, query.descending ? range.add("REV") : range), true);
        for (Member& member : members) {
            if (page.members.size() == query.count) {
                page.next = std::to_string(rank);
                return page;
            }
            ++rank;
            if (member.bytes.find(query.contains) != std::string::npos && seen.insert(member.bytes).second) {
                page.members.push_back(std::move(member));
            }
        }
        if (members.size() <= step) {
            return page;
        }
    }
}

/// Fewer where entries are big, going by their average.
std::string previewCount(const KeyFacts& key) {
    const auto each = static_cast<std::int64_t>(key.bytesPerEntry());
    return std::to_string(
        std::clamp<std::int64_t>(mostPreviewEntries * mostPreviewBytes / each, 1, mostPreviewEntries));
}

std::vector<PreviewEntry> previewEntries(const KeyFacts& key) {
    std::vector<PreviewEntry> entries;
    const std::string count = previewCount(key);
    if (key.type == KeyType::List) {
        for (std::string& value : key.call({"LRANGE", key.name(), "0", count}).texts()) {
            entries.push_back({std::to_string(entries.size()), std::move(value)});
        }
    } else if (key.type == KeyType::Hash) {
        redis::Reply page = key.call({"HSCAN", key.name(), "0", "COUNT", count});
        for (std::size_t i = 0; i < page.at(1).array().size(); i += 2) {
            entries.push_back({page.at(1).at(i).text(), page.at(1).at(i + 1).text()});
        }
    } else if (key.type == KeyType::Stream) {
        const redis::Reply range = key.call({"XRANGE", key.name(), "-", "+", "COUNT", count});
        for (const redis::Reply& entry : range.array()) {
            std::string fields;
            for (std::size_t i = 0; i < entry.at(1).array().size(); ++i) {
                fields += (i == 0 ? "" : i % 2 == 0 ? ", " : ": ") + entry.at(1).at(i).text();
            }
            entries.push_back({entry.at(0).text(), std::move(fields)});
        }
    }
    return entries;
}

} // namespace

MembersPage readMembers(const KeyFacts& key, const MemberQuery& query, const std::stop_token& stop) {
    MemberReader reader(stop);
    MemberQuery bounded = query;
    bounded.count = std::min(query.count, mostPageBytes / key.bytesPerEntry() + 1);
    return key.requireMembers().type == KeyType::SortedSet ? sortedSetPage(key, bounded, reader)
                                                           : setPage(key, bounded, reader);
}

std::optional<double> memberScore(const KeyFacts& key, const std::string& member) {
    return MemberReader().scores(key.requireMembers(), {&member, 1}).front();
}

KeyPreview previewKey(const KeyFacts& key) {
    if (key.type == KeyType::String) {
        const std::string start = key.call({"GETRANGE", key.name(), "0", std::to_string(mostPreviewBytes - 1)}).text();
        return {{{"0", start}}, std::ssize(start) == key.size};
    }
    KeyPreview preview{previewEntries(key)};
    preview.entries.resize(std::min<std::size_t>(preview.entries.size(), mostPreviewEntries));
    preview.whole = std::ssize(preview.entries) == key.size;
    for (PreviewEntry& entry : preview.entries) {
        for (std::string* text : {&entry.place, &entry.value}) {
            preview.whole = preview.whole && std::ssize(*text) <= mostPreviewBytes;
            text->resize(std::min<std::size_t>(text->size(), mostPreviewBytes));
        }
    }
    return preview;
}

void exportMembers(std::span<const Member> members, std::string_view scoreHeading, const QString& path) {
    CsvWriter csv(path);
    csv.text("member");
    (scoreHeading.empty() ? csv : csv.text(scoreHeading)).endRow();
    for (const Member& member : members) {
        csv.text(member.bytes);
        (scoreHeading.empty() ? csv : csv.number(formatScore(member.score))).endRow();
    }
    csv.commit();
}

} // namespace unread::ops

#include "cli/output/keys.h"

#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

#include <cmath>

namespace unread::cli {

QJsonObject keyJson(const ops::KeyFacts& key) {
    QJsonObject json{
        {"type", toJson(key.typeName)},
        {"size", toJson(key.size)},
        {"encoding", toJson(key.encoding)},
        {"ttl_s", key.ttl ? toJson(std::chrono::ceil<std::chrono::seconds>(*key.ttl).count()) : QJsonValue()},
        {"bytes", toJson(key.bytes)},
        {"instance", toJson(key.instance)},
        {"user", QJsonValue()}};
    putBytes(json, "key", key.name());
    if (key.user) {
        putBytes(json, "user", *key.user);
    }
    return json;
}

std::string keysTable(std::span<const ops::KeyFacts> keys) {
    Table table({{"KEY"},
                 {"TYPE"},
                 {"SIZE", Align::Right},
                 {"ENCODING"},
                 {"EXPIRES IN", Align::Right},
                 {"MEMORY", Align::Right},
                 {"INSTANCE"},
                 {"USER"}});
    for (const ops::KeyFacts& key : keys) {
        table.add({key.name(), key.typeName, countCell(key.size), key.encoding.value_or("-"),
                   key.ttl ? ops::formatSpan(*key.ttl) : "never", orDash(key.bytes, ops::formatBytes), key.instance,
                   key.user.value_or("")});
    }
    return table.text();
}

QJsonValue scoreJson(double score) {
    return std::isinf(score) ? toJson(ops::formatScore(score)) : toJson(score);
}

QJsonObject membersJson(std::span<const ops::Member> members, bool scored) {
    std::vector<std::string> names;
    QJsonArray scores;
    for (const ops::Member& member : members) {
        names.push_back(member.bytes);
        if (scored) {
            scores.append(scoreJson(member.score));
        }
    }
    QJsonObject json{{"scores", scored ? QJsonValue(scores) : QJsonValue()}};
    putBytes(json, "members", names);
    return json;
}

std::string membersTable(std::span<const ops::Member> members, const std::string& scoreHeading) {
    std::string lines;
    Table table({{"MEMBER"}, {scoreHeading, Align::Right}});
    for (const ops::Member& member : members) {
        if (scoreHeading.empty()) {
            lines += printable(member.bytes) + "\n";
        } else {
            table.add({member.bytes, ops::formatScore(member.score)});
        }
    }
    return lines + table.text();
}

} // namespace unread::cli

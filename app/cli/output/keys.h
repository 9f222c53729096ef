#pragma once

#include "ops/keys/member_reader.h"

namespace unread::cli {

[[nodiscard]] QJsonObject keyJson(const ops::KeyFacts& key);
[[nodiscard]] std::string keysTable(std::span<const ops::KeyFacts> keys);

/// JSON has no infinity, so that is "inf" or "-inf".
[[nodiscard]] QJsonValue scoreJson(double score);
/// `members`, and if they are `scored`, `scores` in the same order.
[[nodiscard]] QJsonObject membersJson(std::span<const ops::Member> members, bool scored);
/// With a column of scores unless its heading is empty.
[[nodiscard]] std::string membersTable(std::span<const ops::Member> members, const std::string& scoreHeading);

} // namespace unread::cli

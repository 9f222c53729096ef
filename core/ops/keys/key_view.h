#pragma once

#include "ops/keys/member_reader.h"

// Looking into one key. These throw Cancelled if they are stopped.
namespace unread::ops {

struct MemberQuery {
    std::string contains{};  ///< Only members with these bytes in them.
    bool descending = false; ///< For a sorted set.
    std::string cursor{"0"};
    std::size_t count = 200; ///< A page may have a few more.
};

struct MembersPage {
    std::vector<Member> members{};     ///< A sorted set's by score. A set has no order, so each page is by name.
    std::optional<std::string> next{}; ///< The cursor of the following page.
};

/// One page of a set or a sorted set, however big. Throws WrongType for any other key that exists.
[[nodiscard]] MembersPage readMembers(const KeyFacts& key, const MemberQuery& query, const std::stop_token& stop = {});

/// The member's score, or 1 in a plain set. Empty if it is not a member.
[[nodiscard]] std::optional<double> memberScore(const KeyFacts& key, const std::string& member);

struct PreviewEntry {
    std::string place{}; ///< An offset, index, field or entry id.
    std::string value{};
};

struct KeyPreview {
    std::vector<PreviewEntry> entries{};
    bool whole = false;
};

/// The start of a string, list, hash or stream. Any other type gives nothing.
[[nodiscard]] KeyPreview previewKey(const KeyFacts& key);

/// Writes CSV with the column `member`, and the scores under `scoreHeading` unless that is empty.
void exportMembers(std::span<const Member> members, std::string_view scoreHeading, const QString& path);

} // namespace unread::ops

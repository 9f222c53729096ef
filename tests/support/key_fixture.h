#pragma once

#include "ops/jobs/engine/engine.h"
#include "ops/keys/member_reader.h"
#include "support/test_fleet.h"

namespace unread::test {

using Texts = std::vector<std::string>;

/// Runs a command where the fleet's ring or cluster puts its first argument.
redis::Reply callByKey(ops::Fleet& fleet, const Texts& words);

/// Adds the members "0" to `count` - 1 to a set.
void fillSet(ops::Fleet& fleet, const std::string& key, std::int64_t count);
/// A set's members by name.
[[nodiscard]] Texts sortedMembers(ops::Fleet& fleet, const std::string& key);
[[nodiscard]] Texts namesOf(std::span<const ops::Member> members);

/// These run a job with the default journal.
ops::JobReport editKeys(ops::Fleet& fleet, ops::KeyEdit edit);
ops::JobReport undoKeyEdit(ops::Fleet& fleet, const ops::JobReport& done);

} // namespace unread::test

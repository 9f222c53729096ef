#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/frame/interrupt.h"
#include "cli/output/job_report.h"
#include "cli/output/json.h"
#include "cli/output/keys.h"
#include "cli/output/table.h"
#include "ops/keys/follow_graph.h"
#include "ops/keys/key_search.h"
#include "ops/keys/key_view.h"
#include "ops/keys/set_algebra.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

using ops::KeyAction;
using ops::SetOperation;

/// People get a screenful or so, and scripts all there is.
std::size_t rowLimit(const Session& session, const Arguments& arguments) {
    constexpr std::int64_t rowsForPeople = 1000;
    return static_cast<std::size_t>(arguments.integer("--limit", 1, ops::mostMembersHeld)
                                        .value_or(session.wantsJson() ? ops::mostMembersHeld : rowsForPeople));
}

void warnOfLimit(std::size_t shown) {
    warn("only " + ops::formatCount(static_cast<std::int64_t>(shown)) + " are shown; --limit raises that");
}

std::vector<ops::KeyRef> namedKeys(Session& session, const Arguments& arguments) {
    const bool placed = arguments.has("--instance");
    const std::string instance = placed ? session.fleet().instance(arguments.text("--instance")).address() : "";
    std::vector<ops::KeyRef> keys;
    for (std::string& name : arguments.allBytes("KEY")) {
        keys.push_back({std::move(name), instance});
    }
    return keys;
}

/// `scoreName` is empty for members without scores. With `more`, these are not all of them.
Exit showMembers(Session& session, const Arguments& arguments, std::span<const ops::Member> members,
                 const std::string& scoreName, bool more = false) {
    if (arguments.has("--csv")) {
        ops::exportMembers(members, scoreName, arguments.path("--csv"));
    }
    const auto shown = members.first(std::min(members.size(), rowLimit(session, arguments)));
    const bool complete = !more && shown.size() == members.size();
    if (session.wantsJson()) {
        QJsonObject json = membersJson(shown, !scoreName.empty());
        json["complete"] = complete;
        writeJson(json);
    } else {
        writeText(membersTable(shown, QString::fromStdString(scoreName).toUpper().toStdString()));
    }
    if (!complete) {
        warnOfLimit(shown.size());
    }
    return Exit::Success;
}

Exit searchForKeys(Session& session, const Arguments& arguments) {
    ops::Fleet& fleet = session.fleet();
    const std::size_t most = std::min(rowLimit(session, arguments), ops::KeySearch().most);
    const ops::FoundKeys found = supervised([&](const std::stop_token& stop) {
        return ops::searchKeys(fleet, {arguments.bytes("PATTERN"), most, stop});
    });
    QJsonArray keys;
    std::ranges::transform(found.keys, std::back_inserter(keys), keyJson);
    session.print({{"keys", keys}, {"complete", found.complete()}, {"errors", toJson(found.failures)}},
                  found.keys.empty() && found.complete() ? "No key matches.\n" : keysTable(found.keys));
    if (found.limited) {
        warnOfLimit(most);
    }
    return found.cancelled ? exitAfter({{ErrorKind::Cancelled, "the search was interrupted"}})
                           : exitAfter(found.failures);
}

Exit showKey(Session& session, const Arguments& arguments) {
    const ops::KeyFacts key = ops::readKeyFacts(session.fleet(), namedKeys(session, arguments).front());
    const ops::KeyPreview preview = ops::previewKey(key);
    QJsonArray entries;
    Table table({{"AT"}, {"VALUE"}});
    for (const ops::PreviewEntry& entry : preview.entries) {
        QJsonObject json;
        putBytes(json, "at", entry.place);
        putBytes(json, "value", entry.value);
        entries.append(json);
        table.add({entry.place, entry.value});
    }
    QJsonObject json = keyJson(key);
    json["preview"] = entries;
    json["complete"] = preview.whole;
    const std::string value = "\n" + table.text() + (preview.whole ? "" : "That is only a part of it.\n");
    session.print(json,
                  !key.exists() ? "There is no such key.\n" : keysTable({&key, 1}) + (entries.empty() ? "" : value));
    return Exit::Success;
}

Exit listMembers(Session& session, const Arguments& arguments) {
    const ops::MemberQuery query{.contains = arguments.bytes("--contains"),
                                 .descending = arguments.has("--desc"),
                                 .count = rowLimit(session, arguments)};
    const ops::KeyFacts key = ops::readKeyFacts(session.fleet(), namedKeys(session, arguments).front());
    ops::MembersPage page = ops::readMembers(key, query);
    const bool sorted = key.type == ops::KeyType::SortedSet;
    if (query.descending && !sorted) {
        std::ranges::reverse(page.members);
    }
    return showMembers(session, arguments, page.members, sorted ? "score" : "", page.next.has_value());
}

Exit hasMember(Session& session, const Arguments& arguments) {
    const ops::KeyFacts key = ops::readKeyFacts(session.fleet(), namedKeys(session, arguments).front());
    const auto score = ops::memberScore(key, arguments.bytes("MEMBER"));
    const bool scored = score && key.type == ops::KeyType::SortedSet;
    const double value = score.value_or(0);
    session.print({{"member", score.has_value()}, {"score", scored ? scoreJson(value) : QJsonValue()}},
                  scored  ? "Yes, with the score " + ops::formatScore(value) + ".\n"
                  : score ? "Yes.\n"
                          : "No.\n");
    return Exit::Success;
}

Exit editAtOnce(Session& session, const Arguments& arguments, ops::KeyEdit edit, QJsonObject json = {}) {
    const ops::JobReport report =
        carryOut(session, arguments, {.kind = ops::JobKind::EditKeys, .keyEdit = std::move(edit)}, true);
    const QJsonObject job = jobJson(report);
    for (auto field = job.begin(); field != job.end(); ++field) {
        json[field.key()] = field.value();
    }
    return presentJob(session, report, json, jobSummary(report));
}

template <KeyAction action>
Exit editMembers(Session& session, const Arguments& arguments) {
    const auto score =
        arguments.has("--score") ? std::optional(ops::parseScore(arguments.text("--score"))) : std::nullopt;
    return editAtOnce(session, arguments, {action, namedKeys(session, arguments), arguments.allBytes("MEMBER"), score});
}

Exit deleteKeys(Session& session, const Arguments& arguments) {
    return previewOrRun(
        session, arguments,
        {.kind = ops::JobKind::EditKeys, .keyEdit = {KeyAction::Delete, namedKeys(session, arguments)}});
}

Exit showCombination(Session& session, const Arguments& arguments, const ops::Combination& combination) {
    const ops::Combined result = ops::combineKeys(session.fleet(), combination);
    if (!arguments.has("--store")) {
        return showMembers(session, arguments, result.members, result.scored ? "score" : "");
    }
    if (arguments.has("--csv")) {
        ops::exportMembers(result.members, result.scored ? "score" : "", arguments.path("--csv"));
    }
    try {
        return editAtOnce(session, arguments,
                          {.action = KeyAction::Store,
                           .keys = {{arguments.bytes("--store")}},
                           .source = combination,
                           .overwrite = arguments.has("--overwrite")},
                          session.wantsJson() ? membersJson(result.members, result.scored) : QJsonObject());
    } catch (const Error& error) {
        throw error.kind() == ErrorKind::Busy
            ? Error(error.kind(), error.what() + std::string("; --overwrite replaces it"))
            : error;
    }
}

template <SetOperation operation>
Exit combine(Session& session, const Arguments& arguments) {
    return showCombination(session, arguments, {operation, namedKeys(session, arguments)});
}

ops::FollowGraph graphOf(Session& session, const Arguments& arguments) {
    return {session.fleet(), arguments.has("--template") ? arguments.bytes("--template") : ops::usualFollowTemplate};
}

Exit inCommon(Session& session, const Arguments& arguments) {
    return showCombination(session, arguments,
                           graphOf(session, arguments).inCommon(arguments.bytes("USER"), arguments.bytes("OTHER")));
}

Exit followsBack(Session& session, const Arguments& arguments) {
    return showMembers(session, arguments, graphOf(session, arguments).followingBack(arguments.bytes("USER")), "");
}

Exit secondDegree(Session& session, const Arguments& arguments) {
    return showMembers(session, arguments, graphOf(session, arguments).secondDegree(arguments.bytes("USER")), "shared");
}

} // namespace

CommandGroup keyCommands() {
    const Parameter instance{"--instance ADDRESS", "The shard that has the key, if several have one of that name"};
    const Parameter limit{"--limit N", "Show at most this many (1,000; with --json, all)"};
    const Parameter csv{"--csv FILE", "Write all of the result to a file"};
    const Parameters key{{"KEY", "The key", Times::Once}, instance};
    const Parameters editing = key + Parameters{{"MEMBER", "A member", Times::OneOrMore}} + journalParameters();
    const Parameters combining = Parameters{{"KEY", "A set or a sorted set", Times::OneOrMore},
                                            limit,
                                            csv,
                                            {"--store KEY", "Store the result under this new key"},
                                            {"--overwrite", "Let --store replace a key that exists"}} +
                                 journalParameters();
    const Parameters asking{{"USER", "The user", Times::Once},
                            {"--template TEXT", "The key of those whom a user follows (follows:<user>)"},
                            limit,
                            csv};
    return {
        "Any keys",
        {{"keys", "Search, view, edit and combine sets and sorted sets"},
         {"keys search",
          "Find keys on every instance",
          {{"PATTERN", "With *, ? and [a-z]", Times::Once}, limit},
          searchForKeys},
         {"keys show", "Show a key's facts, and the start of a string, list, hash or stream", key, showKey},
         {"keys members", "List a set, or a sorted set with its scores",
          key + Parameters{{"--desc", "Highest score first"},
                           {"--contains TEXT", "Only members with this in them"},
                           limit},
          listMembers},
         {"keys has", "Tell whether something is a member", key + Parameters{{"MEMBER", "The member", Times::Once}},
          hasMember},
         {"keys add", "Add members, or set their score",
          editing + Parameters{{"--score N", "Their score, in a sorted set"}}, editMembers<KeyAction::Add>},
         {"keys remove", "Remove members", editing, editMembers<KeyAction::Remove>},
         {"keys delete", "Delete keys of any type; it only previews until given --apply",
          Parameters{{"KEY", "A key", Times::OneOrMore}, instance} + jobParameters(), deleteKeys},
         {"keys union", "The members of any of the keys", combining, combine<SetOperation::Union>},
         {"keys inter", "The members of all of the keys", combining, combine<SetOperation::Intersection>},
         {"keys diff", "The members of the first key and of no other", combining, combine<SetOperation::Difference>},
         {"keys common", "Whom two users both follow", asking + Parameters{{"OTHER", "The other user", Times::Once}},
          inCommon},
         {"keys follows-back", "Which of those whom a user follows follow them too", asking, followsBack},
         {"keys second-degree", "Whom a user's follows follow, ranked by shared contacts", asking, secondDegree}}};
}

} // namespace unread::cli

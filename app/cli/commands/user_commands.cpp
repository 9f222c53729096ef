#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/output/job_report.h"
#include "cli/output/json.h"
#include "cli/output/lists.h"
#include "cli/output/streams.h"
#include "cli/output/table.h"
#include "ops/jobs/replay/log_time.h"
#include "ops/settings/fleet_check.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"

namespace unread::cli {
namespace {

std::optional<Timestamp> timeIn(const Arguments& arguments, const std::string& option) {
    return arguments.has(option) ? std::optional(ops::parseLogTime(arguments.text(option)).time) : std::nullopt;
}

Message messageIn(const Arguments& arguments) {
    return {arguments.bytes("USER"), arguments.bytes("TYPE"), arguments.bytes("ID"), timeIn(arguments, "--at")};
}

Exit record(Session& session, const Arguments& arguments) {
    const Message message = messageIn(arguments);
    const auto [recorded, mismatches] = session.operations().record(message);
    std::ranges::for_each(ops::textsOf(mismatches), warn);
    const std::string badge = session.fleet().settings().badge(recorded.count);
    const std::string outcome = recorded.isNew     ? "Counted. The badge is "
                                : recorded.expired ? "Not counted: it is older than the retention. The badge stays "
                                : recorded.stale   ? "Not counted: a read or a retraction covers it. The badge stays "
                                                   : "Counted before. The badge stays ";
    session.print({{"new", recorded.isNew},
                   {"stale", recorded.stale},
                   {"count", toJson(recorded.count)},
                   {"badge", toJson(badge)}},
                  outcome + badge + ".\n");
    return Exit::Success;
}

Exit retract(Session& session, const Arguments& arguments) {
    const Message message = messageIn(arguments);
    const auto [retracted, mismatches] = session.operations().retract(message);
    std::ranges::for_each(ops::textsOf(mismatches), warn);
    const std::string badge = session.fleet().settings().badge(retracted.count);
    session.print(
        {{"removed", retracted.removed}, {"count", toJson(retracted.count)}, {"badge", toJson(badge)}},
        (retracted.removed ? "Retracted. The badge is " : "No unread message was taken back. The badge stays ") +
            badge + ".\n");
    return Exit::Success;
}

Exit erase(Session& session, const Arguments& arguments) {
    const std::string user = arguments.bytes("USER");
    const ops::Erasure erasure = arguments.has("--apply") ? session.operations().erase(user, arguments.text("--reason"))
                                                          : session.operations().previewErasure(user);
    std::ranges::for_each(erasure.warnings, warn);
    Table table({Table::Column{}, {"", Align::Right}});
    table.add({"Lists", countCell(erasure.lists)});
    table.add({"Unread messages", countCell(erasure.unread)});
    table.add({"Read markers", countCell(erasure.markers)});
    table.add({"Pin", erasure.pinned ? "yes" : "no"});
    table.add({"Saved copies in this journal", countCell(erasure.savedCopies)});
    session.print(
        {{"applied", erasure.applied},
         {"lists", toJson(erasure.lists)},
         {"unread", toJson(erasure.unread)},
         {"markers", toJson(erasure.markers)},
         {"pinned", erasure.pinned},
         {"saved_copies", toJson(erasure.savedCopies)},
         {"warnings", toJson(erasure.warnings)}},
        (erasure.applied ? "Erased user " : "Preview: erase user ") + inQuotes(user) + "\n\n" + table.text() +
            (erasure.applied ? "" : "\nNothing was changed. Add --apply to erase them. It cannot be undone.\n"));
    return Exit::Success;
}

Exit markRead(Session& session, const Arguments& arguments) {
    const ops::JobSpec spec{.kind = ops::JobKind::MarkRead,
                            .selection = {.users = {arguments.bytes("USER")}, .types = arguments.allBytes("TYPE")},
                            .reason = arguments.text("--reason"),
                            .upTo = timeIn(arguments, "--up-to")};
    ops::JobControl control;
    const ops::JobReport outcome = session.operations().run({spec, !arguments.has("--no-journal")}, control);
    std::ranges::for_each(outcome.notes, warn);
    return presentJob(session, outcome, jobJson(outcome),
                      "Marked " + counted(outcome.totals.changed, "list") + " of user " +
                          inQuotes(spec.selection.users.front()) + " read" +
                          (spec.upTo ? ", up to " + ops::formatTime(*spec.upTo) : "") + ".\n");
}

Exit inspect(Session& session, const Arguments& arguments) {
    ops::Fleet& fleet = session.fleet();
    const auto [user, warnings, mayBeElsewhere] = session.operations().inspect(arguments.bytes("USER"));
    std::vector<ops::ListRow> rows;
    QJsonArray markers;
    std::string markersText;
    constexpr qsizetype mostMarkersShown = 20;
    const auto forAll = std::ranges::find_if(user.lists, &ListInfo::isUserMarker);
    for (const ListInfo& list : user.lists) {
        if (!list.onlyRemembers()) {
            rows.push_back(ops::rowOf(list));
        }
        if (list.marker && (forAll == user.lists.end() || &list == &*forAll || list.marker > forAll->marker)) {
            QJsonObject marker{{"type", QJsonValue()}, {"up_to", toJson(ops::formatTime(*list.marker))}};
            if (!list.isUserMarker()) {
                putBytes(marker, "type", list.id.type);
            }
            markers.append(marker);
            if (markers.size() <= mostMarkersShown) {
                markersText += (list.isUserMarker() ? "Every type" : inQuotes(list.id.type)) + " was read up to " +
                               ops::formatTime(*list.marker) + ".\n";
            }
        }
    }

    std::ranges::for_each(warnings, warn);
    QJsonObject json{{"warnings", toJson(warnings)},
                     {"pinned", user.pin ? toJson(schemeNames(*user.pin)) : QJsonValue()},
                     {"types_sampled", user.typesSampled},
                     {"markers", markers},
                     {"lists", listsJson(rows, fleet.settings())}};
    putBytes(json, "user", user.user);
    std::string text = rows.empty() ? "User " + inQuotes(user.user) +
                                          (warnings.empty() ? " has nothing unread.\n" : " was not found.\n")
                                    : listsTable(rows, fleet.settings());
    text += markersText;
    if (markers.size() > mostMarkersShown) {
        text += "--json also lists the other " + counted(markers.size() - mostMarkersShown, "marker") + ".\n";
    }
    if (user.pin) {
        text.append("Pinned to ").append(schemeNames(*user.pin)).append(".\n");
    }
    if (user.typesSampled) {
        text += "The types come from a sample, so a rare one may be missing. A fleet file can name them.\n";
    }
    session.print(json, text);

    bool sound = !mayBeElsewhere;
    for (const ListInfo& list : user.lists) {
        if (list.negativeCounter) {
            warn(list.problem->what());
        } else if (list.problem) {
            complain(list.problem->what());
            sound = false;
        }
    }
    return successIf(sound);
}

} // namespace

CommandGroup userCommands() {
    const Parameter user{"USER", "The user", Times::Once};
    const Parameters message{user,
                             {"TYPE", "The message's type", Times::Once},
                             {"ID", "Its business id", Times::Once},
                             {"--at TIME", "When it happened: ISO 8601 or Unix seconds"}};
    return {
        "One user",
        {{"inspect", "Show a user's lists", {user}, inspect},
         explainCommand(),
         {"record", "Count a message, unless its id was counted before", message, record},
         {"retract", "Take a message back, which lowers the badge by one", message, retract},
         {"read", "Mark a user's lists read, which drops ids and counts and cannot be undone",
          Parameters{user, {"TYPE", "Only this type"}, {"--up-to TIME", "In timed lists, keep the later messages"}} +
              journalParameters(),
          markRead},
         {"erase",
          "Remove a user's lists, markers and pin, and this journal's copies of them",
          {user,
           {"--apply", "Do it; without this it is only previewed"},
           {"--reason TEXT", "Why, for the fleet's job log"}},
          erase}}};
}

} // namespace unread::cli

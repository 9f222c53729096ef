#include "cli/commands/groups.h"
#include "cli/commands/selecting.h"
#include "cli/output/json.h"
#include "cli/output/streams.h"
#include "cli/output/table.h"
#include "ops/lists/census/pins.h"
#include "ops/settings/fleet_check.h"

namespace unread::cli {
namespace {

Exit defaultScheme(Session& session, const Arguments& arguments) {
    const auto wanted =
        arguments.has("SCHEME") ? std::optional(schemeNames.parse(arguments.text("SCHEME"))) : std::nullopt;
    if (wanted) {
        session.operations().setDefaultScheme(*wanted);
    }
    const DefaultScheme now = SchemeChoices(session.fleet().keyspace()).defaultScheme();
    const std::string name(schemeNames(now.scheme));
    session.print({{"scheme", toJson(name)},
                   {"stored", now.stored},
                   {"uniform", now.uniform},
                   {"errors", toJson(now.unreachable)}},
                  name + (now.stored ? "\n" : " (from the fleet's settings; the servers hold no default)\n"));
    if (!now.uniform) {
        warn("the shards disagree; 'default-scheme " + name + "' sets it on all of them");
    }
    return exitAfter(now.unreachable);
}

Exit pins(Session& session, const Arguments& /*arguments*/) {
    ops::Fleet& fleet = session.fleet();
    const ops::PinList list = ops::listPins(fleet);
    QJsonArray array;
    Table table({{"USER"}, {"SCHEME"}});
    for (const SchemeChoice& pin : list.pins) {
        QJsonObject json;
        putBytes(json, "user", pin.user);
        putBytes(json, "scheme", pin.value);
        array.append(json);
        table.add({pin.user, pin.value});
    }
    session.print({{"pins", array}, {"complete", list.failures.empty()}, {"errors", toJson(list.failures)}},
                  list.pins.empty() && list.failures.empty() ? "No user is pinned.\n" : table.text());
    return exitAfter(list.failures);
}

Exit unpin(Session& session, const Arguments& arguments) {
    const std::string user = arguments.bytes("USER");
    const bool changed = session.operations().unpin(user);
    session.print({{"changed", changed ? 1 : 0}},
                  "User " + inQuotes(user) + (changed ? " now follows the default scheme.\n" : " was not pinned.\n"));
    return Exit::Success;
}

} // namespace

CommandGroup schemeCommands() {
    return {"Where new lists start",
            {{"default-scheme", "Show or set the scheme of new lists", {{"SCHEME", schemeChoices()}}, defaultScheme},
             {"pins", "List the users who are pinned to another scheme", {}, pins},
             {"unpin", "Let a user's new lists follow the default", {{"USER", "The user", Times::Once}}, unpin}}};
}

} // namespace unread::cli

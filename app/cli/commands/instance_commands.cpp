#include "cli/commands/groups.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/fleet/status/instance_details.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

Exit showInfo(Session& session, const Arguments& arguments) {
    QJsonObject fields;
    Table table({{"SECTION"}, {"FIELD"}, {"VALUE"}});
    for (const ops::InfoField& field : ops::readInfoFields(session.fleet().instance(arguments.text("ADDRESS")))) {
        if (field.mentions(arguments.text("TEXT"))) {
            fields[ops::displayText(field.name)] = ops::displayText(field.value);
            table.add({field.section, field.name, field.value});
        }
    }
    session.print({{"info", fields}}, fields.isEmpty() ? "No field matches.\n" : table.text());
    return Exit::Success;
}

Exit showClients(Session& session, const Arguments& arguments) {
    QJsonArray hosts;
    Table table({{"HOST"},
                 {"CONNECTIONS", Align::Right},
                 {"IDLE < 10 S", Align::Right},
                 {"< 1 MIN", Align::Right},
                 {"< 10 MIN", Align::Right},
                 {"LONGER", Align::Right},
                 {"LONGEST", Align::Right}});
    for (const ops::ClientHost& host : ops::readClientHosts(session.fleet().instance(arguments.text("ADDRESS")))) {
        const auto& [active, recent, idle, stale] = host.byIdleTime;
        hosts.append(QJsonObject{{"host", ops::displayText(host.host)},
                                 {"connections", toJson(host.connections)},
                                 {"by_idle_time", toJson(std::vector{active, recent, idle, stale})},
                                 {"longest_idle_s", toJson(host.longestIdle.count())}});
        table.add({host.host, countCell(host.connections), countCell(active), countCell(recent), countCell(idle),
                   countCell(stale), ops::formatSpan(host.longestIdle)});
    }
    session.print({{"hosts", hosts}}, table.text());
    return Exit::Success;
}

Exit setLimit(Session& session, const Arguments& arguments) {
    const ops::LimitRequest request{arguments.text("ADDRESS"), ops::parseMemoryLimit(arguments.text("SIZE")),
                                    arguments.has("--policy")
                                        ? std::optional(ops::evictionPolicyNames.parse(arguments.text("--policy")))
                                        : std::nullopt,
                                    arguments.text("--reason"), arguments.has("--force")};
    const ops::Operations operations = session.operations();
    const ops::LimitChange change =
        arguments.has("--apply") ? operations.setLimit(request) : operations.previewLimit(request);
    std::string text = (change.applied ? "Done: " : "Preview: ") + change.title.english() + ".\n";
    for (const Phrase& note : change.notes) {
        text += note.english() + "\n";
    }
    std::vector<Phrase> warnings = change.warnings;
    if (change.refusal) {
        warnings.push_back(*change.refusal);
    }
    if (!change.applied) {
        text += change.refusal && !request.force ? "Nothing was changed, and it would be refused without --force.\n"
                                                 : "Nothing was changed. Add --apply to set it.\n";
    }
    session.print({{"applied", change.applied},
                   {"address", toJson(change.request.instance)},
                   {"max_bytes", toJson(request.maxBytes)},
                   {"policy", toJson(request.policy ? ops::evictionPolicyNames(*request.policy) : change.formerPolicy)},
                   {"former_max_bytes", toJson(change.formerBytes)},
                   {"former_policy", toJson(change.formerPolicy)},
                   {"used_bytes", toJson(change.usedBytes)},
                   {"notes", toJson(change.notes)},
                   {"warnings", toJson(warnings)}},
                  text);
    std::ranges::for_each(warnings, warn);
    return Exit::Success;
}

Exit showExpired(Session& session, const Arguments& arguments) {
    if (!arguments.has("--snapshot")) {
        throw Error(ErrorKind::InvalidInput, "expired needs --snapshot FILE");
    }
    const ops::Snapshots& snapshots = *session.fleet().resolution().snapshots;
    QJsonObject json{{"taken", toJson(ops::formatTime(snapshots.taken))}, {"expired", toJson(snapshots.expired)}};
    putBytes(json, "keys", snapshots.expiredKeys);
    std::string text;
    for (const std::string& key : snapshots.expiredKeys) {
        text += printable(key) + "\n";
    }
    session.print(json, text);
    if (snapshots.expired > std::ssize(snapshots.expiredKeys)) {
        warn("only " + counted(std::ssize(snapshots.expiredKeys), "key") + " are named");
    }
    return Exit::Success;
}

} // namespace

CommandGroup instanceCommands() {
    const Parameter address{"ADDRESS", "The instance, as status names it", Times::Once};
    return {
        "One instance",
        {{"info", "Show an instance's whole INFO", {address, {"TEXT", "Only the fields that mention this"}}, showInfo},
         {"clients", "Show an instance's connections by host and idle time", {address}, showClients},
         {"set-limit",
          "Change an instance's maxmemory and eviction policy, until it restarts",
          {address,
           {"SIZE", "Such as 512mb or 2gb; 0 for no limit", Times::Once},
           {"--policy POLICY", "Such as noeviction or volatile-lru"},
           {"--apply", "Do it; without this it is only previewed"},
           {"--force", "Even though the server would evict at once"},
           {"--reason TEXT", "Why, for the fleet's job log"}},
          setLimit},
         {"expired", "Name the keys of a --snapshot that have expired since it was taken", {}, showExpired}}};
}

} // namespace unread::cli

#include "cli/commands/groups.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "fleetfile/duration.h"
#include "fleetfile/fleet_file.h"
#include "ops/operations/publish.h"
#include "ops/settings/server_mismatches.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

Exit publish(Session& session, const Arguments& arguments) {
    const ops::Operations operations = session.operations();
    const ops::Publication publication =
        arguments.has("--apply") ? operations.publish() : operations.previewPublication();
    const FleetRecord& record = publication.record;
    QJsonArray settings;
    Table table({Table::messages("SETTING"), {"FROM"}});
    for (const auto& [setting, text] : settingsInUse(record.settings, record.place.count)) {
        const std::string origin(settingOriginNames(publication.origins.at(setting)));
        settings.append(QJsonObject{{"name", toJson(settingNames(setting))},
                                    {"text", toJson(formatSetting(setting, text))},
                                    {"origin", toJson(origin)}});
        table.add({formatSetting(setting, text), origin});
    }
    const std::vector<Phrase> warnings = ops::textsOf(publication.check.mismatches);
    const std::string shards = counted(static_cast<std::int64_t>(record.place.count), "shard");
    std::string text =
        (publication.applied ? "Published as fleet " + record.id + ", on " : "Preview: publish these settings on ") +
        shards + "\n\n" + table.text() + "\n";
    for (const Phrase& change : publication.changes) {
        text += change.english() + "\n";
    }
    text += publication.first || !publication.changes.empty() ? "" : "No setting changes.\n";
    text += publication.applied ? "--url is now enough to open this fleet.\n"
                                : "Nothing was changed. Add --apply to publish.\n";
    session.print({{"fleet", publication.applied || !publication.first ? toJson(record.id) : QJsonValue()},
                   {"applied", publication.applied},
                   {"name", textOrNull(record.name)},
                   {"shards", toJson(record.place.count)},
                   {"settings", settings},
                   {"changes", toJson(publication.changes)},
                   {"warnings", toJson(warnings)}},
                  text);
    std::ranges::for_each(warnings, warn);
    return Exit::Success;
}

Exit writers(Session& session, const Arguments& /*arguments*/) {
    ops::Fleet& fleet = session.fleet();
    const FleetFacts& facts = fleet.resolution().facts;
    QJsonArray array;
    Table table({{"HOST"}, {"CLIENT"}, {"CAP", Align::Right}, {"RETENTION", Align::Right}, {"PHASE"}, {"DIFFERS IN"}});
    for (const Announcement& writer : writersOf(fleet.config(), facts)) {
        const Settings settings = withSettings({}, writer.settings).settings;
        std::vector<std::string> differing;
        for (const Setting setting : ops::differences(fleet.config(), writer)) {
            differing.emplace_back(settingNames(setting));
        }
        array.append(QJsonObject{{"host", toJson(writer.host)},
                                 {"client", toJson(writer.client)},
                                 {"cap", toJson(settings.cap)},
                                 {"retention_s", jsonSeconds(settings.retention)},
                                 {"phase", textOrNull(writer.following.phase)},
                                 {"differs_in", toJson(differing)}});
        table.add({writer.host, writer.client, std::to_string(settings.cap), formatDuration(settings.retention),
                   writer.following.phase, ops::someOf(differing).english()});
    }
    std::vector<Error> failures;
    for (const ShardFacts& shard : facts.shards) {
        if (shard.failure) {
            failures.push_back(*shard.failure);
        }
    }
    session.print({{"writers", array}, {"errors", toJson(failures)}},
                  array.empty() && facts.heard()
                      ? "No writer has announced itself. A service with code of its own does not.\n"
                      : table.text());
    return exitAfter(failures);
}

} // namespace

CommandGroup settingsCommands() {
    return {"What the servers know",
            {{"publish",
              "Put the fleet's settings on its servers, for every operator and writer to go by",
              {{"--apply", "Do it; without this it is only previewed"}},
              publish},
             {"writers", "List the services' instances that are writing, with their settings", {}, writers}}};
}

} // namespace unread::cli

#include "ops/settings/missing_lists.h"

#include "fleetfile/fleet_file.h"
#include "ops/fleet/scan/scanner.h"
#include "ops/settings/key_survey.h"
#include "ops/support/format.h"
#include "redis/info.h"
#include "words/common.h"

#include <set>

namespace unread::ops {
namespace {

constexpr std::size_t keysSampled = 1000;
/// So few may be left from a trial, while the real ones are elsewhere.
constexpr std::int64_t fewLists = 20;
constexpr int databasesLookedAt = 16;

/// The lists in a sample: under the fleet's own description, or else under the one that the keys suggest.
struct FoundLists {
    std::int64_t keys = 0;
    std::string example{};
    SharedSettings settings{};
};

FoundLists listsIn(std::span<const SampledKey> sample, const Config& config) {
    const auto under = [&](const std::optional<KeyTemplates>& templates, const std::vector<std::string>& types) {
        FoundLists found;
        for (const LayoutPreview::Row& row : previewLayout(sample, templates, types).rows) {
            if (row.parsed && !row.wrongType && found.keys++ == 0) {
                found.example = row.key;
            }
        }
        return found;
    };
    const FoundLists ours = under(config.keys, config.settings.types);
    const LayoutProposal proposal = proposeLayout(sample);
    FoundLists theirs = under(proposal.templates, proposal.types);
    const Config proposed{.settings = {.types = proposal.types}, .keys = proposal.templates};
    theirs.settings[Setting::Keys] = settingText(proposed, Setting::Keys);
    if (proposal.templates) {
        theirs.settings[Setting::Types] = settingText(proposed, Setting::Types);
    }
    if (settingText(proposed, Setting::Names) != settingText(config, Setting::Names)) {
        theirs.settings[Setting::Names] = settingText(proposed, Setting::Names);
    }
    return theirs.keys > 2 * ours.keys ? theirs : ours;
}

std::optional<Mismatch> listsUnderOtherNames(Fleet& fleet, std::span<const SampledKey> sample) {
    const FoundLists found = listsIn(sample, fleet.config());
    if (found.settings.empty()) {
        return std::nullopt;
    }
    const Suggestion suggestion{found.settings};
    return Mismatch{.kind = MismatchKind::NoLists,
                    .message = WORDING("otherKeyNames", "The lists have other key names"),
                    .evidence = {PLURAL(
                        "unmatchedLists",
                        "Of %n sampled key, %1 look like unread lists that the settings do not match, such as %2.",
                        "Of %n sampled keys, %1 look like unread lists that the settings do not match, such as %2.")(
                        std::ssize(sample), formatCount(found.keys), inQuotes(found.example))},
                    .remedy =
                        WORDING("wouldMatchWith", "A fleet file would match them with %1.")(suggestion.settingsText()),
                    .suggestion = suggestion};
}

std::optional<Mismatch> listsInOtherDatabase(Fleet& fleet, std::int64_t listKeys) {
    const std::vector<redis::Node*> nodes = fleet.keyspace().client().primaries();
    const redis::Info info(nodes.at(0)->call({"INFO", "keyspace"}).text());
    for (int database = 0; database < databasesLookedAt; ++database) {
        const auto& counters = fleet.config().counters;
        if (info.keyCount(database) == 0 || database == nodes.front()->endpoint().database ||
            (counters && database == counters->endpoints.front().database)) {
            continue;
        }
        FleetSpec spec = fleet.spec();
        Suggestion suggestion{.database = database};
        suggestion.applyTo(spec.config);
        Fleet there(std::move(spec));
        const FoundLists found = listsIn(sampleKeys(there, keysSampled), there.config());
        if (found.keys > 4 * listKeys && (listKeys == 0 || found.keys >= fewLists)) {
            suggestion.settings = found.settings;
            const std::string number = std::to_string(database);
            return Mismatch{.kind = MismatchKind::NoLists,
                            .message = WORDING("otherDatabase", "The lists are in database %1")(number),
                            .evidence = {PLURAL("databaseHasKeys", "On %1 it has %n key. One of them is like %2.",
                                                "On %1 it has %n keys. One of them is like %2.")(
                                info.keyCount(database), nodes.front()->address(), inQuotes(found.example))},
                            .remedy = found.settings.empty()
                                          ? WORDING("nameDatabase", "End each URL with /%1.")(number)
                                          : WORDING("nameDatabaseAndSet", "End each URL with /%1, and set %2.")(
                                                number, suggestion.settingsText()),
                            .suggestion = suggestion};
        }
    }
    return std::nullopt;
}

Mismatch noKeyMatches(const Fleet& fleet, std::span<const SampledKey> sample) {
    std::set<std::string> names; // Several instances can have a key of one name.
    for (const SampledKey& key : sample) {
        if (!isFleetKey(key.name)) {
            names.insert(inQuotes(key.name));
        }
    }
    const std::string expected = fleet.config().keys
                                     ? formatSetting(Setting::Keys, settingText(fleet.config(), Setting::Keys))
                                     : "ur:{USER}:s:TYPE";
    return {.kind = MismatchKind::NoLists,
            .message = WORDING("noKeyIsAList", "The servers have keys, but none is a list of this fleet"),
            .evidence = {WORDING("sampleHas", "A sample has %1.")(someOf({names.begin(), names.end()})),
                         WORDING("expectedNames", "Lists would be named like %1.")(expected)},
            .remedy = WORDING("giveTemplates", "If any of those are unread lists, give their templates under [keys].")};
}

} // namespace

std::optional<Mismatch> findMissingLists(Fleet& fleet, std::int64_t listKeys, std::int64_t otherKeys) {
    const auto sampled =
        attempt([&] { return otherKeys > listKeys ? sampleKeys(fleet, keysSampled) : std::vector<SampledKey>(); });
    const std::span<const SampledKey> sample = sampled.ok() ? sampled.value() : std::span<const SampledKey>();
    if (auto found = listsUnderOtherNames(fleet, sample)) {
        return found;
    }
    if (listKeys < fewLists) {
        if (auto found = attempt([&] { return listsInOtherDatabase(fleet, listKeys); }); found.ok() && found.value()) {
            return std::move(found).value();
        }
    }
    return listKeys == 0 && !sample.empty() ? std::optional(noKeyMatches(fleet, sample)) : std::nullopt;
}

} // namespace unread::ops

#include "core/fault_points/scenarios.h"

#include "support/job_fixture.h"

namespace unread::test {
namespace {

using ops::JobKind;

void addListJobs(std::vector<Scenario>& all, Scheme scheme, Deployment deployment, const std::string& prefix) {
    const auto add = [&](const std::string& name, ops::JobSpec spec, const QString& command) {
        all.push_back(
            {prefix + std::string(schemeNames(scheme)) + ": " + name, scheme, std::move(spec), command, deployment});
    };
    add("cleanup", {.kind = JobKind::Cleanup, .selection = {.types = {"trade"}}}, "cleanup --type trade --apply");
    add("repair", {.kind = JobKind::Cleanup, .repair = true}, "cleanup --repair --apply");
    if (deployment == Deployment::External) {
        return;
    }
    add("clear", clearing(), "clear --all --apply");
    for (const Scheme target : allSchemes) {
        const std::string name(schemeNames(target));
        const bool forget = !traitsOf(scheme).listsIds;
        if (target != scheme && (deployment == Deployment::Ours || traitsOf(target).counted)) {
            add("migrate to " + name, migrating(target, {}, forget),
                "migrate --all --apply --to " + QString::fromStdString(name) + (forget ? " --forget-ids" : ""));
        }
    }
    if (deployment == Deployment::Ours) {
        add("read", {.kind = JobKind::MarkRead, .selection = {.users = {"idle"}}}, "read idle");
        add("replay", {.kind = JobKind::Replay}, "replay --apply");
    }
}

void addKeyEdit(std::vector<Scenario>& all, ops::KeyEdit edit, const QString& command) {
    all.push_back({"keys: " + std::string(ops::keyActionNames(edit.action)),
                   Scheme::Set,
                   {.kind = JobKind::EditKeys, .keyEdit = std::move(edit)},
                   "keys " + command});
}

} // namespace

std::vector<Scenario> allScenarios() {
    std::vector<Scenario> all;
    for (const Scheme scheme : allSchemes) {
        addListJobs(all, scheme, Deployment::Ours, "");
        if (traitsOf(scheme).counted) {
            addListJobs(all, scheme, Deployment::CounterStore, "counter store, ");
        }
        if (!isPerUser(traitsOf(scheme).holder)) {
            addListJobs(all, scheme, Deployment::External, "external, ");
            all.push_back({std::string(schemeNames(scheme)) + ": move-counters",
                           scheme,
                           {.kind = JobKind::MoveCounters},
                           "move-counters --apply",
                           Deployment::BeforeCounterStore});
        }
    }
    for (const auto& [scheme, target, deployment] :
         {std::tuple{Scheme::SetCounter, Scheme::Packed, Deployment::External},
          {Scheme::Set, Scheme::Set, Deployment::Ours},
          {Scheme::Packed, Scheme::Packed, Deployment::Ours},
          {Scheme::Set, Scheme::Timed, Deployment::External},
          {Scheme::Timed, Scheme::Timed, Deployment::Ours},
          {Scheme::Bloom, Scheme::Bloom, Deployment::Ours}}) {
        const std::string name =
            "move, " + std::string(schemeNames(scheme)) + " to " + std::string(schemeNames(target));
        all.push_back({name + ": copy", scheme, {.kind = JobKind::Copy}, "move copy --apply --to", deployment, target});
        if (traitsOf(scheme).listsIds || scheme == Scheme::Timed) {
            all.push_back({name + ": drop-old",
                           scheme,
                           {.kind = JobKind::DropOld},
                           "move finish --apply --drop-old --to",
                           deployment,
                           target});
        }
    }
    for (Scenario& scenario : all) {
        scenario.bigSets = scenario.name.starts_with("move, set to") || scenario.name == "set: migrate to packed" ||
                           scenario.name == "set-counter: migrate to bloom" ||
                           scenario.name == "counter store, set-counter: clear" ||
                           scenario.name == "external, set: cleanup";
    }
    all.push_back({"set: migrate users to packed", Scheme::Set,
                   migrating(Scheme::Packed, {.users = {"idle", "refilled"}}),
                   "migrate --to packed --user idle --user refilled --apply"});
    using ops::KeyAction;
    addKeyEdit(all, {KeyAction::Add, {{"plain"}}, {"x", "y"}}, "add plain x y");
    addKeyEdit(all, {KeyAction::Remove, {{"plain"}}, {"1", "2"}}, "remove plain 1 2");
    addKeyEdit(all, {KeyAction::Delete, {{"plain"}}}, "delete plain --apply");
    addKeyEdit(all,
               {.action = KeyAction::Store,
                .keys = {{"plain"}},
                .source = {.keys = {{"plain"}, {"other"}}},
                .overwrite = true},
               "union plain other --store plain --overwrite");
    return all;
}

} // namespace unread::test

#include "ops/jobs/audit/survey.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/plans/finder.h"

namespace unread::ops {

std::unique_ptr<Survey> surveyLists(Fleet& fleet, const JobSpec& spec, std::span<const std::string> users,
                                    const ExportFacts* exported, JobControl& control) {
    Keyspace& keyspace = fleet.keyspace();
    auto survey = std::make_unique<Survey>();
    std::mutex mutex;
    const auto note = [&](std::span<const ListInfo> lists) {
        const std::lock_guard lock(mutex);
        for (const ListInfo& list : lists) {
            // The service does not see a list that lies where the ring does not look.
            if (list.misplaced || list.id.type.empty() || (list.count.value_or(0) == 0 && !list.problem)) {
                continue;
            }
            const Timestamp last = lastMessageOf(list, keyspace).earliest;
            survey->lists.add(
                {list.id.user, list.id.type, {}, {list.scheme, list.count.value_or(-1), list.fingerprintSum, last}});
            survey->hasUntimed = survey->hasUntimed || list.scheme != Scheme::Timed;
            if (exported != nullptr) {
                survey->changedSinceExport += last > exported->taken + lifetimeSlack ? 1 : 0;
                survey->changedSinceNewestRow += exported->newest && last - settlingTime > exported->newest ? 1 : 0;
            }
        }
    };

    if (users.empty()) {
        // A list whose ids were cleared is only in the counter store.
        const auto instances = keyspace.config().counters ? std::vector<std::string>() : spec.selection.instances;
        control.beginPhase(JobPhase::Finding, 0);
        std::ranges::for_each(countKeys(fleet, instances), [&](const auto& keys) { control.growTotal(keys.second); });
        const ScanOptions options{
            .fullSpeed = spec.fullSpeed, .instances = instances, .stop = control.stopToken(), .assumeKeysAlone = true};
        survey->failures = scanFleet(fleet, options, [&](const ScanPage& page) {
            note(page.lists);
            control.advance(std::ssize(page.keys) + std::ssize(page.otherKeys));
            return control.proceed();
        });
        return survey;
    }

    std::vector<ListId> names;
    std::ranges::for_each(users, [&](const std::string& user) { names.push_back({user}); });
    control.beginPhase(JobPhase::Finding, std::ssize(names));
    const auto fail = [&](std::span<const ListId> /*batch*/, const Error& error) {
        const std::lock_guard lock(mutex);
        survey->failures.push_back(error);
    };
    const auto lookUp = [&](std::span<const ListId> batch) -> std::optional<Error> {
        std::vector<std::string> some;
        std::ranges::transform(batch, std::back_inserter(some), &ListId::user);
        const auto answers = ListReader(keyspace).readUsers(some, spec.selection.types);
        if (allUnreachable(answers)) {
            return answers.front().error();
        }
        for (const Result<UserInfo>& answer : answers) {
            answer.ok() ? note(answer.value().lists) : fail(batch, answer.error());
        }
        control.advance(std::ssize(batch));
        return std::nullopt;
    };
    eachBatchOfNames(keyspace, control, spec.fullSpeed, names, lookUp, fail);
    return survey;
}

} // namespace unread::ops

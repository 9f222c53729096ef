#include "ops/jobs/plans/finder.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/settings/scan_evidence.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "unread/list_reader.h"
#include "unread/tools/staging_key.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

class ListFinder {
public:
    ListFinder(JobContext& context, Fleet& fleet, const Selection& selection, Findings& findings,
               const Assessor& assess)
        : context_(context), fleet_(fleet), selection_(selection), findings_(findings), assess_(assess),
          evidence_(fleet) {}

    void scan() {
        context_.control.beginPhase(JobPhase::Finding, 0);
        for (const auto& [node, keys] : countKeys(fleet_, selection_.instances)) {
            context_.control.growTotal(keys);
        }
        const auto& types = selection_.types;
        const ScanOptions options{.fullSpeed = context_.spec.fullSpeed,
                                  .instances = selection_.instances,
                                  .patience = context_.patience(),
                                  .wanted =
                                      [&](const ParsedKey& key) {
                                          return key.user.find(selection_.userContains) != std::string::npos &&
                                                 (types.empty() || key.type.empty() ||
                                                  std::ranges::find(types, key.type) != types.end());
                                      },
                                  .stop = context_.control.stopToken()};
        const auto failures = scanFleet(fleet_, options, [&](const ScanPage& page) {
            std::vector<Finding> found;
            observe(page);
            evidence_.add(page.lists);
            std::ranges::for_each(page.lists, [&](const ListInfo& list) { consider(list, found); });
            findings_.add(found);
            context_.control.advance(std::ssize(page.keys) + std::ssize(page.otherKeys));
            return context_.control.proceed();
        });
        for (const Error& failure : failures) {
            context_.fail(failure.phrase());
        }
    }

    void lookUp() {
        std::vector<ListId> names = selection_.lists;
        for (const std::string& user : selection_.users) {
            names.push_back({user});
        }
        if (!selection_.users.empty() && selection_.types.empty() && !fleet_.keyspace().types().complete) {
            learnTypesOfUsers();
        }
        context_.control.beginPhase(JobPhase::Finding, std::ssize(names));
        eachBatchOfNames(
            fleet_.keyspace(), context_.control, context_.spec.fullSpeed, names,
            [this](auto batch) { return lookUpBatch(batch); },
            [this](auto batch, const Error& error) {
                std::vector<Finding> found;
                std::ranges::for_each(batch, [&](const ListId& name) { found.push_back(failure(name, error)); });
                findings_.add(found);
            });
        warnOfUsersWithoutLists();
    }

    /// Nothing has been changed yet, so a list that the sample missed can still stop the job.
    void checkWhatWasFound() {
        context_.addMismatches(evidence_.mismatches());
        if (!foundAny_ && context_.control.proceed()) {
            context_.addMismatches(explainMissingLists(fleet_));
        }
    }

private:
    /// Where no register tells the types, only a scan of all keys does.
    void learnTypesOfUsers() const {
        const std::set<std::string> users(selection_.users.begin(), selection_.users.end());
        const ScanOptions options{.fullSpeed = context_.spec.fullSpeed,
                                  .patience = context_.patience(),
                                  .wanted = [&](const ParsedKey& key) { return users.contains(key.user); },
                                  .stop = context_.control.stopToken()};
        const auto failures = scanFleet(fleet_, options, [&](const ScanPage& page) {
            for (const ListInfo& list : page.lists) {
                if (!list.id.type.empty()) {
                    fleet_.keyspace().noteType(list.id.type);
                }
            }
            return context_.control.proceed();
        });
        std::ranges::for_each(failures, [&](const Error& failure) { context_.fail(failure.phrase()); });
    }

    void observe(const ScanPage& page) const {
        const std::vector<std::string> abandoned = abandonedStagingKeys(*page.node, page.otherKeys);
        context_.observe([&](JobContext::Observed& seen) {
            std::ranges::copy(abandoned, std::back_inserter(seen.abandonedKeys[page.node]));
            seen.looks += page.timeWorked.count() > 0 ? std::ssize(page.keys) + std::ssize(page.otherKeys) : 0;
            seen.lookTime += page.timeWorked;
        });
    }

    /// A heading, a comment or a mistyped name in a file of users passes for a user who has no lists.
    void warnOfUsersWithoutLists() const {
        constexpr std::size_t mostNamed = 5;
        if (usersWithoutLists_.empty()) {
            return;
        }
        std::vector<std::string> names;
        std::for_each_n(usersWithoutLists_.begin(), std::min(usersWithoutLists_.size(), mostNamed),
                        [&](const std::string& user) { names.push_back(inQuotes(user)); });
        const Phrase some = words::joined(names, words::comma);
        constexpr auto usersWithoutLists =
            PLURAL("usersWithoutLists", "No list was found for %n user of those named: %1.",
                   "No list was found for %n users of those named: %1.");
        constexpr auto usersWithoutSuchLists =
            PLURAL("usersWithoutSuchLists", "No list of those types was found for %n user of those named: %1.",
                   "No list of those types was found for %n users of those named: %1.");
        context_.warn((selection_.types.empty() ? usersWithoutLists : usersWithoutSuchLists)(
            std::ssize(usersWithoutLists_),
            usersWithoutLists_.size() > mostNamed ? WORDING("andOthers", "%1 and more")(some) : some));
    }

    std::optional<Error> lookUpBatch(std::span<const ListId> names) {
        std::vector<std::string> users;
        std::set<std::string> namedTypes;
        for (const ListId& name : names) {
            users.push_back(name.user);
            namedTypes.insert(name.type);
        }
        const bool wholeUsers = selection_.lists.empty();
        const auto answers =
            ListReader(fleet_.keyspace())
                .readUsers(users, wholeUsers ? selection_.types : std::vector(namedTypes.begin(), namedTypes.end()));
        if (allUnreachable(answers)) {
            return answers.front().error();
        }
        std::vector<Finding> found;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (!answers[i].ok()) {
                found.push_back(failure(names[i], answers[i].error()));
                continue;
            }
            if (wholeUsers && answers[i].value().lists.empty()) {
                const std::lock_guard lock(mutex_);
                usersWithoutLists_.insert(names[i].user);
            }
            if (const auto& unsearched = answers[i].value().unsearched;
                unsearched && answers[i].value().lists.empty()) {
                context_.warn(words::shardUnsearched(unsearched->phrase()));
            }
            evidence_.add(answers[i].value().lists);
            for (const ListInfo& list : answers[i].value().lists) {
                if (wholeUsers || list.id.type == names[i].type || (list.id.type.empty() && list.problem)) {
                    consider(list, found);
                }
            }
        }
        findings_.add(found);
        context_.control.advance(std::ssize(names));
        return std::nullopt;
    }

    /// For a user who could not be read, one failure stands for all their lists.
    Finding failure(const ListId& name, const Error& error) {
        const auto instance = attempt([&] { return homeOf(fleet_.keyspace(), name).address(); });
        return {instance.ok() ? instance.value() : "",
                0,
                {.name = name, .state = ItemState::Failed, .remark = error.phrase()}};
    }

    void consider(const ListInfo& list, std::vector<Finding>& found) {
        foundAny_ = true;
        if (!selection_.admits(rowOf(list), fleet_.settings())) {
            return;
        }
        Finding& finding = found.emplace_back(Finding{
            list.instance(), 0, {list.id, list.misplaced || list.searched ? list.instance() : "", list.scheme}});
        try {
            assess_(list, finding);
        } catch (const Error& error) {
            finding.item.settle(ItemState::Failed, error.phrase());
        }
    }

    JobContext& context_;
    Fleet& fleet_;
    const Selection& selection_;
    Findings& findings_;
    const Assessor& assess_;
    ScanEvidence evidence_;
    std::atomic<bool> foundAny_ = false;
    std::mutex mutex_;
    std::set<std::string> usersWithoutLists_;
};

} // namespace

redis::Node& homeOf(Keyspace& keyspace, const ListId& name) {
    const KeyAddress address = keyspace.locateByRule(traitsOf(keyspace.nearestSupported(Scheme::Set)).holder, name);
    return address.client->node(address.route);
}

void findLists(JobContext& context, Fleet& fleet, const Selection& selection, Findings& findings,
               const Assessor& assess) {
    ListFinder finder(context, fleet, selection, findings, assess);
    if (selection.needsScan()) {
        finder.scan();
    } else {
        finder.lookUp();
    }
    finder.checkWhatWasFound();
}

void eachBatchOfNames(Keyspace& keyspace, JobControl& control, bool fullSpeed, std::span<const ListId> names,
                      const std::function<std::optional<Error>(std::span<const ListId>)>& work,
                      const std::function<void(std::span<const ListId>, const Error&)>& giveUp) {
    (void)keyspace.client().topology();
    std::map<redis::Node*, std::vector<ListId>> byNode;
    for (const ListId& name : names) {
        if (const auto home = attempt([&] { return &homeOf(keyspace, name); }); home.ok()) {
            byNode[home.value()].push_back(name);
        } else {
            giveUp({&name, 1}, home.error());
        }
    }
    inParallel(byNode.size(), [&](std::size_t i) {
        const auto& [node, own] = *std::next(byNode.begin(), static_cast<std::ptrdiff_t>(i));
        Pacer pacer(*node, fullSpeed);
        for (std::span rest(own); !rest.empty() && control.proceed();) {
            const auto batch = rest.first(std::min(rest.size(), pacer.flightSize()));
            // One timeout on a busy server is no reason to give it up.
            auto failure = pacer.inFlight(batch.size(), 2, [&] { return work(batch); });
            failure = failure ? work(batch) : std::nullopt;
            if (failure) {
                giveUp(rest, *failure);
                return;
            }
            rest = rest.subspan(batch.size());
            if (!rest.empty()) {
                pacer.rest(batch.size(), control.stopToken());
            }
        }
    });
}

} // namespace unread::ops

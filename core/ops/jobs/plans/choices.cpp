#include "ops/jobs/plans/choices.h"

#include "ops/jobs/plans/finder.h"
#include "ops/lists/census/pins.h"
#include "ops/support/async.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

/// Replaces choices with one value, and counts those that held another. Without a run it only counts.
class ChoiceSetter {
public:
    ChoiceSetter(JobContext& context, RunContext* run, std::string value)
        : context_(context), run_(run), value_(std::move(value)) {}

    /// `current` is what they hold now.
    void set(std::span<const Result<SchemeChoice>> current) {
        std::vector<SchemeChoice> choices;
        std::vector<ChoiceChange> changes;
        for (const auto& read : current) {
            if (!read.ok()) {
                context_.fail(read.error().phrase());
            } else if (const SchemeChoice& held = read.value(); held.value != value_) {
                choices.push_back({held.user, held.node, value_});
                changes.push_back({held.user, held.node != nullptr ? held.node->address() : "", held.value, value_});
            }
        }
        count_ += std::ssize(choices);
        if (run_ == nullptr || choices.empty()) {
            return;
        }
        run_->records.storeChoices(changes);
        for (const auto& written : SchemeChoices(context_.keyspace).write(choices)) {
            if (!written.ok()) {
                --count_;
                context_.fail(written.error().phrase());
            }
        }
    }

    [[nodiscard]] std::int64_t count() const { return count_; }

private:
    JobContext& context_;
    RunContext* run_;
    std::string value_;
    std::atomic<std::int64_t> count_ = 0;
};

/// A name in a file that has no list may be a heading or a slip, and a pin never expires. Nor can such a user be
/// pinned where only their lists would show their shard.
std::vector<std::string> usersToPin(JobContext& context, std::span<const ListId> names) {
    std::vector<std::string> users;
    std::ranges::transform(names, std::back_inserter(users), &ListId::user);
    const auto placed = [&](const std::string& user) { return context.keyspace.client().places(user, user); };
    const bool fromFile = context.spec.selection.fromFile;
    if (!fromFile && std::ranges::all_of(users, placed)) {
        return users;
    }
    const auto found = ListReader(context.keyspace).readUsers(users);
    std::vector<std::string> kept;
    for (std::size_t i = 0; i < users.size(); ++i) {
        if (found[i].ok() && found[i].value().lists.empty() && !found[i].value().pin &&
            (fromFile || !placed(users[i]))) {
            context.note(WORDING("usersNotPinned", "Users for whom no list was found are not pinned."));
        } else {
            kept.push_back(users[i]);
        }
    }
    return kept;
}

/// Gives the time by which every writer has read the default.
SteadyClock::time_point chooseForFleet(JobContext& context, RunContext* run) {
    const std::string target(schemeNames(context.spec.target));
    auto copies = SchemeChoices(context.keyspace).defaultCopies();
    if (context.keyspace.client().mode() != redis::Mode::Sharded && copies.front().ok()) {
        copies.front().value().node = nullptr; // The one copy goes wherever its slot or primary does.
    }
    ChoiceSetter fleetDefault(context, run, target);
    fleetDefault.set(copies);
    const auto followed = SteadyClock::now() + context.keyspace.settings().defaultRefresh * 11 / 10;
    if (fleetDefault.count() > 0) {
        context.note(WORDING("defaultBecomes", "The fleet's default scheme becomes %1.")(target));
    }

    const PinList found = listPins(context.fleet, context.control.stopToken());
    std::ranges::for_each(found.failures, [&](const Error& failure) { context.fail(failure.phrase()); });
    ChoiceSetter unpinner(context, run, "");
    constexpr std::size_t pinsPerBatch = 100;
    for (std::span rest(found.pins); !rest.empty() && context.control.proceed();) {
        const auto batch = rest.first(std::min(rest.size(), pinsPerBatch));
        unpinner.set(std::vector<Result<SchemeChoice>>(batch.begin(), batch.end()));
        rest = rest.subspan(batch.size());
    }
    if (unpinner.count() > 0) {
        context.note(PLURAL("removesPins", "It removes %n pin.", "It removes %n pins.")(unpinner.count()));
    }
    return followed;
}

void chooseForUsers(JobContext& context, RunContext* run) {
    SchemeChoices choices(context.keyspace);
    const std::string target(schemeNames(context.spec.target));
    const DefaultScheme fleetDefault = choices.defaultScheme();
    const bool unpins = fleetDefault.uniform && fleetDefault.scheme == context.spec.target;
    ChoiceSetter setter(context, run, unpins ? "" : target);
    std::vector<ListId> names;
    for (const std::string& user : std::set(context.spec.selection.users.begin(), context.spec.selection.users.end())) {
        names.push_back({user});
    }
    eachBatchOfNames(
        context.keyspace, context.control, context.spec.fullSpeed, names,
        [&](std::span<const ListId> batch) -> std::optional<Error> {
            std::vector<SchemeChoice> pins;
            for (const std::string& user : usersToPin(context, batch)) {
                pins.push_back({user});
            }
            const auto current = choices.read(pins);
            if (!current.empty() && allUnreachable(current)) {
                return current.front().error();
            }
            setter.set(current);
            return std::nullopt;
        },
        [&](auto, const Error& error) { context.fail(error.phrase()); });
    if (setter.count() > 0) {
        constexpr auto unpinsUsers = PLURAL("unpinsUsers", "It unpins %n user, since %1 is the fleet's default.",
                                            "It unpins %n users, since %1 is the fleet's default.");
        constexpr auto pinsUsers =
            PLURAL("pinsUsers", "It pins %n user to %1, so that their new lists start there too.",
                   "It pins %n users to %1, so that their new lists start there too.");
        context.note((unpins ? unpinsUsers : pinsUsers)(setter.count(), target));
    }
}

} // namespace

SetupStep choiceOfScheme(JobContext& context) {
    const auto revert = [&](RunContext& run) { return restoreChoices(context, run.records); };
    if (!context.spec.selection.everything()) {
        return {[&] { chooseForUsers(context, nullptr); }, [&](RunContext& run) { chooseForUsers(context, &run); },
                revert};
    }
    const auto preview = [&] {
        const auto followed = chooseForFleet(context, nullptr);
        context.observe([&](auto& seen) { seen.waits = std::max(seen.waits, followed - SteadyClock::now()); });
    };
    // A writer that has not heard yet could start a list in the old scheme behind the scan. That holds too if the
    // default was already right, since it may have been set a moment ago.
    const auto setAndWait = [&](RunContext& run) {
        const auto followed = chooseForFleet(context, &run);
        sleepUnlessStopped(followed - SteadyClock::now(), context.control.stopToken());
    };
    return {preview, setAndWait, revert};
}

void noteFateOfLists(JobContext& context, const std::set<Scheme>& schemes) {
    if (schemes.contains(Scheme::Timed)) {
        context.warn(WORDING("timedOnlyCounts",
                             "Until they are read, these timed lists depend on the order of events: a replay counts "
                             "their messages again, a read of only some of a day's messages leaves them all, and the "
                             "retraction of any id lowers the count."));
    }
    if (!schemes.contains(Scheme::Bloom) || context.keyspace.config().externalWriters()) {
        return;
    }
    const auto fleetDefault = attempt([&] { return SchemeChoices(context.keyspace).defaultScheme(); });
    if (fleetDefault.ok() && traitsOf(fleetDefault.value().scheme).listsIds) {
        context.note(
            WORDING("filtersBecomeSets",
                    "A list whose filter is dropped goes on as set-counter, which has no bound, unless its user is "
                    "pinned to another scheme. Migrating it to timed and forgetting its ids avoids that."));
    }
}

void describeChoices(JobContext& context, JobRecords& saved) {
    std::int64_t pins = 0;
    saved.eachChoice([&](std::span<const ChoiceChange> changes) {
        for (const ChoiceChange& change : changes) {
            if (change.damaged) {
                context.fail(change.user.empty()
                                 ? WORDING("defaultNotRestored",
                                           "the default scheme is not put back: %1")(words::damagedInJournal)
                                 : WORDING("pinNotRestored", "the pin of user %1 is not put back: %2")(
                                       inQuotes(change.user), words::damagedInJournal));
            } else if (change.user.empty()) {
                context.note(
                    WORDING("defaultGoesBack",
                            "The fleet's default scheme goes back to what it was, unless it has been changed since."));
            } else {
                ++pins;
            }
        }
        return context.control.proceed();
    });
    if (pins > 0) {
        context.note(PLURAL("pinsGoBack", "The pin of %n user goes back to what it was, unless changed since.",
                            "The pins of %n users go back to what they were, unless changed since.")(pins));
    }
}

bool restoreChoices(JobContext& context, JobRecords& saved) {
    bool all = true;
    saved.eachChoice([&](std::span<const ChoiceChange> changes) {
        std::vector<SchemeChoice> earlier;
        std::vector<std::string> expected;
        for (const ChoiceChange& change : changes) {
            if (!change.damaged) {
                earlier.push_back({change.user, context.nodeNamed(change.foundOn), change.before});
                expected.push_back(change.after);
            }
        }
        for (const auto& written : SchemeChoices(context.keyspace).write(earlier, expected)) {
            if (!written.ok()) {
                all = false;
                context.fail(written.error().phrase());
            }
        }
        return context.control.proceed();
    });
    return all && !context.control.stoppedAs();
}

} // namespace unread::ops

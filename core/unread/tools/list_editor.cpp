#include "unread/list_editor.h"

#include "unread/list_reader.h"
#include "unread/schemes/big_endian.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/batch.h"
#include "unread/servers/list_call.h"
#include "unread/tools/far_counter.h"
#include "unread/tools/staging_key.h"

#include <algorithm>

namespace unread {
namespace {

constexpr std::size_t listsPerEdit = 8;
/// Two readings of one expiry time differ by the time that passes inside a script.
constexpr Millis scriptSlack{100};

template <class Item>
std::vector<Result<FarCounter>> farCountersOf(Keyspace& keyspace, std::span<const Item> items) {
    std::vector<Target> targets;
    std::ranges::transform(items, std::back_inserter(targets), &Item::target);
    return readFarCounters(keyspace, targets);
}

ListCall callFor(const Target& target, std::vector<std::string> arguments) {
    return {target.id, std::move(arguments), target.node, target.scheme};
}

/// Runs the script for the items that `prepare` has a call for, and gives `finish` their replies.
template <class Value, class Prepare, class Finish>
std::vector<Result<Value>> runForEach(Keyspace& keyspace, const redis::Script& script, std::size_t count,
                                      const Prepare& prepare, const Finish& finish) {
    std::vector<Result<Value>> results(count, Value());
    std::vector<ListCall> calls;
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < count; ++i) {
        if (auto call = attempt([&]() -> std::optional<ListCall> { return prepare(i); }); !call.ok()) {
            results[i] = call.error();
        } else if (auto& wanted = call.value()) {
            calls.push_back(std::move(*wanted));
            positions.push_back(i);
        }
    }
    const auto replies = callListScript(keyspace, script, calls, listsPerEdit);
    for (std::size_t i = 0; i < calls.size(); ++i) {
        results[positions[i]] = attempt([&]() -> Value { return finish(positions[i], replies[i].value()); });
    }
    return results;
}

ListMark markFrom(const redis::Reply& reply, std::size_t first) {
    return {reply.at(first).integer(), reply.at(first + 1).integer(), reply.at(first + 2).text()};
}

ListMark withFarCount(ListMark mark, const FarCounter& counter) {
    return {counter.mark.count, counter.mark.expiresAt, std::move(mark.digest)};
}

ListCall editCall(Keyspace& keyspace, const Edit& edit, const FarCounter& counter) {
    requirePossible(edit.change, keyspace);
    const Action action = edit.change.action;
    Target target = edit.target;
    std::string word = action == Action::Migrate  ? std::string(schemeNames(edit.change.target))
                       : action == Action::Repair ? "repair"
                                                  : "clear";
    if (keyspace.config().externalWriters() && traitsOf(target.scheme).holder == KeyKind::Set) {
        // The counter as it is now decides, since dropping a set that has none would lose its count.
        target.scheme = counter.present || keyspace.config().counters ? Scheme::SetCounter : Scheme::Set;
        word = target.scheme == Scheme::Set && action == Action::Shrink ? "trim" : word;
    }
    if (action == Action::Repair && countIsFar(keyspace, target)) {
        word = traitsOf(target.scheme).holder == KeyKind::Filter && !counter.present ? "clear" : word;
    }
    std::string flags = edit.shrinks ? "r" : "";
    flags.append(edit.change.forgetIds ? "f" : "").append(edit.change.dropsSet() ? "d" : "");
    if (action == Action::Repair && counter.mark.expiresAt != 0) {
        // Ids that outlast their counter would swallow messages.
        flags += std::to_string(std::max<std::int64_t>(1, counter.mark.expiresAt - unixMillis(systemTime())));
    }
    std::vector<std::string> arguments{word, flags, "", "", "", ""};
    if (const SavedState* saved = edit.saved) {
        if (!countIsFar(keyspace, target)) {
            arguments[2] = std::to_string(saved->mark.count);
            arguments[3] = std::to_string(saved->mark.expiresAt);
        } else if (counter.mark.count == saved->mark.count) {
            arguments[1].insert(0, "e");
        }
        arguments[4] = saved->mark.digest;
        arguments[5] = std::to_string(saved->pagedSize);
    }
    ListCall call = callFor(target, std::move(arguments));
    call.stagingKey =
        word == "trim"
            ? StagingKey::nameFor(keyspace.layout().key(KeyKind::Set, target.id.user, target.id.type), "unused")
            : "";
    // Once one list in a call has opened the way past maxmemory, every later one could follow.
    call.group = edit.shrinks ? 0 : 1;
    call.givesKeys = action == Action::Migrate && !isPerUser(traitsOf(edit.change.target).holder);
    return call;
}

Edited editedFrom(const redis::Reply& reply) {
    const std::string& word = reply.at(0).text();
    if (word != "changed") {
        return {word == "waits" ? ChangeOutcome::Waits : ChangeOutcome::Unchanged, word == "stale"};
    }
    return {ChangeOutcome::Changed, false, reply.at(1).optionalInteger(), markFrom(reply, 2),
            reply.at(5).optionalText()};
}

/// As `lua/rewrite.lua` takes them.
std::string itemsText(const Config& config, const Rewrite& rewrite) {
    std::string text;
    for (const auto& [item, id, isCount] : rewrite.items) {
        const std::string stored = id.empty() ? id : storedId(config, rewrite.target.scheme, id);
        putNumber(text, (item.undated ? 1 : 0) + (isCount ? 2 : 0), 1);
        putNumber(text, unixMillis(item.time), 6);
        putNumber(text, item.number, 4);
        putNumber(text, std::ssize(stored), 2);
        text += stored;
    }
    return text;
}

/// The count and the expiry time of a list with those items.
ListMark markOf(std::span<const NewItem> items, const Settings& settings) {
    ListMark mark;
    for (const NewItem& one : items) {
        mark = {mark.count + (one.isCount ? one.item.number : 1), unixMillis(one.item.time + settings.retention)};
    }
    return mark;
}

/// Without the job's own note, the list must be as the change would have left it: same badge, same lifetime. The script
/// then also requires that it holds no id but those that were saved.
std::pair<ListMark, Millis> expectedMark(const Restoration& item, const Config& config) {
    const Settings& settings = config.settings;
    if (item.left) {
        return {*item.left, scriptSlack};
    }
    ListMark mark{item.saved.mark.count, item.saved.mark.expiresAt};
    if (item.change.action == Action::Migrate && traitsOf(item.change.target).keepsDays) {
        mark.count = std::min(mark.count, settings.cap);
        return {mark, settings.retention / 7 + scriptSlack};
    }
    if (config.externalWriters() && item.change.action == Action::Shrink && item.target.scheme == Scheme::Set) {
        mark.count = std::min(mark.count, settings.cap);
    }
    return {mark, scriptSlack};
}

std::unique_ptr<StagingKey> stageSet(Keyspace& keyspace, const Restoration& item) {
    const KeyAddress set = keyspace.locate(KeyKind::Set, item.target.id, item.target.node);
    auto staging = std::make_unique<StagingKey>(
        set.key, item.owner, [set](redis::Command command) { return set.client->call(set.route, std::move(command)); });
    for (auto page = item.nextPage(); !page.empty(); page = item.nextPage()) {
        staging->add("SADD", page);
    }
    return staging;
}

} // namespace

Edited ListEditor::apply(const ListId& list, const Change& change) {
    keyspace_.validate(list);
    requirePossible(change, keyspace_);
    const ListInfo info = ListReader(keyspace_).read(list);
    const Edit edit{{list, info.scheme},
                    change,
                    forecast(info, change, keyspace_).bytesFreed >= 0 || change.action != Action::Migrate};
    return apply({&edit, 1}).front().value();
}

std::vector<Result<SavedState>> ListEditor::save(std::span<const Edit> edits) {
    const auto counters = farCountersOf(keyspace_, edits);
    return runForEach<SavedState>(
        keyspace_, scripts().save, edits.size(),
        [&](std::size_t i) { return callFor(edits[i].target, {edits[i].change.dropsSet() ? "1" : "0"}); },
        [&](std::size_t i, const redis::Reply& reply) {
            const bool far = countIsFar(keyspace_, edits[i].target);
            return SavedState{far ? withFarCount(markFrom(reply, 0), counters[i].value()) : markFrom(reply, 0),
                              reply.at(3).text(), reply.at(4).integer()};
        });
}

std::vector<Result<Edited>> ListEditor::apply(std::span<const Edit> edits) {
    auto counters = farCountersOf(keyspace_, edits);
    return runForEach<Edited>(
        keyspace_, scripts().change, edits.size(),
        [&](std::size_t i) { return editCall(keyspace_, edits[i], counters[i].value()); },
        [&](std::size_t i, const redis::Reply& reply) {
            Edited edited = editedFrom(reply);
            FarCounter& counter = counters[i].value();
            if (edits[i].change.action == Action::Repair && counter.bad) {
                counter.address.client->call(
                    counter.address.route,
                    {"SET", counter.address.key, std::to_string(counter.mark.count), "XX", "KEEPTTL"});
                edited.outcome = ChangeOutcome::Changed;
            }
            if (edits[i].change.action == Action::Repair && counter.present && counter.mark.expiresAt == 0) {
                const Millis retention = keyspace_.settings().retention;
                counter.address.client->call(counter.address.route,
                                             {"PEXPIRE", counter.address.key, std::to_string(retention.count())});
                counter.mark.expiresAt = unixMillis(systemTime() + retention);
                edited.outcome = ChangeOutcome::Changed;
            }
            if (countIsFar(keyspace_, edits[i].target)) {
                edited.left = withFarCount(edited.left, counter);
            }
            return edited;
        });
}

std::vector<Result<Edited>> ListEditor::rewrite(std::span<const Rewrite> rewrites) {
    auto counters = farCountersOf(keyspace_, rewrites);
    const auto movedOn = [&](std::size_t i) {
        return countIsFar(keyspace_, rewrites[i].target) && !counters[i].value().matches(rewrites[i].expected);
    };
    const auto prepare = [&](std::size_t i) {
        const Rewrite& one = rewrites[i];
        const bool far = countIsFar(keyspace_, one.target);
        // No list has the count -1.
        ListCall call = callFor(one.target, {movedOn(i) ? "-1"
                                             : far      ? ""
                                                        : std::to_string(one.expected.count),
                                             std::to_string(one.expected.expiresAt), one.expected.digest,
                                             std::to_string(unixMillis(one.lastRead.value_or(Timestamp()))),
                                             one.onlyLosesIds ? "1" : "0", itemsText(keyspace_.config(), one)});
        call.creates = !one.items.empty();
        call.givesKeys = !keyspace_.config().externalWriters() && !isPerUser(traitsOf(one.target.scheme).holder);
        return call;
    };
    return runForEach<Edited>(
        keyspace_, scripts().rewrite, rewrites.size(), prepare, [&](std::size_t i, const redis::Reply& reply) {
            if (reply.at(0).text() != "changed") {
                return Edited{.stale = reply.at(0).text() == "stale"};
            }
            Edited edited{ChangeOutcome::Changed, false, reply.at(1).optionalInteger(), markFrom(reply, 2)};
            if (countIsFar(keyspace_, rewrites[i].target)) {
                counters[i].value().write(markOf(rewrites[i].items, keyspace_.settings()));
                edited.left = withFarCount(edited.left, counters[i].value());
            }
            return edited;
        });
}

std::vector<Result<Restored>> ListEditor::restore(std::span<const Restoration> restorations) {
    // Staging takes long, so the counters are read after it.
    std::vector<Result<std::unique_ptr<StagingKey>>> staged;
    for (const Restoration& item : restorations) {
        staged.push_back(attempt([&] { return item.saved.pagedSize > 0 ? stageSet(keyspace_, item) : nullptr; }));
    }
    const auto counters = farCountersOf(keyspace_, restorations);
    const auto prepare = [&](std::size_t i) -> std::optional<ListCall> {
        const Restoration& item = restorations[i];
        const auto [mark, slack] = expectedMark(item, keyspace_.config());
        const bool far = countIsFar(keyspace_, item.target);
        ListCall call = callFor(
            item.target, {far ? "" : std::to_string(mark.count), std::to_string(mark.expiresAt),
                          std::to_string(slack.count()), mark.digest, item.saved.image,
                          item.change.action == Action::Rewrite ? std::to_string(unixMillis(item.lastRead)) : ""});
        call.givesKeys = !keyspace_.config().externalWriters() && !isPerUser(traitsOf(item.target.scheme).holder);
        const auto& staging = staged[i].value();
        call.stagingKey = staging ? staging->name() : "";
        const bool movedOn = !counters[i].value().matches(mark);
        return far && movedOn ? std::nullopt : std::optional(std::move(call));
    };
    auto results = runForEach<Restored>(
        keyspace_, scripts().restore, restorations.size(), prepare, [](std::size_t, const redis::Reply& reply) {
            const std::string& word = reply.at(0).text();
            return word == "restored" ? Restored{RestoreOutcome::Restored, reply.at(1).optionalInteger()}
                                      : Restored{word == "expired" ? RestoreOutcome::Expired : RestoreOutcome::MovedOn};
        });
    Batch leftovers;
    auto countersAfter = farCountersOf(keyspace_, restorations);
    for (std::size_t i = 0; i < restorations.size(); ++i) {
        const Target& target = restorations[i].target;

        const bool mayBeRestored = results[i].ok() ? results[i].value().outcome == RestoreOutcome::Restored
                                                   : results[i].error().kind() == ErrorKind::OutcomeUnknown;
        if (!countIsFar(keyspace_, target) || !mayBeRestored || !countersAfter[i].ok()) {
            continue;
        }
        FarCounter& counter = countersAfter[i].value();
        if (counter.mark.count < counters[i].value().mark.count) {
            // It was read just then, and ids that outlive their count would swallow messages.
            leftovers.add("UNLINK", locateIds(keyspace_, target.id, target.scheme, target.node));
            results[i] = Restored{RestoreOutcome::MovedOn};
        } else if (restorations[i].change.action == Action::Rewrite) {
            const auto written = attempt([&] { counter.write(restorations[i].saved.mark); });
            results[i] = written.ok() ? results[i] : written.error();
        } else if (counter.present && restorations[i].saved.mark.expiresAt == 0) {
            // The ids have lost a repair's lifetime again, and must not outlive the counter.
            leftovers.add("PERSIST", counter.address);
        }
    }
    leftovers.run();
    return results;
}

} // namespace unread

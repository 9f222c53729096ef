#include "checked_writer.h"

#include "redis/text.h"
#include "support/test_fleet.h"

#include <QScopeGuard>

#include <map>

namespace unread::test {
namespace {

constexpr std::size_t messagesPerBatch = 240;
constexpr std::int64_t millisPerDay = 86'400'000;

/// The number with which an answer ends, or -1.
std::int64_t numberIn(std::string_view answer) {
    return parseNumber<std::int64_t>(answer.substr(answer.find_last_of(" =") + 1)).value_or(-1);
}

bool isFailure(std::string_view answer) {
    return answer.empty() || std::isupper(answer.front()) != 0;
}

bool isUnknown(std::string_view answer) {
    return answer.starts_with("OutcomeUnknown");
}

/// Gives the model the answer to a message, and tells whether it fits.
bool takeRecorded(ListModel& list, const Answered& message) {
    if (isUnknown(message.answer)) {
        list.perhapsRecorded(message.id);
    }
    if (message.dated && message.answer.starts_with("stale")) {
        return list.counted(numberIn(message.answer));
    }
    const bool isNew = message.answer.starts_with("new");
    return isFailure(message.answer) || ((isNew || message.answer.starts_with("repeat")) &&
                                         list.recorded(message.id, isNew, numberIn(message.answer)));
}

/// A server that lacks the script refuses a pipeline's first calls, and may take its last ones once another writer has
/// loaded it. The first are then sent again. So this finds the message from which the answers fit, going round.
std::size_t firstApplied(const ListModel& list, std::span<const Answered> messages) {
    for (std::size_t first = 0; first < messages.size(); ++first) {
        Tally uncounted;
        ListModel trial(list, uncounted);
        const auto fits = [&](const Answered& message) { return takeRecorded(trial, message); };
        if (std::ranges::all_of(messages.subspan(first), fits) && std::ranges::all_of(messages.first(first), fits)) {
            return first;
        }
    }
    return 0;
}

} // namespace

CheckedWriter::CheckedWriter(ClientKind kind, UserPool& pool, unsigned seed, Tally& tally)
    : pool_(pool), tally_(tally), random_(seed) {
    done_ = std::async(std::launch::async, [this, kind] { run(kind); });
}

bool CheckedWriter::hasFollowed() {
    if (done_.wait_for(Millis(0)) == std::future_status::ready) {
        done_.get();
    }
    return timesFollowed_ == pool_.timesTold();
}

void CheckedWriter::finish() {
    stop_ = true;
    done_.get();
}

void CheckedWriter::run(ClientKind kind) {
    client_ = ClientDriver::start(kind);
    const auto ended = qScopeGuard([this] { client_.reset(); });
    while (!stop_) {
        const UserPool::Turn turn = pool_.nextTurn(group_);
        const Conditions& told = turn.conditions;
        group_ = turn.group;
        if (turn.timesTold == 0 || told.paused) {
            timesFollowed_ = turn.timesTold;
            std::this_thread::sleep_for(Millis(5));
            continue;
        }
        follow(told);
        makeRound();
        if (!told.failingOver && !told.full && told.forgetting != Conditions::Forgetting::All) {
            joinCrowd(*turn.crowded);
        }
        timesFollowed_ = group_->timesFollowed = turn.timesTold;
        std::this_thread::sleep_for(told.rest);
    }
    for (std::size_t user = 0; user < users && !opened_.empty() && group_->conditions.opening == opened_; ++user) {
        counts(user);
    }
}

void CheckedWriter::follow(const Conditions& conditions) {
    if (conditions.opening != opened_) {
        const std::string answer = client_->ask(opened_ = conditions.opening);
        require(answer == "ok", 0, conditions.opening, answer);
    }
    if (conditions == group_->conditions) {
        return;
    }
    const Conditions before = std::exchange(group_->conditions, conditions);
    for (std::size_t list = 0; list < group_->lists.size(); ++list) {
        const bool forgetful = types.at(list % types.size()) == std::string_view(Conditions::forgetfulType);
        group_->lists[list].allowForgetting(conditions.forgetting == Conditions::Forgetting::All ||
                                            (conditions.forgetting == Conditions::Forgetting::OneType && forgetful));
        group_->lists[list].allowLoss(conditions.failingOver);
        group_->lists[list].allowOtherSide(conditions.opening.starts_with("moving") ||
                                           before.opening.starts_with("moving"));
    }
    for (std::size_t user = 0; user < users; ++user) {
        if (conditions.opening != before.opening || (before.failingOver && !conditions.failingOver)) {
            counts(user);
        }
        if (conditions.resets > before.resets) {
            markRead(user * types.size(), types.size());
        }
    }
}

void CheckedWriter::joinCrowd(CrowdedList& list) {
    for (int call = 0; call < 4; ++call) {
        const std::size_t id = random_() % CrowdedList::ids;
        std::unique_lock lock(list.mutex);
        const auto least = static_cast<std::int64_t>(std::bitset(list.acknowledged).set(id).count());
        list.sent.set(id);
        lock.unlock();
        const std::string answer =
            client_->ask("record " + list.user + " trade " + idOf(static_cast<std::int64_t>(id)));
        lock.lock();
        list.acknowledged.set(id);
        if (numberIn(answer) < least || numberIn(answer) > static_cast<std::int64_t>(list.sent.count())) {
            throw std::runtime_error(list.user + " gave '" + answer + "', and must count from " +
                                     std::to_string(least) + " to " + std::to_string(list.sent.count()));
        }
        tally_.add(Counted::Checked);
        tally_.add(Counted::Crowded);
    }
}

void CheckedWriter::makeRound() {
    ++group_->rounds;
    recordBatch();
    record(anyList());
    count(anyList());
    counts(anyList() / types.size());
    if (group_->conditions.retracts) {
        retract(anyList());
        retract(anyList());
    }
    markRead(anyList(), 1);
    markRead(anyList() / types.size() * types.size(), types.size());
}

/// A tenth of the users are active at a time, so that jobs and undos meet both busy lists and lists at rest.
/// During a failover each write can double a model's states, so a list that would have too many is left to rest.
std::size_t CheckedWriter::anyList(std::span<const std::pair<std::size_t, std::size_t>> unanswered) {
    constexpr std::size_t mostStates = 32;
    std::size_t list = (group_->rounds / 2 + random_() % (group_->lists.size() / 10)) % group_->lists.size();
    for (std::size_t tries = 0; group_->conditions.failingOver && tries < group_->lists.size(); ++tries) {
        const auto writes = std::ranges::count(unanswered, list, [](const auto& write) { return write.first; });
        if (writes < 8 && group_->lists[list].stateCount() << writes <= mostStates) {
            break;
        }
        list = (list + 1) % group_->lists.size();
    }
    return list;
}

std::string CheckedWriter::listName(std::size_t list) const {
    return group_->userName(list / types.size()) + " " + types.at(list % types.size());
}

void CheckedWriter::recordBatch() {
    std::vector<std::pair<std::size_t, std::size_t>> sent;
    std::vector<bool> dated;
    // A client's retry of a dated message, or a fleet that alone keeps times, gives answers that this model lacks.
    const bool takesTimes = !group_->conditions.failingOver && opened_.starts_with("open");
    std::string request = "many";
    while (sent.size() < messagesPerBatch) {
        const std::size_t list = anyList(sent);
        const std::size_t id = random_() % ListModel::ids;
        sent.emplace_back(list, id);
        dated.push_back(takesTimes && random_() % 50 == 0);
        const auto age = static_cast<std::int64_t>(dated.back() ? 1 + random_() % (3 * millisPerDay) : 0);
        request.append(" ").append(listName(list)).append(" ").append(group_->lists[list].id(id));
        request.append(" ").append(std::to_string(age));
    }
    const std::string answer = client_->ask(request);
    const auto answers = split(answer, ',');
    require(answers.size() == sent.size(), 0, "many", answer);
    std::map<std::size_t, std::vector<Answered>> byList;
    for (std::size_t i = 0; i < sent.size(); ++i) {
        byList[sent[i].first].push_back({sent[i].second, trimmed(answers[i]), dated[i]});
    }
    for (auto& [list, messages] : byList) {
        const std::size_t first = firstApplied(group_->lists[list], messages);
        tally_.add(Counted::Overtaken, first > 0 ? 1 : 0);
        std::ranges::rotate(messages, messages.begin() + static_cast<std::ptrdiff_t>(first));
        for (const Answered& message : messages) {
            checkRecorded(list, message);
        }
    }
}

void CheckedWriter::record(std::size_t list) {
    const std::size_t id = random_() % ListModel::ids;
    checkRecorded(list, {id, client_->ask("record " + listName(list) + " " + group_->lists[list].id(id))});
}

void CheckedWriter::checkRecorded(std::size_t list, const Answered& message) {
    if (!failed(message.answer, list)) {
        tally_.add(Counted::Messages);
        tally_.add(Counted::NewIds, message.answer.starts_with("new") ? 1 : 0);
    }
    require(takeRecorded(group_->lists[list], message), list, "record", message.answer, message.id);
}

void CheckedWriter::retract(std::size_t list) {
    // What a retraction leaves of a count at the cap depends on the scheme.
    if (group_->lists[list].countRange().second == ListModel::cap) {
        return;
    }
    const std::size_t id = random_() % ListModel::ids;
    const std::string answer = client_->ask("retract " + listName(list) + " " + group_->lists[list].id(id));
    if (answer.starts_with("Unsupported") && answer.find("Bloom filter") != std::string::npos) {
        tally_.add(Counted::RefusedByFilters);
    } else if (!failed(answer, list)) {
        require(group_->lists[list].retracted(id, answer.starts_with("removed"), numberIn(answer)), list, "retract",
                answer, id);
        tally_.add(Counted::Retractions);
    } else if (isUnknown(answer)) {
        group_->lists[list].perhapsRetracted(id);
    }
}

void CheckedWriter::count(std::size_t list) {
    if (const std::string answer = client_->ask("count " + listName(list)); !failed(answer, list)) {
        require(group_->lists[list].counted(numberIn(answer)), list, "count", answer);
        tally_.add(Counted::Lookups);
    }
}

void CheckedWriter::counts(std::size_t user) {
    const std::string answer = client_->ask("counts " + group_->userName(user));
    if (failed(answer, user * types.size())) {
        return;
    }
    for (std::size_t type = 0; type < types.size(); ++type) {
        const std::size_t list = user * types.size() + type;
        const std::size_t at = answer.find(types.at(type));
        const std::int64_t count = at == std::string::npos ? 0 : numberIn(answer.substr(at, answer.find(' ', at) - at));
        require(group_->lists[list].counted(count), list, "counts", answer);
    }
    tally_.add(Counted::Lookups);
}

void CheckedWriter::markRead(std::size_t firstList, std::size_t lists) {
    const std::string answer =
        client_->ask("read " + (lists == 1 ? listName(firstList) : group_->userName(firstList / types.size())));
    const std::span models = std::span(group_->lists).subspan(firstList, lists);
    if (failed(answer, firstList)) {
        if (isUnknown(answer)) {
            std::ranges::for_each(models, &ListModel::perhapsMarkedRead);
        }
        return;
    }
    std::int64_t least = 0;
    std::int64_t most = 0;
    bool reachesCap = false;
    for (const ListModel& model : models) {
        least += model.countRange().first;
        most += model.countRange().second;
        reachesCap = reachesCap || model.countRange().second == ListModel::cap;
    }
    require(numberIn(answer) >= least && (reachesCap || numberIn(answer) <= most), firstList, "read", answer);
    for (ListModel& model : models) {
        model.markedRead();
        // Mostly the same ids come again, which shows if one that was read is brought back.
        if (random_() % 4 == 0) {
            model.takeOtherIds(static_cast<std::int64_t>(random_() >> 24U));
        }
    }
    tally_.add(Counted::Reads);
}

bool CheckedWriter::failed(std::string_view answer, std::size_t list) {
    if (!isFailure(answer)) {
        tally_.add(Counted::Checked);
        return false;
    }
    const bool refused = group_->conditions.full && answer.starts_with("OutOfMemory");
    const bool cutOff = group_->conditions.failingOver && (isUnknown(answer) || answer.starts_with("Unreachable"));
    require(refused || cutOff, list, "a call", answer);
    tally_.add(refused ? Counted::RefusedWhenFull : isUnknown(answer) ? Counted::Unknown : Counted::Unreachable);
    return true;
}

void CheckedWriter::require(bool fits, std::size_t list, std::string_view call, std::string_view answer,
                            std::size_t id) {
    if (!fits) {
        const std::string failure = std::string(call) + " for " + listName(list) +
                                    (id < ListModel::ids ? " " + group_->lists[list].id(id) : "") + " gave '" +
                                    std::string(answer.substr(0, 400)) + "', and the model has" +
                                    group_->lists[list].describe(id);
        // Said at once, so that it stands after the step that caused it.
        qWarning("%s", failure.c_str());
        throw std::runtime_error(failure);
    }
}

} // namespace unread::test

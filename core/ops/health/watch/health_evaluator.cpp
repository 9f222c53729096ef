#include "ops/health/watch/health_evaluator.h"

#include "ops/health/watch/event_log.h"
#include "ops/health/watch/silence_log.h"
#include "ops/health/watch/webhook.h"
#include "ops/jobs/journal.h"
#include "ops/support/format.h"
#include "words/common.h"

#include <QDateTime>
#include <QDir>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t eventsShown = 100;
constexpr auto forecastEvery = 3s;
/// A watcher that starts or wakes this soon after the rule's time of day still runs it.
constexpr auto dailyGrace = 30min;

/// Also true after the clock was set back.
bool isDue(Timestamp last, Millis every, Timestamp now) {
    return std::chrono::abs(now - last) >= every;
}

/// The last time that the local clock showed `timeOfDay`.
Timestamp lastOccurrence(std::chrono::minutes timeOfDay, Timestamp now) {
    const QDate today = QDateTime::fromMSecsSinceEpoch(unixMillis(now)).date();
    const QTime time = QTime::fromMSecsSinceStartOfDay(static_cast<int>(Millis(timeOfDay).count()));
    const auto on = [&](QDate date) { return Timestamp(Millis(QDateTime(date, time).toMSecsSinceEpoch())); };
    return on(today) <= now ? on(today) : on(today.addDays(-1));
}

std::map<std::string, MemoryTrail> storedTrails(History& history, Timestamp now) {
    std::map<std::string, MemoryTrail> trails;
    // Each finer range replaces the end of the one before it.
    for (const Millis span : {Millis(MemoryTrail::length), Millis(12h), Millis(2h), Millis(10min)}) {
        for (const auto& [address, points] : history.read(now - span, now, now, 1100).points) {
            for (const HistoryPoint& point : points) {
                if (point.usedBytes) {
                    trails[address].add({point.time, *point.usedBytes});
                }
            }
        }
    }
    return trails;
}

} // namespace

FleetFiles FleetFiles::of(const FleetSpec& fleet) const {
    return {history, rules.isEmpty() ? rulesPath(fleet) : rules, journal.isEmpty() ? Journal::defaultPath() : journal};
}

HealthEvaluator::HealthEvaluator(FleetSpec fleet, FleetFiles files)
    : fleet_(std::move(fleet)), files_(std::move(files)) {}

HealthEvaluator::Round HealthEvaluator::evaluate(const Input& input) {
    const std::lock_guard lock(turn_);
    Round round;
    problems_.clear();
    const auto tolerate = [&](const auto& step) {
        try {
            step();
        } catch (const Error& error) {
            if (std::ranges::count(problems_, error.phrase()) == 0) {
                problems_.emplace_back(error.phrase());
            }
        }
    };
    tolerate([&] { readRules(); });
    tolerate([&] { openHistory(input.now); });
    tolerate([&] {
        if (!outbox_ && !state_.rules.webhook.empty()) {
            outbox_ = std::make_unique<Outbox>(fleet_.storageKey(),
                                               QFileInfo(files_.history).dir().filePath("outbox.sqlite"));
        }
    });
    tolerate([&] {
        if (state_.history) {
            LossLog log(*state_.history, fleet_.config.settings);
            log.note(input.looks, input.status);
            losses_ = log.standing();
        }
    });
    if (const auto& gap = input.status.news.otherFleetGap) {
        problems_.push_back(gap->phrase());
    }
    if (input.auditFailure && !state_.rules.database.url.empty()) {
        problems_.push_back(WORDING("sampleFailed", "the badges cannot be checked: %1")(*input.auditFailure));
    }
    tolerate([&] { observeService(input, round); });
    updateAlerts(input, round);
    tolerate([&] { applySilences(input, round); });
    if (state_.history) {
        tolerate([&] { state_.history->record(input.looks); });
        tolerate([&] { logEvents(input, round); });
        tolerate([&] { round.cleanup = claimCleanup(input); });
    }
    for (const Phrase& problem : problems_) {
        if (std::ranges::count(state_.problems, problem) == 0) {
            round.events.push_back({input.now, EventKind::Problem, Severity::Warning, problem});
        }
    }
    state_.problems = problems_;
    round.state = state_;
    return round;
}

void HealthEvaluator::settle(std::span<const std::int64_t> tickets) {
    const std::lock_guard lock(turn_);
    if (outbox_) {
        outbox_->remove(tickets);
    }
}

void HealthEvaluator::readRules() {
    rulesSound_ = false;
    state_.rules = loadRules(files_.rules);
    state_.rules.cleanup.requireTypesOf(fleet_.config.settings);
    rulesSound_ = true;
}

void HealthEvaluator::openHistory(Timestamp now) {
    if (!state_.history || (unopened_ && isDue(openedAt_, 1min, now))) {
        openedAt_ = now;
        try {
            auto history = std::make_shared<History>(fleet_, files_.history);
            trails_.merge(storedTrails(*history, now));
            for (const auto& [instance, kind] : EventLog(*history).standingAlerts()) {
                board_.inherit(instance, kind);
            }
            state_.history = std::move(history);
            unopened_.reset();
        } catch (const Error& error) {
            unopened_ = error.phrase();
            state_.history = state_.history ? state_.history : std::make_shared<History>(fleet_, QString());
        }
    }
    if (unopened_) {
        problems_.push_back(WORDING(
            "historyUnopened", "%1; until it can be, nothing is kept and the cleanup rule does not run")(*unopened_));
    }
    if (isDue(prunedAt_, 5min, now)) {
        prunedAt_ = now;
        state_.history->prune(now);
    }
}

void HealthEvaluator::updateAlerts(const Input& input, Round& round) {
    const auto addEvents = [&](const std::vector<WatchEvent>& events) {
        round.events.insert(round.events.end(), events.begin(), events.end());
    };
    for (const InstanceStatus& look : input.looks) {
        if (!look.usedBytes || !look.answers()) {
            state_.forecasts.erase(look.address);
            addEvents(board_.observe(look, {}, state_.rules.thresholds, losses_));
            continue;
        }
        MemoryTrail& trail = trails_[look.address];
        trail.add({look.time, *look.usedBytes});
        if (!state_.forecasts.contains(look.address) || isDue(forecastAt_[look.address], forecastEvery, look.time)) {
            forecastAt_[look.address] = look.time;
            state_.forecasts[look.address] = forecastFull(trail.readings(), look.maxBytes);
        }
        addEvents(board_.observe(look, state_.forecasts[look.address], state_.rules.thresholds, losses_));
    }
    std::set<std::string> members;
    for (const InstanceStatus& instance : input.status.withOtherFleet()) {
        members.insert(instance.address);
    }
    // While nothing answers, the members may be mere stand-ins for a topology that is not known.
    if (input.status.upCount() > 0 && !input.status.awaitsNews) {
        addEvents(board_.keepOnly(members, input.now, losses_));
        std::erase_if(state_.forecasts, [&](const auto& entry) { return !members.contains(entry.first); });
    }
}

void HealthEvaluator::observeService(const Input& input, Round& round) {
    if (!state_.history) {
        return;
    }
    if (input.audit) {
        state_.history->recordAudit(*input.audit);
    }
    state_.audit = state_.history->lastAudit();
    const std::shared_ptr<const WriterLook>& writers = input.status.news.writers;
    if (!writers) {
        service_ = {};
    } else if (std::exchange(lastWriters_, writers) != writers) {
        addUpCalls(*writers);
        TrafficLog log(*state_.history);
        log.note(*writers);
        service_ = {{}, log.read(input.now - 1min, input.now, input.now), log.lull(), {}, writers->retired};
        for (const Surge& surge : log.read(input.now - 5min, input.now, input.now).surges()) {
            lastSurge_ = std::max<std::optional<Timestamp>>(lastSurge_, surge.to);
        }
    }
    service_.time = input.now;
    service_.audit = state_.audit.summary;
    std::ranges::move(board_.observe(service_, fleet_.displayName(), state_.rules.thresholds),
                      std::back_inserter(round.events));
    round.troubled =
        lastSurge_ > input.now - 1min || std::ranges::any_of(state_.alerts, [&](const Alert& alert) {
            return alert.concern.fix && alert.concern.fix->kind == JobKind::Audit && alert.since > input.now - 10min;
        });
}

void HealthEvaluator::addUpCalls(const WriterLook& look) {
    countingSince_ = std::min(countingSince_, look.time);
    for (const Announcement& writer : look.writers) {
        // What a writer had counted before this watch began would be a spike.
        const Stats counted = writer.stats.value_or(Stats());
        const bool older = look.time - counted.age < countingSince_;
        auto& [seen, last] =
            lastCounted_.try_emplace(writer.host + writer.token, look.time, older ? counted : Stats()).first->second;
        seen = look.time;
        if (writer.stats) {
            state_.callsByHost.try_emplace(writer.host);
        }
        if (writer.stats && writer.stats->age > last.age) {
            state_.callsByHost[writer.host].add(*writer.stats).add(std::exchange(last, *writer.stats), -1);
        }
    }
    std::erase_if(lastCounted_, [&](const auto& writer) { return writer.second.first < look.time - 3h; });
}

void HealthEvaluator::applySilences(const Input& input, Round& round) {
    const std::vector<Alert> before = std::exchange(state_.alerts, board_.alerts());
    if (!state_.history) {
        return;
    }
    SilenceLog log(*state_.history);
    log.add(input.silences);
    for (const WatchEvent& event : round.events) {
        const auto alike = [&](const Alert& alert) { return alert.kind == event.alert; };
        if (event.kind == EventKind::Cleared && event.alert) {
            // One for all instances lasts while any of them has that alert.
            log.noteEnded(subjectOf(*event.alert), event.instance, event.time,
                          std::ranges::none_of(state_.alerts, alike));
        }
    }
    state_.silences = log.standing(input.now);
    for (Alert& alert : state_.alerts) {
        Concern& concern = alert.concern;
        concern.applySilences(subjectOf(alert.kind), state_.silences, input.now);
        const auto event = std::ranges::find_if(round.events, [&](const WatchEvent& one) {
            return one.alert == alert.kind && one.instance == concern.instance;
        });
        const bool wasSilenced = std::ranges::any_of(before, [&](const Alert& one) {
            return one.kind == alert.kind && one.concern.instance == concern.instance && one.concern.silence;
        });
        if (event != round.events.end()) {
            event->silenced = concern.silence.has_value();
        } else if (wasSilenced && !concern.silence) {
            round.events.push_back(
                {input.now, EventKind::Raised, concern.severity, concern.message, alert.kind, concern.instance});
        }
    }
    std::ranges::stable_partition(state_.alerts, [](const Alert& alert) { return !alert.concern.silence; });
}

void HealthEvaluator::logEvents(const Input& input, Round& round) {
    std::vector<WatchEvent> events = input.events;
    events.insert(events.end(), round.events.begin(), round.events.end());
    EventLog eventLog(*state_.history);
    if (const std::string& webhook = state_.rules.webhook; !webhook.empty()) {
        // If the file cannot say, twice is better than never.
        (void)attempt([&] {
            round.forWebhook = outbox_ ? outbox_->adopt(webhook, input.now - Webhook::patience) : round.forWebhook;
        });
        for (const WatchEvent& event : events) {
            const auto news = attempt(
                [&] { return event.kind != EventKind::Problem && !event.silenced && eventLog.isNews(event, webhook); });
            if (!news.ok() || news.value()) {
                const auto stored = attempt([&] {
                    return outbox_ ? outbox_->add(event, webhook) : Undelivered{0, event};
                });
                round.forWebhook.push_back(stored.ok() ? stored.value() : Undelivered{0, event});
            }
        }
    }
    if (outbox_) {
        outbox_->remove(input.settled);
    }
    for (const WatchEvent& event : events) {
        eventLog.log(event);
    }
    state_.recent = eventLog.events(eventsShown);
}

std::optional<JobSpec> HealthEvaluator::claimCleanup(const Input& input) {
    EventLog eventLog(*state_.history);
    if (input.unusedTurn) {
        refusedAt_ = input.now;
        eventLog.releaseCleanup(*input.unusedTurn);
    }
    const CleanupRule& rule = state_.rules.cleanup;
    if (!rule.enabled || !rulesSound_ || unopened_ || input.cleaning || !isDue(refusedAt_, 1min, input.now)) {
        return std::nullopt;
    }
    if (fleet_.config.readOnly) {
        throw Error(ErrorKind::ReadOnly,
                    WORDING("ruleReadOnly", "the cleanup rule does not run, because the fleet is read-only"));
    }
    const Timestamp cooled = input.now - rule.coolDown;
    const auto over = std::ranges::find_if(input.status.instances, [&](const InstanceStatus& instance) {
        return rule.watermark && instance.role == redis::Role::Primary && instance.store == StoreKind::Main &&
               instance.usedRatio() >= rule.watermark;
    });
    if (over != input.status.instances.end() && eventLog.claimCleanup(input.now, cooled)) {
        return rule.job("cleanup rule: " + over->address + " reached " +
                        formatPercent(over->usedRatio().value_or(0), 0) + " of its limit");
    }
    if (rule.timeOfDay) {
        const Timestamp due = lastOccurrence(*rule.timeOfDay, input.now);
        if (input.now - due <= dailyGrace && eventLog.claimCleanup(input.now, std::min(cooled, due - 1ms))) {
            return rule.job("cleanup rule: daily at " + formatTimeOfDay(*rule.timeOfDay));
        }
    }
    return std::nullopt;
}

} // namespace unread::ops

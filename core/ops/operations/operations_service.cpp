// The part of Operations that looks at the service: its traffic, and whether its badges are right.

#include "ops/health/history/traffic_log.h"
#include "ops/jobs/audit/audit.h"
#include "ops/jobs/contract/job_context.h"
#include "ops/operations/operations.h"

namespace unread::ops {

Traffic Operations::traffic(std::optional<Millis> since) const {
    requireInput(!since || (since >= std::chrono::seconds(10) && since <= History::trafficTiers.back().kept),
                 WORDING("badTrafficSpan", "the period must be from 10 seconds to 31 days"));
    const FleetFacts facts = readFleetFacts(fleet_->keyspace());
    if (!facts.heard() && !since) {
        throw facts.shards.at(0).failure.value_or(Error(ErrorKind::Unreachable, words::cancelled));
    }
    const WriterLook look{systemTime(), facts.writers()};
    const auto kept = attempt([&] {
        History history(fleet_->spec(), files_.history);
        TrafficLog log(history);
        if (facts.heard()) {
            log.note(look);
        }
        return since ? log.read(look.time - *since, look.time, look.time) : Traffic();
    });
    return since ? kept.value() : Traffic::sinceStart(look.writers, look.time);
}

void Operations::saveDatabase(const SavedDatabase& database) const {
    WatchRules changed = rules();
    changed.database = database;
    saveRules(changed);
}

JobSpec Operations::withTruth(JobSpec spec) const {
    if (spec.kind != JobKind::Audit) {
        return spec;
    }
    if (spec.truth.isDatabase() && !spec.truth.database) {
        const SavedDatabase saved = rules().database;
        spec.truth.database = saved.url.empty() ? std::nullopt : std::optional(saved.login(*fleet_));
    }
    spec.truth = spec.truth.stamped();
    return spec;
}

void Operations::keepAudit(const JobSpec& spec, const AuditReport* found, bool changed) const {
    if (spec.kind != JobKind::Audit) {
        return;
    }
    // What the operator asked for is done, so a history that cannot be written must not hide it.
    (void)attempt([&] {
        History history(fleet_->spec(), files_.history);
        if (changed && spec.selection.needsScan()) {
            history.recordRepair(systemTime());
        } else if (found != nullptr && spec.selection.everything() && !found->inconclusive) {
            history.recordAudit(found->summary);
        }
    });
}

AuditReport Operations::audit(const JobSpec& spec, JobControl& control) const {
    JobSpec complete = withTruth(spec);
    complete.selection = resolved(spec.selection, *fleet_);
    AuditReport report = ops::audit(*fleet_, complete, *openTruth(complete, fleet_->keyspace(), control), control);
    std::ranges::move(textsOf(checkFleet(*fleet_, Write::NewData).mismatches), std::back_inserter(report.warnings));
    keepAudit(spec, &report, false);
    return report;
}

std::optional<UserTruth> Operations::truthOf(const std::string& user, const std::stop_token& stop) const {
    const JobSpec spec = withTruth({.kind = JobKind::Audit});
    if (!spec.truth.database) {
        return std::nullopt;
    }
    JobControl control;
    const std::stop_callback interrupt(stop, [&] { control.interrupt(); });
    Keyspace& keyspace = fleet_->keyspace();
    const std::string bytes = openTruth(spec, keyspace, control)->gather({&user, 1})->read(Truth::Rows::partOf(user));
    std::map<std::string, TruthRows> rows;
    for (const auto& [name, type, id, time] : Truth::Rows::recordsIn(bytes)) {
        if (name == user) {
            rows[std::string(type)].push_back({std::string(id), time});
        }
    }
    for (const ListInfo& list : ListReader(keyspace).readUser(user).lists) {
        if (!list.id.type.empty()) {
            rows.try_emplace(list.id.type);
        }
    }
    std::vector<ListId> lists;
    std::ranges::for_each(rows, [&](const auto& entry) { lists.push_back({user, entry.first}); });
    const auto states = ListReader(keyspace).readStates(lists);
    UserTruth truth;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        UserTruth::List& list = truth.byType[lists[i].type];
        const TruthRows& own = rows[lists[i].type];
        list.counts = states[i].ok() ? judge(states[i].value(), own, momentOfAsking(keyspace.now()), keyspace).counts
                                     : WrongCount{AuditVerdict::Unsure, 0, std::ssize(own)};
        for (const TruthRow& row : own) {
            if (!row.time || row.time > keyspace.now() - fleet_->settings().retention) {
                list.ids.push_back(row.id);
            }
        }
    }
    return truth;
}

JobReport Operations::correct(const Correction& correction, const std::string& reason) const {
    std::ranges::for_each(correction.outcome.ids, validateId);
    (void)checkWriteByHand(*fleet_, correction.list, correction.kind != Correction::Kind::RetractExtra);
    JobControl control;
    JobReport report = run({{.kind = JobKind::Audit,
                             .selection = {.lists = {correction.list}},
                             .repair = true,
                             .reason = reason,
                             .truth = {.given = correction.outcome}}},
                           control);
    if (report.totals.changed == 0) {
        const Phrase why = !report.errors.empty()    ? report.errors.front()
                           : !report.remarks.empty() ? report.remarks.front().text
                                                     : WORDING("listChangedSinceLook", "it has changed since");
        throw Error(ErrorKind::Busy,
                    WORDING("notCorrected", "the list was not corrected, so explain it again: %1")(why));
    }
    return report;
}

} // namespace unread::ops

#include "ops/jobs/audit/audit.h"

#include "ops/fleet/status/status.h"
#include "ops/jobs/audit/sample.h"
#include "ops/jobs/audit/soundness.h"
#include "ops/jobs/audit/survey.h"
#include "ops/jobs/log/job_log.h"
#include "ops/jobs/plans/finder.h"
#include "ops/support/format.h"
#include "redis/parallel.h"

// An audit first holds a scan against the truth's rows, one part of the users at a time. It then reads the lists that
// are not plainly right again, in full, and judges them.
namespace unread::ops {
namespace {

using RowRecord = Truth::Rows::Record;

/// One list, with what the first look has found on both sides.
struct Comparison {
    ListId list{};
    std::string instance{};
    Soundness::Sides sides{};
    bool userOnBothSides = false;
    TruthRows rows{};
    std::optional<TruthRows> rowsBefore{}; ///< From just before `state` was read, where its count seemed right.
    std::optional<ListState> state{};
    Looks looks{};
    bool settled = false;
};

std::set<std::string> usersWhoDiffer(const std::string& rowBytes, const std::string& otherBytes) {
    using Row = std::array<std::string_view, 3>;
    const auto rowsOf = [](const std::string& bytes) {
        std::set<Row> rows;
        std::ranges::for_each(Truth::Rows::recordsIn(bytes), [&](const RowRecord& row) {
            rows.insert({row.user, row.type, row.text});
        });
        return rows;
    };
    std::vector<Row> differing;
    std::ranges::set_symmetric_difference(rowsOf(rowBytes), rowsOf(otherBytes), std::back_inserter(differing));
    std::set<std::string> users;
    std::ranges::for_each(differing, [&](const Row& row) { users.emplace(row.front()); });
    return users;
}

class Audit {
public:
    Audit(Fleet& fleet, const JobSpec& spec, Truth& truth, JobControl& control, const WrongListVisitor& visit)
        : fleet_(fleet), spec_(spec), truth_(truth), control_(control), visit_(visit) {}

    AuditReport run() {
        report_.summary.time = systemTime();
        chooseUsers();
        const Timestamp began = keyspace_.now();
        if (!users_.empty() || !sample_) {
            const auto rows = truth_.gather(users_);
            const auto survey = surveyLists(fleet_, spec_, users_, exported_, control_);
            std::ranges::for_each(survey->failures, std::bind_front(&Audit::noteFailure, this));
            moment_ = exported_ != nullptr ? momentOf(*exported_, *survey) : momentOfAsking(began);
            // A count that was taken at another moment may agree by chance, unless the rows have stayed the same.
            const auto later = exported_ == nullptr && survey->hasUntimed ? truth_.gather(users_) : nullptr;
            for (std::size_t part = 0; part < Truth::Rows::parts; ++part) {
                const std::string bytes = rows->read(part);
                changedUsers_ = later ? usersWhoDiffer(bytes, later->read(part)) : std::set<std::string>();
                comparePart(bytes, survey->lists.read(part));
            }
            judgeSuspects();
        }
        conclude();
        return std::move(report_);
    }

private:
    void chooseUsers() {
        const Selection& selection = spec_.selection;
        std::set<std::string> named(selection.users.begin(), selection.users.end());
        std::ranges::for_each(selection.lists, [&](const ListId& list) { named.insert(list.user); });
        users_.assign(named.begin(), named.end());
        if (spec_.sample && named.empty()) {
            users_ = sample_.emplace(fleet_, truth_, *spec_.sample, selection.instances).users();
        }
    }

    /// A file's time of change is later than its contents if the query took long, or if the file was copied.
    Moment momentOf(const ExportFacts& exported, const Survey& survey) {
        constexpr std::int64_t fewestToDistrust = 10;
        const Timestamp taken = exported.taken;
        if (spec_.truth.current || spec_.truth.given) {
            return {Moment::Knows::Present, taken, taken};
        }
        const bool live = survey.changedSinceExport > 0;
        // A few users' lists cannot show that the file is as new as it seems.
        const std::int64_t enough = users_.empty() ? fewestToDistrust : 1;
        const bool older = !spec_.truth.asOf && (live || survey.changedSinceNewestRow >= enough);
        const Timestamp horizon = older ? std::min(taken, exported.newest.value_or(taken)) : taken;
        const bool still = !live && !older && !mayHaveReadsSince(fleet_, taken);
        return {still ? Moment::Knows::Still : Moment::Knows::Past, live ? horizon - settlingTime : horizon, taken};
    }

    void comparePart(const std::string& rowBytes, const std::string& glanceBytes) {
        constexpr std::size_t mostSuspects = 10'000;
        // With a database, each lot of suspects has to wait for a second look.
        const std::size_t mostSuspectRows = exported_ != nullptr ? 20'000 : 200'000;
        const auto nameOf = [](const auto& record) { return std::pair(record.user, record.type); };
        std::vector<RowRecord> rows = Truth::Rows::recordsIn(rowBytes);
        auto glances = Spill<Glance>::recordsIn(glanceBytes);
        std::ranges::sort(rows, {}, [](const RowRecord& row) { return std::tie(row.user, row.type, row.text); });
        std::ranges::stable_sort(glances, {}, nameOf);
        auto row = rows.begin();
        auto glance = glances.begin();
        while (row != rows.end() || glance != glances.end()) {
            const bool rowIsNext = glance == glances.end() || (row != rows.end() && nameOf(*row) < nameOf(*glance));
            const auto name = rowIsNext ? nameOf(*row) : nameOf(*glance);
            const auto other = [&](const auto& record) { return nameOf(record) != name; };
            const std::span<const RowRecord> own(row, std::find_if(row, rows.end(), other));
            const auto nextGlance = std::find_if(glance, glances.end(), other);
            const bool hasBadge = nextGlance != glance;
            const bool userHasRows = !own.empty() || std::ranges::binary_search(rows, name.first, {}, &RowRecord::user);
            const bool userHasBadge =
                hasBadge || std::ranges::binary_search(glances, name.first, {}, &Spill<Glance>::Record::user);
            compare({.list = {std::string(name.first), std::string(name.second)},
                     .sides = {hasBadge, !own.empty(), userHasRows},
                     .userOnBothSides = userHasRows && userHasBadge},
                    own, hasBadge ? std::prev(nextGlance)->figures : Glance());
            row += std::ssize(own);
            glance = nextGlance;
        }
        requireGoingOn();
        if (suspects_.size() >= mostSuspects || suspectRows_ >= mostSuspectRows) {
            judgeSuspects();
        }
    }

    void compare(Comparison one, std::span<const RowRecord> rows, const Glance& glance) {
        const Selection& selection = spec_.selection;
        const auto allows = [](const auto& chosen, const auto& name) {
            return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
        };
        if ((!users_.empty() && !std::ranges::binary_search(users_, one.list.user)) ||
            !allows(selection.types, one.list.type) || !allows(selection.lists, one.list)) {
            return;
        }
        const auto home = attempt([&] { return homeOf(keyspace_, one.list).address(); });
        one.instance = home.ok() ? home.value() : "";
        if (!allows(selection.instances, one.instance)) {
            return;
        }
        report_.summary.users += std::exchange(lastUser_, one.list.user) != one.list.user ? 1 : 0;
        if (!spec_.truth.given && !changedUsers_.contains(one.list.user) && isPlainlyRight(rows, glance)) {
            if (const auto newest = std::ranges::max_element(rows, {}, &RowRecord::figures);
                glance.scheme == Scheme::Timed && newest != rows.end() && newest->figures) {
                soundness_.addTimes(glance.lastMessage - newest->figures.value_or(Timestamp()));
            }
            settle(one, AuditVerdict::Right);
            return;
        }
        for (const RowRecord& row : exported_ != nullptr ? rows : rows.first(0)) {
            one.rows.push_back({std::string(row.text), row.figures});
        }
        suspectRows_ += rows.size();
        suspects_.push_back(std::move(one));
    }

    /// Equal counts are not enough for a list that has changed: it may lack one message, and have got another since.
    [[nodiscard]] bool isPlainlyRight(std::span<const RowRecord> rows, const Glance& glance) const {
        const std::int64_t cap = keyspace_.settings().cap;
        const bool timed = glance.scheme == Scheme::Timed;
        std::int64_t wanted = 0;
        std::int64_t sum = 0;
        for (std::size_t i = 0; i < rows.size() && wanted < cap; ++i) {
            if (rows[i].figures.value_or(Timestamp::max()) > expired_ && (i == 0 || rows[i].text != rows[i - 1].text)) {
                ++wanted;
                sum += timed ? timedFingerprintOf(rows[i].text) : 0;
            }
        }
        return wanted == std::min(cap, glance.count) &&
               (wanted == cap || (timed ? sum == glance.fingerprintSum : glance.lastMessage <= moment_.horizon));
    }

    /// A database and Redis learn of a message at different moments, so there later looks must confirm a verdict.
    void judgeSuspects() {
        constexpr int mostLooks = 8;
        for (int look = 1; !suspects_.empty(); ++look) {
            askBeforeReading();
            readSuspects();
            Moment moment = exported_ != nullptr ? moment_ : momentOfAsking(keyspace_.now());
            if (exported_ == nullptr) {
                std::vector<TruthRows> asked = truth_.rowsOf(suspectNames());
                for (std::size_t i = 0; i < suspects_.size(); ++i) {
                    suspects_[i].rows = std::move(asked[i]);
                }
            }
            std::ranges::for_each(suspects_, std::bind_front(&Audit::compareTimes, this));
            moment.lead = lead_;
            std::ranges::for_each(suspects_, [&](Comparison& one) { judgeOne(one, moment, look == mostLooks); });
            std::erase_if(suspects_, [](const Comparison& one) { return one.settled; });
            if (!suspects_.empty()) {
                sleepUnlessStopped(settlingTime, control_.stopToken());
            }
        }
        suspectRows_ = 0;
        report_.summary.wrongUsers += std::ssize(std::exchange(wrongUsers_, {}));
    }

    [[nodiscard]] std::vector<ListId> suspectNames() const {
        std::vector<ListId> names;
        std::ranges::transform(suspects_, std::back_inserter(names), &Comparison::list);
        return names;
    }

    void askBeforeReading() {
        std::vector<Comparison*> seemRight;
        std::vector<ListId> names;
        for (Comparison& one : suspects_) {
            one.rowsBefore.reset();
            if (one.looks.onlyBadgeAgreed()) {
                seemRight.push_back(&one);
                names.push_back(one.list);
            }
        }
        std::vector<TruthRows> rows = names.empty() ? std::vector<TruthRows>() : truth_.rowsOf(names);
        for (std::size_t i = 0; i < seemRight.size(); ++i) {
            seemRight[i]->rowsBefore = std::move(rows[i]);
        }
    }

    void readSuspects() {
        std::map<std::pair<std::string_view, std::string_view>, Comparison*> byName;
        for (Comparison& one : suspects_) {
            byName[{one.list.user, one.list.type}] = &one;
            one.state.reset();
        }
        const auto read = [&](std::span<const ListId> batch) -> std::optional<Error> {
            auto states = ListReader(keyspace_).readStates(batch);
            if (allUnreachable(states)) {
                return states.front().error();
            }
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (states[i].ok()) {
                    byName.at({batch[i].user, batch[i].type})->state = std::move(states[i]).value();
                } else {
                    noteFailure(states[i].error());
                }
            }
            return std::nullopt;
        };
        eachBatchOfNames(keyspace_, control_, spec_.fullSpeed, suspectNames(), read,
                         [this](auto /*lists*/, const Error& error) { noteFailure(error); });
        requireGoingOn();
    }

    void compareTimes(const Comparison& one) {
        for (const Millis lead : one.state ? leadsOf(one.rows, *one.state) : std::vector<Millis>()) {
            soundness_.addTimes(lead);
            lead_ = lead <= settlingTime ? std::max(lead_, lead) : lead_;
        }
    }

    void judgeOne(Comparison& one, const Moment& moment, bool lastLook) {
        if (!one.state) {
            settle(one, AuditVerdict::Unsure);
            return;
        }
        const Judgement found = judge(*one.state, one.rows, moment, keyspace_, spec_.truth.given);
        const bool byChance =
            one.rowsBefore && mayAgreeByChance(found, *one.state, *one.rowsBefore, one.rows, keyspace_.settings());
        const bool untimed = one.state->info.scheme != Scheme::Timed;
        untimedTooLow_ = untimedTooLow_ || (untimed && found.counts.verdict == AuditVerdict::TooLow);
        if (exported_ == nullptr && (!one.looks.confirm(found, *one.state, std::move(one.rows), moment, keyspace_) ||
                                     found.counts.verdict == AuditVerdict::Unsure || byChance)) {
            if (lastLook) {
                settle(one, AuditVerdict::Unsure);
            }
            return;
        }
        untimedUnsure_ = untimedUnsure_ || (untimed && found.counts.verdict == AuditVerdict::Unsure);
        settle(one, found.counts.verdict);
        if (isWrong(found.counts.verdict)) {
            wrongUsers_.insert(one.list.user);
            report_.wrongLists->add({one.list.user, one.list.type, one.instance, found.counts});
            if (report_.examples.size() < AuditReport::mostExamples) {
                report_.examples.push_back({one.list, one.instance, found.counts});
            }
            if (visit_) {
                visit_(one.state->info, one.instance, moment, found);
            }
        }
    }

    void settle(Comparison& one, AuditVerdict verdict) {
        AuditSummary& summary = report_.summary;
        one.settled = true;
        summary.lists.add(verdict);
        summary.byType[one.list.type].add(verdict);
        summary.byInstance[one.instance].add(verdict);
        soundness_.add(one.list, one.sides, verdict);
        if (sample_) {
            sample_->add(one.list.user, one.userOnBothSides, verdict);
        }
    }

    void conclude() {
        AuditSummary& summary = report_.summary;
        const AuditFigures& lists = summary.lists;
        summary.wrongShare = static_cast<double>(lists.wrong()) /
                             static_cast<double>(std::max<std::int64_t>(1, lists.compared - lists.unsure));
        if (sample_) {
            sample_->estimate(summary);
        }
        // Whoever names a few users has looked at them, and all their badges may well be too high.
        constexpr std::size_t mostNamedOnTrust = 10;
        const bool trusted = !sample_ && !users_.empty() && users_.size() <= mostNamedOnTrust &&
                             (exported_ == nullptr || exported_->rows > 0 || spec_.truth.given);
        report_.objections = trusted ? std::vector<Phrase>() : soundness_.objections();
        report_.inconclusive = trusted ? std::nullopt : soundness_.flaw();
        if (!report_.errors.empty() && lists.unsure * 20 > lists.compared) {
            report_.inconclusive = report_.errors.front();
        }
        if (exported_ != nullptr && !spec_.truth.given) {
            report_.asOf = exported_->taken;
            report_.warnings = exported_->warnings;
            warnOfTheTimeSince(*exported_);
            if (untimedTooLow_ && mayBeOlderThanItSeems(*exported_)) {
                report_.objections.emplace_back(
                    WORDING("exportMayBeCopy", "A writer has run since the export's newest row. If the file is a later "
                                               "copy, a repair would bring back what users have read since. Say when "
                                               "it was taken (--as-of)."));
            }
        }
        if (lists.compared == 0 && !sample_ && !users_.empty()) {
            report_.warnings.emplace_back(WORDING("usersUnknown", "Neither side has anything unread for those users."));
        }
    }

    /// A copy has the time at which it was made, and a pipe has none.
    bool mayBeOlderThanItSeems(const ExportFacts& exported) {
        const bool piped = spec_.truth.stamp.empty();
        const Timestamp shown = exported.newest.value_or(piped ? expired_ : exported.taken) + settlingTime;
        return moment_.knows == Moment::Knows::Still && !spec_.truth.asOf && mayHaveReadsSince(fleet_, shown);
    }

    void warnOfTheTimeSince(const ExportFacts& exported) {
        if (untimedUnsure_) {
            report_.warnings.emplace_back(
                WORDING("untimedUnsure", "Only a timed list shows what has happened to it since an export. To settle "
                                         "the other unsure lists, audit against the database. Or stop the service, "
                                         "export again, and say that nothing has happened since (--as-of now)."));
        }
        for (const InstanceStatus& instance : readFleetStatus(fleet_).instances) {
            const auto figures = report_.summary.byInstance.find(instance.address);
            if (figures != report_.summary.byInstance.end() && figures->second.tooLow > 0 && instance.uptime &&
                keyspace_.now() - *instance.uptime - std::chrono::seconds(1) > exported.taken) {
                report_.warnings.push_back(
                    WORDING("restartedSinceExport",
                            "%1 has restarted since the export. If it lost data then, neither knows of the messages "
                            "and reads in between, so a newer export is safer.")(instance.address));
            }
        }
    }

    void noteFailure(const Error& error) {
        constexpr std::size_t mostErrors = 20;
        const std::lock_guard lock(mutex_);
        if (report_.errors.size() < mostErrors && std::ranges::count(report_.errors, error.phrase()) == 0) {
            report_.errors.push_back(error.phrase());
        }
    }

    void requireGoingOn() {
        if (!control_.proceed()) {
            throw Error(ErrorKind::Cancelled, WORDING("auditStopped", "the audit was stopped"));
        }
    }

    Fleet& fleet_;
    Keyspace& keyspace_ = fleet_.keyspace();
    const JobSpec& spec_;
    Truth& truth_;
    JobControl& control_;
    const WrongListVisitor& visit_;
    const ExportFacts* exported_ = truth_.exported();
    Timestamp expired_ = keyspace_.now() - keyspace_.settings().retention;
    std::vector<std::string> users_; ///< In order. Empty for all.
    std::optional<AuditSample> sample_;
    Moment moment_;
    std::set<std::string> changedUsers_; ///< Of one part: their rows changed during the first look.
    std::vector<Comparison> suspects_;
    std::size_t suspectRows_ = 0;
    std::string lastUser_;
    std::set<std::string> wrongUsers_; ///< Among the suspects, who are all of some parts.
    Millis lead_{0};
    bool untimedUnsure_ = false;
    bool untimedTooLow_ = false;
    Soundness soundness_{exported_};
    std::mutex mutex_;
    AuditReport report_;
};

} // namespace

AuditReport audit(Fleet& fleet, const JobSpec& spec, Truth& truth, JobControl& control, const WrongListVisitor& visit) {
    requireInput(spec.sample.value_or(1) >= 1 && spec.sample <= largestAuditSample,
                 words::outOfRange(WORDING("theSample", "the sample"), 1, formatCount(largestAuditSample)));
    return Audit(fleet, spec, truth, control, visit).run();
}

AuditReport auditSample(Fleet& fleet, const DatabaseSpec& database, std::int64_t users, const std::stop_token& stop) {
    JobControl control;
    const std::stop_callback interrupt(stop, [&] { control.interrupt(); });
    const JobSpec spec{.kind = JobKind::Audit, .truth = {.database = database}, .sample = users};
    return audit(fleet, spec, *openTruth(spec, fleet.keyspace(), control), control);
}

bool mayHaveReadsSince(Fleet& fleet, Timestamp time) {
    const auto hasWriter = [&](const ShardFacts& shard) {
        return shard.failure || !shard.writers.empty() || shard.lastWriterEnded > time + lifetimeSlack;
    };
    const auto lowersBadges = [&](const JobSummary& job) {
        return job.started + job.duration > time && (job.kind == "read" || job.kind == "replay");
    };
    const auto jobs = attempt([&] { return JobLog(fleet).read(); });
    return fleet.config().externalWriters() ||
           std::ranges::any_of(readFleetFacts(fleet.keyspace()).shards, hasWriter) || !jobs.ok() ||
           std::ranges::any_of(jobs.value(), lowersBadges);
}

} // namespace unread::ops

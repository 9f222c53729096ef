#include "core/fault_points/trial.h"

#include "fleetfile/fleet_file.h"
#include "ops/jobs/move/move.h"
#include "ops/support/paths.h"
#include "support/job_fixture.h"
#include "support/unreadctl.h"

#include <QDir>

namespace unread::test {
namespace {

using ops::JobKind;
using ops::JobState;

void expect(bool holds, const std::string& complaint) {
    if (!holds) {
        throw std::runtime_error(complaint);
    }
}

void expectSame(const std::string& when, const std::string& found, const std::string& wanted) {
    expect(found == wanted, when + " it is [" + found + "], not [" + wanted + "]");
}

bool mayWrite(std::string_view command) {
    constexpr std::array writers{"EVAL", "EVALSHA", "SET", "SETRANGE", "INCR", "UNLINK", "PEXPIRE", "PERSIST"};
    return std::ranges::count(writers, command) > 0;
}

/// The old fleet keeps the phase, and while the move is open a note of that among the announcements.
bool isMoveKey(std::string_view key) {
    return key == moveKey || key == announcementsKey;
}

FleetSpec specFor(const Scenario& scenario, const std::string& main, const std::string& counters) {
    FleetSpec spec = testSpec({main});
    Config& config = spec.config;
    config.settings.scheme = scenario.scheme;
    config.settings.types = {"trade"};
    config.settings.defaultRefresh = Millis(0);
    if (scenario.deployment == Deployment::External) {
        config.keys.emplace().patterns[traitsOf(scenario.scheme).holder] = "ids:<user>:<type>";
        if (traitsOf(scenario.scheme).counted) {
            config.keys->patterns[KeyKind::Counter] = "count:<user>:<type>";
        }
    } else if (scenario.deployment != Deployment::Ours) {
        config.counters = testSpec({counters}).config.servers;
        config.settings.scheme = scenario.scheme == Scheme::Set ? Scheme::SetCounter : scenario.scheme;
    }
    return spec;
}

} // namespace

std::string FaultPoint::text() const {
    return std::string(faultNames(fault)) + " " + std::to_string(number) + (inUndo ? " of the undo" : " of the job");
}

Trial::Trial()
    : mainProxy_(main_.port(), [this](auto name, auto) { return judge(main_, name); }),
      counterProxy_(counters_.port(), [this](auto name, auto) { return judge(counters_, name); }) {
    ops::writeFileAtomically(log_, "user,type,id\nidle,trade," + idOf(2) + "\nidle,trade," + idOf(3) + "\n");
}

void Trial::setUp(const Scenario& scenario) {
    scenario_ = &scenario;
    main_.call({"FLUSHALL"});
    counters_.call({"FLUSHALL"});
    journal_.reset();
    QDir(folder_.filePath("unread-console")).removeRecursively();
    QDir(ops::dataFolder() + "/published").removeRecursively(); // Or the last trial's move would be put back.
    journal_.emplace(folder_.filePath("unread-console/journal.sqlite"));
    spec_ = specFor(scenario, mainProxy_.url(), counterProxy_.url());
    const Config direct = specFor(scenario, main_.url(), counters_.url()).config;
    Config writing = direct;
    if (scenario.deployment == Deployment::BeforeCounterStore) {
        writing.counters.reset();
        writing.settings.scheme = scenario.scheme;
    }
    const JobKind kind = scenario.spec.kind;
    Store writer(writing, systemTime, Announce::No);
    audience_.emplace(writer, scenario.bigSets);
    service_.emplace(direct, systemTime, Announce::No);
    for (TestServer* server : {&main_, &counters_}) {
        for (const std::string& key :
             scenario.spec.repair ? server->call({"KEYS", "*"}).texts() : std::vector<std::string>()) {
            server->call({"PERSIST", key});
        }
    }
    if (scenario.movesTo) {
        setUpMove(direct, *scenario.movesTo);
    }
    if (kind == JobKind::EditKeys) {
        main_.call({"EVAL", "for i = 1, 1100 do redis.call('SADD', i <= 1000 and 'plain' or 'other', i) end", "0"});
    }
}

void Trial::setUpMove(const Config& old, Scheme target) {
    const Scenario fresh{.scheme = target};
    FleetSpec behindProxy = specFor(fresh, counterProxy_.url(), "");
    behindProxy.stated.settings.insert(Setting::Scheme);
    ops::writeFileAtomically(newFleet_, formatFleetFile(behindProxy));
    const auto to = std::make_shared<ops::Fleet>(specFor(fresh, counters_.url(), ""));
    other_.emplace(to->config(), systemTime, Announce::No);
    if (scenario_->spec.kind == JobKind::DropOld) {
        ops::Fleet from(FleetSpec{.config = old});
        ops::JobControl control;
        ops::runJob(from, {.kind = JobKind::Copy, .fullSpeed = true, .destination = to}, nullptr, control);
        ops::Move(from, *to).record().update([this](MoveState& state) {
            state.phase = MovePhase::Finished;
            state.from = {spec_.identity()};
        });
        service_.emplace(to->config(), systemTime, Announce::No);
        other_.emplace(old, systemTime, Announce::No);
    }
}

FaultProxy::Verdict Trial::judge(TestServer& server, std::string_view name) {
    const std::lock_guard lock(mutex_);
    ++commands_;
    writes_ += mayWrite(name) ? 1 : 0;
    if (armed_.fault == Fault::Full && writes_ == armed_.number && !struck_.exchange(true)) {
        server.call({"CONFIG", "SET", "maxmemory", "1"});
    }
    if ((armed_.fault != Fault::CutBefore && armed_.fault != Fault::CutAfter) || commands_ != armed_.number) {
        return FaultProxy::Verdict::Pass;
    }
    struck_ = true;
    // A job gets over most cuts by itself, so the users must not wait for its end.
    if (scenario_->spec.kind != JobKind::MoveCounters) {
        act();
    }
    return armed_.fault == Fault::CutBefore ? FaultProxy::Verdict::CutBefore : FaultProxy::Verdict::CutAfter;
}

bool Trial::performHere(const ops::JobSpec& spec) {
    ops::Fleet fleet(spec_);
    ops::JobControl control;
    ops::JobSpec whole = spec;
    whole.source = scenario_->movesTo ? newFleet_.toStdString() : spec.source;
    whole.log = log_;
    const auto report = attempt([&] { return ops::runJob(fleet, whole, &*journal_, control); });
    return report.ok() && report.value().state == JobState::Done && report.value().clean();
}

bool Trial::performUntilKilled(const ops::JobSpec& spec, std::int64_t point) {
    const QString file = folder_.filePath("fleet.toml");
    ops::writeFileAtomically(file, formatFleetFile(spec_));
    QStringList words{"--fleet", file};
    words +=
        spec.undoes ? QStringList{"undo", QString::number(*spec.undoes), "--apply"} : scenario_->command.split(' ');
    words += spec.kind == JobKind::Replay         ? QStringList{log_}
             : scenario_->movesTo && !spec.undoes ? QStringList{newFleet_}
                                                  : QStringList();
    const CliResult result = Unreadctl(words, {"XDG_DATA_HOME=" + folder_.path(), "LD_PRELOAD=" UNREAD_KILL_SWITCH,
                                               "UNREAD_KILL_AT=" + QString::number(point)})
                                 .finish();
    expect(result.status <= 0, "the command failed: " + result.err);
    struck_ = result.status != 0;
    return !struck_;
}

Trial::Ending Trial::perform(const ops::JobSpec& spec, const FaultPoint& point) {
    const std::size_t jobsBefore = journal_->jobs(spec_).size();
    {
        const std::lock_guard lock(mutex_);
        armed_ = point;
        commands_ = writes_ = 0;
    }
    Ending ending{point.fault == Fault::Kill ? performUntilKilled(spec, point.number) : performHere(spec)};
    const std::lock_guard lock(mutex_);
    armed_ = {};
    main_.call({"CONFIG", "SET", "maxmemory", "0"});
    counters_.call({"CONFIG", "SET", "maxmemory", "0"});
    if (const auto jobs = journal_->jobs(spec_); jobs.size() > jobsBefore) {
        ending.report = jobs.front();
        expect(!ending.success || jobs.front().state == JobState::Done, "it succeeded, but is not done in the journal");
    }
    return ending;
}

ops::JobReport Trial::resume(const ops::JobReport& stopped) {
    ops::Fleet fleet(spec_);
    ops::JobControl control;
    ops::JobReport report = ops::resumeJob(fleet, stopped.id.value_or(0), *journal_, control);
    expect(report.state == JobState::Done, "the resumed job is " + troubleOf(report));
    return report;
}

void Trial::act() {
    const auto record = scenario_->spec.kind == JobKind::Copy
                            ? ownRecord(other_->keyspace(), readFleetFacts(other_->keyspace()))
                            : std::nullopt;
    audience_->alsoWriteTo(record && record->move->phase == MovePhase::Copying ? &*other_ : nullptr);
    audience_->act(*service_);
}

void Trial::letUsersAct() {
    act();
    audience_->verify(*service_);
}

std::string Trial::state() {
    if (scenario_->spec.kind == JobKind::EditKeys) {
        return std::to_string(main_.integer({"SCARD", "plain"})) + " members";
    }
    const bool counterHere = main_.integer({"EXISTS", "ur:{idle}:c:trade"}) == 1;
    if (scenario_->spec.kind == JobKind::MoveCounters) {
        return counterHere ? "counter in the main store" : "no counter in the main store";
    }
    return audience_->idleLists(scenario_->movesTo ? *other_ : *service_);
}

void Trial::verifyTidy(bool undone) {
    for (const std::string& key : main_.call({"KEYS", "ur:*"}).texts()) {
        const bool choice = key == defaultSchemeKey || key.ends_with("}:pin");
        expect(choice ? !undone : key == jobLogKey || key.starts_with("ur:{") || (scenario_->movesTo && isMoveKey(key)),
               "the key " + key + " was left behind");
    }
}

Baseline Trial::rehearse(const Scenario& scenario) {
    setUp(scenario);
    Baseline baseline{state()};
    const Ending done = perform(scenario.spec);
    expect(done.success && done.report->totals.changed > 0, "the job does nothing, or fails");
    baseline.after = state();
    baseline.commands[0] = commands_;
    baseline.writes[0] = writes_;
    if (traitsOf(scenario.spec).undoable()) {
        expect(perform(undoing(*done.report)).success, "the undo fails");
        baseline.commands[1] = commands_;
        baseline.writes[1] = writes_;
    }
    return baseline;
}

bool Trial::run(const Scenario& scenario, const Baseline& baseline, const FaultPoint& point) {
    for (const Recovery recovery : {Recovery::Resume, Recovery::StartOver}) {
        struck_ = false;
        setUp(scenario);
        if (!runOnce(baseline, point, recovery)) {
            break;
        }
    }
    return struck_;
}

bool Trial::runOnce(const Baseline& baseline, const FaultPoint& point, Recovery recovery) {
    const ops::JobSpec& spec = scenario_->spec;
    Ending job = perform(spec, point.inUndo ? FaultPoint() : point);
    // While counters are on their way to a counter store, the service is paused.
    const bool paused = spec.kind == JobKind::MoveCounters;
    if (job.success) {
        expectSame("after a job that succeeded", state(), baseline.after);
    }
    const bool resumable = job.report && job.report->canResume();
    if (!job.success &&
        (resumable ? recovery == Recovery::Resume || paused : !job.report || !traitsOf(spec).undoable())) {
        if (!paused) {
            act();
        }
        job = resumable ? Ending{true, resume(*job.report)} : perform(spec);
        expect(job.success, "the job fails again");
        expectSame("after the job was finished", state(), baseline.after);
    }
    if (spec.kind == JobKind::MarkRead) {
        audience_->noteRead("idle");
    } else if (spec.kind == JobKind::Replay) {
        audience_->noteMessages("idle", 1);
    }
    if (job.success) {
        verifyTidy(false);
    }
    audience_->verify(*service_);
    if (spec.kind == JobKind::Copy) {
        audience_->verify(*other_);
    }
    if (!traitsOf(spec).undoable()) {
        return false;
    }
    if (point.inUndo) {
        return undo(*job.report, baseline, point, recovery);
    }
    letUsersAct();
    undo(*job.report, baseline, {}, recovery);
    return resumable && !paused;
}

bool Trial::undo(const ops::JobReport& done, const Baseline& baseline, const FaultPoint& point, Recovery recovery) {
    const Ending first = perform(undoing(done), point);
    const bool resumable = first.report && first.report->canResume();
    if (!first.success) {
        expect(point.fault != Fault::None, "the undo is " + (first.report ? troubleOf(*first.report) : "refused"));
        letUsersAct();
        if (resumable && recovery == Recovery::Resume) {
            resume(*first.report);
        } else if (!first.report || first.report->state != JobState::Done) {
            expect(perform(undoing(done)).success, "the undo fails again");
        }
    }
    audience_->verify(*service_);
    expectSame("after the undo", state(), baseline.before);
    verifyTidy(true);
    letUsersAct();
    return resumable;
}

} // namespace unread::test

#include "conductor.h"

#include <thread>

namespace unread::test {
namespace {

QString nameOf(Scheme scheme) {
    return QString::fromUtf8(schemeNames(scheme).data(), std::ssize(schemeNames(scheme)));
}

/// A paced job on servers that writers keep busy, on a machine that has other work, can take many minutes.
CliResult endOf(Unreadctl& process) {
    process.waitForFinished(static_cast<int>(Millis(std::chrono::minutes(20)).count()));
    return process.finish();
}

} // namespace

Conductor::Conductor(unsigned seed, Millis rest, Tally& tally)
    : random_(seed), tally_(tally), sites_(seed - 1), site_(nextSite(anyScheme())), users_(8, seed, tally) {
    using enum ClientKind;
    for (const ClientKind kind : {Cpp, Cpp, Cpp, Python, Asyncio, Jedis, Lettuce}) {
        writers_.emplace_back(kind, users_, static_cast<unsigned>(random_()), tally);
    }
    conditions_ = {.opening = "open " + site_->file().toStdString(), .rest = rest};
    tellWriters();
}

std::unique_ptr<Site> Conductor::nextSite(Scheme scheme) {
    using enum redis::Mode;
    const redis::Mode mode = std::array{Sentinel, Sharded, Sentinel, Cluster}.at(sites_++ % 4);
    qInfo("a new fleet: %s, %s", std::string(redis::modeNames(mode)).c_str(), qPrintable(nameOf(scheme)));
    return std::make_unique<Site>(mode, scheme);
}

void Conductor::runStage() {
    std::array faults{Fault::None, Fault::None, Fault::Full, Fault::Failover};
    std::ranges::shuffle(faults, random_);
    for (const Fault fault : faults) {
        runJob(fault);
    }
    move();
}

void Conductor::finish() {
    std::ranges::for_each(writers_, &CheckedWriter::finish);
}

void Conductor::runJob(Fault fault) {
    const QString forgetful = QString(" --type ") + Conditions::forgetfulType;
    const QString migrate = "migrate --to " + nameOf(anyScheme());
    QString someUsers;
    for (const UserGroup& group : users_.groups()) {
        for (int i = 0; i < 20; ++i) {
            someUsers += " --user " + QString::fromStdString(group.userName(random_() % UserGroup::users));
        }
    }
    const std::array<QString, 7> jobs{migrate + " --all",
                                      migrate + " --all",
                                      migrate + " --type trade",
                                      migrate + someUsers,
                                      migrate + forgetful + " --forget-ids",
                                      "clear" + forgetful,
                                      "cleanup" + forgetful};
    const QString& job = jobs.at(random_() % jobs.size());
    conditions_.forgetting = job.contains(forgetful) ? Conditions::Forgetting::OneType : Conditions::Forgetting::None;
    tellWriters();

    const int before = newestJob()["job"].toInt();
    const bool undoes = chance(50);
    const bool faultInUndo = undoes && chance(50);
    startUnderFault(command(job + " --apply" + anyPace()), *site_, faultInUndo ? Fault::None : fault);
    // A job that was killed is sometimes undone as it stands.
    const int started = undoes && chance(50) ? newestJob()["job"].toInt() : complete(before).value_or(before);
    tally_.add(Counted::Jobs, started > before ? 1 : 0);
    if (undoes) {
        startUnderFault(command(started > before ? "undo --apply " + QString::number(started) + anyPace() : "jobs"),
                        *site_, faultInUndo ? fault : Fault::None);
        tally_.add(Counted::Undos, complete(started) ? 1 : 0);
        // If the undo was killed before it began, the job may still hold its lease.
        complete(before);
    }
    site_->awaitEndOfLease();
    conditions_.forgetting = Conditions::Forgetting::None;
    tellWriters();
}

void Conductor::move() {
    const Scheme target = anyScheme();
    destination_ = nextSite(target);
    // A move carries the ids of sets, and of lists in its own scheme. Of other lists it carries the count alone, and
    // the two sides then take repeats and retractions differently.
    const bool carriesIds = chance(50);
    const Scheme source = chance(50) && target != Scheme::Set ? target : Scheme::SetCounter;
    if (carriesIds) {
        conditions_.forgetting = Conditions::Forgetting::All;
        tellWriters();
        insist(command("migrate --all --forget-ids --apply --full-speed --to " + nameOf(source)));
        conditions_.forgetting = Conditions::Forgetting::None;
    }
    // Only a timed list lowers its count for an id that it has forgotten.
    conditions_.retracts = carriesIds && target != Scheme::Bloom && (target != Scheme::Timed || source == target);
    conditions_.opening = "moving " + site_->file().toStdString() + " " + destination_->file().toStdString();
    tellWriters();

    const auto compare = [&] { this->compare(carriesIds); };
    const std::array faults{Fault::None, Fault::Full, Fault::Failover};
    Site& faulty = chance(50) ? *site_ : *destination_;
    const Fault fault = faults.at(random_() % faults.size());
    startUnderFault(step("copy --apply" + anyPace()), faulty, fault);
    insist(step("copy --apply --full-speed"));
    if (fault == Fault::Failover && &faulty == site_.get()) {
        // A repair would bring back writes that the models have seen lost, so they start afresh from equal fleets.
        ++conditions_.resets;
        tellWriters();
        conditions_.paused = true;
        tellWriters();
        insist(step("compare --repair --keep old --full-speed"));
        conditions_.paused = false;
        tellWriters();
    }
    compare();
    conditions_.forgetting = carriesIds ? Conditions::Forgetting::None : Conditions::Forgetting::All;
    // The sides of such a move take repeats differently, so a user must not pass between writers in different phases.
    conditions_.handsOver = carriesIds;
    tellWriters();
    insist(step("switch --apply"), compare);
    conditions_.handsOver = true;
    if (carriesIds && chance(50)) {
        insist(step("back --apply"));
        compare();
        insist(step("switch --apply"), compare);
    }
    insist(step(chance(50) ? "finish --apply" : "finish --apply --drop-old --full-speed"));

    conditions_ = {.opening = "open " + destination_->file().toStdString(),
                   .resets = conditions_.resets,
                   .rest = conditions_.rest};
    tellWriters();
    site_ = std::move(destination_);
    tally_.add(Counted::Moves);
}

void Conductor::compare(bool carriesIds) {
    const QStringList repair = step("compare --repair --full-speed");
    insist(repair);
    if (carriesIds) {
        return;
    }
    // A message that is between its two writes while a count is copied without its ids is counted twice on the new
    // side, and a repair is such a copy. So a last compare, with no message under way, counts and mends those lists.
    conditions_.paused = true;
    tellWriters();
    tally_.add(Counted::WrongAfterRepair, insist(repair)["repaired"].toInt());
    conditions_.paused = false;
    tellWriters();
}

void Conductor::startUnderFault(const QStringList& arguments, Site& site, Fault fault) {
    conditions_.full = fault == Fault::Full;
    const bool failsOver = fault == Fault::Failover && site.canFailOver();
    const QStringList killSwitch{"LD_PRELOAD=" UNREAD_KILL_SWITCH,
                                 "UNREAD_KILL_AT=" + QString::number(3 + random_() % 24)};
    const bool kills = chance(70);
    const Millis delay(random_() % (arguments.contains("--all") ? 3000 : 600));
    const bool lags = chance(70);
    const std::size_t shard = random_();
    // At 100% the server is full one moment and not the next.
    const double share = chance(50) ? 1 : 0.7;

    tellWriters();
    Unreadctl process(arguments, kills ? killSwitch : QStringList());
    if (conditions_.full) {
        std::this_thread::sleep_for(delay / 4);
        site.limitMemory(share, shard);
        tellWriters();
        tally_.add(Counted::Fillings);
    } else if (failsOver) {
        std::this_thread::sleep_for(delay);
        conditions_.failingOver = true;
        tellWriters();
        site.failOver(lags ? [this] { tellWriters(); } : std::function<void()>());
        tellWriters();
        conditions_.failingOver = false;
        tellWriters();
        tally_.add(Counted::Failovers);
    }
    const CliResult result = endOf(process);
    if (conditions_.full) {
        site.limitMemory(0, shard);
        // Calls that were refused a moment ago are still being answered.
        tellWriters();
    }
    conditions_.full = false;
    tally_.add(Counted::Kills, result.status == -1 ? 1 : 0);
    const bool explained =
        result.status == 0 || (result.status == -1 && kills) || (result.status == 1 && fault != Fault::None);
    logStep(arguments, (result.status == -1 ? "killed" : "exit " + std::to_string(result.status)) +
                           (fault == Fault::Full ? ", with a full server"
                            : failsOver ? (lags ? ", with a failover to a replica that is behind" : ", with a failover")
                                        : ""));
    if (!explained) {
        throw std::runtime_error(arguments.join(' ').toStdString() + ": " + result.err + result.out.substr(0, 2000));
    }
}

QJsonValue Conductor::newestJob() {
    return runCli(command("jobs --limit 1")).json()["jobs"][0];
}

std::optional<int> Conductor::complete(int before) {
    const QJsonValue job = newestJob();
    if (job["job"].toInt() <= before) {
        return std::nullopt;
    }
    if (job["state"] == "interrupted" || job["state"] == "incomplete") {
        insist(command("resume " + QString::number(job["job"].toInt())));
        tally_.add(Counted::Resumes);
    }
    return job["job"].toInt();
}

QJsonValue Conductor::insist(const QStringList& arguments, const std::function<void()>& between) {
    constexpr int mostTries = 20;
    for (int tries = 1;; ++tries) {
        Unreadctl process(arguments);
        const CliResult result = endOf(process);
        logStep(arguments, result.status == 0 ? "done" : result.err + result.out.substr(0, 300));
        tellWriters();
        if (result.status == 0) {
            return result.json();
        }
        if (result.status != 1 || tries == mostTries) {
            throw std::runtime_error(arguments.join(' ').toStdString() + ": " + result.err +
                                     result.out.substr(0, 2000));
        }
        std::this_thread::sleep_for(std::chrono::seconds(1));
        if (between) {
            between();
        }
    }
}

void Conductor::logStep(const QStringList& arguments, const std::string& outcome) const {
    qInfo("%.1f s, %ld checked: %s: %s", std::chrono::duration<double>(SteadyClock::now() - start_).count(),
          tally_[Counted::Checked], qPrintable(arguments.mid(3).join(' ').section(" --to /", 0, 0).left(70)),
          outcome.c_str());
}

QStringList Conductor::command(const QString& words) const {
    return QStringList{"--json", "--fleet", site_->file()} + words.split(' ');
}

QStringList Conductor::step(const QString& words) const {
    return command("move " + words) + QStringList{"--to", destination_->file()};
}

void Conductor::tellWriters() {
    users_.tell(conditions_);
    while (std::ranges::count_if(writers_, &CheckedWriter::hasFollowed) < std::ssize(writers_) ||
           !users_.allFollowed()) {
        std::this_thread::sleep_for(Millis(5));
    }
}

} // namespace unread::test

#include "move_trial.h"

#include "support/suite.h"

#include <csignal>
#include <thread>

namespace unread::test {
namespace {

struct PlannedStep {
    QString words;
    std::optional<MoveGap> gapBefore{};
};

/// The shortest way through a move that passes that gap.
std::vector<PlannedStep> stepsThrough(MoveGap gap) {
    using enum MoveGap;
    std::vector<PlannedStep> steps{{"copy --apply --full-speed", Copy}, {"compare --repair --full-speed", Compare}};
    if (gap == BackToIdle) {
        steps.insert(steps.end(), {{"back --apply", BackToIdle}, {"copy --apply --full-speed"}});
    }
    steps.push_back({"switch --apply", Switch});
    if (gap == Back || gap == SecondSwitch) {
        steps.insert(steps.end(), {{"back --apply", Back}, {"switch --apply", SecondSwitch}});
    }
    steps.insert(steps.end(), {{"finish --apply", Finish}, {"finish --apply --drop-old --full-speed", Drop}});
    return steps;
}

ClientKind anyClient(MoveKind kind, std::mt19937& random) {
    // The drivers in Java have no plain sets of their own.
    return clientKindNames.parse(clientKindNames.words.at(random() % (kind == MoveKind::OwnCode ? 3 : 5)));
}

void openOrThrow(ClientDriver& writer, const std::string& request) {
    if (const std::string answer = writer.ask(request); answer != "ok") {
        throw std::runtime_error("a writer does not start: " + answer);
    }
}

} // namespace

MoveTrial::MoveTrial(const MoveScenario& scenario)
    : scenario_(scenario), random_(scenario.seed), site_(scenario, random_), traffic_(random_, site_.carriesIds()) {}

MoveTrial::Result MoveTrial::run() {
    try {
        walk();
    } catch (const std::exception& error) {
        throw std::runtime_error(scenario_.name() + ": " + error.what() + "\n" + story_);
    }
    return result_;
}

void MoveTrial::walk() {
    const ClientKind steady = anyClient(scenario_.kind, random_);
    story_ += "a writer in " + std::string(clientKindNames(steady)) + "\n";
    steady_ = std::make_unique<ClientProcess>(steady);
    openOrThrow(*steady_, site_.request(false));
    startWriter();
    traffic_.addUsers(*steady_, 40);

    const std::vector<PlannedStep> steps = stepsThrough(scenario_.gap);
    const auto struckAt = std::ranges::find(steps, scenario_.gap, &PlannedStep::gapBefore) - steps.begin();
    const auto behindFrom = static_cast<std::ptrdiff_t>(random_() % static_cast<std::size_t>(struckAt + 1));
    for (std::ptrdiff_t i = 0; i < std::ssize(steps); ++i) {
        if (i == behindFrom) {
            site_.fallBehind();
        }
        (void)traffic_.takeTouched();
        makeTraffic();
        if (i == struckAt) {
            strike();
        }
        const PlannedStep& step = steps[static_cast<std::size_t>(i)];
        if (take(step.words)) {
            verifyBadges();
        } else if (step.gapBefore == MoveGap::BackToIdle) {
            ++i; // The move is still copying, and has its copy.
        }
        if (paused_ && step.words.startsWith("finish")) {
            resumeWriter();
            verifyBadges();
        }
    }
    startWriter(); // One that starts now must find the phase too.
    makeTraffic();
    verifyBadges();
    verifyLossIsReported();
}

void MoveTrial::startWriter() {
    if (victim_) {
        victim_->ask("close");
    }
    const ClientKind kind = anyClient(scenario_.kind, random_);
    story_ += "a second writer in " + std::string(clientKindNames(kind)) + "\n";
    victim_ = std::make_unique<ClientProcess>(kind);
    openOrThrow(*victim_, site_.request(scenario_.fault == MoveFault::WriterCutOff ||
                                        scenario_.fault == MoveFault::WriterKilled));
}

void MoveTrial::makeTraffic() {
    traffic_.addUsers(*steady_, 8);
    for (int turn = 0; turn < 3; ++turn) {
        traffic_.send(*steady_, 12);
        if (victim_ && !paused_) {
            traffic_.send(*victim_, 12);
            traffic_.race(*steady_, *victim_);
        }
    }
    traffic_.redeliver(*steady_);
}

void MoveTrial::strike() {
    story_ += "the fault\n";
    (void)command({"status"}); // As a watcher would have.
    site_.strike();
    switch (scenario_.fault) {
    case MoveFault::HungShard:
        outage_ = true;
        traffic_.send(*steady_, 4);
        traffic_.send(*victim_, 4);
        return;
    case MoveFault::WriterCutOff:
    case MoveFault::WriterKilled:
        site_.cutOff(scenario_.side, true);
        traffic_.send(*victim_, 20);
        outage_ = scenario_.fault == MoveFault::WriterCutOff;
        if (!outage_) {
            victim_.reset();
            site_.heal();
        }
        traffic_.redeliver(*steady_);
        return;
    case MoveFault::WriterPaused:
        paused_ = true;
        if (scenario_.side == Side::Old) {
            victim_->signal(SIGSTOP);
        }
        victim_->send(traffic_.beginBatch(20));
        std::this_thread::sleep_for(std::chrono::microseconds(random_() % 2000));
        victim_->signal(SIGSTOP);
        break;
    default:
        startWriter(); // It must not take a lost or an older phase for the present one.
    }
    makeTraffic();
    const std::set<std::string> touched = traffic_.takeTouched();
    for (const std::string& user : scenario_.losesData() ? traffic_.users() : std::vector<std::string>()) {
        const bool onOld = site_.isOnFailing(Side::Old, user);
        const bool onNew = site_.isOnFailing(Side::New, user);
        // Before the copy only the old fleet has a list, and after the finish only the new one gets its writes.
        if ((onOld && (onNew || scenario_.gap == MoveGap::Copy)) ||
            (onNew && scenario_.gap == MoveGap::Drop && touched.contains(user))) {
            mayBeLost_.insert(user);
        }
    }
}

void MoveTrial::recover() {
    if (std::exchange(outage_, false)) {
        story_ += "the outage ends\n";
        site_.heal();
        traffic_.redeliver(*steady_);
    }
}

void MoveTrial::resumeWriter() {
    story_ += "the second writer goes on\n";
    paused_ = false;
    victim_->signal(SIGCONT);
    traffic_.finishBatch(victim_->receive());
    traffic_.redeliver(*steady_);
}

bool MoveTrial::take(const QString& step) {
    constexpr int mostTries = 4;
    for (int tries = 1; tries <= mostTries; ++tries) {
        const CliResult result = move(step);
        const bool hadOutage = outage_;
        recover();
        if (result.status == 0) {
            return true;
        }
        ++result_.refusals;
        const auto says = [&](std::string_view words) { return holdsText(result.err, words); };
        if (result.status != 1) {
            break;
        }
        if (says("Go forward")) {
            return false;
        }
        if (says("move compare --repair") || says("--keep")) {
            if (!repair() && !step.startsWith("switch") && !step.startsWith("finish")) {
                return false;
            }
        } else if (!hadOutage || !(says("restore its connection") || says("127.0.0.1:"))) {
            break;
        }
    }
    throw std::runtime_error("no remedy leads past " + step.toStdString());
}

bool MoveTrial::repair() {
    CliResult result = move("compare --repair --full-speed");
    if (holdsText(result.err, "needs your choice")) {
        // As that message advises. The operator knows what has happened to the server that it names.
        result = move(QString("compare --repair --full-speed --keep ") +
                      (scenario_.goesBackInTime() ? "unharmed" : "higher"));
    }
    if (result.status != 0 && !holdsText(result.err, "Go forward")) {
        throw std::runtime_error("the repair fails");
    }
    return result.status == 0;
}

void MoveTrial::verifyBadges() {
    for (ClientProcess* writer : {steady_.get(), paused_ ? nullptr : victim_.get()}) {
        const auto wrong = writer != nullptr ? traffic_.wrongBadges(*writer) : std::map<std::string, std::string>();
        for (const auto& [user, badge] : wrong) {
            if (!mayBeLost_.contains(user)) {
                throw std::runtime_error(std::to_string(wrong.size()) + " badges are wrong; " + user + " has " + badge);
            }
        }
        result_.listsLost = std::max(result_.listsLost, wrong.size());
    }
}

void MoveTrial::verifyLossIsReported() {
    if (result_.listsLost == 0 || move("status").json()["evidence"]["lost"].isString()) {
        return;
    }
    // What was lost before the move began is the copy's to report.
    if (scenario_.gap != MoveGap::Copy || !warnedOfLoss_) {
        throw std::runtime_error("lists are lost, and nothing says so");
    }
}

CliResult MoveTrial::command(const QStringList& words) {
    Unreadctl process(QStringList{"--json", "--fleet", site_.file(Side::Old)} + words,
                      {"XDG_DATA_HOME=" + home_.path()});
    process.waitForFinished(static_cast<int>(Millis(std::chrono::minutes(4)).count()));
    CliResult result = process.finish();
    warnedOfLoss_ = warnedOfLoss_ || holdsText(result.out + result.err, "copy cannot bring back");
    story_ += words.join(' ').section(" --to", 0, 0).toStdString() + ": exit " + std::to_string(result.status) + "\n" +
              result.err.substr(0, 1000);
    return result;
}

CliResult MoveTrial::move(const QString& step) {
    return command(QStringList{"move"} + step.split(' ') + QStringList{"--to", site_.file(Side::New)});
}

} // namespace unread::test

#include "ui/session/census_runner.h"

#include "ops/fleet/low_priority.h"
#include "platform/system.h"
#include "ui/session/session.h"

namespace unread::ui {
namespace {

using namespace std::chrono_literals;

/// Enough for margins of a few percent, and found in well under a second.
constexpr std::int64_t sampledLists = 5000;
/// A census of up to this many lists is taken again without being asked for.
constexpr std::int64_t mostListsToRenew = 100'000;
constexpr Millis renewAfter = 1min;
/// Whatever starts a scan also changes the page. The window draws that before the scan's threads take the cores.
constexpr Millis timeToDraw = 80ms;

} // namespace

CensusRunner::CensusRunner(Session& session) : session_(session) {
    platform::returnBigBlocksWhenFreed(); // Sorting a census takes such blocks.
    connect(&session, &Session::dataChanged, this, [this] {
        outdated_ = session_.census() != nullptr;
        changedMeanwhile_ = true;
        Q_EMIT changed();
    });
    connect(&session.poller(), &ops::StatusPoller::changed, this, [this] {
        if (awaitingStatus_) {
            proceedToScan();
        }
    });
}

CensusRunner::~CensusRunner() {
    stop_.request_stop();
}

void CensusRunner::ensure() {
    const auto& census = session_.census();
    if (busy()) {
        return;
    }
    if (!census || (phase_ == Phase::Asking && census->sampled && outdated_)) {
        start(Phase::Sampling);
    } else if (!census->sampled && !census->cancelled && (outdated_ || systemTime() - census->takenAt > renewAfter) &&
               census->lists.value <= (harmOfScan() ? sampledLists : mostListsToRenew)) {
        start(Phase::Scanning);
    }
}

void CensusRunner::scan() {
    if (busy()) {
        return;
    }
    if (session_.census() && (phase_ != Phase::Asking || !session_.census()->sampled)) {
        proceedToScan();
    } else {
        start(Phase::Sampling);
    }
}

void CensusRunner::scanAnyway() {
    start(Phase::Scanning);
}

void CensusRunner::cancel() {
    awaitingStatus_ = false;
    stop_.request_stop();
    if (!task_.running()) {
        enter(Phase::Idle);
    }
}

void CensusRunner::setFromReplicas(bool fromReplicas) {
    if (std::exchange(fromReplicas_, fromReplicas) == fromReplicas) {
        return;
    }
    if (phase_ == Phase::Scanning || phase_ == Phase::Asking) {
        stop_.request_stop();
        task_.cancel();
        proceedToScan();
    } else {
        Q_EMIT changed();
    }
}

std::optional<Phrase> CensusRunner::harmOfScan() const {
    ops::FleetStatus read = session_.status();
    std::erase_if(read.instances, [&](const ops::InstanceStatus& instance) {
        return fromReplicas_ && ops::primariesWithReplicas({{instance}}) > 0;
    });
    return ops::scanWarning(read);
}

void CensusRunner::proceedToScan() {
    // An instance's eviction policy is not known until it has answered.
    const auto& instances = session_.status().instances;
    awaitingStatus_ = instances.empty() ||
                      std::ranges::count(instances, ops::InstanceState::Connecting, &ops::InstanceStatus::state) > 0;
    if (awaitingStatus_) {
        progress_ = {};
        enter(Phase::Scanning);
    } else if (const auto warning = harmOfScan()) {
        warning_ = *warning;
        enter(Phase::Asking);
    } else {
        start(Phase::Scanning);
    }
}

void CensusRunner::start(Phase phase) {
    stop_.request_stop();
    stop_ = std::stop_source();
    progress_ = {};
    failure_.reset();
    changedMeanwhile_ = false;
    ops::CensusOptions options{.stop = stop_.get_token(), .fromReplicas = fromReplicas_ && phase == Phase::Scanning};
    if (phase == Phase::Sampling) {
        options.sample = sampledLists;
    }
    options.onProgress = [this, mailbox = mailbox_](const ops::CensusProgress& progress) {
        mailbox.post([this, progress] {
            progress_ = progress;
            Q_EMIT changed();
        });
    };
    // The task's own token would drop the result, and a cancelled census still has what it found.
    task_.start(
        [fleet = session_.fleet(), operations = session_.operations(), options](const auto&) {
            sleepUnlessStopped(timeToDraw, options.stop);
            // A sample that a full scan is about to replace would only add a wobble to the history.
            return ops::atLowPriority(
                *fleet, [&] { return operations.census(options, ops::Operations::Keep::UnlessSampled).census; });
        },
        [this](const auto& result) { finish(result); });
    enter(phase);
}

void CensusRunner::finish(const Result<std::shared_ptr<const ops::Census>>& result) {
    if (!result.ok()) {
        failure_ = result.error();
        enter(Phase::Idle);
        return;
    }
    const auto& found = result.value();
    const auto& previous = session_.census();
    if (!found->cancelled || !previous || found->table.size() > previous->table.size()) {
        outdated_ = changedMeanwhile_;
        session_.setCensus(found);
    }
    if (found->sampled && !stop_.stop_requested()) {
        proceedToScan();
    } else {
        enter(Phase::Idle);
    }
}

void CensusRunner::enter(Phase phase) {
    phase_ = phase;
    Q_EMIT changed();
}

} // namespace unread::ui

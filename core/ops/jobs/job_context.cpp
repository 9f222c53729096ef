#include "ops/jobs/job_context.h"

#include "fleetfile/fleet_file.h"
#include "ops/fleet/other_fleet.h"
#include "ops/jobs/job_plan.h"
#include "ops/jobs/memory_change.h"
#include "ops/settings/resolve_fleet.h"
#include "words/jobs.h"

#include <algorithm>

namespace unread::ops {

Selection resolved(Selection selection, Fleet& fleet) {
    selection.validate();
    for (const std::string& type : selection.types) {
        fleet.keyspace().validateKnownType(type);
    }
    for (std::string& instance : selection.instances) {
        instance = fleet.instance(instance).address();
    }
    return selection;
}

std::unique_ptr<JobPlan> JobContext::makePlan() {
    requireInput(traits.makePlan != nullptr, words::replayNeedsLog);
    return traits.makePlan(*this);
}

JobRecords& JobContext::records() {
    if (!storage) {
        throw std::logic_error("a preview writes no records");
    }
    return *storage;
}

std::string JobContext::token() {
    return records().journal().tokenOf(spec.undoes.value_or(records().job()));
}

Millis JobContext::patience() const {
    const bool failsOver = std::ranges::any_of(keyspace.stores(), [&](StoreKind store) {
        const auto mode = attempt([&] { return keyspace.client(store).mode(); });
        return mode.ok() && (mode.value() == redis::Mode::Cluster || mode.value() == redis::Mode::Sentinel);
    });
    return std::chrono::seconds(failsOver && !previewing() ? 60 : 2);
}

redis::Node* JobContext::nodeNamed(const std::string& foundOn) const {
    return foundOn.empty() ? nullptr : &fleet.instance(foundOn);
}

Fleet& JobContext::destination(const std::string& file) {
    if (!destination_) {
        const FleetSpec named = readDestination(fleet, QString::fromStdString(file));
        // One that is open already has its passwords.
        const std::shared_ptr<Fleet> open = fleet.otherFleet();
        destination_ = open && open->opening().given.identity() == named.identity() ? open : resolveFleet(named);
    }
    return *destination_;
}

std::vector<MemoryChange> JobContext::measureMemory() const {
    std::vector<MemoryChange> memory = ops::measureMemory(fleet);
    for (MemoryChange& more : destination_ ? ops::measureMemory(*destination_) : std::vector<MemoryChange>()) {
        if (std::ranges::count(memory, more.instance, &MemoryChange::instance) == 0) {
            memory.push_back(std::move(more));
        }
    }
    return memory;
}

void JobContext::checkSettings() {
    check_ = checkFleet(fleet, traits.write, traits.settles);
    if (traits.forgetsIds && !check_.vouchedFor()) {
        const auto assumed = [&](Setting setting) {
            return formatSetting(setting, settingText(fleet.config(), setting));
        };
        note(words::assumesSettings(assumed(Setting::Cap), assumed(Setting::Retention)));
    }
    addMismatches({});
}

void JobContext::addMismatches(std::vector<Mismatch> fromData) {
    check_.add(std::move(fromData));
    if (!previewing()) {
        check_.require(fleet, traits.write);
    }
    for (const Mismatch& mismatch : check_.mismatches) {
        warn(mismatch.text());
    }
}

void JobContext::noteLooks(std::int64_t keys, SteadyClock::duration time) {
    const std::lock_guard lock(mutex_);
    timing_.looks += time > SteadyClock::duration() ? keys : 0;
    timing_.lookTime += time;
}

void JobContext::foreseeWait(SteadyClock::duration wait) {
    const std::lock_guard lock(mutex_);
    timing_.waits += std::max(wait, SteadyClock::duration());
}

void JobContext::say(std::vector<Phrase>& lines, const Phrase& text) {
    constexpr std::size_t mostLines = 100;
    const std::lock_guard lock(mutex_);
    if (lines.size() < mostLines && std::ranges::find(lines, text) == lines.end()) {
        lines.push_back(text);
    }
}

} // namespace unread::ops

#include "ops/jobs/contract/job_context.h"

#include "fleetfile/fleet_file.h"
#include "ops/fleet/other_fleet.h"
#include "ops/jobs/memory_change.h"
#include "ops/settings/resolve_fleet.h"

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

JobContext::JobContext(Fleet& jobFleet, JobReport& report, JobControl& jobControl, Journal* sharedJournal)
    : fleet(jobFleet), keyspace(jobFleet.keyspace()), spec(report.spec), traits(traitsOf(spec)), control(jobControl),
      journal(sharedJournal), report_(report), preview_(!report.applied()) {
    if (spec.undoes && journal != nullptr) {
        undone = journal->job(fleet.spec(), *spec.undoes);
    }
    if (!traits.takesShapes) {
        keyspace.requireOurSchemes();
    }
    report.subject = undone ? undone->subject : traits.subject;
}

Millis JobContext::patience() const {
    const bool failsOver = std::ranges::any_of(keyspace.stores(), [&](StoreKind store) {
        const auto mode = attempt([&] { return keyspace.client(store).mode(); });
        return mode.ok() && (mode.value() == redis::Mode::Cluster || mode.value() == redis::Mode::Sentinel);
    });
    return std::chrono::seconds(failsOver && !isPreview() ? 60 : 2);
}

redis::Node* JobContext::nodeNamed(const std::string& foundOn) const {
    return foundOn.empty() ? nullptr : &fleet.instance(foundOn);
}

Fleet& JobContext::destination(const std::string& file) {
    if (!destination_) {
        const FleetSpec named = readDestination(fleet, QString::fromStdString(file));
        // One that is open already has its passwords.
        const std::shared_ptr<Fleet> open = fleet.otherFleet();
        destination_ = open && open->resolution().given.identity() == named.identity() ? open : resolveFleet(named);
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

bool JobContext::mayWriteTo(const std::string& instance) const {
    return traits.reach != JobReach::NewFleet || attempt([&] { return &destination_->instance(instance); }).ok();
}

void JobContext::checkSettings() {
    check_ = hasItems() ? checkFleet(fleet, traits.write, traits.settles) : surveyFleet(fleet);
    addMismatches({});
}

void JobContext::addMismatches(std::vector<Mismatch> fromData) {
    check_.add(std::move(fromData));
    if (!isPreview()) {
        check_.require(fleet, traits.write);
    }
    for (const Mismatch& mismatch : check_.mismatches) {
        warn(mismatch.text());
    }
}

void JobContext::observe(const std::function<void(Observed&)>& change) {
    const std::lock_guard lock(mutex_);
    change(observed_);
}

void JobContext::say(std::vector<Phrase>& lines, const Phrase& text) {
    constexpr std::size_t mostLines = 100;
    const std::lock_guard lock(mutex_);
    if (lines.size() < mostLines && std::ranges::find(lines, text) == lines.end()) {
        lines.push_back(text);
    }
}

} // namespace unread::ops

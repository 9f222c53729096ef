#include "ops/jobs/job_context.h"

#include "fleetfile/fleet_file.h"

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

JobRecords& JobContext::records() {
    if (!storage) {
        throw std::logic_error("a preview writes no records");
    }
    return *storage;
}

std::string JobContext::token() {
    return records().journal().identity() + "-" + std::to_string(spec.undoes.value_or(records().job()));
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

void JobContext::checkSettings() {
    // Moving the counters is what brings the servers into line with a file that has [counters].
    check_ = checkFleet(fleet, spec.write(),
                        spec.kind == JobKind::MoveCounters ? std::optional(Setting::Counters) : std::nullopt);
    // Once a migration has forgotten ids, a wrong cap or retention cannot be made good.
    const bool forgets = spec.kind == JobKind::Migrate && (spec.forgetIds || !traitsOf(spec.target).listsIds);
    if (forgets && !check_.vouchedFor()) {
        const auto assumed = [&](Setting setting) {
            return formatSetting(setting, settingText(fleet.config(), setting));
        };
        note("The fleet is not published and no writer has announced itself, so this assumes " + assumed(Setting::Cap) +
             " and " + assumed(Setting::Retention) + ".");
    }
    heed({});
}

void JobContext::heed(std::vector<Mismatch> fromData) {
    check_.add(std::move(fromData));
    if (!previewing()) {
        check_.require(fleet, spec.write());
    }
    for (const Mismatch& mismatch : check_.mismatches) {
        warn(mismatch.text());
    }
}

void JobContext::say(std::vector<std::string>& lines, const std::string& text) {
    constexpr std::size_t mostLines = 100;
    const std::lock_guard lock(mutex_);
    if (lines.size() < mostLines && std::ranges::find(lines, text) == lines.end()) {
        lines.push_back(text);
    }
}

} // namespace unread::ops

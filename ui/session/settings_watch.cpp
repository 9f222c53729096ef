#include "ui/session/settings_watch.h"

#include "ui/session/session.h"

#include "ops/fleet/low_priority.h"
#include "ops/lists/census/census.h"

namespace unread::ui {
namespace {

constexpr std::chrono::seconds settingsInterval{5};

bool comesFromData(const ops::Mismatch& mismatch) {
    using enum ops::MismatchKind;
    return std::ranges::count(std::array{Record, Writer, Shards, LostRecord, Retired}, mismatch.kind) == 0;
}

} // namespace

SettingsWatch::SettingsWatch(Session& session) : session_(session) {
    connect(&ticker_, &QTimer::timeout, this, &SettingsWatch::look);
    connect(&session, &Session::censusChanged, this, [this] {
        if (const auto& census = session_.census(); census && !census->cancelled) {
            fromData_ = census->mismatches;
            look();
        }
    });
    ticker_.start(settingsInterval);
    survey();
}

bool SettingsWatch::outdated() const {
    // Settings that came from writers stay when those stop.
    if (!check_ || !check_->vouchedFor()) {
        return false;
    }
    FleetSpec given = session_.given();
    given.config.servers.endpoints = session_.spec().config.servers.endpoints;
    const FleetSpec now = resolveSettings(std::move(given), check_->facts).spec;
    // A move publishes the old fleet as it is, which gives it an id and changes nothing else.
    const bool publishedByMove =
        session_.spec().id.empty() && check_->facts.moveOut(sharedSettingsOf(now.config)) != nullptr;
    return now.config != session_.spec().config ||
           (!now.id.empty() && now.id != session_.spec().id && !publishedByMove);
}

void SettingsWatch::survey() {
    looking_.start([fleet = session_.fleet()](
                       const auto&) { return ops::atLowPriority(*fleet, [&] { return ops::surveyFleet(*fleet); }); },
                   [this](Result<ops::FleetCheck> check) {
                       if (check.ok()) {
                           fromData_.clear();
                           std::ranges::copy_if(check.value().mismatches, std::back_inserter(fromData_), comesFromData);
                           adopt(std::move(check).value());
                       }
                   });
}

void SettingsWatch::look() {
    if (!looking_.running()) {
        looking_.start([fleet = session_.fleet()](const auto&) { return ops::checkFleet(*fleet, ops::Write::Keys); },
                       [this](Result<ops::FleetCheck> check) {
                           if (check.ok()) {
                               adopt(std::move(check).value());
                           }
                       });
    }
}

void SettingsWatch::adopt(ops::FleetCheck check) {
    check.add(fromData_);
    std::ranges::stable_partition(check.mismatches, [](const ops::Mismatch& one) { return one.refuses.has_value(); });
    check_ = std::move(check);
    Q_EMIT changed();
}

} // namespace unread::ui

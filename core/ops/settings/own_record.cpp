#include "ops/settings/own_record.h"

#include "ops/settings/resolve_fleet.h"

namespace unread::ops {

std::optional<FleetRecord> latestRecord(Fleet& fleet, const FleetFacts& facts) {
    const auto stored = attempt([&] { return ownRecord(fleet.keyspace(), facts); });
    std::optional<FleetRecord> kept = rememberedRecord(fleet.resolution().given.identity());
    const bool fits = kept && layoutDistance(sharedSettingsOf(fleet.config()), facts.shards.size(), kept->settings,
                                             kept->place.count) == 0;
    const std::optional<FleetRecord> theirs = stored.ok() ? stored.value() : std::nullopt;
    return fits && (!theirs || (theirs->id == kept->id && kept->isLaterThan(*theirs))) ? kept : stored.value();
}

FleetRecord nextRecord(Fleet& fleet, const FleetFacts& facts, std::optional<FleetRecord> latest) {
    if (latest) {
        latest->published = std::max(systemTime(), latest->published + Millis(1));
        return *latest;
    }
    // The fleet may have been opened before its writers came.
    Config config = fleet.config();
    const std::vector<Announcement> writers = writersOf(config, facts);
    if (!fleet.resolution().given.states(Setting::Scheme) && !writers.empty()) {
        config = withSettings(config, {{Setting::Scheme, writers.front().settings.at(Setting::Scheme)}});
    }
    const Timestamp now = systemTime();
    return {.id = randomId(),
            .name = fleet.resolution().given.name,
            .published = now,
            .settings = sharedSettingsOf(config),
            .place = {0, facts.shards.size()},
            .since = now};
}

void retryPublishing(const std::function<void()>& publish) {
    constexpr int mostTries = 6;
    for (int tries = 1;; ++tries) {
        const auto written = attempt(publish);
        if (written.ok() || tries == mostTries ||
            (written.error().cause() != Cause::Overtaken && written.error().cause() != Cause::Closed)) {
            written.value();
            return;
        }
    }
}

void republish(Fleet& fleet, const std::function<void(FleetRecord&)>& change) {
    retryPublishing([&] {
        const FleetFacts facts = readFleetFacts(fleet.keyspace());
        FleetRecord record = nextRecord(fleet, facts, latestRecord(fleet, facts));
        change(record);
        writeFleetRecord(fleet.keyspace(), facts, record, Shards::ThoseThatAnswer);
        rememberRecord(fleet.resolution().given, std::move(record));
    });
}

} // namespace unread::ops

#include "ui/fleet/fleet_stats.h"

#include "ui/fleet/instance_text.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"
#include "words/common.h"

namespace unread::ui {
namespace {

/// A figure summed over the instances that gave it.
struct FleetSum {
    std::optional<std::int64_t> value{};
    int missing = 0;
};

enum class Over : std::uint8_t { Primaries, All };

using InstanceFigure = std::function<std::optional<std::int64_t>(const ops::InstanceStatus&)>;

FleetSum sumOf(const ops::FleetStatus& status, const InstanceFigure& figure, Over over) {
    FleetSum sum;
    for (const ops::InstanceStatus& instance : status.instances) {
        if (over == Over::All || instance.role == redis::Role::Primary || status.instances.size() == 1) {
            const auto own = figure(instance);
            sum.value = own ? sum.value.value_or(0) + *own : sum.value;
            sum.missing += own ? 0 : 1;
        }
    }
    return sum;
}

/// `usual`, unless the sum is partial or unknown.
QString detailOf(const FleetSum& sum, const QString& usual) {
    if (!sum.value) {
        return FleetStats::tr("not known");
    }
    return sum.missing == 0 ? usual : FleetStats::tr("without %1").arg(qs(words::instanceCount(sum.missing)));
}

Tone alarmOnly(Tone tone) {
    return tone >= Tone::Warning ? tone : Tone::Neutral;
}

} // namespace

FleetStats::FleetStats(const Session& session)
    : session_(session), instances_(new Stat(tr("Instances up"), "instancesStat")),
      memory_(new Stat(tr("Memory used"), "memoryStat")), fullest_(new Stat(tr("Fullest instance"), "fullestStat")),
      outlook_(new Stat(tr("Time to full"), "outlookStat")), keys_(new Stat(tr("Keys"), "keysStat")),
      operations_(new Stat(tr("Operations"), "operationsStat")), clients_(new Stat(tr("Clients"), "clientsStat")) {
    setLayout(
        hbox({{instances_, 1}, {memory_, 1}, {fullest_, 1}, {outlook_, 1}, {keys_, 1}, {operations_, 1}, {clients_, 1}},
             space::s));
    clients_->hide();
}

void FleetStats::showFleet(const ops::FleetStatus& status, const std::map<std::string, ops::FillForecast>& forecasts) {
    instances_->show();
    fullest_->show();
    clients_->hide();
    const auto& all = status.instances;
    const auto connecting = std::ranges::count(all, ops::InstanceState::Connecting, &ops::InstanceStatus::state);
    const auto replicas = std::ssize(all) - std::ranges::count(all, redis::Role::Primary, &ops::InstanceStatus::role);
    const auto refusing = std::ranges::count(all, ops::InstanceState::WritesRefused, &ops::InstanceStatus::state);
    const auto up = std::ranges::count_if(all, &ops::InstanceStatus::answers);
    const auto failing = std::ssize(all) - connecting - up;
    instances_->setFigure(tr("%1 of %2").arg(up).arg(all.size()),
                          failing > 0      ? tr("%1 not up").arg(failing)
                          : refusing > 0   ? tr("%1 refusing writes").arg(refusing)
                          : connecting > 0 ? tr("%1 connecting").arg(connecting)
                          : replicas > 0
                              ? tr("with %1").arg(qs(PLURAL("replicaCount", "%n replica", "%n replicas")(replicas)))
                              : tr("all answering"),
                          failing + refusing > 0 ? Tone::Critical : Tone::Neutral);
    showMemory(status);
    showCounts(status);

    const ops::InstanceStatus* fullest = status.fullest();
    if (fullest == nullptr) {
        fullest_->setFigure(noFigure(), tr("not known"));
        outlook_->setFigure(noFigure(), tr("not known"));
        return;
    }
    fullest_->setFigure(fullest->maxBytes ? percentText(fullest->usedRatio()) : bytesText(fullest->usedBytes),
                        ops::displayText(fullest->address), alarmOnly(session_.usageTone(fullest->usedRatio())));
    // The first to fill up; failing that, the least reassuring of the other prospects.
    const auto urgency = [](const auto& entry) {
        using enum ops::Prospect;
        constexpr std::array worstFirst{Full, Filling, TooLittleData, NotGrowing, NoLimit};
        return std::pair(std::ranges::find(worstFirst, entry.second.prospect) - worstFirst.begin(),
                         entry.second.likely);
    };
    const auto first = std::ranges::min_element(forecasts, {}, urgency);
    showOutlook(first == forecasts.end() ? ops::FillForecast{} : first->second,
                first == forecasts.end() ? QString() : ops::displayText(first->first));
}

void FleetStats::showInstance(const ops::InstanceStatus& instance, const ops::FillForecast& forecast) {
    instances_->hide();
    fullest_->hide();
    clients_->show();
    const ops::FleetStatus alone{{instance}};
    showMemory(alone);
    showCounts(alone);
    if (instance.usedBytes) {
        showOutlook(forecast, {});
    } else {
        outlook_->setFigure(noFigure(), tr("not known"));
    }
    clients_->setFigure(countText(instance.clients), instance.clients ? tr("connected") : tr("not known"));
}

void FleetStats::showMemory(const ops::FleetStatus& status) {
    const FleetSum used = sumOf(status, &ops::InstanceStatus::usedBytes, Over::Primaries);
    const FleetSum limit = sumOf(status, &ops::InstanceStatus::maxBytes, Over::Primaries);
    QString detail = tr("no memory limit");
    Tone tone = Tone::Neutral;
    if (used.value && limit.value && limit.missing == 0) {
        const double ratio = static_cast<double>(*used.value) / static_cast<double>(*limit.value);
        detail = tr("%1 of %2").arg(percentText(ratio, 0), bytesText(limit.value));
        tone = alarmOnly(session_.usageTone(ratio));
    } else if (limit.value) {
        detail = tr("no limit on %1").arg(qs(words::instanceCount(limit.missing)));
    }
    memory_->setFigure(bytesText(used.value), detailOf(used, detail), tone);
}

void FleetStats::showOutlook(const ops::FillForecast& forecast, const QString& whose) {
    switch (forecast.prospect) {
    case ops::Prospect::Full:
        return outlook_->setFigure(tr("Full"), whose.isEmpty() ? tr("at its limit now") : whose, Tone::Critical);
    case ops::Prospect::Filling:
        return outlook_->setFigure("≈ " + spanText(forecast.likely), whose.isEmpty() ? qs(forecast.describe()) : whose,
                                   toneOf(forecast));
    case ops::Prospect::NotGrowing:
        return outlook_->setFigure(tr("Steady"), tr("memory is not growing"));
    case ops::Prospect::NoLimit:
        return outlook_->setFigure(noFigure(), tr("no memory limit"));
    default:
        return outlook_->setFigure(noFigure(), tr("too little history yet"));
    }
}

void FleetStats::showCounts(const ops::FleetStatus& status) {
    const FleetSum keys = sumOf(status, &ops::InstanceStatus::keys, Over::Primaries);
    const FleetSum evicted = sumOf(status, &ops::InstanceStatus::evictedKeys, Over::Primaries);
    const auto withoutScans = [](const ops::InstanceStatus& instance) {
        return instance.rates ? instance.rates->service : instance.operationsPerSecond;
    };
    const FleetSum operations = sumOf(status, withoutScans, Over::All);
    keys_->setFigure(countText(keys.value),
                     detailOf(keys, evicted.value > 0 ? tr("%1 evicted since start").arg(countText(evicted.value))
                                    : evicted.value   ? tr("none evicted")
                                                      : QString()));
    operations_->setFigure(countText(operations.value), detailOf(operations, tr("a second")));
}

} // namespace unread::ui

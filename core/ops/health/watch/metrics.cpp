#include "ops/health/watch/metrics.h"

#include <QLocale>

namespace unread::ops {
namespace {

using Figure = std::optional<double>;

std::string label(std::string_view name, std::string_view value) {
    QByteArray text = QByteArray::fromStdString(printable(value));
    return std::string(name) + "=\"" + text.replace('\\', "\\\\").replace('"', "\\\"").toStdString() + '"';
}

Figure plain(std::optional<std::int64_t> number) {
    return number ? Figure(static_cast<double>(*number)) : std::nullopt;
}

Figure inSeconds(std::optional<std::chrono::microseconds> span) {
    return span ? Figure(std::chrono::duration<double>(*span).count()) : std::nullopt;
}

class Exposition {
public:
    explicit Exposition(const FleetSpec& fleet) : fleet_(label("fleet", fleet.displayName())) {}

    void family(std::string_view name, std::string_view help) {
        name_ = "unread_" + std::string(name);
        text_ += "# HELP " + name_ + " " + std::string(help) + "\n# TYPE " + name_ +
                 (name.ends_with("_total") ? " counter\n" : " gauge\n");
    }

    void sample(const std::string& labels, Figure value) {
        if (value) {
            text_ += name_ + "{" + fleet_ + labels + "} " +
                     QString::number(*value, 'f', QLocale::FloatingPointShortest).toStdString() + "\n";
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string fleet_;
    std::string name_;
    std::string text_;
};

/// Prometheus keeps the label `instance` for what it scraped, so ours is `address`.
std::string labelsOf(const InstanceStatus& instance) {
    return "," + label("address", instance.address) + "," + label("store", storeKindNames(instance.store)) + "," +
           label("role", redis::roleNames(instance.role));
}

void addForecasts(Exposition& out, const FleetStatus& status, const WatchState& watch) {
    out.family("time_to_full_seconds", "Time until the instance reaches maxmemory. Absent unless it is filling.");
    for (const InstanceStatus& instance : status.withOtherFleet()) {
        const auto found = watch.forecasts.find(instance.address);
        const FillForecast forecast = found == watch.forecasts.end() ? FillForecast() : found->second;
        if (forecast.prospect == Prospect::Filling || forecast.prospect == Prospect::Full) {
            const std::string labels = labelsOf(instance) + ",";
            out.sample(labels + label("estimate", "soonest"), inSeconds(forecast.soonest));
            out.sample(labels + label("estimate", "likely"), inSeconds(forecast.likely));
            out.sample(labels + label("estimate", "latest"), inSeconds(forecast.latest));
        }
    }
}

/// The counters run from the start of the watch, so a writer that restarts does not set them back.
void addTraffic(Exposition& out, const WatchState& watch) {
    const auto eachHost = [&](const auto& visit) {
        for (const auto& [host, stats] : watch.callsByHost) {
            visit("," + label("host", host), stats);
        }
    };
    out.family("calls_total", "What the service's calls came to. Absent for writers that announce no counters.");
    eachHost([&](const std::string& host, const Stats& stats) {
        for (const auto& [type, calls] : stats.types) {
            for (std::size_t i = 0; i < callFigures.size(); ++i) {
                out.sample(host + "," + label("type", type) + "," + label("outcome", callFigureNames.at(i)),
                           plain(calls.*callFigures.at(i)));
            }
        }
    });
    out.family("call_failures_total", "Failed calls, by their kind and the server that had a part in them.");
    eachHost([&](const std::string& host, const Stats& stats) {
        for (const auto& [failure, count] : stats.failures) {
            out.sample(host + "," + label("kind", failureKindNames(failure.kind)) + "," +
                           label("shard", std::to_string(failure.shard)) + "," + label("address", failure.server),
                       plain(count));
        }
    });
    out.family("calls_within_total", "Calls that took at most le seconds, for histogram_quantile.");
    eachHost([&](const std::string& host, const Stats& stats) {
        std::int64_t calls = 0;
        for (std::size_t i = 0; i < stats.latency.size(); ++i) {
            const auto& bounds = Stats::latencyBoundsMillis;
            const std::string bound = i < bounds.size() ? QString::number(bounds.at(i) / 1000).toStdString() : "+Inf";
            out.sample(host + "," + label("le", bound), plain(calls += stats.latency.at(i)));
        }
    });
}

void addAudit(Exposition& out, const std::optional<AuditSummary>& audit) {
    out.family("badges_wrong_ratio", "The share of lists that the last audit found wrong. Absent without one.");
    out.sample("", audit ? Figure(audit->wrongShare) : std::nullopt);
    out.family("badges_wrong_margin_ratio", "How far off that may be, if the audit was of a sample.");
    out.sample("", audit ? audit->margin : std::nullopt);
    out.family("audit_timestamp_seconds", "When that audit began.");
    out.sample("", audit ? inSeconds(audit->time.time_since_epoch()) : std::nullopt);
}

} // namespace

std::string formatMetrics(const FleetSpec& fleet, const FleetStatus& status, const WatchState& watch) {
    Exposition out(fleet);
    const auto each = [&](std::string_view name, std::string_view help, const auto& figure) {
        out.family(name, help);
        for (const InstanceStatus& instance : status.withOtherFleet()) {
            if (instance.state != InstanceState::Connecting) {
                out.sample(labelsOf(instance), figure(instance));
            }
        }
    };
    using Look = const InstanceStatus&;
    each("up", "Whether the instance answers.", [](Look i) { return i.answers() ? 1.0 : 0.0; });
    each("writes_refused", "Whether it answers but takes no writes.", [](Look i) {
        return i.answers() ? std::optional(i.state == InstanceState::WritesRefused ? 1.0 : 0.0) : std::nullopt;
    });
    each("memory_used_bytes", "Memory that counts against maxmemory.", [](Look i) { return plain(i.usedBytes); });
    each("memory_max_bytes", "The maxmemory setting. Absent without a limit.",
         [](Look i) { return plain(i.maxBytes); });
    each("memory_used_ratio", "Used memory as a share of maxmemory.", [](Look i) { return i.usedRatio(); });
    each("keys", "Keys in the fleet's database.", [](Look i) { return plain(i.keys); });
    each("evicted_keys_total", "Keys evicted since the server started.", [](Look i) { return plain(i.evictedKeys); });
    each("operations_per_second", "The server's own rate.", [](Look i) { return plain(i.operationsPerSecond); });
    each("clients", "Connected clients.", [](Look i) { return plain(i.clients); });
    each("latency_seconds", "Round trip of the last PING.", [](Look i) { return inSeconds(i.latency); });
    each("uptime_seconds", "Time since the server started.", [](Look i) { return inSeconds(i.uptime); });
    addForecasts(out, status, watch);
    out.family("writers", "Writers that have announced themselves.");
    out.sample("", status.news.writers ? plain(std::ssize(status.news.writers->writers)) : std::nullopt);
    addTraffic(out, watch);
    addAudit(out, watch.audit.summary);

    out.family("alert", "1 for each alert that stands, or 0 if it is acknowledged or silenced.");
    for (const Alert& alert : watch.alerts) {
        out.sample("," + label("address", alert.concern.instance) + "," + label("alert", alertKindNames(alert.kind)) +
                       "," + label("severity", severityNames(alert.concern.severity)),
                   alert.concern.silence ? 0 : 1);
    }
    out.family("watch_problems", "Reasons why the history or the rules cannot be used.");
    out.sample("", plain(std::ssize(watch.problems)));
    return out.text();
}

} // namespace unread::ops

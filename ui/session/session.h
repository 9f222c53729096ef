#pragma once

#include "ops/fleet/status/status_poller.h"
#include "ops/jobs/job.h"
#include "ops/operations/operations.h"
#include "ui/theme/theme.h"

#include <QIcon>

namespace unread::ops {
class HealthWatcher;
struct Census;
} // namespace unread::ops

namespace unread::ui {

/// One open fleet: what its pages share, and how they reach each other. Any page may emit the `request` signals.
class Session : public QObject {
    Q_OBJECT

public:
    /// `file` is empty for a fleet without one. `servers` is kept until the end, as the demo needs.
    explicit Session(std::shared_ptr<ops::Fleet> fleet, QString file = {}, std::shared_ptr<void> servers = {});
    ~Session() override;

    /// Work in the background takes a copy of this pointer.
    [[nodiscard]] const std::shared_ptr<ops::Fleet>& fleet() const { return fleet_; }
    [[nodiscard]] ops::Operations operations() const { return ops::Operations(fleet_); }
    [[nodiscard]] const FleetSpec& spec() const { return fleet_->spec(); }
    /// As it was described, without what the servers added. This is what to edit, save or open again.
    [[nodiscard]] const FleetSpec& given() const { return fleet_->resolution().given; }
    [[nodiscard]] const std::shared_ptr<void>& demoServers() const { return servers_; }
    [[nodiscard]] const QString& file() const { return file_; }
    [[nodiscard]] bool isDemo() const { return servers_ != nullptr; }
    /// Null for real servers.
    [[nodiscard]] const ops::Snapshots* snapshots() const { return fleet_->resolution().snapshots.get(); }
    [[nodiscard]] bool readOnly() const;

    [[nodiscard]] ops::StatusPoller& poller() const { return *poller_; }
    [[nodiscard]] const ops::FleetStatus& status() const { return poller_->status(); }

    /// Keeps the history, forecasts and alerts.
    [[nodiscard]] ops::HealthWatcher& watcher() const { return *watcher_; }

    /// The tone for a share of maxmemory in use, by the fleet's rules.
    [[nodiscard]] Tone usageTone(std::optional<double> ratio) const;

    /// The latest census, which may be a sample. Null until there is one.
    [[nodiscard]] const std::shared_ptr<const ops::Census>& census() const { return census_; }
    void setCensus(std::shared_ptr<const ops::Census> census);

    /// The session's one object of that QObject class, made as `Part(session)` when it is first asked for. Parts
    /// outlive the pages, and end in the reverse of the order in which they were made.
    template <class Part>
    Part& part() {
        for (const auto& made : parts_) {
            if (auto* found = dynamic_cast<Part*>(made.get())) {
                return *found;
            }
        }
        auto made = std::make_unique<Part>(*this);
        return static_cast<Part&>(*parts_.emplace_back(std::move(made)));
    }

Q_SIGNALS:
    /// By its id in the table of pages.
    void requestPage(const QString& id);
    /// With a type, that list is the one shown up close.
    void requestUser(const std::string& user, const std::string& type = {});
    /// Shows the census table, filtered to a selection.
    void requestLists(const unread::ops::Selection& selection);
    void requestInstance(const std::string& address);
    /// Asks for a job to be previewed and, if the operator agrees, run.
    void requestJob(const unread::ops::JobSpec& spec);
    /// Shows the fleet's settings and writers.
    void requestSettings();
    /// Asks for the settings to be previewed and, if the operator agrees, published.
    void requestPublish();
    /// Opens the connection dialog on this fleet, and has it propose settings.
    void requestEdit();
    /// Opens the fleet again, with what its servers say now. This session ends.
    void requestReopen();

    /// Opens another fleet, which has been read from that file. This session ends.
    void requestFleet(const unread::FleetSpec& spec, const QString& file);
    /// Shows the Move page, ready for the address of a shard to add.
    void requestShard();
    /// The Move page has opened the fleet to move to, from that file.
    void destinationOpened(const unread::FleetSpec& spec, const QString& file);
    /// A job changed these lists, so what pages show of them is out of date. An empty selection stands for any.
    void dataChanged(const unread::ops::Selection& selection = {});
    void censusChanged();
    /// An operator here has acknowledged or silenced something, or ended a silence.
    void acknowledged();

private:
    std::shared_ptr<void> servers_;
    std::shared_ptr<ops::Fleet> fleet_;
    QString file_;
    std::unique_ptr<ops::StatusPoller> poller_;
    std::unique_ptr<ops::HealthWatcher> watcher_;
    std::shared_ptr<const ops::Census> census_;
    std::vector<std::unique_ptr<QObject>> parts_;
};

/// The fleet's own colour, or one picked by its name.
[[nodiscard]] QColor fleetColor(const FleetSpec& spec);
/// A round spot of a fleet's colour.
[[nodiscard]] QIcon fleetSpot(const QColor& color);

} // namespace unread::ui

#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/job_control.h"
#include "ops/jobs/job_records.h"
#include "ops/settings/fleet_check.h"

namespace unread::ops {

/// The selection, checked against the fleet, with its instances named as the fleet names them. Throws InvalidInput.
[[nodiscard]] Selection resolved(Selection selection, Fleet& fleet);

/// What the parts of a previewed or running job share: the fleet to read, and the report to add notes to. Whatever
/// writes needs a RunContext as well. Thread-safe, once the plan has been made.
class JobContext {
public:
    /// Throws for an undo of a job that the journal lacks.
    JobContext(Fleet& jobFleet, JobReport& report, JobControl& jobControl, Journal* sharedJournal);

    Fleet& fleet;
    Keyspace& keyspace;
    const JobSpec& spec;
    const JobTraits traits;
    JobControl& control;
    Journal* journal;                ///< Null for a job without one.
    std::optional<JobReport> undone; ///< For an undo: the job that it takes back.

    /// For what a preview words or estimates differently.
    [[nodiscard]] bool isPreview() const { return preview_; }
    /// How long trouble that may pass is waited out. Only a cluster or a sentinel can replace a server.
    [[nodiscard]] Millis patience() const;
    /// The node of a list that lies where the ring does not look, or null for an empty name.
    [[nodiscard]] redis::Node* nodeNamed(const std::string& foundOn) const;

    /// For a move's jobs: the new fleet, which the spec has or else that file describes. Call it while the plan is
    /// made.
    Fleet& destination(const std::string& file);
    /// Of the fleet's primaries, and the destination's.
    [[nodiscard]] std::vector<MemoryChange> measureMemory() const;
    /// Whether the job may write to that instance, and so must do its work again if that restarts.
    [[nodiscard]] bool mayWriteTo(const std::string& instance) const;

    /// Holds the job against what the servers know, and against a sample of the lists. A preview warns of each
    /// mismatch. A running job throws for one that refuses it.
    void checkSettings();
    /// The same for what the job's own lists have shown.
    void addMismatches(std::vector<Mismatch> fromData);
    /// Whether the fleet's record or a writer has confirmed the settings.
    [[nodiscard]] bool settingsAreVouchedFor() const { return check_.vouchedFor(); }

    [[nodiscard]] JobSubject subject() const { return report_.subject; }
    /// False for a job that works through rows as it reads them, and so finds and stores nothing.
    [[nodiscard]] bool hasItems() const { return subject() != JobSubject::Rows; }
    void setReached(std::optional<bool> reached) { report_.reached = reached; }
    void setAudit(std::shared_ptr<const AuditReport> audit) { report_.audit = std::move(audit); }
    [[nodiscard]] ReplayCounts& replayCounts() { return report_.replay; }

    /// What finding has learnt, besides the items.
    struct Observed {
        std::int64_t looks = 0;                       ///< Keys that a scan has read.
        SteadyClock::duration lookTime{0};            ///< What that took, apart from the network and the rests.
        SteadyClock::duration waits{0};               ///< What the job waits for, and the preview does not.
        std::map<std::string, std::int64_t> growth{}; ///< By instance: bytes that no item's own figure has.
        std::map<redis::Node*, std::vector<std::string>> abandonedKeys{}; ///< Staging keys of jobs that were killed.
    };
    /// Lets `change` add to that, one thread at a time.
    void observe(const std::function<void(Observed&)>& change);
    /// Once the items have been found.
    [[nodiscard]] const Observed& observed() const { return observed_; }

    // These add a sentence to the report, once.
    void note(const Phrase& text) { say(report_.notes, text); }
    void warn(const Phrase& text) { say(report_.warnings, text); }
    void fail(const Phrase& text) { say(report_.errors, text); }

private:
    void say(std::vector<Phrase>& lines, const Phrase& text);

    std::mutex mutex_;
    JobReport& report_;
    bool preview_;
    FleetCheck check_;
    Observed observed_;
    std::shared_ptr<Fleet> destination_ = spec.destination;
};

} // namespace unread::ops

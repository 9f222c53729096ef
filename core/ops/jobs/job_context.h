#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/job_control.h"
#include "ops/jobs/job_records.h"
#include "ops/settings/fleet_check.h"

namespace unread::ops {

/// The selection, checked against the fleet, with its instances named as the fleet names them. Throws InvalidInput.
[[nodiscard]] Selection resolved(Selection selection, Fleet& fleet);

/// What the parts of one previewed or running job share. Thread-safe, once it has been set up.
class JobContext {
public:
    JobContext(Fleet& jobFleet, JobReport& report, JobControl& jobControl, Journal* sharedJournal)
        : fleet(jobFleet), keyspace(jobFleet.keyspace()), spec(report.spec), traits(traitsOf(spec)),
          control(jobControl), journal(sharedJournal), report_(report), previewing_(report.state == JobState::Preview) {
        report.subject = spec.undoes ? report.subject : traits.subject;
    }

    Fleet& fleet;
    Keyspace& keyspace;
    const JobSpec& spec;
    const JobTraits traits;
    JobControl& control;
    Journal* journal;                  ///< Null for a job without one.
    std::optional<JobRecords> storage; ///< Empty in a preview. Without a journal, it is a scratch one.

    /// Throws if the job cannot start.
    [[nodiscard]] std::unique_ptr<JobPlan> makePlan();

    [[nodiscard]] bool previewing() const { return previewing_; }
    /// Whether what changes must be saved first.
    [[nodiscard]] bool saves() const { return !previewing_ && journal != nullptr; }
    /// The records of a job that is running.
    [[nodiscard]] JobRecords& records();
    /// Owns the lease and the staging keys of a running job. An undo may follow a kill at once, so it has the token of
    /// the job that it undoes.
    [[nodiscard]] std::string token();
    /// How long trouble that may pass is waited out. Only a cluster or a sentinel can replace a server.
    [[nodiscard]] Millis patience() const;
    /// The node of a list that lies where the ring does not look, or null for an empty name.
    [[nodiscard]] redis::Node* nodeNamed(const std::string& foundOn) const;

    /// For a move's jobs: the new fleet, which the spec has or else that file describes. Call it while the plan is
    /// made.
    Fleet& destination(const std::string& file);
    /// Of the fleet's primaries, and the destination's.
    [[nodiscard]] std::vector<MemoryChange> measureMemory() const;

    /// Holds the job against what the servers know, and against a sample of the lists. A preview warns of each
    /// mismatch. A running job throws for one that refuses it.
    void checkSettings();
    /// The same for what the job's own lists have shown.
    void addMismatches(std::vector<Mismatch> fromData);

    [[nodiscard]] JobSubject subject() const { return report_.subject; }
    /// For an undo, which counts what the earlier job did.
    void setSubject(JobSubject subject) { report_.subject = subject; }
    void setReached(std::optional<bool> reached) { report_.reached = reached; }

    /// What a preview has learnt of the time that the job will take.
    struct Timing {
        std::int64_t looks = 0;            ///< Keys that a scan has read.
        SteadyClock::duration lookTime{0}; ///< What that took, apart from the network and the rests.
        SteadyClock::duration waits{0};    ///< What the job waits for, and the preview does not.
    };
    void noteLooks(std::int64_t keys, SteadyClock::duration time);
    void foreseeWait(SteadyClock::duration wait);
    /// Once the lists have been found.
    [[nodiscard]] const Timing& timing() const { return timing_; }

    // These add a sentence to the report, once.
    void note(const Phrase& text) { say(report_.notes, text); }
    void warn(const Phrase& text) { say(report_.warnings, text); }
    void fail(const Phrase& text) { say(report_.errors, text); }

private:
    void say(std::vector<Phrase>& lines, const Phrase& text);

    std::mutex mutex_;
    JobReport& report_;
    bool previewing_;
    FleetCheck check_;
    Timing timing_;
    std::shared_ptr<Fleet> destination_ = spec.destination;
};

} // namespace unread::ops

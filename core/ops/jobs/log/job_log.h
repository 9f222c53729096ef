#pragma once

#include "ops/fleet/fleet.h"
#include "ops/jobs/log/job_summary.h"

namespace unread::ops {

enum class Steering : std::uint8_t { Pause, Resume, Cancel };
inline constexpr EnumNames<Steering, 3> steeringNames{"request", {"pause", "resume", "cancel"}};

/// The fleet's last jobs, on its servers, for every operator to read. It names no users. Thread-safe.
class JobLog {
public:
    static constexpr std::int64_t mostJobs = 300;
    /// A running job's entry is renewed this often, and it counts as interrupted after `longestSilence`.
    static constexpr Millis beat{1000};
    static constexpr Millis longestSilence{15'000};

    struct Request {
        Steering steering = Steering::Pause;
        std::string who{};
    };

    explicit JobLog(Fleet& fleet) : fleet_(fleet) {}

    /// Adds or replaces the job's entry, and takes the request that awaited it. Throws if no copy could be written.
    std::optional<Request> write(JobSummary job);
    /// Enters a change that took no time. Gives a warning if that fails.
    [[nodiscard]] std::optional<Phrase> note(JobSummary change);
    /// For a job that never changed anything.
    void withdraw(const std::string& name) { send("job", name, ""); }

    /// Adds or replaces what an operator has said of an alert. Throws if no copy could be written.
    void writeSilence(const std::string& name, const std::string& body) { send("silence", name, body); }
    /// The bodies in all copies. Throws if none can be read.
    [[nodiscard]] std::vector<std::string> silences();

    /// Newest first. A copy is fetched again only once it has changed. Throws if none can be read.
    [[nodiscard]] std::vector<JobSummary> read();
    /// Asks the process that runs a job, and waits a few seconds for it to follow. Gives the job as it is then.
    JobSummary steer(const std::string& name, Steering steering);

private:
    struct Copy {
        std::string stamp{};
        std::vector<std::pair<Timestamp, JobSummary>> jobs{}; ///< Each with the server's time when it was written.
        Timestamp now{};                                      ///< By the server's clock.
        std::vector<std::string> silences{};
    };

    [[nodiscard]] std::vector<redis::Route> routes();
    std::optional<std::string> send(std::string_view kind, const std::string& name, const std::string& body);
    [[nodiscard]] std::vector<std::string> members(const redis::Route& route, std::string_view pattern);
    void refresh(const redis::Route& route, Copy& copy);
    /// Gives the copies that could be read.
    std::vector<const Copy*> refreshAll();

    Fleet& fleet_;
    std::mutex reading_;
    std::vector<Copy> copies_;
};

} // namespace unread::ops

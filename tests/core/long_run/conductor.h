#pragma once

#include "checked_writer.h"
#include "site.h"
#include "support/unreadctl.h"

#include <deque>

namespace unread::test {

/// Does to a fleet what operators and accidents do, while writers in every language check what they are told.
/// The seed decides each step and each writer's calls, though not how they interleave.
class Conductor {
public:
    /// Writers rest that long after each round of some 250 calls.
    Conductor(unsigned seed, Millis rest, Tally& tally);

    /// Runs a few jobs under faults, and then moves to a new fleet of the next kind. Throws if anything goes wrong.
    void runStage();
    void finish();

private:
    enum class Fault : std::uint8_t { None, Full, Failover };

    void runJob(Fault fault);
    void move();
    void compare(bool carriesIds);
    /// Runs a command that starts a job. It is likely to be killed, and meanwhile `site` gets the fault.
    void startUnderFault(const QStringList& arguments, Site& site, Fault fault);
    /// Resumes the newest job until it is done, if it is newer than `before`. Gives its number.
    std::optional<int> complete(int before);
    QJsonValue newestJob();
    /// Repeats a command until it succeeds, as an operator would after a refusal. Calls `between` before each repeat.
    QJsonValue insist(const QStringList& arguments, const std::function<void()>& between = {});
    [[nodiscard]] QStringList command(const QString& words) const;
    [[nodiscard]] QStringList step(const QString& words) const;
    /// Returns once every writer goes by the conditions.
    void tellWriters();
    bool chance(unsigned percent) { return random_() % 100 < percent; }
    QString anyPace() { return chance(25) ? "" : " --full-speed"; }
    void logStep(const QStringList& arguments, const std::string& outcome) const;
    Scheme anyScheme() { return allSchemes.at(random_() % allSchemes.size()); }
    std::unique_ptr<Site> nextSite(Scheme scheme);

    SteadyClock::time_point start_ = SteadyClock::now();
    std::mt19937 random_;
    Tally& tally_;
    std::size_t sites_;
    std::unique_ptr<Site> site_;
    std::unique_ptr<Site> destination_;
    Conditions conditions_;
    UserPool users_;
    std::deque<CheckedWriter> writers_;
};

} // namespace unread::test

#pragma once

#include "support/job_fixture.h"
#include "support/suite.h"

namespace unread::test {

/// Throws if `holds` has not come true in a minute. An Error from it counts as "not yet".
void waitUntil(const std::string& what, const std::function<bool()>& holds);

/// Returns once the replica has all that the primary had taken when this was called.
void waitForReplication(redis::Node& primary, redis::Node& replica);

/// The path of a program that `./dev` installs for the tests, or nothing if it is missing.
[[nodiscard]] QString toolPath(const QString& name);

/// Makes the two users just as the manual's text says.
void addDocumentedUsers(redis::Node& node);

/// An open fleet of any kind, with a journal of its own.
class Operator {
public:
    explicit Operator(FleetSpec spec, Clock clock = systemTime) : fleet(std::move(spec), std::move(clock)) {}

    ops::JobReport preview(const ops::JobSpec& spec);
    ops::JobReport run(const ops::JobSpec& spec);
    Store& store() { return fleet.store(); }
    ListInfo list(const std::string& user, const std::string& type = "trade");

    ops::Fleet fleet;
    QTemporaryDir folder;
    ops::Journal journal{folder.filePath("journal.sqlite")};
};

/// Puts an empty fleet through the Store, status, a census, every kind of job and undo, and leaves no list behind.
/// `instances` is how many the status must show, all of them up.
void exerciseFleet(FleetSpec spec, std::size_t instances);

} // namespace unread::test

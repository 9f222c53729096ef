#pragma once

#include "ops/jobs/engine/engine.h"
#include "support/test_fleet.h"

namespace unread::test {

/// One figure for each list, by "user/type".
using ListFigures = std::map<std::string, std::string>;

[[nodiscard]] ListFigures badgesOf(ops::Fleet& fleet);
/// Scheme, count, set size and fill ratio.
[[nodiscard]] ListFigures contentsOf(ops::Fleet& fleet);

[[nodiscard]] ops::JobSpec clearing(ops::Selection selection = {});
[[nodiscard]] ops::JobSpec migrating(Scheme target, ops::Selection selection = {}, bool forgetIds = false);
[[nodiscard]] ops::JobSpec undoing(const ops::JobReport& done);

/// A fleet of real servers with a journal of its own. Its writers follow a new default at once.
class JobFixture {
public:
    explicit JobFixture(std::size_t shards = 2, Scheme scheme = Scheme::Set);

    /// Loads that many users of the reference population, with lists of at most `longestList` ids.
    void populate(std::int64_t users, std::int64_t longestList = 600);

    [[nodiscard]] QString journalPath() const { return folder.filePath("journal.sqlite"); }
    ops::JobReport preview(const ops::JobSpec& spec);
    ops::JobReport run(const ops::JobSpec& spec);
    ops::JobReport resume(const ops::JobReport& stopped);
    [[nodiscard]] Store& store() const { return fleet->store(); }
    [[nodiscard]] ListInfo list(const std::string& user, const std::string& type) const;
    /// Over all servers, once they have freed what was unlinked.
    [[nodiscard]] std::int64_t usedMemory() const;

    TestFleet servers;
    QTemporaryDir folder;
    std::shared_ptr<ops::Fleet> fleet;
    ops::Journal journal{journalPath()};
};

/// A report's state, errors and first remark, for a failing test's message.
[[nodiscard]] std::string troubleOf(const ops::JobReport& report);

} // namespace unread::test

#define VERIFY_DONE(expression)                                                                                        \
    do {                                                                                                               \
        const std::string trouble = unread::test::troubleOf(expression);                                               \
        QVERIFY2(trouble.starts_with("done"), trouble.c_str());                                                        \
    } while (false)

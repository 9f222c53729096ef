#pragma once

#include "support/client_driver.h"
#include "user_pool.h"

#include <future>
#include <random>

namespace unread::test {

/// A message by its id's number, with the answer that it got.
struct Answered {
    std::size_t id = 0;
    std::string_view answer;
    bool dated = false; ///< A timed list may then call it stale. The timed stage checks when it does.
};

/// One instance of a service, on a thread of its own. It takes its turns with the users of the pool, and holds every
/// answer against their models.
class CheckedWriter {
public:
    CheckedWriter(ClientKind kind, UserPool& pool, unsigned seed, Tally& tally);
    CheckedWriter(const CheckedWriter&) = delete;
    CheckedWriter& operator=(const CheckedWriter&) = delete;
    ~CheckedWriter() { stop_ = true; }

    /// Whether it has made a whole round under the pool's last conditions. Throws if an answer has been wrong.
    bool hasFollowed();
    /// Checks its users' counts once more, and ends.
    void finish();

private:
    static constexpr std::size_t users = UserGroup::users;
    static constexpr const auto& types = UserGroup::types;

    void run(ClientKind kind);
    void follow(const Conditions& conditions);
    void joinCrowd(CrowdedList& list);
    void makeRound();
    void recordBatch();
    void record(std::size_t list);
    void retract(std::size_t list);
    void count(std::size_t list);
    void counts(std::size_t user);
    void markRead(std::size_t firstList, std::size_t lists);
    void checkRecorded(std::size_t list, const Answered& message);

    std::size_t anyList(std::span<const std::pair<std::size_t, std::size_t>> unanswered = {});
    [[nodiscard]] std::string listName(std::size_t list) const;
    /// Whether the answer is a failure. Throws unless the conditions explain it.
    bool failed(std::string_view answer, std::size_t list);
    void require(bool fits, std::size_t list, std::string_view call, std::string_view answer,
                 std::size_t id = ListModel::ids);

    UserPool& pool_;
    Tally& tally_;
    std::mt19937_64 random_;
    std::unique_ptr<ClientDriver> client_;
    std::string opened_;
    UserGroup* group_ = nullptr;
    std::atomic<std::int64_t> timesFollowed_ = 0;
    std::atomic<bool> stop_ = false;
    std::future<void> done_;
};

} // namespace unread::test

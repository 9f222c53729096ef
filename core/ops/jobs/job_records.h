#pragma once

#include "ops/jobs/journal.h"
#include "ops/jobs/work_item.h"

namespace unread::ops {

/// A pin or a copy of the default that a job replaced. Empty values stand for none.
struct ChoiceChange {
    std::string user{};
    std::string foundOn{};
    std::string before{};
    std::string after{};
    bool damaged = false;
};

/// One job's part of the journal. A call that writes returns once the disk has it. Thread-safe.
class JobRecords {
public:
    JobRecords(Journal& journal, JobId job, JobSubject subject = JobSubject::Lists)
        : journal_(journal), job_(job), subject_(subject) {}

    [[nodiscard]] Journal& journal() { return journal_; }
    [[nodiscard]] JobId job() const { return job_; }

    /// Whether every list was found and stored, so that a resumed job need not look again.
    [[nodiscard]] bool planned();
    void setPlanned(bool planned);

    /// Chunks whose outcome was known as soon as their lists were found are `settled`.
    void append(std::span<const Chunk> chunks, bool settled);
    /// Counts lists that need nothing done, without naming them.
    void appendSettled(const JobTotals& totals);
    /// Before the lists are found again.
    void dropSettled();
    void store(const Chunk& chunk);
    /// An item that is damaged comes as Lost.
    [[nodiscard]] Chunk load(std::int64_t id);

    enum class Holding : std::uint8_t { Items, OpenItems, Remarks };
    /// The ids of such chunks, in order, with their instances.
    [[nodiscard]] std::vector<std::pair<std::int64_t, std::string>> chunks(Holding holding);
    [[nodiscard]] bool hasItems() { return !chunks(Holding::Items).empty(); }
    /// Open items are in `matched` only.
    [[nodiscard]] JobTotals totals();
    [[nodiscard]] std::vector<ListRemark> remarks(std::size_t first, std::size_t most);
    [[nodiscard]] std::int64_t bytes();

    /// For what is too big for an item. Pages from `first` on are replaced.
    void storePages(ItemKey item, std::int64_t first, std::span<const std::vector<std::string>> pages);
    [[nodiscard]] std::vector<ItemKey> itemsWithPages();
    /// Empty after the last. Throws Damaged.
    [[nodiscard]] std::vector<std::string> page(ItemKey item, std::int64_t number);

    /// A choice that is stored already keeps its first `before`.
    void storeChoices(std::span<const ChoiceChange> changes);
    /// Calls `visit` with a few hundred at a time, until it returns false.
    void eachChoice(const std::function<bool(std::span<const ChoiceChange>)>& visit);

private:
    Journal& journal_;
    JobId job_;
    JobSubject subject_;
};

} // namespace unread::ops

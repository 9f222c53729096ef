#pragma once

#include "ops/jobs/job_control.h"

namespace unread::ops {

/// One unread message.
struct TruthRow {
    std::string id{};
    std::optional<Timestamp> time{};

    auto operator<=>(const TruthRow&) const = default;
};
using TruthRows = std::vector<TruthRow>;

/// What an export shows of itself.
struct ExportFacts {
    Timestamp taken{}; ///< As the operator or the file says, by the servers' clock.
    std::int64_t rows = 0;
    std::optional<Timestamp> newest{};
    bool lastRowCut = false;
    /// Set if its users come in order: whether one would come after the last of them.
    std::function<bool(std::string_view user)> isPastTheEnd{};
    std::vector<Phrase> warnings{};
};

/// What is unread, by the service's own account. Thread-safe.
class Truth {
public:
    /// A row's id is its text.
    using Rows = Spill<std::optional<Timestamp>>;

    Truth() = default;
    Truth(const Truth&) = delete;
    Truth& operator=(const Truth&) = delete;
    virtual ~Truth() = default;

    /// Null for a database, which can be asked again.
    [[nodiscard]] virtual const ExportFacts* exported() const { return nullptr; }
    /// Has at least the rows of those users, or with none named, of all.
    [[nodiscard]] virtual std::shared_ptr<Rows> gather(std::span<const std::string> users) = 0;
    /// Each list's rows. A database is asked now.
    [[nodiscard]] virtual std::vector<TruthRows> rowsOf(std::span<const ListId> lists) = 0;
    /// About that many users who have rows. A database cannot draw them at random without reading all its rows, so it
    /// gives those who follow some of `near`.
    [[nodiscard]] virtual std::vector<std::string> someUsers(std::size_t count, std::span<const std::string> near) = 0;
};

/// Reads an export whole, or connects to a database. Throws InvalidInput for a bad file or query.
[[nodiscard]] std::unique_ptr<Truth> openTruth(const JobSpec& spec, Keyspace& keyspace, JobControl& control);

/// Each list's rows among those.
[[nodiscard]] std::vector<TruthRows> rowsIn(Truth::Rows& rows, std::span<const ListId> lists);

} // namespace unread::ops

#pragma once

#include "ops/lists/census/list_row.h"

#include <QJsonObject>

namespace unread::ops {

/// Which lists: those that meet every condition that is set. With none set, all of them.
/// It filters the census table and picks a job's lists alike.
struct Selection {
    static constexpr std::size_t mostNames = 1'000'000;

    std::vector<std::string> users{}; ///< Looked up by name, without a scan.
    std::vector<ListId> lists{};      ///< Likewise. Use this or `users`, not both.
    std::vector<std::string> types{};
    std::vector<Scheme> schemes{};
    std::vector<std::string> instances{};
    std::string userContains{};
    std::optional<std::int64_t> minSize{};
    std::optional<std::int64_t> minSetSize{};
    std::optional<std::int64_t> maxSetSize{}; ///< Inclusive.
    std::optional<double> minFill{};
    std::optional<double> fillBelow{};
    std::optional<Millis> minIdle{}; ///< A list that never expires has no idle time, and does not match.
    bool fromFile = false;           ///< The users were read from a file, so some may be no users at all.
    std::optional<std::int64_t> minCount{};
    std::optional<std::int64_t> maxCount{}; ///< Inclusive.

    /// Whether it has a condition other than `users`. A narrowed migration leaves pins and the default alone.
    [[nodiscard]] bool narrowed() const;
    [[nodiscard]] bool everything() const { return users.empty() && !narrowed(); }
    [[nodiscard]] bool needsScan() const { return users.empty() && lists.empty(); }

    /// Tests every condition but `users` and `lists`.
    [[nodiscard]] bool admits(const ListRow& row, const Settings& settings) const;
    /// "all lists", "user '42'", "set lists of 500 or more on 10.0.0.1:6379".
    [[nodiscard]] Phrase describe() const;
    /// Throws InvalidInput.
    void validate() const;

    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static Selection fromJson(const QJsonObject& json);

    bool operator==(const Selection&) const = default;
};

/// The users in a file: one a line, or the `user` column of a CSV. `-` is standard input.
[[nodiscard]] std::vector<std::string> readUsersFile(const QString& path);

} // namespace unread::ops

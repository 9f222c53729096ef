#pragma once

#include "unread/schemes/clock.h"

#include <QJsonObject>

namespace unread::ops {

/// The service's database, and the query that gives what is unread.
struct DatabaseSpec {
    std::string url{}; ///< `postgresql://`, `mysql://` or `sqlite:PATH`. It is never shown, and holds no password.
    std::string query{};
    std::string password{};

    /// Takes a password out of the URL, and makes a SQLite file's path absolute. Throws InvalidInput.
    [[nodiscard]] static DatabaseSpec typed(std::string_view url, std::string query);
    /// Throws InvalidInput, without quoting the URL.
    void validate() const;

    bool operator==(const DatabaseSpec&) const = default;
};

/// What one list should hold, as an operator has given it.
struct GivenList {
    std::vector<std::string> ids{};
    std::int64_t others = 0; ///< How many messages stay besides those.
    std::int64_t count = 0;  ///< The list's, when the operator looked. If it has changed, the list is left alone.

    bool operator==(const GivenList&) const = default;
};

/// Where an audit learns what is unread: from `given`, or else `file`, or else a database.
struct TruthSource {
    QString file{};                  ///< An export, or "-".
    std::optional<Timestamp> asOf{}; ///< When it was taken. Empty for the file's time of change.
    bool current = false;            ///< The operator says that nothing has happened since.
    /// It is not stored. If it is empty, Operations fills in the one that is saved with the rules.
    std::optional<DatabaseSpec> database{};
    std::optional<GivenList> given{}; ///< It is not stored.
    std::string stamp{};              ///< Tells a resumed job whether it has the file or the query that it began with.

    [[nodiscard]] bool isDatabase() const { return file.isEmpty() && !given; }
    /// With `stamp` set. Throws InvalidInput if it had another.
    [[nodiscard]] TruthSource stamped() const;

    [[nodiscard]] QJsonObject toJson() const;
    [[nodiscard]] static TruthSource fromJson(const QJsonObject& json);

    bool operator==(const TruthSource&) const = default;
};

} // namespace unread::ops

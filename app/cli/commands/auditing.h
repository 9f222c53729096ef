#pragma once

#include "cli/frame/command.h"

namespace unread::cli {

/// `--database`, `--query-file` and `--rules`.
[[nodiscard]] Parameters databaseParameters();

/// The database that those name. If they name none, it is empty, and the saved one has been given its password.
[[nodiscard]] std::optional<ops::DatabaseSpec> readDatabase(Session& session, const Arguments& arguments);

} // namespace unread::cli

#include "cli/commands/auditing.h"

#include "cli/frame/passwords.h"
#include "ops/support/csv/line_reader.h"

namespace unread::cli {

Parameters databaseParameters() {
    return {{"--database URL", "postgresql://USER@HOST/NAME, mysql://USER@HOST/NAME or sqlite:PATH (the saved one)"},
            {"--query-file FILE", "A query that gives user, type, id and time for each unread message"},
            {"--rules FILE", "The rules with the saved database, instead of those saved for the fleet"}};
}

std::optional<ops::DatabaseSpec> readDatabase(Session& session, const Arguments& arguments) {
    if (arguments.has("--database") != arguments.has("--query-file")) {
        throw Error(ErrorKind::InvalidInput, "--database and --query-file go together");
    }
    if (!arguments.has("--database")) {
        supplyPassword(session.operations().rules().database, session.fleet());
        return std::nullopt;
    }
    constexpr std::size_t pastAnyQuery = 1 << 20;
    ops::LineReader lines(arguments.path("--query-file"));
    std::string query;
    for (auto line = lines.next(); line && query.size() < pastAnyQuery; line = lines.next()) {
        query.append(*line) += '\n';
    }
    ops::DatabaseSpec spec = ops::DatabaseSpec::typed(arguments.text("--database"), std::move(query));
    spec.password = spec.password.empty() ? qgetenv(ops::databasePasswordVariable).toStdString() : spec.password;
    return spec;
}

} // namespace unread::cli

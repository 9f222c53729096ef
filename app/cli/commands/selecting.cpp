#include "cli/commands/selecting.h"

#include "ops/jobs/contract/job_context.h"
#include "words/common.h"

namespace unread::cli {

std::string schemeChoices() {
    return words::joined(schemeNames.words, words::comma, &words::orElse).english();
}

Parameters conditionParameters() {
    return {{"--type TYPE", "Only lists of this type", Times::Any},
            {"--scheme SCHEME", "Only lists that are in this scheme now", Times::Any},
            {"--min-size N", "Only lists whose count or set is at least this big"},
            {"--min-fill RATIO", "Only filters that are at least this full, such as 0.6"},
            {"--idle DURATION", "Only lists without a new id for this long, such as 3d"},
            {"--instance ADDRESS", "Only lists on this instance", Times::Any}};
}

Parameters selectionParameters() {
    return Parameters{{"--all", "Every list of the fleet"},
                      {"--user USER", "This user's lists", Times::Any},
                      {"--users-from FILE", "The users in a file: one a line, or a CSV's user column; - is stdin"}} +
           conditionParameters();
}

ops::Selection readSelection(Session& session, const Arguments& arguments, IfNothingSelected fallback) {
    ops::Selection selection{.users = arguments.allBytes("--user"),
                             .types = arguments.allBytes("--type"),
                             .instances = arguments.texts("--instance"),
                             .minSize = arguments.integer("--min-size"),
                             .minFill = arguments.ratio("--min-fill"),
                             .minIdle = arguments.duration("--idle")};
    for (const std::string& name : arguments.texts("--scheme")) {
        selection.schemes.push_back(storedSchemeNames.parse(name));
    }
    const bool selects = !selection.everything() || arguments.has("--users-from");
    if (selects && arguments.has("--all")) {
        throw Error(ErrorKind::InvalidInput, "--all means every list, so it cannot go with another selector");
    }
    if (!selects && !arguments.has("--all") && fallback == IfNothingSelected::Refuse) {
        throw Error(ErrorKind::InvalidInput, "say which lists: --all, or any of --user, --users-from, --type, "
                                             "--scheme, --min-size, --min-fill, --idle and --instance");
    }
    if (arguments.has("--users-from")) {
        std::ranges::move(ops::readUsersFile(arguments.path("--users-from")), std::back_inserter(selection.users));
        selection.fromFile = true;
    }
    return ops::resolved(std::move(selection), session.fleet());
}

} // namespace unread::cli

#include "cli/commands/groups.h"
#include "cli/commands/running.h"
#include "cli/commands/selecting.h"

namespace unread::cli {
namespace {

Exit clear(Session& session, const Arguments& arguments) {
    return previewOrRun(
        session, arguments,
        {.kind = ops::JobKind::Clear, .selection = readSelection(session, arguments, IfNothingSelected::Refuse)});
}

Exit migrate(Session& session, const Arguments& arguments) {
    const Scheme target = schemeNames.parse(arguments.text("--to"));
    return previewOrRun(session, arguments,
                        {.kind = ops::JobKind::Migrate,
                         .selection = readSelection(session, arguments, IfNothingSelected::Refuse),
                         .target = target,
                         .forgetIds = arguments.has("--forget-ids")});
}

Exit cleanup(Session& session, const Arguments& arguments) {
    const auto below = arguments.percentage("--below");
    return previewOrRun(session, arguments,
                        {.kind = ops::JobKind::Cleanup,
                         .selection = readSelection(session, arguments, IfNothingSelected::TakeAll),
                         .below = below,
                         .repair = arguments.has("--repair")});
}

Exit moveCounters(Session& session, const Arguments& arguments) {
    return previewOrRun(session, arguments, {.kind = ops::JobKind::MoveCounters});
}

} // namespace

CommandGroup changeCommands() {
    const Parameters common = selectionParameters() + jobParameters();
    return {"Jobs, which only preview until given --apply",
            {{"clear", "Forget the ids of lists, and keep their counts", common, clear},
             {"migrate", "Move lists to another scheme, keeping badges and lifetimes",
              Parameters{{"--to SCHEME", schemeChoices(), Times::Once},
                         {"--forget-ids", "Convert filters and packed or timed lists now, though their ids are lost"}} +
                  common,
              migrate},
             {"cleanup", "Free memory, biggest and idlest lists first, keeping counts",
              Parameters{{"--below PERCENT", "Stop once an instance is under this share of its maxmemory"},
                         {"--repair", "Give missing lifetimes, and drop filters whose counter is gone"}} +
                  common,
              cleanup},
             {"move-counters", "Move the counters to the fleet's counter store; pause the writers first",
              jobParameters(), moveCounters}}};
}

} // namespace unread::cli

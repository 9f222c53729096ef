#include "cli/commands/groups.h"
#include "cli/frame/parser.h"
#include "cli/output/json.h"
#include "cli/output/streams.h"
#include "ops/support/async.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace unread::cli {
namespace {

std::vector<CommandGroup> allCommands() {
    return {
        fleetCommands(),    //
        instanceCommands(), //
        settingsCommands(), //
        userCommands(),     //
        changeCommands(),   //
        moveCommands(),     //
        schemeCommands(),   //
        journalCommands(),  //
        replayCommands(),   //
        serviceCommands(),  //
        healthCommands(),   //
        keyCommands(),      //
        demoCommands(),     //
    };
}

/// A message may quote a URL that was typed where something else belongs.
std::string withoutCredentials(const char* message) {
    static const QRegularExpression credentials(R"(://[^\s/@:]*(:\S*)?@)");
    return QString::fromUtf8(message).replace(credentials, "://").toStdString();
}

Exit fail(const char* what, Exit status, bool json) {
    const std::string message = withoutCredentials(what);
    complain(message);
    if (json) {
        try {
            writeJson({{"error", toJson(message)}});
        } catch (const Error&) {
            return Exit::Failure;
        }
    }
    return status;
}

Exit run(const std::vector<std::string>& words) {
    const auto options = std::ranges::subrange(words.begin(), std::ranges::find(words, "--"));
    const bool json = std::ranges::count(options, "--json") > 0;
    try {
        const auto groups = allCommands();
        const Invocation invocation = parseCommandLine(groups, words);
        if (invocation.command == nullptr) {
            writeText(invocation.answer);
            return Exit::Success;
        }
        Session session(invocation.arguments);
        return invocation.command->run(session, invocation.arguments);
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Mismatch) {
            return fail(("refused. " + std::string(error.what()) + " --trust-settings overrides this.").c_str(),
                        Exit::Failure, json);
        }
        return fail(error.what(), error.kind() == ErrorKind::InvalidInput ? Exit::BadUsage : Exit::Failure, json);
    } catch (const std::exception& error) {
        return fail(error.what(), Exit::Failure, json);
    }
}

} // namespace
} // namespace unread::cli

int main(int argc, char** argv) {
    // The arguments are bytes, and none of them is Qt's.
    int programOnly = 1;
    const std::vector<std::string> words(argv + 1, argv + argc);
    const QCoreApplication application(programOnly, argv);
    const auto status = unread::cli::run(words);
    unread::ops::waitForBackground();
    return static_cast<int>(status);
}

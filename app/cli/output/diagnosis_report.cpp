#include "cli/output/diagnosis_report.h"

#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/support/format.h"

#include <QRegularExpression>

namespace unread::cli {
namespace {

/// One word for a shell, which `--escaped` reads back as those bytes.
std::string shellWord(std::string_view bytes) {
    static const QRegularExpression plain(R"(^[\w.:/-]+$)");
    QString word = ops::displayText(bytes);
    return (plain.match(word).hasMatch() ? word : "'" + word.replace('\'', R"('\'')") + "'").toStdString();
}

/// What to type after `unreadctl --fleet FILE` to preview the job. Lists that are named one by one take one each.
std::vector<std::string> commandsFor(const ops::JobSpec& job) {
    constexpr std::size_t mostCommands = 10;
    const ops::Selection& selection = job.selection;
    std::string command(ops::jobKindNames(job.kind));
    command += job.kind == ops::JobKind::Migrate ? " --to " + std::string(schemeNames(job.target)) : "";
    command += job.below ? " --below " + std::to_string(std::lround(*job.below * 100)) : "";
    command += job.repair ? " --repair" : "";
    for (const std::string& instance : selection.instances) {
        command += " --instance " + shellWord(instance);
    }
    if (selection.minSetSize) {
        command += " --scheme set --scheme set-counter --min-size " + std::to_string(*selection.minSetSize);
    }
    command += selection.minFill ? " --min-fill " + QString::number(*selection.minFill).toStdString() : "";
    command += job.kind == ops::JobKind::Migrate && selection.everything() ? " --all" : "";
    std::vector<std::string> commands;
    for (const ListId& list : std::span(selection.lists).first(std::min(mostCommands, selection.lists.size()))) {
        const std::string names = " --user=" + shellWord(list.user) + " --type=" + shellWord(list.type);
        commands.push_back(command + (names.find("\\x") == std::string::npos ? "" : " --escaped") + names);
    }
    return commands.empty() ? std::vector{command} : commands;
}

std::vector<std::string> commandsFor(const ops::Concern& concern) {
    return concern.fix ? commandsFor(*concern.fix) : std::vector<std::string>(concern.publishes ? 1 : 0, "publish");
}

std::string checkedLine(const ops::Diagnosis& diagnosis) {
    std::string line = counted(std::ssize(diagnosis.checks), "check");
    const char* separator = ": ";
    for (const auto& [state, words] : {std::pair(ops::CheckState::Passed, " passed"),
                                       {ops::CheckState::Found, " found something"},
                                       {ops::CheckState::Incomplete, " could not run in full"},
                                       {ops::CheckState::NotApplicable, " not applicable"}}) {
        if (const auto count = std::ranges::count(diagnosis.checks, state, &ops::CheckResult::state); count > 0) {
            line += std::exchange(separator, ", ") + std::to_string(count) + words;
        }
    }
    return line + ".\n";
}

} // namespace

QJsonObject diagnosisJson(const ops::Diagnosis& diagnosis) {
    QJsonArray findings;
    bool badgesChecked = true;
    for (const auto& [check, concern] : diagnosis.findings) {
        // To a script, a fleet without findings is healthy, and most have no database to check against.
        if (concern.message == words::badgesUnchecked()) {
            badgesChecked = false;
            continue;
        }
        QJsonObject finding = concern.toJson();
        finding["check"] = toJson(check);
        finding["commands"] = toJson(commandsFor(concern));
        findings.append(finding);
    }
    QJsonArray checks;
    for (const ops::CheckResult& check : diagnosis.checks) {
        checks.append(QJsonObject{{"check", toJson(check.name)},
                                  {"state", toJson(ops::checkStateNames(check.state))},
                                  {"gaps", toJson(check.gaps)}});
    }
    return {{"findings", findings}, {"checks", checks}, {"badges_checked", badgesChecked}};
}

std::string diagnosisText(const ops::Diagnosis& diagnosis) {
    std::string text;
    for (const auto& [check, concern] : diagnosis.findings) {
        text +=
            std::string(ops::severityNames(concern.severity)) + " [" + check + "] " + concern.message.english() + "\n";
        if (concern.silence) {
            text += "  " + concern.silence->describe().english() + "\n\n";
            continue;
        }
        for (const Phrase& line : concern.evidence) {
            text += "  - " + line.english() + "\n";
        }
        text += "  Remedy: " + concern.remedy.english() + "\n";
        for (const std::string& command : commandsFor(concern)) {
            text += "  Preview: unreadctl ... " + command + "\n";
        }
        text += "\n";
    }
    return text + checkedLine(diagnosis);
}

} // namespace unread::cli

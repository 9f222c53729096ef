#include "cli/commands/groups.h"
#include "cli/frame/interrupt.h"
#include "cli/output/job_report.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "ops/operations/id_list.h"
#include "ops/support/format.h"

namespace unread::cli {
namespace {

constexpr EnumNames<ops::Correction::Kind, 3> correctionNames{"fix", {"record", "retract", "rebuild"}};

QJsonArray summariesJson(const std::vector<ops::JobSummary>& jobs) {
    QJsonArray array;
    for (const ops::JobSummary& job : jobs) {
        array.append(jobJson(job));
    }
    return array;
}

QJsonObject explanationJson(const ops::Explanation& explanation, const ops::UserJobs& jobs, const Settings& settings) {
    const ListInfo& list = explanation.list;
    QJsonArray days;
    for (const PackedDay& day : explanation.days) {
        days.append(QJsonObject{{"from", toJson(ops::formatTime(day.begins))},
                                {"expires", toJson(ops::formatTime(day.expires))},
                                {"ids", toJson(day.ids)},
                                {"carried", toJson(day.carried)}});
    }
    QJsonObject json{{"count", toJson(list.count)},
                     {"badge", toJson(settings.badge(list.count.value_or(0)))},
                     {"scheme", list.exists ? toJson(storedSchemeNames(list.scheme)) : QJsonValue()},
                     {"verdict", toJson(explanation.verdict)},
                     {"notes", toJson(explanation.notes)},
                     {"days", days},
                     {"jobs", summariesJson(jobs.touched)},
                     {"other_jobs", summariesJson(jobs.others)}};
    for (const char* name : {"counted", "missing", "extra", "extra_ids", "badge_right", "fixes"}) {
        json[name] = QJsonValue();
    }
    if (const auto& ids = explanation.ids) {
        putBytes(json, "counted", ids->counted);
        putBytes(json, "missing", ids->missing);
        putBytes(json, "extra_ids", ids->extraIds);
        json["extra"] = toJson(ids->extra);
        json["badge_right"] = ids->badgeIsRight;
        QJsonArray fixes;
        for (const ops::Correction& correction : ids->corrections) {
            fixes.append(toJson(correctionNames(correction.kind)));
        }
        json["fixes"] = fixes;
    }
    return json;
}

std::string comparisonText(const ops::IdComparison& ids) {
    Table table({{}, {"", Align::Right}, Table::messages("")});
    const auto add = [&](const char* name, std::int64_t count, const std::vector<std::string>& named) {
        std::vector<std::string> shown;
        std::ranges::transform(named, std::back_inserter(shown), [](const std::string& id) { return printable(id); });
        table.add({name, ops::formatCount(count), ops::someOf(shown).english()});
    };
    add("Counted", std::ssize(ids.counted), ids.counted);
    add("Missing", std::ssize(ids.missing), ids.missing);
    add("Extra", ids.extra, ids.extraIds);
    std::string text = "\n" + table.text();
    for (const ops::Correction& correction : ids.corrections) {
        text += "\n--fix " + std::string(correctionNames(correction.kind)) + ": " + correction.title().english() +
                ". " + correction.effect().english() + "\n";
    }
    return text;
}

std::string explanationText(const ops::Explanation& explanation, const ops::UserJobs& jobs) {
    std::string text = explanation.verdict.english() + "\n";
    for (const Phrase& note : explanation.notes) {
        text += note.english() + "\n";
    }
    text += explanation.ids ? comparisonText(*explanation.ids) : "";
    Table days({{"DAY FROM"}, {"IDS", Align::Right}, {"FORGOTTEN", Align::Right}, {"EXPIRES"}});
    for (const PackedDay& day : explanation.days) {
        days.add(
            {ops::formatTime(day.begins), countCell(day.ids), countCell(day.carried), ops::formatTime(day.expires)});
    }
    text += explanation.days.empty() ? "" : "\n" + days.text();
    text += jobs.touched.empty() ? "\nNo job in this journal changed this list.\n"
                                 : "\nJobs that changed it:\n" + jobsTable(jobs.touched);
    return text + (jobs.others.empty() ? "" : "\nOther operators' jobs, which may have:\n" + jobsTable(jobs.others));
}

Exit explain(Session& session, const Arguments& arguments) {
    const ListId list{arguments.bytes("USER"), arguments.bytes("TYPE")};
    std::set<ops::Correction::Kind> wanted;
    for (const std::string& name : arguments.texts("--fix")) {
        wanted.insert(correctionNames.parse(name));
    }
    if (wanted.empty() ? arguments.has("--apply") : !arguments.has("--ids-from")) {
        throw Error(ErrorKind::InvalidInput, "--apply needs --fix, and --fix needs --ids-from");
    }
    std::optional<std::vector<std::string>> unread;
    if (arguments.has("--ids-from")) {
        ops::LineReader lines(arguments.path("--ids-from"));
        unread = ops::readIds(lines, list);
        // A query that fails gives no ids either.
        if (unread->empty() && arguments.has("--apply")) {
            throw Error(ErrorKind::InvalidInput, lines.name() + " has no ids; if nothing is unread, use 'read'");
        }
        if (arguments.has("--escaped")) {
            std::ranges::transform(*unread, unread->begin(), fromPrintable);
        }
    }
    const ops::Operations operations = session.operations();
    const auto look = [&] {
        return supervised([&](const std::stop_token& stop) { return operations.explain(list, unread, stop); });
    };
    ops::Explanation explanation = look();
    std::string done;
    const auto offered = [&] { return explanation.ids.value_or(ops::IdComparison()).corrections; };
    for (const ops::Correction& first : offered()) {
        const bool asked = wanted.erase(first.kind) > 0 && arguments.has("--apply");
        // An earlier fix has changed what this one must leave in the list.
        const auto now = offered();
        if (const auto fix = std::ranges::find(now, first.kind, &ops::Correction::kind); asked && fix != now.end()) {
            const ops::JobReport job = operations.correct(*fix, arguments.text("--reason"));
            std::ranges::for_each(job.warnings, warn);
            done +=
                fix->title().english() + ": done. 'undo " + std::to_string(job.id.value_or(0)) + "' takes it back.\n";
            explanation = look();
        }
    }
    for (const ops::Correction::Kind kind : wanted) {
        warn("--fix " + std::string(correctionNames(kind)) + " would not help here");
    }
    const auto jobs = attempt([&] { return operations.jobsOf(list.user, list.type); });
    if (!jobs.ok()) {
        warn(jobs.error().what());
    }
    const ops::UserJobs known = jobs.ok() ? jobs.value() : ops::UserJobs();
    QJsonObject json = explanationJson(explanation, known, session.fleet().settings());
    json["applied"] = !done.empty();
    session.print(json, done + explanationText(explanation, known) +
                            (arguments.has("--fix") && !arguments.has("--apply")
                                 ? "\nNothing was changed. Add --apply to fix it.\n"
                                 : ""));
    return Exit::Success;
}

} // namespace

Command explainCommand() {
    return {"explain",
            "Hold a list against the ids that should be unread, and show its days and jobs",
            {{"USER", "The user", Times::Once},
             {"TYPE", "The list's type", Times::Once},
             {"--ids-from FILE", "The ids that the database has as unread; - is standard input"},
             {"--fix HOW", "record the missing, retract the extra, or rebuild the list from the ids", Times::Any},
             {"--apply", "Do what --fix names"},
             {"--reason TEXT", "Why, for the fleet's job log"}},
            explain};
}

} // namespace unread::cli

#include "ops/jobs/log/job_summary.h"

#include "ops/jobs/job_json.h"
#include "ops/support/json.h"
#include "words/common.h"

namespace unread::ops {
namespace {

constexpr EnumNames<JobPhase, 3> jobPhaseNames{"phase", {"starting", "finding", "changing"}};
constexpr qsizetype longestLoggedText = 300;

/// Some stored replays say that they count lists.
JobSubject subjectOf(const QJsonObject& json) {
    return json["kind"] == "replay" ? JobSubject::Rows
                                    : jobSubjectNames.find(textFrom(json["subject"])).value_or(JobSubject::Lists);
}

} // namespace

QJsonObject JobSummary::toJson() const {
    const auto shortened = [](const std::string& text) { return QString::fromStdString(text).left(longestLoggedText); };
    QJsonObject json{{"kind", storedText(kind)},
                     {"title", storedPhrase(title)},
                     {"who", shortened(who)},
                     {"reason", shortened(reason)},
                     {"started_ms", qint64{unixMillis(started)}},
                     {"duration_ms", qint64{duration.count()}},
                     {"state", storedText(jobStateNames(state))},
                     {"subject", storedText(jobSubjectNames(subject))},
                     {"undoes", storedText(undoes)},
                     {"remark", storedPhrase(remark)},
                     {"steered_by", shortened(steeredBy)},
                     {"fleet", storedText(fleet)}};
    putTotals(json, totals());
    if (state == JobState::Running) {
        json["phase"] = storedText(jobPhaseNames(progress.phase));
        json["done"] = qint64{progress.done};
        json["total"] = qint64{progress.total};
        json["paused"] = progress.paused;
    }
    for (const QString& key : json.keys()) {
        if (json[key] == 0 || json[key] == "") {
            json.remove(key);
        }
    }
    return json;
}

JobSummary JobSummary::fromJson(const QJsonObject& json) {
    return {.kind = printable(textFrom(json["kind"])),
            .title = phraseFrom(json["title"]),
            .who = json["who"].toString().toStdString(),
            .reason = json["reason"].toString().toStdString(),
            .started = Timestamp(Millis(json["started_ms"].toInteger())),
            .duration = Millis(json["duration_ms"].toInteger()),
            .state = jobStateNames.find(textFrom(json["state"])).value_or(JobState::Incomplete),
            .subject = subjectOf(json),
            .progress = {.phase = jobPhaseNames.find(textFrom(json["phase"])).value_or(JobPhase::Starting),
                         .done = json["done"].toInteger(),
                         .total = json["total"].toInteger(),
                         .paused = json["paused"].toBool(),
                         .totals = totalsFrom(json)},
            .undoes = textFrom(json["undoes"]),
            .remark = phraseFrom(json["remark"]),
            .steeredBy = json["steered_by"].toString().toStdString(),
            .fleet = textFrom(json["fleet"])};
}

JobSummary summaryOf(JobReport report) {
    JobSummary summary{.name = report.name,
                       .kind = std::string(jobKindNames(report.spec.kind)),
                       .title = traitsOf(report.spec).title,
                       .who = report.who,
                       .reason = report.spec.reason,
                       .started = report.started,
                       .duration = report.duration,
                       .state = report.state,
                       .subject = report.subject,
                       .progress = {.totals = report.totals}};
    summary.report = std::move(report);
    return summary;
}

Phrase titleWithoutNames(const JobSpec& spec) {
    const JobTraits traits = traitsOf(spec);
    const Selection& selection = spec.selection;
    if (!traits.publicTitle.empty()) {
        return traits.publicTitle;
    }
    if (!traits.selectsLists || (selection.needsScan() && selection.userContains.empty())) {
        return traits.title;
    }
    if (!selection.lists.empty()) {
        return traits.title.about(words::listCount(std::ssize(selection.lists)));
    }
    return traits.title.about(WORDING("theListsOf", "the lists of %1")(
        selection.needsScan() ? WORDING("someUsers", "some users") : words::userCount(std::ssize(selection.users))));
}

std::vector<JobSummary> mergeJobs(std::vector<JobReport> local, std::vector<JobSummary> logged) {
    std::set<std::string> undone;
    for (const JobSummary& job : logged) {
        if (job.state == JobState::Done && !job.undoes.empty()) {
            undone.insert(job.undoes);
        }
    }
    std::vector<JobSummary> all;
    for (JobReport& report : local) {
        report.state = undone.contains(report.name) ? JobState::Undone : report.state;
        JobSummary& job = all.emplace_back(summaryOf(std::move(report)));
        if (const auto same = std::ranges::find(logged, job.name, &JobSummary::name); same != logged.end()) {
            job.progress = job.state == JobState::Running ? same->progress : job.progress;
            job.steeredBy = same->steeredBy;
            logged.erase(same);
        }
    }
    for (JobSummary& job : logged) {
        job.state = undone.contains(job.name) ? JobState::Undone : job.state;
        all.push_back(std::move(job));
    }
    std::ranges::stable_sort(all, std::greater(), &JobSummary::started);
    return all;
}

} // namespace unread::ops

#include "ops/jobs/log/job_log.h"

#include "ops/jobs/journal.h"
#include "ops/support/format.h"
#include "redis/parallel.h"
#include "unread/schemes/scripts.h"
#include "words/common.h"

#include <QJsonDocument>

namespace unread::ops {
namespace {

constexpr Millis logLifetime = std::chrono::days(90);

/// A member of the log, as `job_log.lua` writes it.
struct LogMember {
    std::string name;
    Timestamp written;
    std::string body;
};

std::optional<LogMember> parseLogMember(std::string_view member) {
    const auto parts = split(member, ' ');
    const auto written = parts.size() > 4 ? parseNumber<std::int64_t>(parts[3]) : std::nullopt;
    if (!written) {
        return std::nullopt;
    }
    return LogMember{printable(parts[2]), Timestamp(Millis(*written)), std::string(parts[4].data(), member.end())};
}

bool hasFollowed(const JobSummary& job, Steering steering) {
    return job.state != JobState::Running ||
           (steering != Steering::Cancel && job.progress.paused == (steering == Steering::Pause));
}

} // namespace

/// A ring keeps up to three copies, far apart in its order so that they are seldom on one host.
std::vector<redis::Route> JobLog::routes() {
    const std::vector<redis::Route> all = fleet_.keyspace().client().routesOfShared(jobLogKey);
    return all.size() > 3 ? std::vector{all.front(), all[all.size() / 2], all.back()} : all;
}

std::optional<std::string> JobLog::send(std::string_view kind, const std::string& name, const std::string& body) {
    redis::Command command(scripts().jobLog, 1);
    command.add(jobLogKey).add(kind).add(name).add(body).add(logLifetime.count()).add(mostJobs);
    std::vector<redis::Request> requests;
    for (const redis::Route& route : routes()) {
        requests.push_back({route, command});
    }
    auto replies = fleet_.keyspace().client().run(requests);
    if (std::ranges::none_of(replies, &Result<redis::Reply>::ok)) {
        if (replies.front().error().cause() == Cause::Closed) {
            replies = fleet_.keyspace().client().run(requests); // Writing it twice does no harm.
        }
        if (std::ranges::none_of(replies, &Result<redis::Reply>::ok)) {
            throw Error(replies.front().error());
        }
    }
    const auto answer = std::ranges::find_if(replies, [](const auto& one) { return one.ok() && !one.value().isNil(); });
    return answer != replies.end() ? answer->value().optionalText() : std::nullopt;
}

std::optional<JobLog::Request> JobLog::write(JobSummary job) {
    job.fleet = fleet_.spec().id;
    const std::string asked =
        send("job", job.name, QJsonDocument(job.toJson()).toJson(QJsonDocument::Compact).toStdString()).value_or("");
    const auto space = asked.find(' ');
    const auto steering = steeringNames.find(asked.substr(0, space));
    return steering ? std::optional(Request{*steering, asked.substr(space + 1)}) : std::nullopt;
}

std::optional<Phrase> JobLog::note(JobSummary change) {
    change.name = freshJobName();
    change.who = operatorName();
    change.started = systemTime();
    const auto written = attempt([&] { return write(std::move(change)); });
    return written.ok() ? std::nullopt : std::optional(words::notInJobLog(written.error().phrase()));
}

std::vector<std::string> JobLog::members(const redis::Route& route, std::string_view pattern) {
    std::vector<std::string> found;
    std::string cursor = "0";
    // The limit on pages is for a key of that name that something else has filled.
    for (int page = 0; page < 10 && (page == 0 || cursor != "0"); ++page) {
        const redis::Reply reply =
            fleet_.keyspace().client().call(route, {"SSCAN", jobLogKey, cursor, "MATCH", pattern, "COUNT", "500"});
        cursor = reply.at(0).text();
        std::ranges::move(reply.at(1).texts(), std::back_inserter(found));
    }
    return found;
}

void JobLog::refresh(const redis::Route& route, Copy& copy) {
    const std::vector<std::string> stamps = members(route, "1 stamp *");
    const auto stamp = stamps.empty() ? std::nullopt : parseLogMember(stamps.front());
    if (!stamp) {
        copy = {};
        return;
    }
    // A user who only watches may not ask the time, but each write starts the log's lifetime afresh.
    const Millis left(fleet_.keyspace().client().call(route, {"PTTL", jobLogKey}).integer());
    copy.now = stamp->written + (logLifetime - left);
    if (stamps.front() == copy.stamp) {
        return;
    }
    const std::vector<std::string> entries = members(route, "1 job *");
    const std::vector<std::string> silences = members(route, "1 silence *");
    copy.stamp = stamps.front();
    copy.silences.clear();
    for (const std::string& text : silences) {
        copy.silences.push_back(parseLogMember(text).value_or(LogMember()).body);
    }
    copy.jobs.clear();
    for (const std::string& text : entries) {
        const auto member = parseLogMember(text);
        const auto json = QJsonDocument::fromJson(QByteArray::fromStdString(member ? member->body : ""));
        if (member && json.isObject()) {
            copy.jobs.emplace_back(member->written, JobSummary::fromJson(json.object())).second.name = member->name;
        }
    }
}

std::vector<const JobLog::Copy*> JobLog::refreshAll() {
    const std::vector<redis::Route> places = routes();
    copies_.resize(places.size());
    std::vector<Result<void>> outcomes(places.size());
    inParallel(places.size(), [&](std::size_t i) { outcomes[i] = attempt([&] { refresh(places[i], copies_[i]); }); });
    if (std::ranges::none_of(outcomes, &Result<void>::ok)) {
        outcomes.front().value();
    }
    std::vector<const Copy*> read;
    for (std::size_t i = 0; i < places.size(); ++i) {
        read.insert(read.end(), outcomes[i].ok() ? 1 : 0, &copies_[i]);
    }
    return read;
}

std::vector<std::string> JobLog::silences() {
    const std::lock_guard lock(reading_);
    std::vector<std::string> bodies;
    for (const Copy* copy : refreshAll()) {
        bodies.insert(bodies.end(), copy->silences.begin(), copy->silences.end());
    }
    return bodies;
}

std::vector<JobSummary> JobLog::read() {
    const std::lock_guard lock(reading_);
    // The servers' clocks differ, so the copy that was written last is the one of the least age.
    std::map<std::string, std::pair<Millis, const JobSummary*>> newest;
    const std::string& id = fleet_.spec().id;
    for (const Copy* copy : refreshAll()) {
        for (const auto& [written, job] : copy->jobs) {
            if (job.fleet == id || job.fleet.empty() || id.empty()) {
                const std::pair entry{copy->now - written, &job};
                auto& known = newest.try_emplace(job.name, entry).first->second;
                known = std::min(known, entry);
            }
        }
    }
    std::vector<JobSummary> jobs;
    for (const auto& [name, entry] : newest) {
        JobSummary& job = jobs.emplace_back(*entry.second);
        if (job.state == JobState::Running && entry.first > longestSilence) {
            job.state = JobState::Interrupted;
        }
    }
    // The copies need not have dropped the same ones.
    std::ranges::stable_sort(jobs, std::greater(), &JobSummary::started);
    jobs.resize(std::min<std::size_t>(jobs.size(), mostJobs));
    return jobs;
}

JobSummary JobLog::steer(const std::string& name, Steering steering) {
    fleet_.keyspace().requireWritable();
    const auto look = [&] {
        const std::vector<JobSummary> jobs = read();
        const auto job = std::ranges::find(jobs, name, &JobSummary::name);
        requireInput(job != jobs.end(), words::notLogged(inQuotes(name)));
        return *job;
    };
    JobSummary job = look();
    if (job.state != JobState::Running) {
        throw Error(ErrorKind::Unsupported,
                    WORDING("notRunning", "job %1 is %2, not running")(name, describe(job.state)));
    }
    if (steering == Steering::Resume && !job.progress.paused) {
        throw Error(ErrorKind::Busy, WORDING("notPaused", "job %1 is running, and has not been paused")(name));
    }
    send("ask", name, std::string(steeringNames(steering)) + ' ' + operatorName());
    for (const auto deadline = SteadyClock::now() + 10 * beat; !hasFollowed(job, steering); job = look()) {
        if (SteadyClock::now() > deadline) {
            throw Error(
                ErrorKind::OutcomeUnknown,
                WORDING(
                    "steeringUnheard",
                    "the process of job %1 has not answered; if it has died, the job shows as interrupted within %2")(
                    name, describeSpan(longestSilence)));
        }
        std::this_thread::sleep_for(beat / 5);
    }
    return job;
}

} // namespace unread::ops

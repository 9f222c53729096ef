#include "ops/operations/memory_limit.h"

#include "ops/jobs/log/job_log.h"
#include "ops/support/format.h"
#include "redis/info.h"
#include "words/common.h"

#include <QRegularExpression>

#include <cmath>

namespace unread::ops {
namespace {

constexpr std::int64_t mebibyte = 1 << 20;

Phrase describeLimit(std::int64_t bytes) {
    return bytes > 0 ? Phrase::verbatim(formatBytes(bytes)) : words::noLimit;
}

} // namespace

std::int64_t parseMemoryLimit(std::string_view text) {
    // Three digits after a point could as well be thousands.
    static const QRegularExpression size(R"(^(\d{1,15}(?:\.\d{1,2})?)\s*(?:b|([kmgt])(i?b)?)?$)");
    const std::string typed = lowered(trimmed(text));
    const auto match = size.match(QString::fromStdString(typed == "none" ? "0" : typed));
    const double power = match.hasCaptured(2) ? static_cast<double>(QString("kmgt").indexOf(match.captured(2)) + 1) : 0;
    const double bytes = match.captured(1).toDouble() * std::pow(match.hasCaptured(3) ? 1024 : 1000, power);
    requireInput(match.hasMatch() && bytes < 1e15,
                 WORDING("badSize", "%1 is not a size; write it like 512mb or 2gb, or 0 for no limit")(inQuotes(text)));
    requireInput(bytes == 0 || bytes >= 1e6,
                 WORDING("sizeLacksUnit",
                         "%1 is less than 1mb, which no server can run in; add a unit, as in 512mb")(inQuotes(text)));
    return std::llround(bytes);
}

std::string formatMemoryLimit(std::int64_t bytes) {
    if (bytes == 0 || bytes % mebibyte != 0) {
        return std::to_string(bytes);
    }
    const std::int64_t mebibytes = bytes / mebibyte;
    return mebibytes % 1024 == 0 ? std::to_string(mebibytes / 1024) + "gb" : std::to_string(mebibytes) + "mb";
}

LimitChange previewLimit(Fleet& fleet, LimitRequest request) {
    redis::Node& node = fleet.instance(request.instance);
    request.instance = node.address();
    const redis::Info info(node.call({"INFO", "memory"}).text());
    const std::int64_t limit = request.maxBytes;
    LimitChange change{
        .request = request,
        .title = request.policy
                     ? WORDING("limitAndPolicyTitle", "Set maxmemory of %1 to %2, and its policy to %3")(
                           node.address(), describeLimit(limit), evictionPolicyNames(*request.policy))
                     : WORDING("limitTitle", "Set maxmemory of %1 to %2")(node.address(), describeLimit(limit)),
        .usedBytes = info.usedBytes().value_or(0),
        .formerBytes = info.maxBytes().value_or(0),
        .formerPolicy = printable(info.text("maxmemory_policy").value_or(""))};
    change.notes = {
        WORDING("limitWas", "It was %1, with the policy %2.")(describeLimit(change.formerBytes), change.formerPolicy),
        words::limitLasts};
    const std::string policy = request.policy ? std::string(evictionPolicyNames(*request.policy)) : change.formerPolicy;
    const bool evicts = policy != evictionPolicyNames(EvictionPolicy::NoEviction);
    const std::string used = formatBytes(change.usedBytes);
    if (limit == 0) {
        change.warnings.emplace_back(
            WORDING("limitRemoved",
                    "Without a limit it grows until its machine swaps or kills it, and no memory alert is raised."));
    } else if (limit < change.usedBytes && evicts) {
        change.refusal =
            WORDING("limitWouldEvict",
                    "It uses %1, so it would evict about %2 at once, and badges would be lost. Clean it up first.")(
                used, formatBytes(change.usedBytes - limit));
    } else if (limit < change.usedBytes) {
        change.warnings.push_back(
            WORDING("limitWouldRefuse", "It uses %1, so it would refuse new messages until memory is freed.")(used));
    } else if (evicts && policy != change.formerPolicy) {
        change.warnings.push_back(
            WORDING("policyEvicts", "At the limit, %1 evicts lists, and their badges are lost.")(policy));
    }
    if (const std::int64_t machine = info.number("total_system_memory").value_or(0); machine > 0 && limit > machine) {
        change.warnings.push_back(WORDING(
            "limitPastMachine", "That is more than the %1 of its machine, which would swap or kill the server first.")(
            formatBytes(machine)));
    }
    return change;
}

LimitChange setLimit(Fleet& fleet, const LimitRequest& request) {
    fleet.keyspace().requireWritable();
    LimitChange change = previewLimit(fleet, request);
    if (change.refusal && !request.force) {
        throw Error(ErrorKind::OutOfMemory,
                    WORDING("limitNotForced", "%1 was not changed. %2")(change.request.instance, *change.refusal));
    }
    // Redis 6.2 takes one setting at a time. In this order, the moment between them evicts nothing.
    std::vector<std::pair<std::string, std::string>> settings{{"maxmemory", std::to_string(request.maxBytes)}};
    if (request.policy) {
        settings.emplace(request.policy == EvictionPolicy::NoEviction ? settings.begin() : settings.end(),
                         "maxmemory-policy", evictionPolicyNames(*request.policy));
    }
    std::optional<Error> failure;
    for (const auto& setting : settings) {
        const auto set = attempt([&] {
            return fleet.instance(request.instance).call({"CONFIG", "SET", setting.first, setting.second});
        });
        if (!set.ok() && setting == settings.front()) {
            const Error& error = set.error();
            throw error.kind() == ErrorKind::Denied
                ? Error(error.kind(),
                        WORDING("configDenied",
                                "%1; a hosted service changes these settings in its own console")(error.phrase()))
                : error;
        }
        if (!set.ok()) {
            failure.emplace(set.error().kind(), WORDING("limitHalfSet", "only %1 was set: %2")(settings.front().first,
                                                                                               set.error().phrase()));
        }
    }
    if (const auto unlogged = JobLog(fleet).note({.kind = "set-limit",
                                                  .title = change.title,
                                                  .reason = request.reason,
                                                  .state = failure ? JobState::Incomplete : JobState::Done,
                                                  .remark = change.notes.front()})) {
        change.warnings.push_back(*unlogged);
    }
    if (failure) {
        throw Error(*failure);
    }
    change.applied = true;
    return change;
}

} // namespace unread::ops

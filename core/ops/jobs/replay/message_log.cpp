#include "ops/jobs/replay/message_log.h"

#include "ops/support/format.h"
#include "words/common.h"

#include <set>

namespace unread::ops {
namespace {

constexpr EnumNames<LogEvent, 3> logEventNames{"event", {"message", "read", "retract"}};
constexpr std::array<std::string_view, 5> logColumns{"user", "type", "id", "event", "time"};

/// For a log that is piped in live from a machine whose clock is a little ahead. `timed` keeps such a time as it is.
std::chrono::seconds clockSlack(const Keyspace& keyspace) {
    return std::chrono::seconds(traitsOf(keyspace.config().scheme()).keepsTimes ? 300 : 2);
}

constexpr auto requiredColumns = std::span(logColumns).first<3>();

bool hasColumn(std::span<const std::string> names, std::string_view wanted) {
    return wanted == "user" ? std::ranges::find_first_of(names, userHeadings) != names.end()
                            : std::ranges::count(names, wanted) > 0;
}

/// Passes a line with every required name. The first that only comes near leaves its error in `nearMiss`.
CsvReader::HeaderTest logHeaderTest(const LineReader& lines, std::optional<Error>& nearMiss) {
    return [&](std::span<const std::string> names) {
        const auto has = std::bind_front(hasColumn, names);
        const auto lacking = std::ranges::find_if_not(requiredColumns, has);
        if (lacking != requiredColumns.end() && !nearMiss && std::ranges::count_if(logColumns, has) >= 2) {
            nearMiss = lines.errorAt(
                lines.number(),
                WORDING("columnMissing",
                        "the header has no column named %1; name its columns user, type and id")(inQuotes(*lacking)));
        }
        return lacking == requiredColumns.end();
    };
}

} // namespace

MessageLog::MessageLog(LineReader& lines, const Keyspace& keyspace, std::span<const std::string_view> timeHeadings)
    : csv_(lines, logHeaderTest(lines, nearMiss_)), keyspace_(keyspace) {
    if (csv_.header().empty()) {
        throw nearMiss_.value_or(
            Error(ErrorKind::InvalidInput,
                  WORDING("headerMissing", "%1 has no header that names the columns user, type and id")(lines.name())));
    }
    user_ = csv_.column(userHeadings).value_or(0);
    type_ = csv_.column("type").value_or(0);
    id_ = csv_.column("id").value_or(0);
    event_ = csv_.column("event");
    time_ = csv_.column(timeHeadings);
}

std::optional<LogRow> MessageLog::next() {
    if (!csv_.next()) {
        return std::nullopt;
    }
    try {
        return checkedRow();
    } catch (const Error& error) {
        throw csv_.error(error.phrase());
    }
}

LogRow MessageLog::checkedRow() {
    LogRow row{.line = csv_.line()};
    if (event_ && !csv_.cell(*event_).empty()) {
        row.event = logEventNames.parse(csv_.cell(*event_));
    }
    Message& message = row.message;
    message.user = csv_.cell(user_);
    requireUnformatted(message.user, words::theUser);
    validateUser(message.user);
    message.type = csv_.cell(type_);
    if (row.event != LogEvent::Read || !message.type.empty()) {
        keyspace_.validateKnownType(message.type);
        if (keyspace_.settings().types.empty()) {
            requireUnformatted(message.type, words::theType);
        }
    }
    if (row.event != LogEvent::Read) {
        message.id = csv_.cell(id_);
        requireUnformatted(message.id, words::theId);
        validateId(message.id);
    }
    if (time_ && !csv_.cell(*time_).empty()) {
        message.time = checkedTime(csv_.cell(*time_));
        tooOld_ += row.event == LogEvent::Message && message.time <= oldestKept_ ? 1 : 0;
    }
    return row;
}

Timestamp MessageLog::checkedTime(std::string_view text) {
    const LogTime parsed = times_.parse(text);
    if (parsed.time > latestKnownPast_) {
        latestKnownPast_ = keyspace_.now() + clockSlack(keyspace_);
    }
    if (parsed.time > latestKnownPast_) {
        const bool otherZone = parsed.local && parsed.time < keyspace_.now() + std::chrono::hours(26);
        constexpr auto futureLocalTime =
            WORDING("futureLocalTime", "the time %1 is in the future in this machine's zone; add its offset");
        constexpr auto futureTime = WORDING("futureTime", "the time %1 is in the future");
        throw Error(ErrorKind::InvalidInput, (otherZone ? futureLocalTime : futureTime)(inQuotes(text)));
    }
    metLocalTime_ = metLocalTime_ || parsed.local;
    return parsed.time;
}

std::vector<Phrase> MessageLog::warnings() const {
    std::vector<Phrase> warnings;
    std::vector<std::string> unused;
    const std::set<std::optional<std::size_t>> used{user_, type_, id_, event_, time_};
    for (std::size_t i = 0; i < csv_.header().size(); ++i) {
        if (const std::string& name = csv_.header()[i]; !name.empty() && !used.contains(i)) {
            unused.push_back(inQuotes(name));
        }
    }
    // One of them may be the event or the time under another name.
    if (!unused.empty() && !(event_ && time_)) {
        warnings.push_back(
            WORDING("columnsUnused", "Only the columns user, type, id, event and time are used, and not %1.")(
                words::joined(unused, words::comma)));
    }
    if (tooOld_ > 0) {
        warnings.push_back(PLURAL("messagesTooOld", "Older than the retention, and so not counted: %n message.",
                                  "Older than the retention, and so not counted: %n messages.")(tooOld_));
    }
    if (metLocalTime_) {
        warnings.emplace_back(WORDING("timesAreLocal", "Times without a zone are read as this machine's local time."));
    }
    return warnings;
}

} // namespace unread::ops

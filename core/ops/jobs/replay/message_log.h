#pragma once

#include "ops/jobs/replay/log_time.h"
#include "ops/support/csv/csv_reader.h"
#include "unread/store.h"

namespace unread::ops {

enum class LogEvent : std::uint8_t { Message, Read, Retract };

struct LogRow {
    LogEvent event = LogEvent::Message;
    Message message{}; ///< A read has no id, and no type if it is of all the user's lists.
    std::int64_t line = 0;
};

/// The rows of a message log, each checked against the fleet's limits and types.
class MessageLog {
public:
    static constexpr std::array<std::string_view, 1> onlyTime{"time"};

    /// Reads the header. This and `next` throw InvalidInput, naming the line.
    /// The time is in the first of `timeHeadings` that the header has.
    MessageLog(LineReader& lines, const Keyspace& keyspace, std::span<const std::string_view> timeHeadings = onlyTime);

    std::optional<LogRow> next();

    /// What was assumed of the rows so far, or left unused.
    [[nodiscard]] std::vector<Phrase> warnings() const;

private:
    [[nodiscard]] LogRow checkedRow();
    [[nodiscard]] Timestamp checkedTime(std::string_view text);

    std::optional<Error> nearMiss_;
    CsvReader csv_;
    const Keyspace& keyspace_;
    std::size_t user_ = 0;
    std::size_t type_ = 0;
    std::size_t id_ = 0;
    std::optional<std::size_t> event_;
    std::optional<std::size_t> time_;
    LogTimes times_;
    Timestamp latestKnownPast_{};
    bool metLocalTime_ = false;
    Timestamp oldestKept_ = keyspace_.now() - keyspace_.settings().retention;
    std::int64_t tooOld_ = 0;
};

} // namespace unread::ops

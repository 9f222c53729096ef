#include "ops/jobs/replay/log_feeder.h"

#include "words/jobs.h"

#include <unordered_map>

namespace unread::ops {
namespace {

constexpr std::size_t rowsPerBatch = 2048;

/// Sorts a batch into rounds, of messages and of reads in turn, with each row in the first round that does not put it
/// ahead of its user's earlier rows. The rounds are as few as the busiest user's changes between the two.
std::vector<std::vector<LogRow*>> roundsOf(std::vector<LogRow>& rows) {
    std::vector<std::vector<LogRow*>> rounds(1);
    std::unordered_map<std::string_view, std::size_t> latest;
    for (LogRow& row : rows) {
        std::size_t round = 0;
        if (row.event == LogEvent::Read) {
            round = latest[row.message.user] |= 1U;
        } else if (const auto found = latest.find(row.message.user); found != latest.end()) {
            round = found->second += found->second % 2;
        }
        rounds.resize(std::max(rounds.size(), round + 1));
        rounds[round].push_back(&row);
    }
    return rounds;
}

void noteFailedRow(ReplayReport& report, ListId list, std::int64_t line, const Error& error) {
    ++report.job.totals.failed;
    report.job.remarks.push_back({std::move(list), "", words::onLine(line, error.phrase())});
}

void sendMessages(Store& store, std::span<LogRow* const> rows, ReplayReport& report) {
    std::vector<Message> messages;
    messages.reserve(rows.size());
    for (LogRow* row : rows) {
        messages.push_back(std::move(row->message));
    }
    const auto results = store.record(messages);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!results[i].ok()) {
            noteFailedRow(report, {messages[i].user, messages[i].type}, rows[i]->line, results[i].error());
            continue;
        }
        const Recorded& recorded = results[i].value();
        ++(recorded.isNew ? report.fresh : recorded.expired ? report.expired : report.duplicates);
        ++(recorded.isNew ? report.job.totals.changed : report.job.totals.skipped);
    }
}

void sendReads(Store& store, std::span<LogRow* const> round, ReplayReport& report) {
    // All that so old a read saw has expired, and what the list holds now came after it.
    const Timestamp oldest = store.keyspace().now() - store.keyspace().settings().retention;
    std::vector<LogRow*> rows(round.begin(), round.end());
    const auto expired = static_cast<std::int64_t>(
        std::erase_if(rows, [&](const LogRow* row) { return row->message.time && *row->message.time <= oldest; }));
    report.expired += expired;
    report.job.totals.skipped += expired;
    std::vector<ReadMark> marks;
    for (const LogRow* row : rows) {
        const Message& read = row->message;
        marks.push_back({read.user, read.type.empty() ? std::nullopt : std::optional(read.type)});
    }
    const auto results = store.markRead(marks);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (results[i].ok()) {
            ++report.job.totals.changed;
        } else {
            noteFailedRow(report, {marks[i].user, rows[i]->message.type}, rows[i]->line, results[i].error());
        }
    }
}

ReplayReport sendBatch(Store& store, std::vector<LogRow> rows) {
    ReplayReport report;
    report.job.totals.matched = std::ssize(rows);
    for (const auto& round : roundsOf(rows)) {
        if (!round.empty()) {
            (round.front()->event == LogEvent::Read ? sendReads : sendMessages)(store, round, report);
        }
    }
    return report;
}

} // namespace

void LogFeeder::add(LogRow row) {
    Lane& lane = lanes_.at(std::hash<std::string>()(row.message.user) % lanes_.size());
    lane.pending.push_back(std::move(row));
    if (lane.pending.size() >= rowsPerBatch) {
        launch(lane);
    }
}

void LogFeeder::flush() {
    for (Lane& lane : lanes_) {
        launch(lane);
    }
    for (Lane& lane : lanes_) {
        collect(lane);
    }
}

void LogFeeder::launch(Lane& lane) {
    collect(lane);
    if (!lane.pending.empty()) {
        lane.inFlight = std::async(std::launch::async, sendBatch, std::ref(store_), std::exchange(lane.pending, {}));
        lane.pending.reserve(rowsPerBatch);
    }
}

void LogFeeder::collect(Lane& lane) {
    if (!lane.inFlight.valid()) {
        return;
    }
    ReplayReport batch = lane.inFlight.get();
    report_.fresh += batch.fresh;
    report_.duplicates += batch.duplicates;
    report_.expired += batch.expired;
    report_.job.totals.add(batch.job.totals);
    for (ListRemark& remark : batch.job.remarks) {
        if (report_.job.remarks.size() < JobReport::mostRemarks) {
            report_.job.remarks.push_back(std::move(remark));
        }
    }
    control_.advance(0, batch.job.totals);
}

} // namespace unread::ops

#include "ops/jobs/replay/log_feeder.h"

#include "words/common.h"

#include <unordered_map>

namespace unread::ops {
namespace {

constexpr std::size_t rowsPerBatch = 2048;

/// Sorts a batch into rounds, of messages, reads and retractions in turn, with each row in the first round that does
/// not put it ahead of its user's earlier rows. The rounds are as few as the busiest user's changes between the three.
std::vector<std::vector<LogRow*>> roundsOf(std::vector<LogRow>& rows) {
    constexpr std::size_t kinds = 3;
    std::vector<std::vector<LogRow*>> rounds(1);
    std::unordered_map<std::string_view, std::size_t> latest; // Users who are not in it are at round 0.
    for (LogRow& row : rows) {
        std::size_t round = 0;
        if (row.event != LogEvent::Message || latest.contains(row.message.user)) {
            std::size_t& last = latest[row.message.user];
            round = last += (static_cast<std::size_t>(row.event) + kinds - last % kinds) % kinds;
        }
        rounds.resize(std::max(rounds.size(), round + 1));
        rounds[round].push_back(&row);
    }
    return rounds;
}

void noteFailedRow(FedRows& fed, ListId list, std::int64_t line, const Error& error) {
    ++fed.totals.failed;
    fed.remarks.push_back({std::move(list), "", WORDING("onLine", "line %1: %2")(line, error.phrase())});
}

void sendMessages(Store& store, std::span<LogRow* const> rows, FedRows& fed) {
    std::vector<Message> messages;
    messages.reserve(rows.size());
    for (LogRow* row : rows) {
        messages.push_back(std::move(row->message));
    }
    const auto results = store.record(messages);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!results[i].ok()) {
            noteFailedRow(fed, {messages[i].user, messages[i].type}, rows[i]->line, results[i].error());
            continue;
        }
        const Recorded& recorded = results[i].value();
        ++(recorded.isNew ? fed.counts.fresh : recorded.stale ? fed.counts.stale : fed.counts.duplicates);
        fed.counts.expired += recorded.expired ? 1 : 0;
        ++(recorded.isNew ? fed.totals.changed : fed.totals.skipped);
    }
}

/// All that so old a read or retraction saw has expired, and what the list holds now came after it.
std::vector<LogRow*> withoutExpired(Store& store, std::span<LogRow* const> round, FedRows& fed) {
    const Timestamp oldest = store.keyspace().now() - store.keyspace().settings().retention;
    std::vector<LogRow*> rows(round.begin(), round.end());
    const auto expired = static_cast<std::int64_t>(
        std::erase_if(rows, [&](const LogRow* row) { return row->message.time && *row->message.time <= oldest; }));
    fed.counts.expired += expired;
    fed.totals.skipped += expired;
    return rows;
}

template <class Value>
void noteResults(std::span<LogRow* const> rows, const std::vector<Result<Value>>& results, FedRows& fed) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (results[i].ok()) {
            ++fed.totals.changed;
        } else {
            noteFailedRow(fed, {rows[i]->message.user, rows[i]->message.type}, rows[i]->line, results[i].error());
        }
    }
}

void sendReads(Store& store, std::span<LogRow* const> round, FedRows& fed) {
    const std::vector<LogRow*> rows = withoutExpired(store, round, fed);
    std::vector<ReadMark> marks;
    for (const LogRow* row : rows) {
        const Message& read = row->message;
        marks.push_back({read.user, read.type.empty() ? std::nullopt : std::optional(read.type), read.time});
    }
    noteResults(rows, store.markRead(marks), fed);
}

void sendRetractions(Store& store, std::span<LogRow* const> round, FedRows& fed) {
    const std::vector<LogRow*> rows = withoutExpired(store, round, fed);
    std::vector<Message> messages;
    std::ranges::transform(rows, std::back_inserter(messages), &LogRow::message);
    noteResults(rows, store.retractMany(messages), fed);
}

FedRows sendBatch(Store& store, std::vector<LogRow> rows) {
    FedRows fed;
    fed.totals.matched = std::ssize(rows);
    for (const auto& round : roundsOf(rows)) {
        if (!round.empty()) {
            constexpr std::array senders{sendMessages, sendReads, sendRetractions};
            senders.at(static_cast<std::size_t>(round.front()->event))(store, round, fed);
        }
    }
    return fed;
}

} // namespace

void LogFeeder::add(LogRow row) {
    Partition& partition = partitions_.at(std::hash<std::string>()(row.message.user) % partitions_.size());
    partition.pending.push_back(std::move(row));
    if (partition.pending.size() >= rowsPerBatch) {
        launch(partition);
    }
}

void LogFeeder::flush() {
    for (Partition& partition : partitions_) {
        launch(partition);
    }
    for (Partition& partition : partitions_) {
        collect(partition);
    }
}

void LogFeeder::launch(Partition& partition) {
    collect(partition);
    if (!partition.pending.empty()) {
        partition.inFlight = std::async(std::launch::async, sendBatch, std::ref(run_.context.fleet.store()),
                                        std::exchange(partition.pending, {}));
        partition.pending.reserve(rowsPerBatch);
    }
}

void LogFeeder::collect(Partition& partition) {
    if (!partition.inFlight.valid()) {
        return;
    }
    FedRows batch = partition.inFlight.get();
    ReplayCounts& counts = run_.context.replayCounts();
    counts.fresh += batch.counts.fresh;
    counts.duplicates += batch.counts.duplicates;
    counts.expired += batch.counts.expired;
    counts.stale += batch.counts.stale;
    batch.remarks.resize(std::min(batch.remarks.size(), JobReport::mostRemarks - run_.failedRows.size()));
    std::ranges::move(batch.remarks, std::back_inserter(run_.failedRows));
    run_.context.control.advance(0, batch.totals);
}

} // namespace unread::ops

#include "ops/jobs/audit/truth.h"

#include "ops/jobs/audit/database_truth.h"
#include "ops/jobs/replay/message_log.h"

#include <QDateTime>
#include <QFileInfo>

#include <random>

namespace unread::ops {
namespace {

/// Follows whether an export is sorted by user, as text or as numbers.
class UserOrder {
public:
    void add(const std::string& user) {
        if (user != last_) {
            asText_ = asText_ && last_ < user;
            asNumbers_ = asNumbers_ && numberKey(last_) < numberKey(user);
            last_ = user;
            ++users_;
        }
    }

    [[nodiscard]] std::function<bool(std::string_view)> pastTheEnd() const {
        constexpr std::int64_t fewestToTell = 20;
        if (users_ < fewestToTell || !(asText_ || asNumbers_)) {
            return {};
        }
        return
            [*this](std::string_view user) { return asNumbers_ ? numberKey(user) > numberKey(last_) : user > last_; };
    }

private:
    static std::pair<std::size_t, std::string_view> numberKey(std::string_view user) { return {user.size(), user}; }

    std::string last_;
    std::int64_t users_ = 0;
    bool asText_ = true;
    bool asNumbers_ = true;
};

/// A file, or the ids that were given for one list.
class ExportedTruth : public Truth {
public:
    ExportedTruth(const JobSpec& spec, Keyspace& keyspace, JobControl& control) {
        const TruthSource& source = spec.truth;
        facts_.taken = keyspace.now();
        if (source.asOf) {
            facts_.taken = std::min(facts_.taken, *source.asOf);
        } else if (const QFileInfo file(source.file); file.isFile() && !source.current) {
            facts_.taken -= Millis(std::max<qint64>(0, file.lastModified().msecsTo(QDateTime::currentDateTimeUtc())));
        }
        if (source.given) {
            const ListId& list = spec.selection.lists.at(0);
            std::ranges::for_each(source.given->ids, [&](auto& id) { rows_->add({list.user, list.type, id}); });
        } else {
            read(source.file, keyspace, control);
        }
    }

    [[nodiscard]] const ExportFacts* exported() const override { return &facts_; }
    std::shared_ptr<Rows> gather(std::span<const std::string> /*users*/) override { return rows_; }
    std::vector<TruthRows> rowsOf(std::span<const ListId> lists) override { return rowsIn(*rows_, lists); }

    std::vector<std::string> someUsers(std::size_t count, std::span<const std::string> /*near*/) override {
        // A user's part is as good as random.
        std::set<std::string> users;
        const std::size_t first = std::random_device()();
        for (std::size_t i = 0; i < Rows::parts && users.size() < count; ++i) {
            const std::string bytes = rows_->read((first + i) % Rows::parts);
            std::set<std::string> all;
            std::ranges::for_each(Rows::recordsIn(bytes), [&](const Rows::Record& row) { all.emplace(row.user); });
            std::sample(all.begin(), all.end(), std::inserter(users, users.end()), count - users.size(),
                        std::mt19937_64(first));
        }
        return {users.begin(), users.end()};
    }

private:
    void read(const QString& path, Keyspace& keyspace, JobControl& control) {
        LineReader lines(path, control.stopToken());
        static constexpr std::array<std::string_view, 4> timeHeadings{"time", "sent_at", "created_at", "timestamp"};
        MessageLog log(lines, keyspace, timeHeadings);
        control.beginPhase(JobPhase::Starting, lines.size().value_or(0));
        UserOrder order;
        std::size_t shortestId = SIZE_MAX;
        std::optional<Timestamp> oldest = Timestamp::max(); // Empty once a row has had no time.
        while (const std::optional<LogRow> row = log.next()) {
            const Message& message = row->message;
            if (row->event != LogEvent::Message) {
                throw lines.errorAt(row->line, WORDING("exportHasEvents", "this is a log of events; an audit needs "
                                                                          "only the messages that are unread"));
            }
            // A file that was saved without its last line end is whole, unless that row's last cell looks cut.
            facts_.lastRowCut =
                lines.unterminated() && facts_.rows >= 20 &&
                (message.id.size() < shortestId || (oldest && message.time < *oldest - keyspace.settings().retention));
            shortestId = std::min(shortestId, message.id.size());
            oldest = std::min(oldest, message.time);
            facts_.newest = std::max(facts_.newest, message.time);
            ++facts_.rows;
            order.add(message.user);
            rows_->add({message.user, message.type, message.id, message.time});
        }
        facts_.isPastTheEnd = order.pastTheEnd();
        facts_.warnings = log.warnings();
    }

    std::shared_ptr<Rows> rows_ = std::make_shared<Rows>();
    ExportFacts facts_;
};

} // namespace

std::unique_ptr<Truth> openTruth(const JobSpec& spec, Keyspace& keyspace, JobControl& control) {
    const TruthSource source = spec.truth.stamped();
    if (!source.isDatabase()) {
        return std::make_unique<ExportedTruth>(spec, keyspace, control);
    }
    if (!source.database) {
        throw Error(
            ErrorKind::InvalidInput,
            WORDING("noTruth",
                    "no database is saved for this fleet; name one (--database and --query-file), or an export"));
    }
    return openDatabaseTruth(*source.database, keyspace, control, spec.fullSpeed);
}

std::vector<TruthRows> rowsIn(Truth::Rows& rows, std::span<const ListId> lists) {
    using Name = std::pair<std::string_view, std::string_view>;
    std::map<std::size_t, std::map<Name, std::size_t>> positionsByPart;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        positionsByPart[Truth::Rows::partOf(lists[i].user)][{lists[i].user, lists[i].type}] = i;
    }
    std::vector<TruthRows> found(lists.size());
    for (const auto& [part, positions] : positionsByPart) {
        const std::string bytes = rows.read(part);
        for (const auto& [user, type, id, time] : Truth::Rows::recordsIn(bytes)) {
            if (const auto position = positions.find({user, type}); position != positions.end()) {
                found[position->second].push_back({std::string(id), time});
            }
        }
    }
    return found;
}

} // namespace unread::ops

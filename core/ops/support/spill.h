#pragma once

#include <QTemporaryFile>

#include <array>
#include <cstring>
#include <mutex>
#include <string>
#include <vector>

namespace unread::ops {

/// Bytes in a scratch file, sorted into parts by user so that each part fits in memory. Thread-safe. Failures throw
/// Storage.
class SpillFile {
public:
    static constexpr std::size_t parts = 1024;

    [[nodiscard]] static std::size_t partOf(std::string_view user) {
        return std::hash<std::string_view>()(user) % parts;
    }

    /// All that was added to the part, in that order.
    [[nodiscard]] std::string read(std::size_t part);

protected:
    /// Appends each piece, after its length, to the part of the first.
    void append(std::initializer_list<std::string_view> pieces);
    [[nodiscard]] static std::string_view takePiece(std::string_view& rest);

private:
    /// In the file, each is followed by the one before it in its part, so that no index grows with the rows.
    struct Block {
        qint64 place = 0;
        qint64 size = 0;
    };

    struct Part {
        std::string unwritten{};
        Block last{};
        qint64 written = 0;
    };

    void require(bool succeeded) const;

    std::mutex mutex_;
    std::vector<Part> parts_{parts};
    QTemporaryFile file_;
    qint64 size_ = 0;
};

/// Records about users' lists, too many to hold in memory.
template <class Figures>
    requires std::is_trivially_copyable_v<Figures>
class Spill : public SpillFile {
public:
    struct Record {
        std::string_view user{};
        std::string_view type{};
        std::string_view text{};
        Figures figures{};
    };

    void add(const Record& record) {
        std::array<char, sizeof(Figures)> figures{};
        std::memcpy(figures.data(), &record.figures, figures.size());
        append({record.user, record.type, record.text, {figures.data(), figures.size()}});
    }

    /// The records in what read() gave. They point into it.
    [[nodiscard]] static std::vector<Record> recordsIn(std::string_view bytes) {
        std::vector<Record> records;
        while (!bytes.empty()) {
            Record& record = records.emplace_back(Record{takePiece(bytes), takePiece(bytes), takePiece(bytes)});
            std::memcpy(static_cast<void*>(&record.figures), takePiece(bytes).data(), sizeof(Figures));
        }
        return records;
    }
};

} // namespace unread::ops

#pragma once

#include "redis/error.h"

#include <QFile>

#include <functional>
#include <optional>
#include <stop_token>

namespace unread::ops {

/// The lines of a file or a pipe, one at a time. They may end in LF, CRLF or CR. A UTF-8 byte-order mark is dropped.
class LineReader {
public:
    static constexpr std::size_t longestLine = 1 << 20;

    /// `-` is standard input. Throws InvalidInput if it cannot be read. A stop ends a wait for a pipe with Cancelled.
    explicit LineReader(const QString& path, std::stop_token stop = {});
    /// The lines of a text. `name` is for messages.
    LineReader(std::string text, std::string name) : name_(std::move(name)), buffer_(std::move(text)), ended_(true) {}

    /// The next line, without its end. It is valid until the next call.
    std::optional<std::string_view> next();
    /// The number of the line last given, from 1.
    [[nodiscard]] std::int64_t number() const { return number_; }
    /// Whether that line lacked its end.
    [[nodiscard]] bool unterminated() const { return unterminated_; }
    /// Has `next` call `idle` whenever it is about to wait for a pipe's writer.
    void beforeWaiting(std::function<void()> idle) { idle_ = std::move(idle); }

    [[nodiscard]] bool isFile() const { return size_.has_value(); }
    /// A file's size when it was opened. What is appended after that is not read.
    [[nodiscard]] std::optional<std::int64_t> size() const { return size_; }
    [[nodiscard]] std::int64_t bytesRead() const { return fetched_ - static_cast<std::int64_t>(buffer_.size() - at_); }
    /// Goes back to a file's first line.
    void rewind();

    [[nodiscard]] static std::string nameOf(const QString& path);
    [[nodiscard]] const std::string& name() const { return name_; }
    /// InvalidInput that names the file and the line.
    [[nodiscard]] Error errorAt(std::int64_t line, const Phrase& what) const;

private:
    bool fetch();
    [[nodiscard]] bool readableWithin(int milliseconds) const;
    [[nodiscard]] std::size_t findLineEnd(std::size_t from) const;

    QFile file_;
    std::string name_;
    std::stop_token stop_;
    std::function<void()> idle_;
    std::optional<std::int64_t> size_;
    std::int64_t start_ = 0;
    std::int64_t fetched_ = 0;
    std::string buffer_;
    std::size_t at_ = 0;
    std::int64_t number_ = 0;
    bool afterCarriageReturn_ = false;
    bool ended_ = false;
    bool unterminated_ = false;
};

} // namespace unread::ops

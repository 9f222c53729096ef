#include "ops/support/csv/line_reader.h"

#include "redis/text.h"
#include "words/common.h"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace unread::ops {

std::string LineReader::nameOf(const QString& path) {
    return path == "-" ? "standard input" : printable(path.toStdString());
}

LineReader::LineReader(const QString& path, std::stop_token stop)
    : file_(path), name_(nameOf(path)), stop_(std::move(stop)) {
    if (!(path == "-" ? file_.open(STDIN_FILENO, QIODevice::ReadOnly) : file_.open(QIODevice::ReadOnly))) {
        throw Error(ErrorKind::InvalidInput, words::cannotRead(name_, file_.errorString().toStdString()));
    }
    struct stat facts {};
    if (fstat(file_.handle(), &facts) == 0 && S_ISREG(facts.st_mode)) {
        start_ = lseek(file_.handle(), 0, SEEK_CUR);
        size_ = facts.st_size - start_;
    }
}

void LineReader::rewind() {
    lseek(file_.handle(), start_, SEEK_SET);
    buffer_.clear();
    at_ = 0;
    fetched_ = number_ = 0;
    afterCarriageReturn_ = ended_ = false;
}

Error LineReader::errorAt(std::int64_t line, const Phrase& what) const {
    return {ErrorKind::InvalidInput, words::atLine(name_, line, what)};
}

bool LineReader::readableWithin(int milliseconds) const {
    pollfd wanted{file_.handle(), POLLIN, 0};
    return poll(&wanted, 1, milliseconds) > 0;
}

std::size_t LineReader::findLineEnd(std::size_t from) const {
    const char* bytes = buffer_.data();
    for (const std::size_t size = buffer_.size(); from < size; ++from) {
        if (bytes[from] == '\n' || bytes[from] == '\r') {
            return from;
        }
    }
    return std::string::npos;
}

// QFile::read would wait until a pipe had filled the whole block.
bool LineReader::fetch() {
    constexpr std::int64_t block = 1 << 16;
    if (ended_) {
        return false;
    }
    if (idle_ && !readableWithin(5)) {
        idle_();
    }
    do {
        if (stop_.stop_requested()) {
            throw Error(ErrorKind::Cancelled, words::stoppedReading(name_));
        }
    } while (!readableWithin(100));
    buffer_.erase(0, std::exchange(at_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + static_cast<std::size_t>(size_ ? std::min(block, *size_ - fetched_) : block));
    const ssize_t got = read(file_.handle(), buffer_.data() + kept, buffer_.size() - kept);
    if (got < 0) {
        throw Error(ErrorKind::InvalidInput, words::cannotRead(name_, qt_error_string().toStdString()));
    }
    buffer_.resize(kept + static_cast<std::size_t>(got));
    fetched_ += got;
    ended_ = got == 0;
    return !ended_;
}

std::optional<std::string_view> LineReader::next() {
    if (std::exchange(afterCarriageReturn_, false) && (at_ < buffer_.size() || fetch()) && buffer_[at_] == '\n') {
        ++at_;
    }
    std::size_t end = findLineEnd(at_);
    while (end == std::string::npos) {
        const std::size_t searched = buffer_.size() - at_;
        if (searched > longestLine) {
            throw errorAt(number_ + 1, WORDING("lineTooLong", "the line is longer than the limit of 1 MiB"));
        }
        if (!fetch()) {
            break;
        }
        end = findLineEnd(searched);
    }
    if (at_ == buffer_.size()) {
        return std::nullopt;
    }
    std::string_view line = std::string_view(buffer_).substr(at_, end - at_);
    at_ = std::min(at_ + line.size() + 1, buffer_.size());
    unterminated_ = end == std::string::npos;
    afterCarriageReturn_ = end != std::string::npos && buffer_[end] == '\r';
    if (++number_ == 1 && (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))) {
        throw Error(ErrorKind::InvalidInput, WORDING("utf16File", "%1 is UTF-16 text; save it as UTF-8")(name_));
    }
    // Files that were joined with cat have a mark at the start of each part.
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; line.starts_with(mark)) {
        line.remove_prefix(mark.size());
    }
    return line;
}

} // namespace unread::ops

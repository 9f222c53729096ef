#include "ops/support/spill.h"

#include "unread/schemes/big_endian.h"

#include <QDir>

namespace unread::ops {

void SpillFile::append(std::initializer_list<std::string_view> pieces) {
    constexpr std::size_t block = 6000;
    const std::lock_guard lock(mutex_);
    Part& part = parts_[partOf(*pieces.begin())];
    for (const std::string_view piece : pieces) {
        putNumber(part.unwritten, std::ssize(piece), 3);
        part.unwritten += piece;
    }
    if (part.unwritten.size() >= block) {
        const qint64 size = std::ssize(part.unwritten);
        require((file_.isOpen() || file_.open()) && file_.seek(size_) &&
                file_.write(part.unwritten.data(), size) == size && file_.flush());
        part.written.emplace_back(std::exchange(size_, size_ + size), size);
        part.unwritten.clear();
    }
}

std::string SpillFile::read(std::size_t part) {
    const std::lock_guard lock(mutex_);
    std::string bytes;
    for (const auto& [place, size] : parts_[part].written) {
        const std::size_t before = bytes.size();
        bytes.resize(before + static_cast<std::size_t>(size));
        require(file_.seek(place) && file_.read(bytes.data() + before, size) == size);
    }
    return bytes += parts_[part].unwritten;
}

std::string_view SpillFile::takePiece(std::string_view& rest) {
    return takeBytes(rest, takeNumber(rest, 3));
}

void SpillFile::require(bool succeeded) const {
    if (!succeeded) {
        throw Error(ErrorKind::Storage, WORDING("scratchFailed", "cannot use a scratch file in %1: %2")(
                                            QDir::tempPath().toStdString(), file_.errorString().toStdString()));
    }
}

} // namespace unread::ops

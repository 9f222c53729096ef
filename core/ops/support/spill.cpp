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
        const Block before = std::exchange(part.last, {size_, std::ssize(part.unwritten)});
        part.written += part.last.size;
        putNumber(part.unwritten, before.place, 6);
        putNumber(part.unwritten, before.size, 4);
        const qint64 size = std::ssize(part.unwritten);
        require((file_.isOpen() || file_.open()) && file_.seek(std::exchange(size_, size_ + size)) &&
                file_.write(part.unwritten.data(), size) == size && file_.flush());
        part.unwritten.clear();
    }
}

std::string SpillFile::read(std::size_t part) {
    constexpr qint64 linkBytes = 10;
    const std::lock_guard lock(mutex_);
    const Part& own = parts_[part];
    auto end = static_cast<std::size_t>(own.written);
    std::string bytes(end + own.unwritten.size(), '\0');
    own.unwritten.copy(&bytes[end], own.unwritten.size());
    for (Block block = own.last; block.size > 0;) {
        const QByteArray stored = file_.seek(block.place) ? file_.read(block.size + linkBytes) : QByteArray();
        require(stored.size() == block.size + linkBytes);
        std::string_view rest(stored.data(), static_cast<std::size_t>(stored.size()));
        const std::string_view data = takeBytes(rest, block.size);
        data.copy(&bytes[end -= data.size()], data.size());
        block = {takeNumber(rest, 6), takeNumber(rest, 4)};
    }
    return bytes;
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

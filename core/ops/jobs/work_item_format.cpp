#include "ops/jobs/work_item.h"
#include "redis/hashing.h"
#include "words/jobs.h"

#include <QCborStreamReader>
#include <QCborStreamWriter>
#include <QtEndian>
#include <bit>

// Items and pages are flat CBOR arrays of integers and byte strings, with an item's fields in the order of `eachField`.
namespace unread::ops {
namespace {

class FieldWriter {
public:
    void operator()(const std::string& text) { writer_.appendByteString(text.data(), std::ssize(text)); }

    void operator()(const Phrase& phrase) { (*this)(phrase.stored()); }

    template <class Number>
    void operator()(const Number& number) {
        writer_.append(static_cast<qint64>(number));
    }

    template <class Value>
    bool present(const std::optional<Value>& value) {
        (*this)(value.has_value());
        return value.has_value();
    }

    std::string finish() {
        writer_.endArray();
        return bytes_.toStdString();
    }

    FieldWriter() { writer_.startArray(); }

private:
    QByteArray bytes_;
    QCborStreamWriter writer_{&bytes_};
};

class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : reader_(bytes.data(), std::ssize(bytes)) {
        require(reader_.isArray() && reader_.enterContainer());
    }

    [[nodiscard]] bool more() {
        require(reader_.lastError() == QCborError::NoError);
        return reader_.hasNext();
    }

    void operator()(std::string& text) {
        require(reader_.isByteArray());
        const auto piece = reader_.readByteArray();
        require(piece.status == QCborStreamReader::Ok &&
                reader_.readByteArray().status == QCborStreamReader::EndOfString);
        text = piece.data.toStdString();
    }

    void operator()(Phrase& phrase) {
        std::string text;
        (*this)(text);
        phrase = Phrase::fromStored(text);
    }

    template <class Number>
    void operator()(Number& number) {
        require(reader_.isInteger());
        number = static_cast<Number>(reader_.toInteger());
        reader_.next();
    }

    template <class Value>
    bool present(std::optional<Value>& value) {
        bool stored = false;
        (*this)(stored);
        value = stored ? std::optional(Value()) : std::nullopt;
        return stored;
    }

    static void require(bool sound) {
        if (!sound) {
            throw Error(ErrorKind::Storage, words::journalDamaged);
        }
    }

private:
    QCborStreamReader reader_;
};

template <class Item, class Field>
void eachField(Item& item, Field& field) {
    const auto all = [&](auto&... values) { (field(values), ...); };
    all(item.list.user, item.list.type, item.foundOn, item.scheme, item.action, item.alsoRepair, item.state,
        item.bytesFreed, item.bytesPerUser, item.journalBytes, item.origin, item.remark);
    if (field.present(item.saved) && item.saved) {
        auto& saved = *item.saved;
        all(saved.mark.count, saved.mark.expiresAt, saved.mark.digest, saved.image, saved.pagedSize);
    }
    if (field.present(item.left) && item.left) {
        auto& left = *item.left;
        all(left.count, left.expiresAt, left.digest);
    }
}

/// The bytes with their checksum behind them.
std::string sealed(std::string bytes) {
    const auto sum = qToBigEndian<quint64>(redis::murmur64(bytes, 0));
    return std::move(bytes.append(std::bit_cast<std::array<char, sizeof sum>>(sum).data(), sizeof sum));
}

/// Empty if the checksum does not fit.
std::optional<std::string_view> unsealed(std::string_view bytes) {
    if (bytes.size() < sizeof(quint64)) {
        return std::nullopt;
    }
    const std::string_view body = bytes.substr(0, bytes.size() - sizeof(quint64));
    const bool sound = qFromBigEndian<quint64>(bytes.substr(body.size()).data()) == redis::murmur64(body, 0);
    return sound ? std::optional(body) : std::nullopt;
}

std::size_t lengthOfFirstValue(std::string_view bytes) {
    QCborStreamReader reader(bytes.data(), std::ssize(bytes));
    return !bytes.empty() && reader.isValid() && reader.next() ? static_cast<std::size_t>(reader.currentOffset())
                                                               : bytes.size();
}

} // namespace

std::string encodeItems(std::span<const WorkItem> items) {
    FieldWriter writer;
    for (const WorkItem& item : items) {
        eachField(item, writer);
    }
    return writer.finish();
}

std::vector<WorkItem> decodeItems(std::string_view bytes) {
    std::vector<WorkItem> items;
    for (FieldReader reader(bytes); reader.more();) {
        WorkItem& item = items.emplace_back();
        eachField(item, reader);
        FieldReader::require(static_cast<std::size_t>(item.scheme) < allSchemes.size() &&
                             item.action <= Action::Migrate && item.state <= ItemState::Lost);
    }
    return items;
}

std::string encodeTexts(std::span<const std::string> texts) {
    FieldWriter writer;
    for (const std::string& text : texts) {
        writer(text);
    }
    return writer.finish();
}

std::vector<std::string> decodeTexts(std::string_view bytes) {
    std::vector<std::string> texts;
    for (FieldReader reader(bytes); reader.more();) {
        reader(texts.emplace_back());
    }
    return texts;
}

StoredItems storedItems(std::span<const WorkItem> items) {
    StoredItems stored;
    FieldWriter names;
    for (const WorkItem& item : items) {
        const std::string record = sealed(encodeItems({&item, 1}));
        stored.items += record;
        names(item.list.user);
        names(item.list.type);
        names(record.size());
    }
    stored.names = sealed(names.finish());
    return stored;
}

std::vector<WorkItem> salvageItems(const StoredItems& stored, std::int64_t count, std::int64_t chunk) {
    const auto lost = [](ListId name) {
        return WorkItem{.list = std::move(name), .state = ItemState::Lost, .remark = words::damagedInJournal};
    };
    std::vector<WorkItem> items;
    std::string_view rest = stored.items;
    const auto take = [&](std::size_t length) {
        const auto record = unsealed(rest.substr(0, length));
        rest.remove_prefix(std::min(length, rest.size()));
        return record ? std::optional(decodeItems(*record).at(0)) : std::nullopt;
    };
    if (!stored.names) {
        auto all = attempt([&] { return decodeItems(rest); });
        items = all.ok() ? std::move(all).value() : items;
    } else if (const auto names = unsealed(*stored.names)) {
        for (FieldReader reader(*names); reader.more();) {
            ListId name;
            std::size_t length = 0;
            reader(name.user);
            reader(name.type);
            reader(length);
            auto item = take(length);
            items.push_back(item ? std::move(*item) : lost(std::move(name)));
        }
        return items;
    } else {
        // Without the lengths, each record must show where it ends.
        while (auto item = take(lengthOfFirstValue(rest) + sizeof(quint64))) {
            items.push_back(std::move(*item));
        }
    }
    while (std::ssize(items) < std::min(count, Chunk::mostItems)) {
        items.push_back(
            lost({"(name lost)", "entry " + std::to_string(items.size() + 1) + " of chunk " + std::to_string(chunk)}));
    }
    return items;
}

} // namespace unread::ops

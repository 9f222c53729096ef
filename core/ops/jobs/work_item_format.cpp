#include "ops/jobs/work_item.h"
#include "redis/hashing.h"
#include "words/common.h"

#include <QCborStreamReader>
#include <QtEndian>
#include <bit>

// Items and pages are flat CBOR arrays of integers and byte strings, with an item's fields in the order of `eachField`.
namespace unread::ops {
namespace {

/// QCborStreamWriter sends every field through a QIODevice, which is slow for millions of items.
class FieldWriter {
public:
    void operator()(std::string_view text) {
        head(byteString, text.size());
        bytes_ += text;
    }

    void operator()(const ItemName& name) {
        (*this)(partsOf(name).first);
        (*this)(partsOf(name).second);
    }

    void operator()(const Phrase& phrase) { (*this)(phrase.stored()); }
    void operator()(Millis span) { (*this)(span.count()); }
    void operator()(Timestamp time) { (*this)(unixMillis(time)); }

    template <class Number>
        requires std::is_scalar_v<Number>
    void operator()(const Number& number) {
        const auto value = static_cast<std::int64_t>(number);
        head(value < 0 ? negativeInteger : unsignedInteger,
             static_cast<std::uint64_t>(value < 0 ? -(value + 1) : value));
    }

    template <class Value>
    bool present(const std::optional<Value>& value) {
        (*this)(value.has_value());
        return value.has_value();
    }

    std::string finish() {
        bytes_ += endOfArray;
        return std::move(bytes_);
    }

    FieldWriter() {
        bytes_.reserve(256);
        bytes_ += openArray;
    }

private:
    static constexpr unsigned unsignedInteger = 0x00;
    static constexpr unsigned negativeInteger = 0x20;
    static constexpr unsigned byteString = 0x40;
    static constexpr char openArray = '\x9f';
    static constexpr char endOfArray = '\xff';

    /// A number under 24 shares the type's byte. Any other follows it in 1, 2, 4 or 8 bytes.
    void head(unsigned type, std::uint64_t number) {
        if (number < 24) {
            bytes_ += static_cast<char>(type + number);
            return;
        }
        const unsigned width = std::bit_ceil((static_cast<unsigned>(std::bit_width(number)) + 7) / 8);
        bytes_ += static_cast<char>(type + 24 + static_cast<unsigned>(std::countr_zero(width)));
        for (unsigned left = width; left > 0; --left) {
            bytes_ += static_cast<char>(number >> (8 * (left - 1)));
        }
    }

    std::string bytes_;
};

class FieldReader {
public:
    explicit FieldReader(std::string_view bytes, JobSubject subject = JobSubject::Lists)
        : reader_(bytes.data(), std::ssize(bytes)), length_(std::ssize(bytes)), subject_(subject) {
        require(reader_.isArray() && reader_.enterContainer());
    }

    [[nodiscard]] bool more() {
        require(reader_.lastError() == QCborError::NoError);
        return reader_.hasNext();
    }

    void operator()(std::string& text) {
        require(reader_.isByteArray());
        const qsizetype size = reader_.currentStringChunkSize();
        require(size >= 0 && size <= length_);
        text.resize(static_cast<std::size_t>(size));
        require(reader_.readStringChunk(text.data(), size).status == QCborStreamReader::Ok &&
                reader_.readStringChunk(text.data(), 0).status == QCborStreamReader::EndOfString);
    }

    void operator()(ItemName& name) {
        std::string first;
        std::string second;
        (*this)(first);
        (*this)(second);
        name = subject_ == JobSubject::Keys      ? ItemName(KeyItem{std::move(first)})
               : subject_ == JobSubject::Members ? ItemName(MemberItem{std::move(first), std::move(second)})
                                                 : ItemName(ListId{std::move(first), std::move(second)});
    }

    void operator()(Phrase& phrase) {
        std::string text;
        (*this)(text);
        phrase = text.empty() ? Phrase() : Phrase::fromStored(text);
    }

    template <class Time>
        requires std::same_as<Time, Millis> || std::same_as<Time, Timestamp>
    void operator()(Time& time) {
        std::int64_t millis = 0;
        (*this)(millis);
        time = Time(Millis(millis));
    }

    template <class Number>
        requires std::is_scalar_v<Number>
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
            throw Error(ErrorKind::Storage, WORDING("journalDamaged", "the journal is damaged"));
        }
    }

private:
    QCborStreamReader reader_;
    qsizetype length_;
    JobSubject subject_;
};

template <class Item, class Field>
void eachField(Item& item, Field& field) {
    const auto all = [&](auto&... values) { (field(values), ...); };
    all(item.name, item.foundOn, item.scheme, item.action, item.alsoRepair, item.state, item.bytesFreed,
        item.bytesPerUser, item.journalBytes, item.origin, item.remark);
    if (field.present(item.saved) && item.saved) {
        auto& saved = *item.saved;
        all(saved.mark.count, saved.mark.expiresAt, saved.mark.digest, saved.image, saved.pagedSize);
    }
    if (field.present(item.left) && item.left) {
        auto& left = *item.left;
        all(left.count, left.expiresAt, left.digest);
    }
    if (item.action == Action::Rewrite) {
        all(item.moment.knows, item.moment.horizon, item.moment.claimed, item.moment.lead, item.difference,
            item.lastRead);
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

std::vector<WorkItem> decodeItems(std::string_view bytes, JobSubject subject) {
    std::vector<WorkItem> items;
    for (FieldReader reader(bytes, subject); reader.more();) {
        WorkItem& item = items.emplace_back();
        eachField(item, reader);
        FieldReader::require(static_cast<std::size_t>(item.scheme) < storedSchemeNames.words.size() &&
                             item.action <= Action::Rewrite && item.state <= ItemState::Lost);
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
        names(item.name);
        names(record.size());
    }
    stored.names = sealed(names.finish());
    return stored;
}

std::vector<WorkItem> salvageItems(const StoredItems& stored, std::int64_t count, std::int64_t chunk,
                                   JobSubject subject) {
    const auto lost = [](ItemName name) {
        return WorkItem{.name = std::move(name), .state = ItemState::Lost, .remark = words::damagedInJournal};
    };
    std::vector<WorkItem> items;
    std::string_view rest = stored.items;
    const auto take = [&](std::size_t length) {
        const auto record = unsealed(rest.substr(0, length));
        rest.remove_prefix(std::min(length, rest.size()));
        return record ? std::optional(std::move(decodeItems(*record, subject).at(0))) : std::nullopt;
    };
    if (!stored.names) {
        auto all = attempt([&] { return decodeItems(rest, subject); });
        items = all.ok() ? std::move(all).value() : items;
    } else if (const auto names = unsealed(*stored.names)) {
        for (FieldReader reader(*names, subject); reader.more();) {
            ItemName name;
            std::size_t length = 0;
            reader(name);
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
        items.push_back(lost(
            ListId{"(name lost)", "entry " + std::to_string(items.size() + 1) + " of chunk " + std::to_string(chunk)}));
    }
    return items;
}

} // namespace unread::ops

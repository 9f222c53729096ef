#include "ops/jobs/work_item.h"

#include <QCborStreamReader>
#include <QCborStreamWriter>

// Items and pages are flat CBOR arrays of integers and byte strings, with an item's fields in the order of `eachField`.
namespace unread::ops {
namespace {

class FieldWriter {
public:
    void operator()(const std::string& text) { writer_.appendByteString(text.data(), std::ssize(text)); }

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
            throw Error(ErrorKind::Storage, "the journal is damaged");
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
                             item.action <= Action::Migrate && item.state <= ItemState::Failed);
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

} // namespace unread::ops

#include "ops/lists/census/census_query.h"
#include "ops/support/csv/csv_writer.h"
#include "words/common.h"

namespace unread::ops {

void exportCensus(const Census& census, const CensusView& view, std::span<const ListTable::Index> rows,
                  const QString& path, const std::stop_token& stop) {
    const auto spelled = [](std::optional<std::int64_t> value) { return value ? std::to_string(*value) : ""; };
    CsvWriter csv(path);
    const bool byUser = view.grouping == Grouping::ByUser;
    if (byUser) {
        csv.row({"user", "list_count", "bytes", "biggest_type", "biggest_bytes", "instance"});
    } else {
        csv.row({"user", "type", "scheme", "count", "badge", "set_size", "fill_ratio", "bytes", "ttl_s", "instance",
                 "problem"});
    }
    for (const ListTable::Index index : rows) {
        if (stop.stop_requested()) {
            throw Error(ErrorKind::Cancelled,
                        WORDING("exportStopped", "the export was stopped, and no file was written"));
        }
        if (byUser) {
            const UserTotal total = totalOf(census, view, index);
            csv.text(total.user).number(spelled(total.share.lists)).number(spelled(total.share.bytes));
            csv.text(total.biggestType).number(spelled(total.biggestBytes)).text(total.instance).endRow();
            continue;
        }
        const ListRow row = census.table[index];
        csv.text(row.user).text(row.type).text(storedSchemeNames(row.scheme));
        csv.number(spelled(row.count)).text(row.count ? census.settings.badge(*row.count) : "");
        csv.number(spelled(row.setSize));
        csv.number(row.fillRatio ? QByteArray::number(*row.fillRatio, 'f', 4).toStdString() : "");
        csv.number(row.bytesMeasured ? std::to_string(row.estimatedBytes) : "");
        csv.number(row.ttl ? std::to_string(std::chrono::ceil<std::chrono::seconds>(*row.ttl).count()) : "");
        csv.text(row.instance).text(row.problem).endRow();
    }
    csv.commit();
}

} // namespace unread::ops

#include "ops/health/history/history.h"
#include "ops/support/csv/csv_writer.h"
#include "ops/support/format.h"

namespace unread::ops {

void exportGrowth(std::span<const CensusTotals> censuses, const QString& path) {
    CsvWriter csv(path);
    csv.row({"time", "type", "scheme", "lists", "bytes", "sampled"});
    for (const CensusTotals& census : censuses) {
        for (const CensusShare& share : census.shares) {
            csv.text(formatTime(census.time)).text(share.type).text(storedSchemeNames(share.scheme));
            csv.number(std::to_string(share.lists)).number(std::to_string(share.bytes));
            csv.text(census.sampled ? "yes" : "no").endRow();
        }
    }
    csv.commit();
}

} // namespace unread::ops

#pragma once

#include "words/common.h"

namespace unread::words {

WORDING(tinyChance, "< 1 in a million");
WORDING(noChance, "never");
PLURAL(oneIn, "1 in %n", "1 in %n");
WORDING(unexpectedFault, "an unexpected fault: %1");
WORDING(cannotUse, "cannot use %1: %2");
WORDING(laterDatabase, "%1 is in format %2, from a later release, and was left alone");
WORDING(columnTwice, "the header has two columns named %1");
WORDING(unclosedCell, "a quoted cell is never closed");
WORDING(strayQuote, "a quote is out of place; put the whole cell in quotes, and double each quote inside it");
WORDING(tooManyCells, "the row has more cells than the header; put a cell that holds the delimiter in quotes");
WORDING(cellNotUtf8, "%1 %2 is not UTF-8; save the file as UTF-8");
WORDING(missingValue, "%1 %2 stands for a missing value; fill it in, or remove the row");
WORDING(markedAsText, "%1 %2 is a number marked as text for a spreadsheet; remove the marks");
WORDING(rewrittenNumber, "a spreadsheet has rewritten %1 %2; format the column as text and export it again");
WORDING(stoppedReading, "stopped while reading %1");
WORDING(lineTooLong, "the line is longer than the limit of 1 MiB");
WORDING(utf16File, "%1 is UTF-16 text; save it as UTF-8");
WORDING(tooManyUsersInFile, "a file may name at most 1,000,000 users");
WORDING(
    severalCells,
    "%1 may be several cells; give one user a line, put the name in quotes, or add a header with a column named user");
WORDING(namesNoUsers, "%1 names no users");
WORDING(headerBelowUser, "this looks like a header, but %1 above it looks like a user; make the header the first line");
WORDING(badTime, "%1; write it like 2025-03-31T14:05:00Z, or in Unix seconds");
WORDING(timeIsDayNumber, "the time %1 is ambiguous: it may be a spreadsheet's day number");
WORDING(timeIsBareDate, "the time %1 is ambiguous: it may be a date without dashes");
WORDING(timeIsMillis, "the time %1 is far in the future: it may be in milliseconds");
WORDING(timeHasYearLast, "the time %1 is ambiguous: the day or the month may come first");
WORDING(timeUnreadable, "the time %1 cannot be read");
WORDING(timeImpossible, "the time %1 does not exist");
WORDING(futureLocalTime, "the time %1 is in the future in this machine's zone; add its offset");
WORDING(futureTime, "the time %1 is in the future");
WORDING(columnMissing, "the header has no column named %1; a log needs user, type and id");
WORDING(headerMissing, "%1 has no header that names the columns user, type and id");
WORDING(columnsUnused, "Only the columns user, type, id, event and time are used, and not %1.");
PLURAL(messagesTooOld, "Older than the retention, and so not counted: %n message.",
       "Older than the retention, and so not counted: %n messages.");
WORDING(timesAreLocal, "Times without a zone are read as this machine's local time.");
WORDING(millisecondsUnit, "ms");
WORDING(secondsUnit, "s");
WORDING(minutesUnit, "min");
WORDING(hoursUnit, "h");
WORDING(daysUnit, "d");
WORDING(tooManyIds, "at most 100,000 ids can be compared at once");
WORDING(severalIdCells,
        "%1 may be several cells; give one id a line, put the id in quotes, or add a header with a column "
        "named id");
WORDING(noRowOfType,
        "%1 has no row of the type %2, but has types such as %3; write the fleet's names in that column, or "
        "leave it out");
WORDING(noRowOfUser, "%1 has no row of the user %2, but has users such as %3; write the fleet's names in that column, "
                     "or give an empty list if nothing is unread");
WORDING(severalIdColumns, "the columns %1 could each hold the ids; keep only the right one");
WORDING(headerOrId, "%1 is the only one without a digit, so it may be a heading; delete it, or put a line that says "
                    "id above the ids");
WORDING(noSuchProgram, "cannot find the program %1");
WORDING(cannotFork, "cannot start a process: %1");
WORDING(headerBelowId, "this looks like a header, but %1 above it looks like an id; make the header the first line");

} // namespace unread::words

-- The field of a timed list. Numbers are big-endian, and times are Unix milliseconds.
--
--   field  format (1 byte), a time (6), retention (5); then, unless that time is a marker and all that it has:
--          marker or 0 (6), number of counts (1), number of retractions (2), counts, retractions, messages
--   item   a fingerprint, or for a count that count (4); a stamp (4, or 5 if the retention is over 21 days)
--   stamp  the low bits of twice the time, plus 1 if it is undated. The first time gives the high bits.
--
-- No item is later than the first time. It is rounded up to the key's end less the retention, so it seldom changes.
-- Retractions and messages are in order of time. A retraction of the fingerprint 0 gives the time of the last read that
-- had none. The field "" has only that and a marker, which hold for all types.

--#include lib/user_hash.lua

local TIMED_HEAD, LONGEST_NARROW, FURTHEST_AHEAD = '>BI6I5I6BH', 21 * 86400000, 300000

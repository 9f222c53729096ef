-- Gives unread counts. Changes nothing.
--
-- Per list: its type. Reply per list: the count. With the settings in one argument and one list, the whole reply may be
-- the count alone.

--#include lib/arguments.lua
--#include short/timed_tally.lua

if defaultScheme == 'timed' and letters == 'sbcpn' and #KEYS == 5 and #ARGV == SETTINGS + 1 and
  redis.pcall('EXISTS', KEYS[1], KEYS[2], KEYS[3]) == 0 then
  local fields = redis.pcall('HMGET', KEYS[4], ARGV[SETTINGS + 1], '')
  local sound, count = fields[1] == false and not fields[2], 0
  if not sound and not fields.err then
    sound, count = pcall(tallyTimed, fields[1] or fields[2], fields[2])
  end
  if sound then
    return SETTINGS == 1 and count or { count }
  end
end

--#include short/keys.lua

if firstKind and #KEYS == 5 and #ARGV == SETTINGS + 1 then
  local sound, size, counter, _, value, dayLength, bodyAt, after =
    pcall(readList, 0, ARGV[SETTINGS + 1], firstKind, '0')
  local count = sound and (counter or size or 0)
  if sound and bodyAt then
    count = tallyRuns(value, bodyAt, after, now / dayLength - DAYS_KEPT)
    count = count and (count < cap and count or cap)
  end
  if count then
    return SETTINGS == 1 and count or { count }
  end
end

--#include lib/list.lua

return eachList(1, function(list)
  load(list)
  return countOf(list)
end)
